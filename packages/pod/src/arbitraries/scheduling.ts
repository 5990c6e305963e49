import * as fc from 'fast-check';
import type {
  Affinity,
  LabelSelector,
  LabelSelectorRequirement,
  NodeAffinity,
  PodAffinity,
  PodSpec,
  Toleration,
  TopologySpreadConstraint,
} from '../generated/types.js';
import {
  distinct,
  dnsLabel,
  dnsSubdomain,
  few,
  labelKey,
  labelWord,
  labels,
  range,
  struct,
} from './values.js';

/** The fields of a spec that say where the Pod may run. */
export function scheduling(): fc.Arbitrary<Partial<PodSpec>> {
  return struct(
    {},
    {
      nodeSelector: labels(),
      affinity: affinity(),
      tolerations: few(toleration()),
      topologySpreadConstraints: distinct(spread(), ({ topologyKey }) => topologyKey, 2),
      priorityClassName: dnsSubdomain(),
    },
  );
}

function requirement(): fc.Arbitrary<LabelSelectorRequirement> {
  const key = labelKey();
  return fc.oneof(
    struct({ key, operator: fc.constantFrom('In', 'NotIn'), values: few(labelWord()) }),
    struct({ key, operator: fc.constantFrom('Exists', 'DoesNotExist') }),
  );
}

function selector(): fc.Arbitrary<LabelSelector> {
  return struct({}, { matchLabels: labels(), matchExpressions: few(requirement(), 2) });
}

function topologyKey(): fc.Arbitrary<string> {
  return fc.constantFrom('kubernetes.io/hostname', 'topology.kubernetes.io/zone', 'rack');
}

function affinity(): fc.Arbitrary<Affinity> {
  const terms = podAffinity();
  return struct({}, { nodeAffinity: nodeAffinity(), podAffinity: terms, podAntiAffinity: terms });
}

function nodeAffinity(): fc.Arbitrary<NodeAffinity> {
  const comparison = struct({
    key: labelKey(),
    operator: fc.constantFrom('Gt', 'Lt'),
    values: few(range(0, 99).map(String), 1),
  });
  const term = struct({ matchExpressions: few(fc.oneof(requirement(), comparison), 2) });
  const weighted = struct({ weight: range(1, 100), preference: term });
  return struct(
    {},
    {
      requiredDuringSchedulingIgnoredDuringExecution: struct({ nodeSelectorTerms: few(term, 2) }),
      preferredDuringSchedulingIgnoredDuringExecution: few(weighted, 2),
    },
  );
}

function podAffinity(): fc.Arbitrary<PodAffinity> {
  const term = struct(
    { topologyKey: topologyKey(), labelSelector: selector() },
    { namespaces: few(dnsLabel(), 2) },
  );
  const weighted = struct({ weight: range(1, 100), podAffinityTerm: term });
  return struct(
    {},
    {
      requiredDuringSchedulingIgnoredDuringExecution: few(term, 2),
      preferredDuringSchedulingIgnoredDuringExecution: few(weighted, 2),
    },
  );
}

function toleration(): fc.Arbitrary<Toleration> {
  const [key, operator] = [labelKey(), fc.constant('Exists')];
  const effect = fc.constantFrom('NoSchedule', 'PreferNoSchedule', 'NoExecute');
  return fc.oneof(
    struct({ operator }, { key, effect }),
    struct({ key }, { operator: fc.constant('Equal'), value: labelWord(), effect }),
    struct({ key, operator, effect: fc.constant('NoExecute'), tolerationSeconds: range(0, 600) }),
  );
}

function spread(): fc.Arbitrary<TopologySpreadConstraint> {
  const whenUnsatisfiable = fc.constantFrom('DoNotSchedule', 'ScheduleAnyway');
  return struct(
    { maxSkew: range(1, 5), topologyKey: topologyKey(), whenUnsatisfiable },
    { labelSelector: selector(), nodeTaintsPolicy: fc.constantFrom('Honor', 'Ignore') },
  );
}
