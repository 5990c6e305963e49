import type { Diagnostic } from '@kubeparse/core';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { decodePod } from '../decode/decode-pod.js';
import { releaseFor } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import type { PodInput } from '../pod-input.js';
import { judge } from './judge.js';
import { verdictOf } from './verdict.js';

/** Which Pods the schema of `createPodSchema` lets through. */
export interface CreatePodSchemaOptions {
  /** The cluster's version, such as `'1.34'`, with the meaning that it has for `validatePod`. */
  version?: string | undefined;
  /**
   * Makes unknown fields issues. With `false` they are kept.
   *
   * @defaultValue true
   */
  strict?: boolean | undefined;
}

/** A [Standard Schema](https://standardschema.dev) that always answers synchronously. */
export interface PodSchema extends StandardSchemaV1<PodInput, Pod> {
  /** What form, router and RPC libraries call. */
  readonly '~standard': {
    /** Gives the decoded Pod, without defaults, or the errors. Warnings are no issues. */
    readonly validate: (value: unknown) => StandardSchemaV1.Result<Pod>;
  } & Omit<StandardSchemaV1.Props<PodInput, Pod>, 'validate'>;
}

/**
 * `decodePod` and `validatePod` as one Standard Schema, for any library that takes those of Zod or
 * Valibot. An issue's `path` is the keys and indexes that lead to the field at fault.
 *
 * @throws RangeError if `version` is not a Kubernetes version.
 * @category Check Pods and workloads
 * @example
 * ```ts
 * import { createPodSchema } from 'kubeparse/pod';
 *
 * const { issues } = createPodSchema()['~standard'].validate({
 *   metadata: { name: 'web' },
 *   spec: { containers: [{ name: 'App', image: 'nginx' }] },
 * });
 * console.log(JSON.stringify(issues?.[0]?.path)); // ["spec","containers",0,"name"]
 * ```
 */
export function createPodSchema({
  version,
  strict = true,
}: CreatePodSchemaOptions = {}): PodSchema {
  const release = releaseFor(version);

  function validate(value: unknown): StandardSchemaV1.Result<Pod> {
    const decoded = decodePod(value);
    const faults = decoded.ok ? judge(decoded.value, release) : [];
    const issues = issuesOf(verdictOf(decoded.diagnostics, faults, release, strict));
    return decoded.ok && issues.length === 0 ? { value: decoded.value } : { issues };
  }

  return { '~standard': { version: 1, vendor: 'kubeparse', validate } };
}

function issuesOf(diagnostics: readonly Diagnostic[]): StandardSchemaV1.Issue[] {
  return diagnostics.filter(isError).map(({ message, steps = [] }) => ({ message, path: steps }));
}

function isError({ severity }: Diagnostic): boolean {
  return severity === 'error';
}
