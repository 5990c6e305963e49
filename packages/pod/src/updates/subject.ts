import type { Result } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { StructType } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { decodePod } from '../decode/decode-pod.js';
import { podStruct } from '../decode/struct.js';
import type { Pod } from '../generated/types.js';
import { decodeWorkload } from '../workloads/decode-workload.js';
import { workloadStruct } from '../workloads/struct.js';
import type { Workload } from '../workloads/workload.js';

/** An object whose updates can be judged. */
export type Subject = Pod | Workload;

/** Only a Pod can be without its `kind`. */
export function isPod(object: Subject): object is Pod {
  return (object.kind ?? 'Pod') === 'Pod';
}

/** The schema of an object's kind. */
export function structOf(object: Subject): StructType {
  return isPod(object) ? podStruct() : workloadStruct(object.kind);
}

/** Decodes a value as the kind that it names, or as a Pod if it names none. */
export function decodeSubject(value: unknown): Result<Subject, PodCode> {
  const isWorkload = isJsonObject(value) && Boolean(value.kind) && value.kind !== 'Pod';
  return isWorkload ? decodeWorkload(value) : decodePod(value);
}

/** Decodes a value as the kind of another object. An item of a list from the API has no `kind`. */
export function decodeLike(value: unknown, other: Subject): Result<Subject, PodCode> {
  return isPod(other) ? decodePod(value) : decodeWorkload(value, { kind: other.kind });
}
