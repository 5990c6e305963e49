// The `state` of a checkpoint of version 1. Users have it on their disks, so never rename, remove or
// narrow a field here, and make a new one optional. When a stage changes, change `convert.ts`.
// Nothing here names a stage's type. Entries and envelopes are saved in their public form.
import { isJsonObject } from '@kubeparse/core/internal';
import type { Envelope, KlogRecord, KlogTime, LogEntry } from '../entry.js';
import {
  type ValueOf,
  byKey,
  flag,
  list,
  number,
  object,
  oneOf,
  optional,
  pair,
  shape,
  text,
} from './shapes.js';

const isRecord = (value: unknown): boolean =>
  isJsonObject(value) &&
  typeof value.message === 'string' &&
  [value.time, value.fields].every(isJsonObject);
const isEntry = (value: unknown): boolean =>
  isRecord(value) || (isJsonObject(value) && (value.kind === 'text' || value.kind === 'refused'));

/**
 * Declares the saved state. It is a function, so that bundlers drop it from programs that read no log.
 * A key of a stream is empty for bare lines. Each wrapper adds a line break before each of its name,
 * host, process, pid, stream, Pod, container and origin. An unknown prefix adds a line break, a space
 * and itself, with each time as `0`.
 */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the body declares the type
function declareState() {
  const streamKey = text;
  const envelope = shape<Envelope>(isJsonObject);

  const wrapping = object({
    envelope: optional(envelope),
    streamKey,
    severity: optional(oneOf('info', 'warning', 'error', 'fatal')),
    isGuess: optional(flag),
    coloured: optional(flag),
    partial: optional(flag),
    lineInFile: optional(number),
  });

  const line = object({
    text,
    number,
    span: optional(object({ start: number, end: number, endWithCr: number })),
    offset: optional(number),
    endsInCr: flag,
    fault: optional(oneOf('too-long', 'withheld', 'joined-lines')),
    wrapping,
  });

  const collapsed = object({
    prefix: optional(
      oneOf('json', 'kubectl', 'journal-full', 'journal', 'journal-iso', 'cri', 'timestamp'),
    ),
    previous: optional(object({ time: shape<KlogTime>(isJsonObject), pid: optional(number) })),
    searched: number,
  });

  const openRecord = object({
    progress: object({
      firstLine: line,
      lastLine: number,
      end: optional(number),
      length: number,
      isTooLong: flag,
      inBlock: flag,
      inStack: flag,
      indent: optional(text),
      introduces: flag,
      blankLines: text,
    }),
    further: object({
      record: shape<KlogRecord>(isRecord),
      part: byKey(
        'key',
        object({ kind: oneOf('block'), key: text, opener: line }),
        object({ kind: oneOf('message', 'stack') }),
      ),
      text,
      lines: number,
      raw: text,
    }),
  });

  const slot = byKey(
    'entry',
    object({ entry: shape<LogEntry>(isEntry) }),
    object({
      writer: streamKey,
      held: number,
      open: optional(openRecord),
      split: optional(object({ first: line, last: line, text: optional(text) })),
    }),
  );

  const clock = object({
    year: optional(number),
    month: optional(number),
    mayStepBack: optional(flag),
    journal: optional(pair(number, number)),
    preambleZone: optional(number),
    provenZone: optional(number),
    lastMoment: optional(number),
    pastReference: optional(number),
  });

  return object({
    // 0.2.0 wrote none of these three.
    unit: optional(oneOf('bytes', 'text')),
    fingerprint: optional(object({ start: number, end: number, hash: number })),
    quotes: optional(oneOf('unknown', 'escaped', 'plain')),
    lines: object({
      offset: number,
      encoding: optional(oneOf('utf-8', 'utf-16le', 'utf-16be')),
      breaks: optional(byKey('searched', collapsed, oneOf('lf', 'cr'))),
      lines: number,
      blankRun: number,
    }),
    journal: optional(
      object({
        mode: oneOf('export', 'verbose'),
        lines: list(line),
        length: number,
        inBinaryField: flag,
      }),
    ),
    json: optional(object({ lines: list(line), length: number, isExport: flag })),
    entries: object({
      slots: list(slot),
      streams: object({
        guessed: list(pair(streamKey, number)),
        prefixLengths: list(pair(streamKey, list(number))),
      }),
      lastPrefix: optional(object({ length: number, wrapping, text: optional(text) })),
      padding: oneOf('unknown', 'padded', 'unpadded'),
      surroundings: object({
        clock,
        section: optional(object({ envelope, scope: streamKey, hasEnd: flag })),
        inBinaryData: flag,
      }),
    }),
  });
}

/** Checks a saved state, and copies the fields that the format has. */
export const SAVED_STATE = /* @__PURE__ */ declareState();

/** What a checkpoint's `state` holds. */
export type SavedState = ValueOf<typeof SAVED_STATE>;
