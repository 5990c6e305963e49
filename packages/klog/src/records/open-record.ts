import type { KlogRecord, RefusedEntry } from '../entry.js';
import type { FieldReader } from '../fields/field-reader.js';
import { type Line, endsIn, isBlank } from '../lines/line.js';
import {
  CLOSER,
  FurtherLines,
  type FurtherLinesState,
  STACK_START,
  afterFirstLine,
} from './further-lines.js';
import type { RecordStart } from './read-record.js';
import { refuse } from './refusal.js';

/** Without indentation `> file` could be content, so a closer must stand alone or before a key. */
const STRICT_CLOSER = /^ ?>(?=\s*$| [^\s=]+=|(?: [^\s="]+){2,3}=")/;
/** klog's tab, or the spaces that journalctl, a terminal or an editor made of it. */
const INDENT = /^(?:\t| {1,8})?/;
const MAX_BLANK_LENGTH = 65_536;

/** How far a record has come. */
interface Progress {
  readonly firstLine: Line;
  /** The number of its latest line, and where its latest line that is not blank ends. */
  lastLine: number;
  end: number | undefined;
  length: number;
  isTooLong: boolean;
  inBlock: boolean;
  inStack: boolean;
  /** What the block's first line is indented with: unknown before it, empty if indentation was lost. */
  indent: string | undefined;
  /** Whether the latest line that is not blank ends in a colon. */
  introduces: boolean;
  /** Blank lines, each after its break. They count only if something follows them. */
  blankLines: string;
}

export interface OpenRecordState {
  readonly progress: Progress;
  readonly further: FurtherLinesState<KlogRecord>;
}

/** The state of a record of which only the first line has come. */
export function openedBy(line: Line, { record, blockKey }: RecordStart): OpenRecordState {
  const progress: Progress = {
    firstLine: line,
    lastLine: line.number,
    end: line.span?.end,
    length: line.text.length,
    isTooLong: line.fault === 'too-long',
    inBlock: blockKey !== undefined,
    inStack: false,
    indent: undefined,
    introduces: endsInColon(line.text),
    blankLines: '',
  };
  return { progress, further: afterFirstLine(record, line, blockKey) };
}

/** Gathers a record's further lines, spelt again as klog wrote them. The caller says which they are. */
export class OpenRecord {
  readonly progress: Readonly<Progress>;
  readonly record: KlogRecord;
  readonly #progress: Progress;
  readonly #reader: FieldReader;
  /** Most records get no further line, so its reader is made only when one comes. */
  #further: FurtherLines<KlogRecord> | FurtherLinesState<KlogRecord>;

  constructor({ progress, further }: OpenRecordState, reader: FieldReader) {
    this.progress = this.#progress = progress;
    this.record = further.record;
    this.#reader = reader;
    this.#further = further;
  }

  save(): OpenRecordState {
    return { progress: this.progress, further: this.#furtherLines().save() };
  }

  /** What the line would close a block with, if anything. */
  closerOf(text: string): string | undefined {
    const { indent } = this.progress;
    return (indent && indent !== ' ' ? CLOSER : STRICT_CLOSER).exec(text)?.[0];
  }

  append(line: Line): void {
    const progress = this.#progress;
    const { maxRecordLength } = this.#reader.options;
    // A CR is a line ending if the header's line has one too, and otherwise content.
    const keepsCr = line.endsInCr && !progress.firstLine.endsInCr;
    const written = keepsCr ? `${line.text}\r` : line.text;
    progress.lastLine = line.number;
    if (!progress.inBlock && isBlank(written) && !line.fault) {
      if (progress.blankLines.length < MAX_BLANK_LENGTH) progress.blankLines += `\n${written}`;
      return;
    }
    const { blankLines } = progress;
    const text = progress.inBlock ? this.#respell(written) : written;
    progress.blankLines = '';
    progress.end = keepsCr ? line.span?.endWithCr : line.span?.end;
    progress.introduces = endsInColon(text);
    progress.inStack ||= this.record.severity === 'fatal' && STACK_START.test(text);
    progress.length += blankLines.length + 1 + text.length;
    // Past the limit lines are still taken, so that they do not turn up as text, but not kept.
    if (progress.isTooLong) return;
    if (line.fault === 'too-long' || progress.length > maxRecordLength) {
      progress.isTooLong = true;
      this.#further = afterFirstLine(this.record, progress.firstLine, undefined);
      return;
    }
    const further = this.#furtherLines();
    if (blankLines) for (const blank of blankLines.slice(1).split('\n')) further.append(blank);
    further.append(text);
  }

  /** The entry as it would be if nothing more came. It leaves this object as it is. */
  toEntry(): KlogRecord | RefusedEntry {
    const { firstLine, length, inBlock, isTooLong, end } = this.progress;
    if (length === firstLine.text.length && !inBlock && !isTooLong) return this.record;
    const entry = isTooLong
      ? refuse(firstLine, 'klog/too-long', this.#reader.options.source)
      : this.#furtherLines().toRecord();
    if (firstLine.span && end !== undefined) entry.range = { start: firstLine.span.start, end };
    return entry;
  }

  /** The finished entry. It is the record itself, since a copy has another shape, which slows all that read entries. */
  close(): KlogRecord | RefusedEntry {
    const entry = this.toEntry();
    if (entry === this.record || this.progress.isTooLong) return entry;
    return Object.assign(this.record, entry);
  }

  #furtherLines(): FurtherLines<KlogRecord> {
    const further = this.#further;
    return further instanceof FurtherLines
      ? further
      : (this.#further = new FurtherLines(further, this.#reader));
  }

  #respell(text: string): string {
    const progress = this.#progress;
    const closer = this.closerOf(text);
    if (closer) {
      progress.inBlock = text.trimEnd().endsWith('=<');
      progress.indent = undefined;
      return ` >${text.slice(closer.length).trimEnd()}`;
    }
    const found = INDENT.exec(text)?.[0] ?? '';
    if (!isBlank(text)) progress.indent ??= found;
    return found === '\t'
      ? text
      : `\t${text.slice(Math.min(found.length, progress.indent?.length ?? 8))}`;
  }
}

const endsInColon = (text: string): boolean => endsIn(text.trimEnd(), ':');
