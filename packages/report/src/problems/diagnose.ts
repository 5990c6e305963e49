import { maskSecrets } from '@kubeparse/core';
import { detach } from '@kubeparse/core/internal';
import { type KlogRecord, type TextEntry, toObjectRef } from '@kubeparse/klog';
import { type Explanation, type Statement, explain, patternOf } from '@kubeparse/klog/internal';
import type { KubeletEvent } from '@kubeparse/kubelet';
import { anyOf } from '../any-of.js';
import type { Moment } from '../clock.js';
import type { Program } from '../programs.js';
import { endsProcess } from './exits.js';
import { withMemory } from './memory.js';
import type { KnownProblem } from './problem.js';
import { type Trouble, atLevel, troubleOf, withDetail } from './statements.js';
import { FATAL_ERROR, builtInRows } from './table/index.js';
import type { Row } from './table/row.js';

/** What a statement says, and the first row that matches it. */
interface Reading extends Explanation {
  readonly row: Row | undefined;
  /** The cause without any names. Those that share it are one fault. */
  readonly shape: string;
  /** The links joined, as the patterns of rows see them. */
  readonly text: string;
}

/** What is wrong according to one entry. */
export interface Diagnosis extends Reading {
  /** `info` is an unknown failure that its program did not take for a warning. */
  readonly level: Trouble['level'] | 'info';
  /** Whether the entry is the last words of a process. */
  readonly isExit: boolean;
  /** The name that the row's `subject` found. */
  readonly subject: string | undefined;
}

/** An entry, with who wrote it and the kubelet's event that it is. */
export interface ReadEntry {
  readonly entry: KlogRecord | TextEntry;
  /** The record's message, or that of another logger's line. */
  readonly message: string;
  readonly program: Program;
  readonly event: KubeletEvent | undefined;
  /** Its time. A line without one was written after the one before it. */
  readonly moment: Moment | undefined;
}

/** Looks entries up in the table of known problems. */
export interface Diagnoser {
  /** Gives `undefined` for an entry that reports no trouble. */
  diagnose(read: ReadEntry): Diagnosis | undefined;
  /** For words that are known to tell of a fault, such as the last ones of a process. */
  diagnoseWords(statement: Statement, isExit: boolean): Diagnosis;
  /** Masks a text before a part is cut from it, in which a credential could not be recognized. */
  readonly mask: (text: string) => string;
}

const NAME = /(?<![\w*])[\w*]+(?:[./-][\w*]+)+/g;
const MAX_SUBJECT_FIELD = 300;

/** The rows of `extra` are tried first. */
export function createDiagnoser(extra: readonly KnownProblem[], showSecrets = false): Diagnoser {
  const builtIn = builtInRows();
  const rows: readonly Row[] = [...extra, ...builtIn];
  // Nearly all entries match none of these, which one test finds out.
  const anyInfoRow = anyOf(builtIn.flatMap((row) => row.infoPattern ?? []));
  const byEvent = new Map(builtIn.flatMap((row) => row.events?.map((type) => [type, row]) ?? []));
  const mask = showSecrets ? String : (text: string): string => maskSecrets(text);

  const read = withMemory((message, error): Reading => {
    // A credential cannot be recognized once its error is split into links.
    const explanation = explain({ message: mask(message), error: error && mask(error) });
    const links = explanation.links.map(detach);
    const text = links.join(': ');
    const row = rows.find(({ pattern }) => matches(pattern, text));
    const pattern = detach(explanation.pattern);
    const shape = patternOf(pattern.replace(NAME, '*'));
    return { links, pattern, shape, text, row };
  });

  function conclude(trouble: Trouble, endsHere: boolean, named?: Row): Diagnosis {
    const { message, error, level } = trouble;
    const { links, pattern, shape, text, row: matched } = read(message, error);
    const isOwn = matched !== undefined && extra.includes(matched);
    let row = isOwn ? matched : (named ?? matched);
    // Noise never takes an exit, and built-in noise never takes the failure of a Pod.
    if (row?.impact === 'none' && (endsHere || (!isOwn && isPodFailure(trouble))))
      row = faultRowOf(rows, text);
    const isExit =
      endsHere || (row?.impact === 'process' && !isOwn && (level === 'error' || row === named));
    // The fields are searched last, as they have yet to be masked.
    const subject =
      row?.subject &&
      (subjectOf(row.subject, text) ?? subjectOf(row.subject, text + mask(fieldsOf(trouble))));
    return {
      links,
      pattern,
      shape,
      text,
      row: row ?? (isExit ? FATAL_ERROR : undefined),
      level,
      isExit,
      subject,
    };
  }

  return {
    mask,
    diagnose(readEntry) {
      const { entry, message, program, event } = readEntry;
      const candidates: readonly Row[] = !event && anyInfoRow.test(message) ? rows : extra;
      const named = infoRowOf(candidates, message) ?? (event && byEvent.get(event.type));
      const isExit = endsProcess(readEntry);
      let trouble = troubleOf(entry, event);
      if (named !== undefined || isExit) trouble ??= atLevel(undefined, withDetail(entry, event));
      if (!trouble) return undefined;
      let found = conclude(trouble, isExit, named);
      if (!isExit && !appliesTo(program, found.row)) found = { ...found, row: undefined, isExit };
      if (found.level ?? (found.row && found.row.impact !== 'none')) return found;
      return found.row ? undefined : { ...found, level: 'info' };
    },
    diagnoseWords: (statement, isExit) => conclude(atLevel('error', statement), isExit),
  };
}

/** The errors of a program that retries are those of its attempts, so no row may raise an alarm for them. */
function appliesTo({ component, retries }: Program, row: Row | undefined): boolean {
  return (row?.component ?? component) === component && (!retries || row?.isDoubtful === true);
}

const isPodFailure = ({ message, error }: Statement): boolean =>
  message.startsWith('Error syncing pod') && !error?.endsWith('canceled');

function faultRowOf(rows: readonly Row[], text: string): Row | undefined {
  return rows.find((row) => row.impact !== 'none' && matches(row.pattern, text));
}

function infoRowOf(rows: readonly Row[], message: string): Row | undefined {
  for (const row of rows) if (matches(row.infoPattern, message)) return row;
  return undefined;
}

/** `search` ignores the position that a caller's pattern with the flag `g` would remember. */
function matches(pattern: RegExp | undefined, text: string): boolean {
  return pattern !== undefined && (pattern.global ? text.search(pattern) >= 0 : pattern.test(text));
}

/** The name that a row's `subject` finds: its first group that matched. */
export function subjectOf(subject: RegExp, text: string): string | undefined {
  return (subject.global ? new RegExp(subject) : subject).exec(text)?.slice(1).find(Boolean);
}

function fieldsOf({ fields }: Statement): string {
  let text = '';
  for (const key in fields) {
    const field = fields[key];
    const value = typeof field === 'string' ? field : toObjectRef(field)?.name;
    if (value !== undefined && value.length <= MAX_SUBJECT_FIELD) text += ` ${key}="${value}"`;
  }
  return text;
}
