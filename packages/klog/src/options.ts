import type { LogCheckpoint } from './checkpoints/checkpoint.js';
import type { Severity } from './entry.js';
import type { Wrapper, WrapperName } from './envelopes/wrapper.js';

/** How a single record is read. */
export interface ParseLineOptions {
  /** A label for the input, copied to every entry and to its diagnostics as `file`. */
  source?: string | undefined;
  /**
   * `false` reads header and message only, which is faster and checks no pairs. `{ info: false }`
   * does so for one severity, in the text format. Default: `true`.
   */
  fields?: boolean | Partial<Record<Severity, boolean>> | undefined;
  /** `true` keeps each record's text as `raw`, for `parsePairs`. Default: `false`. */
  raw?: boolean | undefined;
  /** The year of the first record. It increases at New Year, and overrides a year from a wrapper. */
  year?: number | undefined;
  /**
   * A moment near the end of the log, such as now or the file's modification time: a `Date`,
   * milliseconds since 1970, or ISO text. Where nothing else gives a record's year, it is the latest
   * that puts the record no more than a day after this moment.
   */
  referenceTime?: Date | number | string | undefined;
  /**
   * The IANA name of the writer's zone, such as `Europe/Berlin`. It gives the offset of each record
   * whose year is known. `utcOffsetMinutes` overrides it.
   */
  timeZone?: string | undefined;
  /** How far the writer's clock is ahead of UTC: 60 for Berlin in winter. */
  utcOffsetMinutes?: number | undefined;
  /** The longest record, in UTF-16 units; a longer one is refused. Default: 16 Mi. */
  maxRecordLength?: number | undefined;
  /** The deepest JSON value that is decoded; a deeper one stays text. Default: 100. */
  maxDepth?: number | undefined;
}

/** How a log is read. */
export interface ParseLogOptions extends ParseLineOptions {
  /**
   * The wrappers around each line, outermost first, by name or as functions. No others are looked
   * for, so `[]` means bare klog. Default: detect them line by line.
   */
  wrappers?: readonly (WrapperName | Wrapper)[] | undefined;
  /** Whether the line breaks were collapsed to spaces. Default: detect it from the first line. */
  collapsed?: boolean | undefined;
  /** `true` says that each chunk is one line without its break, as from `readline`. Default: `false`. */
  lines?: boolean | undefined;
  /** `true` gives each entry its `range` in the input. Default: `false`. */
  positions?: boolean | undefined;
  /**
   * Goes on from a checkpoint. Give the same options as before, and the input from its `offset` on.
   * `parseLog`, which reads a whole log, does not take it.
   */
  resume?: LogCheckpoint | undefined;
  /**
   * How much input of other streams a record that may yet continue can hold back, in UTF-16 units;
   * a line counts as at least 128. Past it the record is closed. Default: 1 Mi.
   */
  maxHeldLength?: number | undefined;
}

export const DEFAULT_MAX_RECORD_LENGTH = 16_777_216;
export const DEFAULT_MAX_HELD_LENGTH = 1_048_576;
export const DEFAULT_MAX_DEPTH = 100;
