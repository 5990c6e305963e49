import type { Diagnostic, Result } from '@kubeparse/core';
import { errorOf, isJsonObject } from '@kubeparse/core/internal';
import type { PodCode } from '../codes.js';
import { decodePod } from '../decode/decode-pod.js';
import { type Release, releaseOf } from '../defaults/release.js';
import type { ValidatePodOptions } from '../validate/validate-pod.js';
import { decodeWorkload } from '../workloads/decode-workload.js';
import { type Applied, apply, lastAppliedOf, withDefaultTolerations } from './apply.js';
import { judgeUpdate } from './judge-update.js';
import { findNotCompared } from './metadata.js';
import { type Existing, existingOf, withGatesInUse } from './stored.js';
import { type Subject, isPod } from './update.js';

/** Which API server's verdict `validateUpdate` gives, and how the change is sent to it. */
export interface ValidateUpdateOptions extends ValidatePodOptions {
  /**
   * With `'replace'`, `after` is the whole new object, as for `kubectl replace` or a client's
   * `update`. With `'apply'`, it is a manifest that `kubectl apply` merges into the stored object, so
   * what the cluster added stays.
   *
   * @defaultValue 'replace'
   */
  method?: 'replace' | 'apply' | undefined;
}

/**
 * Tells whether the API server would accept a change to a Pod or a workload. It would if no diagnostic
 * is an error. `before` is the stored object, or else the manifest that created it.
 *
 * The result has the faults of `after` itself, and each immutable field that changed. `path` is the
 * field that the server names, which is often only `spec`. The message names the field that changed,
 * and `steps` lead to it in `after`.
 *
 * @throws RangeError if `method` is not one of the two methods.
 * @category Check Pod Security and updates
 * @example
 * ```ts
 * import { validateUpdate } from 'kubeparse/pod';
 *
 * const pod = (args: string[]) => ({
 *   metadata: { name: 'web' },
 *   spec: { containers: [{ name: 'app', image: 'nginx:1.27', args }] },
 * });
 * const [problem] = validateUpdate(pod(['-v=2']), pod(['-v=4']));
 * console.log(problem?.path); // spec
 * console.log(problem?.steps?.join('.')); // spec.containers.0.args.0
 * ```
 */
export function validateUpdate(
  before: object,
  after: object,
  { version, method = 'replace' }: ValidateUpdateOptions = {},
): Diagnostic<PodCode | 'version/invalid' | 'version/unverified'>[] {
  if (!['replace', 'apply'].includes(method)) {
    throw new RangeError('The option `method` must be `replace` or `apply`');
  }
  const { release, diagnostics } = releaseOf(version);
  const sent = decodeSubject(after);
  if (!sent.ok) return [...diagnostics, ...sent.diagnostics];
  const earlier = decodeLike(before, sent.value);
  if (!earlier.ok) return [...diagnostics, ...unusable(earlier.diagnostics)];

  const server = withGatesInUse(release, earlier.value);
  const existing = existingOf(earlier.value, server);
  let found: Diagnostic<PodCode>[];
  if (method === 'apply') {
    const last = existing.isFromServer ? lastAppliedOf(earlier.value) : before;
    found = judgeApplied(existing, apply(existing.stored, last, after), server);
  } else {
    found = judgeUpdate(existing, sent.value, server);
  }
  const notCompared = findNotCompared(earlier.value.metadata, sent.value.metadata);
  return [...diagnostics, ...sent.diagnostics, ...notCompared, ...found];
}

function judgeApplied(
  existing: Existing,
  { merged, relocate }: Applied,
  release: Release,
): Diagnostic<PodCode>[] {
  const sent = decodeLike(merged, existing.stored);
  const found = sent.ok
    ? judgeUpdate(existing, withDefaultTolerations(sent.value, existing.stored), release)
    : sent.diagnostics;
  return found.map(relocate);
}

function decodeSubject(value: unknown): Result<Subject, PodCode> {
  const isWorkload = isJsonObject(value) && Boolean(value.kind) && value.kind !== 'Pod';
  return isWorkload ? decodeWorkload(value) : decodePod(value);
}

/** Decodes a value as the kind of another object. An item of a list from the API has no `kind`. */
function decodeLike(value: unknown, other: Subject): Result<Subject, PodCode> {
  return isPod(other) ? decodePod(value) : decodeWorkload(value, { kind: other.kind });
}

/** The errors of `before`. Their fields are not in `after`, so they are placed at its root. */
function unusable(diagnostics: Diagnostic<PodCode>[]): Diagnostic<PodCode>[] {
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ code, message, path }) => {
      const place = path === undefined ? '' : ` at \`${path}\``;
      return errorOf(code, `the existing object cannot be compared${place}: ${message}`, {
        steps: [],
      });
    });
}
