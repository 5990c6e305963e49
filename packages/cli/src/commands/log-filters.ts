import {
  type KlogTime,
  type LogEntry,
  type ObjectRef,
  type Severity,
  createPodMatcher,
  toObjectRef,
} from '@kubeparse/klog';
import { InvalidArgumentError, Option } from 'commander';
import { type SearchOptions, containsText } from './log-search.js';
import { type TimeBound, timeArgument } from './time-arguments.js';

/** The options of `logs` that choose entries. */
export interface FilterOptions extends SearchOptions {
  severity?: Severity;
  field?: FieldFilter[];
  pod?: string;
  since?: TimeBound;
  until?: TimeBound;
}

interface FieldFilter {
  key: string;
  value?: string;
}

type Test = (entry: LogEntry) => boolean;

const SEVERITIES: readonly Severity[] = ['info', 'warning', 'error', 'fatal'];

export function filterOptions(): Option[] {
  return [
    new Option('-s, --severity <level>', 'only entries of this severity or worse').choices(
      SEVERITIES,
    ),
    new Option(
      '--field <key[=value]>',
      'only records that have this field, or have it with exactly this value; may be repeated',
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

/** An entry must pass every filter. One that lacks a time, a level or fields fails the filters on them. */
export function createFilter(options: FilterOptions): Test {
  const { severity, field = [], pod, since, until, grep, ignoreCase } = options;
  // The Pod's test comes first, because it learns from every entry.
  const tests = [...(pod ? [createPodMatcher(pod)] : []), ...field.map(hasField)];
  if (severity) tests.push(isAtLeast(severity));
  if (since) tests.push(hasTime((time) => since(time) >= 0));
  if (until) tests.push(hasTime((time) => until(time) < 0));
  if (grep) tests.push(containsText(grep, ignoreCase));
  return (entry) => tests.every((test) => test(entry));
}

function hasTime(test: (time: KlogTime) => boolean): Test {
  return (entry) => entry.kind !== 'refused' && entry.time !== undefined && test(entry.time);
}

function addFieldFilter(text: string, earlier: readonly FieldFilter[] | undefined): FieldFilter[] {
  const [key = '', ...rest] = text.split('=');
  if (key === '') throw new InvalidArgumentError('Write a key, as in `err` or `pod=default/web`.');
  return [...(earlier ?? []), rest.length > 0 ? { key, value: rest.join('=') } : { key }];
}

function isAtLeast(severity: Severity): Test {
  const least = SEVERITIES.indexOf(severity);
  return (entry) =>
    entry.kind !== 'refused' && !!entry.severity && SEVERITIES.indexOf(entry.severity) >= least;
}

function hasField({ key, value }: FieldFilter): Test {
  return (entry) => {
    if (entry.kind !== 'klog' || !Object.hasOwn(entry.fields, key)) return false;
    const actual = entry.fields[key];
    if (value === undefined || typeof actual === 'string') return (value ?? actual) === actual;
    const ref = toObjectRef(actual);
    return value === JSON.stringify(actual) || (ref !== undefined && value === formatRef(ref));
  };
}

const formatRef = ({ namespace, name }: ObjectRef): string =>
  namespace ? `${namespace}/${name}` : name;

function podArgument(text: string): string {
  if (!toObjectRef(text)) throw new InvalidArgumentError('Write it like `web-0` or `shop/web-0`.');
  return text;
}
