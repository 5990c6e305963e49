import type { LogEntry } from '../entry.js';
import type { FieldReader } from '../fields/field-reader.js';
import { OpenRecord, type OpenRecordState } from './open-record.js';
import type { EntryQueue } from './queue.js';
import { SplitLine, type SplitLineState } from './split-line.js';
import type { Streams } from './streams.js';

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

export function saveSlots(queue: EntryQueue, streams: Streams): SlotState[] {
  return queue.held().flatMap((slot): SlotState[] => {
    const { entry, writer } = slot;
    if (writer === undefined) return entry ? [{ entry }] : [];
    const { open, split } = streams.waitingIn(slot);
    return [{ writer, held: queue.heldBehind(slot), open: open?.save(), split: split?.save() }];
  });
}

export function restoreSlots(
  slots: readonly SlotState[],
  queue: EntryQueue,
  streams: Streams,
  reader: FieldReader,
): void {
  for (const saved of slots) {
    if ('entry' in saved) {
      queue.add(saved.entry);
      continue;
    }
    const { writer, held, open, split } = saved;
    const slot = queue.reserve(writer, held);
    if (open) streams.open.set(writer, { record: new OpenRecord(open, reader), slot });
    if (split) streams.split.set(writer, { line: new SplitLine(split), slot });
  }
}
