import type { JsonObject, JsonValue } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import type { Site } from '@kubeparse/pod/internal';
import { partAt } from '@kubeparse/yaml/internal';

const ROLE = ['roleRef.kind', 'roleRef.name'];

/** For kinds that are otherwise checked by schema: the fields that an update cannot change. */
const FIXED_FIELDS: Readonly<Record<string, readonly string[]>> = {
  ClusterRoleBinding: ROLE,
  IngressClass: ['spec.controller'],
  PersistentVolumeClaim: ['spec.accessModes', 'spec.storageClassName', 'spec.volumeMode'],
  PriorityClass: ['preemptionPolicy', 'value'],
  RoleBinding: ROLE,
  RuntimeClass: ['handler'],
  StorageClass: ['parameters', 'provisioner', 'reclaimPolicy', 'volumeBindingMode'],
};

/** The rule for updates of a kind. It compares only what both sides set, so defaults do not matter. */
export function fixedFieldsRule(
  kind: string,
): ((root: Site, before: JsonObject, after: JsonObject) => void) | undefined {
  const fields = getOwn(FIXED_FIELDS, kind)?.map((field) => field.split('.'));
  if (!fields) return undefined;
  return (root, before, after) => {
    for (const steps of fields) {
      const [old, value] = [partAt(before, steps), partAt(after, steps)];
      if (old === undefined || value === undefined || textOf(old) === textOf(value)) continue;
      root.at(...steps).invalid(`this cannot change; delete the ${kind} and create it again`);
    }
  };
}

/** None of the fields is deeper than a map of strings. */
function textOf(value: JsonValue): string {
  return JSON.stringify(isJsonObject(value) ? Object.entries(value).sort() : value);
}
