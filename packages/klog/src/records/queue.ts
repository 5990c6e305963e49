import type { LogEntry } from '../entry.js';

/** A place in the output, kept from where an entry starts until it is finished. */
export interface Slot {
  /** The finished entry. A slot stays empty if its line turned out to continue an earlier entry. */
  entry: LogEntry | undefined;
  /** The key of the stream that has yet to finish it. */
  writer: string | undefined;
  /** The queue's count of input, less what the slot's own lines added to it. */
  mark: number;
}

const MIN_SLOTS_TO_DROP = 64;

/** Hands out entries in the order in which they started, though they finish in another. */
export class EntryQueue {
  #ready: LogEntry[] = [];
  readonly #slots: Slot[] = [];
  #head = 0;
  #input = 0;

  /** Counts a line of input. */
  count(weight: number): void {
    this.#input += weight;
  }

  add(entry: LogEntry): void {
    if (this.#head === this.#slots.length) this.#ready.push(entry);
    else this.#slots.push({ entry, writer: undefined, mark: 0 });
  }

  /** `held` is how much input of other streams has come since the entry started. */
  reserve(writer: string, held = 0): Slot {
    const slot = { entry: undefined, writer, mark: this.#input - held };
    this.#slots.push(slot);
    return slot;
  }

  heldBehind(slot: Slot): number {
    return this.#input - slot.mark;
  }

  /** The slots that have not been handed out, in order. */
  held(): Slot[] {
    return this.#slots.slice(this.#head);
  }

  /** Releases the finished slots at the front, and gives the next if it holds back too much. */
  advance(maxHeldLength: number): Slot | undefined {
    const slots = this.#slots;
    let slot: Slot | undefined;
    while (this.#head < slots.length && (slot = slots[this.#head]) && slot.writer === undefined) {
      if (slot.entry) this.#ready.push(slot.entry);
      slot.entry = undefined;
      this.#head++;
    }
    if (this.#head >= MIN_SLOTS_TO_DROP && this.#head * 2 >= slots.length) {
      slots.splice(0, this.#head);
      this.#head = 0;
    }
    return slot?.writer !== undefined && this.heldBehind(slot) > maxHeldLength ? slot : undefined;
  }

  /** Takes the entries that have been released. */
  take(): LogEntry[] {
    const ready = this.#ready;
    this.#ready = [];
    return ready;
  }
}
