import * as fc from 'fast-check';
import { WORKLOAD_KINDS } from '../workloads/kinds.js';
import type { Workload, WorkloadOfKind } from '../workloads/workload.js';
import {
  daemonSetSpec,
  deploymentSpec,
  replicaSetSpec,
  replicationControllerSpec,
  statefulSetSpec,
} from './controllers.js';
import { cronJobSpec, jobSpec } from './job.js';
import { podTemplate } from './template.js';
import { dnsLabel, freeText, labelKey, labels, mapOf, merged, struct } from './values.js';

/** Which workloads `workloadArbitrary` generates. */
export interface WorkloadArbitraryOptions<Kind extends Workload['kind'] = Workload['kind']> {
  /** The only kind to generate. Without it, all eight are generated. */
  kind?: Kind | undefined;
}

type Bodies = {
  [Kind in Workload['kind']]: () => fc.Arbitrary<
    Omit<WorkloadOfKind<Kind>, 'apiVersion' | 'kind' | 'metadata'>
  >;
};

const BODIES: Bodies = {
  Deployment: () => struct({ spec: deploymentSpec() }),
  StatefulSet: () => struct({ spec: statefulSetSpec() }),
  DaemonSet: () => struct({ spec: daemonSetSpec() }),
  ReplicaSet: () => struct({ spec: replicaSetSpec() }),
  ReplicationController: () => struct({ spec: replicationControllerSpec() }),
  Job: () => struct({ spec: jobSpec() }),
  CronJob: () => struct({ spec: cronJobSpec() }),
  PodTemplate: () => struct({ template: podTemplate('Always') }),
};

/** The longest name that every kind takes. */
const MAX_NAME = 52;

/**
 * A fast-check generator of workloads that the API server accepts: every update strategy, claim
 * templates, Indexed Jobs with their policies, and schedules in each notation. Their templates vary
 * as the Pods of `podArbitrary` do. No defaults are filled in.
 *
 * @throws RangeError if `kind` is not the kind of a workload.
 * @category Generate test data
 * @example
 * ```ts
 * import fc from 'fast-check';
 * import { applyWorkloadDefaults } from 'kubeparse/pod';
 * import { workloadArbitrary } from 'kubeparse/pod/arbitraries';
 *
 * const deployments = workloadArbitrary({ kind: 'Deployment' });
 * fc.assert(fc.property(deployments, (one) => applyWorkloadDefaults(one).spec.replicas !== undefined));
 * ```
 */
export function workloadArbitrary<Kind extends Workload['kind'] = Workload['kind']>(
  options?: WorkloadArbitraryOptions<Kind>,
): fc.Arbitrary<WorkloadOfKind<Kind>>;
export function workloadArbitrary({ kind }: WorkloadArbitraryOptions = {}): fc.Arbitrary<object> {
  const kinds = WORKLOAD_KINDS.filter((row) => kind === undefined || row.kind === kind);
  if (kinds.length === 0) throw new RangeError(`${String(kind)} is not the kind of a workload`);
  const metadata = struct(
    { name: dnsLabel().map((name) => name.slice(0, MAX_NAME)) },
    { namespace: dnsLabel(), labels: labels(), annotations: mapOf(labelKey(), freeText()) },
  );
  return fc.oneof(
    ...kinds.map(({ kind, apiVersions: [apiVersion] }) =>
      merged<object, object>(
        struct({ apiVersion: fc.constant(apiVersion), kind: fc.constant(kind), metadata }),
        BODIES[kind](),
      ),
    ),
  );
}
