import { excerpt } from '@kubeparse/core/internal';
import type { FileVerbosity, MemoryReservation, NodeTaint } from '../generated/configuration.js';
import type { KubeletFlags } from '../generated/kubelet-flags.js';
import { specsOf } from './table.js';
import type { FlagType } from './types.js';

type FlagValue = Exclude<KubeletFlags[keyof KubeletFlags], undefined>;

/**
 * Writes flags as an argv that {@link parseKubeletFlags} reads back to the same values, in any
 * release that has them. The words are not quoted for a shell.
 *
 * @throws RangeError for a flag that no release has, or a value that its syntax cannot carry, such
 * as a comma in the value of a map.
 * @example
 * ```ts
 * import { formatKubeletFlags } from 'kubeparse/kubelet';
 *
 * const argv = formatKubeletFlags({ 'eviction-hard': { 'memory.available': '200Mi' }, v: 2 });
 * console.log(argv.join(' ')); // --eviction-hard=memory.available<200Mi --v=2
 * ```
 * @category Read and write flags
 */
export function formatKubeletFlags(flags: Readonly<KubeletFlags>): string[] {
  return Object.entries<FlagValue | undefined>(flags).flatMap(([name, value]) => {
    // Later releases still read a flag's oldest syntax, but only the newest may have an empty form.
    const isEmpty = typeof value === 'object' && Object.keys(value).length === 0;
    const spec = specsOf(name).at(isEmpty ? -1 : 0);
    if (!spec) throw new RangeError(`${excerpt(name)} is not a kubelet flag`);
    if (isEmpty && spec.type === 'pair') throw new RangeError(`\`--${name}\` cannot be empty`);
    return value === undefined ? [] : textsOf(spec.type, value).map((text) => `--${name}=${text}`);
  });
}

/** The text of each occurrence. The casts restate what `KubeletFlags` says of a flag's type. */
function textsOf(type: FlagType, value: FlagValue): string[] {
  if (typeof value !== 'object') return [String(value)];
  switch (type) {
    case 'list':
      return [(value as string[]).map(quoteItem).join(',')];
    case 'pair':
      return Object.entries(value as Record<string, string>).map(
        ([key, text]) => `${piece(key, '=')}=${piece(text, '')}`,
      );
    case 'thresholds':
      return [joinPairs(Object.entries(value), '<')];
    case 'headers': {
      const pairs = Object.entries(value as Record<string, string[]>).flatMap(([name, texts]) =>
        texts.map((text) => [name, text] as const),
      );
      return [joinPairs(pairs, ':')];
    }
    case 'vmodule': {
      const items = (value as FileVerbosity[]).map(
        ({ filePattern, verbosity }) => `${piece(filePattern, ',=')}=${verbosity}`,
      );
      return [items.join(',')];
    }
    case 'taints':
      return [(value as NodeTaint[]).map(formatTaint).join(',')];
    case 'reserved-memory': {
      const nodes = (value as MemoryReservation[]).map(
        ({ numaNode, limits }) => `${numaNode}:${joinPairs(Object.entries(limits), '=')}`,
      );
      return [nodes.join(';')];
    }
    default:
      return [joinPairs(Object.entries(value), '=')];
  }
}

function quoteItem(item: string): string {
  return /^$|[",\r\n]/.test(item) ? `"${item.replaceAll('"', '""')}"` : item;
}

function formatTaint({ key, value, effect }: NodeTaint): string {
  return `${piece(key, ',=:')}${value ? `=${piece(value, ',=:')}` : ''}:${effect}`;
}

function joinPairs(pairs: readonly (readonly [string, unknown])[], separator: string): string {
  return pairs
    .map(([key, value]) => piece(key, `,${separator}`) + separator + piece(String(value), ','))
    .join(',');
}

/** These syntaxes have no escapes, and trim what they read. */
function piece(text: string, separators: string): string {
  if (text === text.trim() && !Array.from(separators).some((one) => text.includes(one)))
    return text;
  throw new RangeError(`${excerpt(text)} cannot be written in a flag; set it in the config file`);
}
