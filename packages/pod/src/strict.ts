import type { JsonValue } from '@kubeparse/core';

/**
 * A Pod or workload type for writing: at every depth, an enum takes only the values that Kubernetes
 * has. The plain types take any string there, because a newer cluster may send a new value.
 *
 * @example
 * ```ts
 * import type { Pod, Strict } from 'kubeparse/pod';
 *
 * const pod = {
 *   metadata: { name: 'backup' },
 *   // With 'never', this does not compile.
 *   spec: { restartPolicy: 'Never', containers: [{ name: 'backup', image: 'busybox' }] },
 * } satisfies Strict<Pod>;
 * console.log(pod.spec.restartPolicy); // Never
 * ```
 */
export type Strict<T> = [JsonValue] extends [T]
  ? T
  : [EnumValue<T>] extends [never]
    ? StrictParts<T>
    : EnumValue<T> | UnlistedValue<EnumValue<T>> | StrictParts<Exclude<T, string>>;

type StrictParts<T> = T extends string | number | boolean | null | undefined
  ? T
  : { [Key in keyof T]: Strict<T[Key]> };

/** The literals of a union, without the `string & {}` that keeps it open. */
type EnumValue<T> = T extends string ? (string extends T ? never : T) : never;

/**
 * What the server also takes beside a listed value: a size of huge pages, the condition of any
 * readiness gate, and the empty effect that tolerates all effects.
 */
type UnlistedValue<Listed> = Listed extends 'HugePages'
  ? `HugePages-${string}` | ''
  : Listed extends 'PodScheduled'
    ? string & {}
    : Listed extends 'NoSchedule'
      ? ''
      : never;
