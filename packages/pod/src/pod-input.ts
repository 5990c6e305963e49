import type { JsonValue } from '@kubeparse/core';
import type { Pod } from './generated/types.js';

/**
 * A Pod or workload type as a function takes it: at every depth, fields are optional, readonly and
 * may be `undefined`, an enum is any string, and a time may be a `Date`.
 */
export type Lenient<T> = [JsonValue] extends [T]
  ? unknown
  : T extends string
    ? string
    : T extends null // Only a `Timestamp` can be null.
      ? Date | null
      : T extends readonly (infer Item)[]
        ? readonly Lenient<Item>[]
        : T extends object
          ? string extends keyof T
            ? Readonly<T>
            : { readonly [Key in keyof T]?: Lenient<T[Key]> | undefined }
          : T;

/**
 * What every function on Pods accepts: a decoded `Pod`, a `V1Pod` of `@kubernetes/client-node`, a
 * Pod typed by `kubernetes-types`, or a literal with only the fields that matter. Pass anything else
 * through `decodePod` first.
 */
export type PodInput = Lenient<Pod>;
