import { type JsonObject, type JsonValue, compareQuantities, parseQuantity } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import type { Site } from '@kubeparse/pod/internal';
import { partAt } from '@kubeparse/yaml/internal';

/** Fields by their path, each with its default. `undefined` is none, or one that a cluster chooses. */
type Fields = Readonly<Record<string, JsonValue | undefined>>;

const ROLE: Fields = { 'roleRef.kind': undefined, 'roleRef.name': undefined };

/** For kinds that are otherwise checked by schema: the fields that an update cannot change. */
const FIXED_FIELDS: Readonly<Record<string, Fields>> = {
  ClusterRoleBinding: ROLE,
  IngressClass: { 'spec.controller': undefined },
  PersistentVolumeClaim: {
    'spec.accessModes': undefined,
    'spec.selector': {},
    'spec.storageClassName': undefined,
    'spec.volumeMode': 'Filesystem',
    'spec.volumeName': undefined,
  },
  PriorityClass: { preemptionPolicy: 'PreemptLowerPriority', value: 0 },
  RoleBinding: ROLE,
  RuntimeClass: { handler: undefined },
  StorageClass: {
    parameters: {},
    provisioner: undefined,
    reclaimPolicy: 'Delete',
    volumeBindingMode: 'Immediate',
  },
};

/** The rule for updates of a kind, if it has fixed fields. */
export function fixedFieldsRule(
  kind: string,
): ((root: Site, before: JsonObject, after: JsonObject) => void) | undefined {
  const fields = getOwn(FIXED_FIELDS, kind);
  if (!fields) return undefined;
  return (root, before, after) => {
    // `apply` removes what the last manifest had, but keeps what only the stored object has.
    const isStored = ['uid', 'resourceVersion'].some((name) => partAt(before, ['metadata', name]));
    for (const [path, byDefault] of Object.entries(fields)) {
      const steps = path.split('.');
      const old = partAt(before, steps) ?? byDefault;
      const value = partAt(after, steps) ?? (isStored ? old : byDefault);
      if (old === undefined || value === undefined || textOf(old) === textOf(value)) continue;
      root.at(...steps).invalid(`this cannot change; delete the ${kind} and create it again`);
    }
    if (kind === 'PersistentVolumeClaim') checkClaimSize(root, before, after);
  };
}

/** A request can go back after an expansion that failed, but not below what the volume has. */
function checkClaimSize(root: Site, before: JsonObject, after: JsonObject): void {
  const steps = ['spec', 'resources', 'requests', 'storage'];
  const [old, capacity, size] = [
    partAt(before, steps),
    partAt(before, ['status', 'capacity', 'storage']),
    partAt(after, steps),
  ].map((value) =>
    typeof value === 'string' || typeof value === 'number'
      ? parseQuantity(String(value)).value
      : undefined,
  );
  if (!old || !size || compareQuantities(size, old) >= 0) return;
  if (capacity && compareQuantities(size, capacity) > 0) return;
  root
    .at(...steps)
    .add('pod/forbidden', 'a claim cannot shrink; keep its size, or create a new claim');
}

/** The order of a map's keys is no change. */
function textOf(value: JsonValue): string {
  return JSON.stringify(value, (_, part: JsonValue) =>
    isJsonObject(part) ? Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)) : part,
  );
}
