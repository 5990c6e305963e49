import {
  type LogEntry,
  type ParseLogOptions,
  type Severity,
  createLogFilter,
  toObjectRef,
} from '@kubeparse/klog';
import { InvalidArgumentError, Option } from 'commander';
import picocolors from 'picocolors';
import { createEntryFormatter } from '../views/entry.js';
import type { SearchOptions } from './log-search.js';
import { timeArgument } from './time-arguments.js';

/** The options of `logs` that choose entries. */
export interface FilterOptions extends SearchOptions {
  severity?: Severity;
  field?: Fields;
  pod?: string;
  since?: string;
  until?: string;
}

type Fields = Record<string, string | true>;

const SEVERITIES: readonly Severity[] = ['info', 'warning', 'error', 'fatal'];

export function filterOptions(): Option[] {
  return [
    new Option('-s, --severity <level>', 'only entries of this severity or worse').choices(
      SEVERITIES,
    ),
    new Option(
      '--field <key[=value]>',
      'only entries that have this field, or have it with exactly this value; may be repeated',
    ).argParser(addFieldFilter),
    new Option(
      '--pod <[namespace/]name>',
      'only entries about this Pod, or written by it',
    ).argParser(podArgument),
    new Option(
      '--since <time>',
      'only entries from this time on: 09:15, "03-07 09:15:21" or RFC 3339',
    ).argParser(timeArgument),
    new Option('--until <time>', 'only entries before this time').argParser(timeArgument),
  ];
}

/** The library's filter, which also searches each entry as this command prints it. */
export function createFilter(options: FilterOptions): (entry: LogEntry) => boolean {
  const format = createEntryFormatter(picocolors.createColors(false));
  return createLogFilter({ ...options, fields: options.field, format });
}

/** The parser's option `fields`, which spares it the records that `--severity` hides. */
export function neededFields(options: FilterOptions): ParseLogOptions['fields'] {
  const { severity, pod, context, beforeContext, afterContext } = options;
  // Any record can be printed as context, or tell the UID of a Pod.
  if (!severity || (pod ?? context ?? beforeContext ?? afterContext) !== undefined) return true;
  const hidden = SEVERITIES.slice(0, SEVERITIES.indexOf(severity));
  return Object.fromEntries(hidden.map((each) => [each, false]));
}

function addFieldFilter(text: string, earlier: Fields = {}): Fields {
  const [key = '', ...rest] = text.split('=');
  if (key === '') throw new InvalidArgumentError('Write a key, as in `err` or `pod=default/web`.');
  const before = Object.hasOwn(earlier, key) ? earlier[key] : undefined;
  const value = rest.length > 0 ? rest.join('=') : (before ?? true);
  if (typeof before === 'string' && before !== value)
    throw new InvalidArgumentError('An entry must pass every filter, so give a key one value.');
  return { ...earlier, [key]: value };
}

function podArgument(text: string): string {
  if (!toObjectRef(text)) throw new InvalidArgumentError('Write it like `web-0` or `shop/web-0`.');
  return text;
}
