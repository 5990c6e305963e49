// The faults that leave no unhealthy Pod behind, and whose Events expire within an hour.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { partAt } from '@kubeparse/yaml/internal';
import type { FoundCondition } from './types.js';

/** A controller cannot create its Pods, or a namespace cannot be emptied. Items of a list may have no kind, so the type alone decides. */
const TYPES = '(?:ReplicaFailure|Namespace(?:Deletion\\w+Failure|FinalizersRemaining))';
const FAULTY_TYPE = new RegExp(`^${TYPES}$`);

/** Such a condition in a text. An alerting rule has the word too, but not as a type. */
export const FAULTY_CONDITION = new RegExp(`\\btype"?: ?"?${TYPES}`);

/** The first such condition that holds for an object. */
export function faultyConditionOf(
  value: JsonObject,
): Omit<FoundCondition, 'file' | 'line'> | undefined {
  const conditions = partAt(value, ['status', 'conditions']);
  const found = (Array.isArray(conditions) ? conditions : [])
    .filter(isJsonObject)
    .find(({ type, status }) => status === 'True' && FAULTY_TYPE.test(textOf(type)));
  const { namespace, name } = isJsonObject(value.metadata) ? value.metadata : {};
  return (
    found && {
      kind: 'condition',
      about: [namespace, name].map(textOf).filter(Boolean).join('/'),
      type: textOf(found.type),
      message: textOf(found.message),
      since: textOf(found.lastTransitionTime),
    }
  );
}

const textOf = (value: JsonValue | undefined): string => (typeof value === 'string' ? value : '');
