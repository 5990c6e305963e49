import * as fc from 'fast-check';
import type { LabelSelector } from '../generated/types.js';
import type {
  DaemonSetSpec,
  DeploymentSpec,
  ReplicaSetSpec,
  ReplicationControllerSpec,
  StatefulSetSpec,
} from '../generated/workload-types.js';
import type { IntOrString } from '../scalars.js';
import { podTemplate } from './template.js';
import { distinct, dnsLabel, merged, range, struct } from './values.js';
import { claimSpec } from './volumes.js';

/** The spec of a ReplicaSet. */
export function replicaSetSpec(): fc.Arbitrary<ReplicaSetSpec> {
  return merged(selectedTemplate(), struct({}, { replicas: range(0, 50) }));
}

/** The spec of a ReplicationController, which selects by the labels of its template. */
export function replicationControllerSpec(): fc.Arbitrary<ReplicationControllerSpec> {
  return replicaSetSpec().map(({ selector, ...spec }) =>
    selector?.matchLabels ? { ...spec, selector: selector.matchLabels } : spec,
  );
}

/** The spec of a Deployment. */
export function deploymentSpec(): fc.Arbitrary<DeploymentSpec> {
  const rollingUpdate = fc.oneof(
    struct({}, { maxUnavailable: somePods(), maxSurge: somePods() }),
    onlyOneLimit(),
  );
  const own = {
    strategy: fc.oneof(
      struct({}, { type: fc.constant('RollingUpdate'), rollingUpdate }),
      struct({ type: fc.constant('Recreate') }),
    ),
    progressDeadlineSeconds: range(120, 3600),
    revisionHistoryLimit: range(0, 20),
    paused: fc.boolean(),
  };
  return merged(replicaSetSpec(), struct({}, own));
}

/** The spec of a DaemonSet. */
export function daemonSetSpec(): fc.Arbitrary<DaemonSetSpec> {
  const own = {
    updateStrategy: updateStrategy(onlyOneLimit()),
    revisionHistoryLimit: range(0, 20),
  };
  return merged(selectedTemplate(), struct({}, own));
}

/** The spec of a StatefulSet. */
export function statefulSetSpec(): fc.Arbitrary<StatefulSetSpec> {
  const retention = fc.constantFrom('Retain', 'Delete');
  const claim = struct({ metadata: struct({ name: dnsLabel() }), spec: claimSpec() });
  const own = {
    serviceName: dnsLabel(),
    podManagementPolicy: fc.constantFrom('OrderedReady', 'Parallel'),
    updateStrategy: updateStrategy(struct({}, { partition: range(0, 5) })),
    volumeClaimTemplates: distinct(claim, ({ metadata }) => metadata.name, 2),
    persistentVolumeClaimRetentionPolicy: struct(
      {},
      { whenDeleted: retention, whenScaled: retention },
    ),
    ordinals: struct({ start: range(0, 10) }),
    revisionHistoryLimit: range(0, 20),
  };
  return merged(replicaSetSpec(), struct({}, own));
}

/** A template, and a selector that names its labels in one of two notations. */
function selectedTemplate(): fc.Arbitrary<Omit<ReplicaSetSpec, 'replicas'>> {
  const spec = struct({ template: podTemplate('Always') }, { minReadySeconds: range(0, 60) });
  return fc.tuple(spec, fc.boolean()).map(([rest, byExpression]) => {
    const matchLabels = { ...rest.template.metadata.labels };
    const matchExpressions = Object.entries(matchLabels).map(([key, value]) => ({
      key,
      operator: 'In',
      values: [value],
    }));
    const selector: LabelSelector = byExpression ? { matchExpressions } : { matchLabels };
    return { selector, ...rest };
  });
}

function updateStrategy<Rolling>(
  rollingUpdate: fc.Arbitrary<Rolling>,
): fc.Arbitrary<{ type?: string; rollingUpdate?: Rolling }> {
  return fc.oneof(
    struct({}, { type: fc.constant('RollingUpdate'), rollingUpdate }),
    struct({ type: fc.constant('OnDelete') }),
  );
}

/** A rolling update that either takes Pods away first or adds Pods first. */
function onlyOneLimit(): fc.Arbitrary<{ maxUnavailable: IntOrString; maxSurge: IntOrString }> {
  const none = fc.constantFrom<IntOrString>(0, '0%');
  return fc.oneof(
    struct({ maxUnavailable: somePods(), maxSurge: none }),
    struct({ maxUnavailable: none, maxSurge: somePods() }),
  );
}

function somePods(): fc.Arbitrary<IntOrString> {
  return fc.oneof(
    range(1, 10),
    range(1, 100).map((percent) => `${percent}%`),
  );
}
