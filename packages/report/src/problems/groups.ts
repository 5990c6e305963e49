import { detach } from '@kubeparse/core/internal';
import { type KlogRecord, type Severity, type TextEntry, toObjectRef } from '@kubeparse/klog';
import { patternOf, sharedLinks } from '@kubeparse/klog/internal';
import type { Moment } from '../clock.js';
import { type Period, createPeriod, extendPeriod } from '../period.js';
import type { Program } from '../programs.js';
import type { Diagnosis } from './diagnose.js';
import type { KnownProblem } from './problem.js';

/** The entries of one node that have the same known problem, or message, and the same cause. */
export interface Group {
  readonly known: KnownProblem | undefined;
  readonly isExit: boolean;
  /** The masked cause of the first entry, and the same without any names. */
  readonly pattern: string;
  readonly shape: string;
  /** Whether it takes the entries past the limit on groups, whatever their shape. */
  readonly isOverflow: boolean;
  readonly source: string | undefined;
  readonly inputLine: number;
  readonly period: Period;
  /** How many entries name each. */
  readonly pods: Map<string, number>;
  readonly subjects: Map<string, number>;
  host: string | undefined;
  component: string | undefined;
  heading: string | undefined;
  links: readonly string[];
  severity: Severity | undefined;
  records: number;
  /** The longest time from a start of the program to an entry; `Infinity` without a start. */
  sinceStart: number;
}

/** One entry that reports trouble, with what is known about it. */
export interface Occurrence {
  entry: KlogRecord | TextEntry;
  diagnosis: Diagnosis;
  program: Program;
  moment: Moment | undefined;
  pod: string | undefined;
}

/** Sorts entries into groups, in memory that does not grow with the log. */
export interface Groups {
  add(occurrence: Occurrence): void;
  all(): Group[];
}

const SEVERITIES: readonly (Severity | undefined)[] = [
  undefined,
  'info',
  'warning',
  'error',
  'fatal',
];
/** Causes that differ only in names. Further ones share a group, so they cannot use up the rest. */
const MAX_VARIANTS = 10;
/** Groups of one type and severity. Further entries share one, which spans nodes. */
const MAX_GROUPS = 500;
const MAX_NAMES = 100;
const MAX_NAME_LENGTH = 320;

export function createGroups(): Groups {
  const groups = new Map<string, Group>();
  const counts = new Map<string, number>();

  /** Takes one of the places that `key` has, if any is left. */
  function take(key: string, places: number): boolean {
    const taken = counts.get(key) ?? 0;
    if (taken < places) counts.set(detach(key), taken + 1);
    return taken < places;
  }

  function groupOf(occurrence: Occurrence): Group {
    const { known, isExit, heading, pattern } = occurrence.diagnosis;
    const kind = `${known?.type ?? occurrence.entry.severity ?? ''} ${Number(isExit)} ${known?.summary ?? ''}`;
    const onNode = `${kind}\n${occurrence.program.host ?? ''}`;
    const ownKey = `${onNode}\n${known ? '' : heading}\n${pattern}`;
    const own = groups.get(ownKey);
    if (own) return own;
    const shape = shapeOf(pattern);
    const shapeKey = `${onNode}\n${shape}`;
    const shared = groups.get(shapeKey) ?? groups.get(kind);
    if (shared) return shared;
    const key = !take(kind, MAX_GROUPS) ? kind : take(shapeKey, MAX_VARIANTS) ? ownKey : shapeKey;
    const group = openGroup(occurrence, shape, key === kind);
    groups.set(detach(key), group);
    return group;
  }

  return {
    add(occurrence) {
      addTo(groupOf(occurrence), occurrence);
    },
    all: () => [...groups.values()],
  };
}

function shapeOf(pattern: string): string {
  return detach(patternOf(pattern.replace(/(?<![\w*])[\w*]+(?:[./-][\w*]+)+/g, '*')));
}

function openGroup(
  { entry, diagnosis, program }: Occurrence,
  shape: string,
  isOverflow: boolean,
): Group {
  const { known, isExit, pattern, heading, links } = diagnosis;
  return {
    known,
    isExit,
    pattern,
    shape,
    isOverflow,
    source: entry.source,
    inputLine: entry.inputLine,
    period: createPeriod(program),
    pods: new Map(),
    subjects: new Map(),
    host: program.host,
    component: program.component,
    heading,
    links,
    severity: undefined,
    records: 0,
    sinceStart: 0,
  };
}

function addTo(group: Group, { entry, diagnosis, program, moment, pod }: Occurrence): void {
  group.records++;
  if (group.links !== diagnosis.links) group.links = sharedLinks(group.links, diagnosis.links);
  if (group.heading !== diagnosis.heading) group.heading = undefined;
  if (group.host !== program.host) group.host = undefined;
  if (group.component !== program.component && group.period.program !== program) {
    group.component = undefined;
  }
  if (SEVERITIES.indexOf(entry.severity) > SEVERITIES.indexOf(group.severity)) {
    group.severity = entry.severity;
  }
  const sinceStart = (program.now ?? NaN) - (program.startedAt ?? NaN);
  group.sinceStart = sinceStart >= 0 ? Math.max(group.sinceStart, sinceStart) : Infinity;
  extendPeriod(group.period, program, moment);
  count(group.pods, pod ?? podNamedBy(entry));
  count(group.subjects, diagnosis.subject);
}

function podNamedBy(entry: KlogRecord | TextEntry): string | undefined {
  const ref = entry.kind === 'klog' ? toObjectRef(entry.fields.pod) : undefined;
  return ref?.namespace === undefined ? ref?.name : `${ref.namespace}/${ref.name}`;
}

function count(names: Map<string, number>, name: string | undefined): void {
  if (name === undefined || name.length > MAX_NAME_LENGTH) return;
  const earlier = names.get(name);
  if (earlier !== undefined) names.set(name, earlier + 1);
  else if (names.size < MAX_NAMES) names.set(detach(name), 1);
}
