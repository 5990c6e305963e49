import type { Diagnostic, Result } from '@kubeparse/core';
import { errorOf, excerpt, resultOf, setOwn } from '@kubeparse/core/internal';
import { parseGoBoolean } from '../go-boolean.js';

/**
 * Reads the value of `--feature-gates` as any Kubernetes component does: whitespace around names and
 * values and empty items are ignored, and the last of a repeated name wins. Whether the names
 * exist is a question for {@link resolveFeatureGates}.
 *
 * @category Check feature gates
 * @example
 * ```ts
 * import { parseFeatureGates } from 'kubeparse/kubelet';
 *
 * const gates = parseFeatureGates('MemoryQoS=true, NodeSwap=0');
 * console.log(JSON.stringify(gates.value)); // {"MemoryQoS":true,"NodeSwap":false}
 * ```
 */
export function parseFeatureGates(text: string): Result<Record<string, boolean>, 'gate/syntax'> {
  const gates: Record<string, boolean> = {};
  const diagnostics: Diagnostic<'gate/syntax'>[] = [];
  for (const [item] of text.matchAll(/[^,]+/g)) {
    const equals = item.indexOf('=');
    const enabled = equals === -1 ? undefined : parseGoBoolean(item.slice(equals + 1).trim());
    if (enabled !== undefined) {
      setOwn(gates, item.slice(0, equals).trim(), enabled);
    } else {
      const message = `${excerpt(item)} does not set a feature gate; write \`Name=true\` or \`Name=false\``;
      diagnostics.push(errorOf('gate/syntax', message));
    }
  }
  return resultOf(gates, diagnostics);
}

/**
 * Writes the value of `--feature-gates`, in the order in which the kubelet prints it.
 *
 * @throws RangeError for a name that the flag cannot carry: one with `,` or `=` in it, or with
 * whitespace around it.
 * @category Check feature gates
 * @example
 * ```ts
 * import { formatFeatureGates } from 'kubeparse/kubelet';
 *
 * console.log(formatFeatureGates({ NodeSwap: false, KMSv1: true })); // KMSv1=true,NodeSwap=false
 * ```
 */
export function formatFeatureGates(gates: Readonly<Record<string, boolean>>): string {
  const items = Object.entries(gates).map(([name, enabled]) => {
    if (/[,=]/.test(name) || name !== name.trim()) {
      throw new RangeError(`${excerpt(name)} cannot be written as the name of a feature gate`);
    }
    return `${name}=${String(enabled)}`;
  });
  return items.sort().join(',');
}
