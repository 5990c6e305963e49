import type { Diagnostic } from '@kubeparse/core';
import { errorOf } from '@kubeparse/core/internal';
import type { PodCode } from '../codes.js';
import { releaseOf } from '../defaults/release.js';
import type { ValidatePodOptions } from '../validate/validate-pod.js';
import { verdictOf } from '../validate/verdict.js';
import { findNamelessSecrets, judgeApply } from './apply.js';
import { judgeUpdate } from './judge-update.js';
import { findNotCompared } from './metadata.js';
import { existingOf, withGatesInUse } from './stored.js';
import { decodeLike, decodeSubject } from './subject.js';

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
  { version, method = 'replace', strict = true }: ValidateUpdateOptions = {},
): Diagnostic<PodCode | 'version/invalid' | 'version/unverified'>[] {
  if (!['replace', 'apply'].includes(method)) {
    throw new RangeError('The option `method` must be `replace` or `apply`');
  }
  const { release, diagnostics } = releaseOf(version);
  const sent = decodeSubject(after);
  const decoding = verdictOf(sent.diagnostics, [], release, strict);
  if (!sent.ok) return [...diagnostics, ...decoding];
  const earlier = decodeLike(before, sent.value);
  if (!earlier.ok) return [...diagnostics, ...unusable(earlier.diagnostics)];

  const server = withGatesInUse(release, earlier.value);
  const existing = existingOf(earlier.value, server);
  const found =
    method === 'apply'
      ? [
          ...findNamelessSecrets(existing.stored, sent.value),
          ...judgeApply(existing, before, after, server),
        ]
      : judgeUpdate(existing, sent.value, server);
  const notCompared = findNotCompared(earlier.value.metadata, sent.value.metadata);
  return [
    ...diagnostics,
    ...verdictOf([...decoding, ...notCompared, ...found], [], release, strict),
  ];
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
