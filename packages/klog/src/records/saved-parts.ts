import type { LogEntry } from '../entry.js';
import type { ParseLogOptions } from '../options.js';
import { OpenRecord, type OpenRecordState } from './open-record.js';
import { type AssemblerParts, type PartsState, createParts } from './parts.js';
import { SplitLine, type SplitLineState } from './split-line.js';

/** An entry that has not been handed out, as a checkpoint keeps it. */
export type SlotState =
  | { readonly entry: LogEntry }
  | {
      readonly writer: string;
      /** How much input of other streams has come since it started. */
      readonly held: number;
      readonly open: OpenRecordState | undefined;
      readonly split: SplitLineState | undefined;
    };

export interface AssemblerState extends PartsState {
  readonly slots: readonly SlotState[];
}

export function saveParts(parts: AssemblerParts): AssemblerState {
  return {
    slots: saveSlots(parts),
    streams: parts.streams.save(),
    lastPrefix: parts.unwrapper.save(),
    padding: parts.padding.save(),
    surroundings: parts.surroundings.save(),
  };
}

function saveSlots({ queue, streams }: AssemblerParts): SlotState[] {
  return queue.held().flatMap((slot): SlotState[] => {
    const { entry, writer } = slot;
    if (writer === undefined) return entry ? [{ entry }] : [];
    const { open, split } = streams.waitingIn(slot);
    return [{ writer, held: queue.heldBehind(slot), open: open?.save(), split: split?.save() }];
  });
}

export function restoreParts(options: ParseLogOptions, state?: AssemblerState): AssemblerParts {
  const parts = createParts(options, state);
  const { queue, streams, reader } = parts;
  for (const saved of state?.slots ?? []) {
    if ('entry' in saved) {
      queue.add(saved.entry);
      continue;
    }
    const { writer, held, open, split } = saved;
    const slot = queue.reserve(writer, held);
    if (open) streams.open.set(writer, { record: new OpenRecord(open, reader), slot });
    if (split) streams.split.set(writer, { line: new SplitLine(split), slot });
  }
  return parts;
}
