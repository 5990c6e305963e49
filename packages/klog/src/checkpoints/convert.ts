// Between the stages' state and the saved form. A part that both spell alike is passed whole: the
// compiler compares its two types, and so points here when a stage changes.
import type { Line, Wrapping } from '../lines/line.js';
import type { CollapsedState } from '../lines/collapsed.js';
import type { OpenRecordState } from '../records/open-record.js';
import type { AssemblerState, SlotState } from '../records/saved-parts.js';
import type { ScannerState } from '../scanner.js';
import type { ClockState } from '../time/clock.js';
import type { Fingerprint } from './fingerprint.js';
import type { SavedState } from './format.js';
import { damaged } from './shapes.js';

type SavedEntries = SavedState['entries'];
type SavedSlot = SavedEntries['slots'][number];
type SavedOpenRecord = NonNullable<Extract<SavedSlot, { writer: string }>['open']>;
type SavedLine = SavedOpenRecord['progress']['firstLine'];

export function toSaved(state: ScannerState, fingerprint: Fingerprint): SavedState {
  const { unit, quotes, lines, journal, json, entries } = state;
  const { breaks } = lines;
  return {
    unit,
    fingerprint,
    quotes,
    lines: { ...lines, breaks: typeof breaks === 'object' ? saveCollapsed(breaks) : breaks },
    journal: journal && { ...journal, lines: journal.lines.map(saveLine) },
    json: json && { ...json, lines: json.lines.map(saveLine) },
    entries: saveEntries(entries),
  };
}

export function fromSaved(saved: SavedState): ScannerState {
  // 0.2.0 read no HTML escapes, and its log goes on as it began.
  const { unit, quotes = 'plain', lines, journal, json, entries } = saved;
  return { unit, quotes, lines, journal: journal && restoreJournalEntry(journal), json, entries };
}

function restoreJournalEntry(saved: NonNullable<SavedState['journal']>): ScannerState['journal'] {
  const [first = damaged('its journal entry has no line'), ...rest] = saved.lines;
  return { ...saved, lines: [first, ...rest] };
}

function saveCollapsed(state: CollapsedState): SavedState['lines']['breaks'] {
  const { prefix, previous, searched } = state;
  return { prefix, previous: previous && { time: previous.time, pid: previous.pid }, searched };
}

function saveEntries(state: AssemblerState): SavedEntries {
  const { slots, streams, lastPrefix, padding, surroundings } = state;
  return {
    slots: slots.map(saveSlot),
    streams: {
      guessed: [...streams.guessed],
      prefixLengths: streams.prefixLengths.map(([key, lengths]) => [key, [...lengths]]),
    },
    lastPrefix: lastPrefix && { ...lastPrefix, wrapping: saveWrapping(lastPrefix.wrapping) },
    padding,
    surroundings: { ...surroundings, clock: saveClock(surroundings.clock) },
  };
}

function saveSlot(slot: SlotState): SavedSlot {
  if ('entry' in slot) return slot;
  const { writer, held, open, split } = slot;
  return {
    writer,
    held,
    open: open && saveOpenRecord(open),
    split: split && { first: saveLine(split.first), last: saveLine(split.last), text: split.text },
  };
}

function saveOpenRecord({ progress, further }: OpenRecordState): SavedOpenRecord {
  const { part } = further;
  return {
    progress: { ...progress, firstLine: saveLine(progress.firstLine) },
    further: {
      ...further,
      part: part.kind === 'block' ? { ...part, opener: saveLine(part.opener) } : part,
    },
  };
}

function saveLine({ text, number, span, offset, endsInCr, fault, wrapping }: Line): SavedLine {
  return { text, number, span, offset, endsInCr, fault, wrapping: saveWrapping(wrapping) };
}

function saveWrapping(wrapping: Wrapping): SavedLine['wrapping'] {
  const { envelope, streamKey, severity, isGuess, coloured, partial, lineInFile } = wrapping;
  return { envelope, streamKey, severity, isGuess, coloured, partial, lineInFile };
}

function saveClock(clock: ClockState): SavedEntries['surroundings']['clock'] {
  const { year, month, mayStepBack, journal, preambleZone, provenZone } = clock;
  const { lastMoment, pastReference } = clock;
  return { year, month, mayStepBack, journal, preambleZone, provenZone, lastMoment, pastReference };
}
