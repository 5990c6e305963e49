import { type LastPrefix, Unwrapper } from '../envelopes/unwrapper.js';
import { Caches } from '../fields/caches.js';
import { FieldReader } from '../fields/field-reader.js';
import type { ParseLogOptions } from '../options.js';
import { Padding, type PaddingState } from './padding.js';
import { EntryQueue } from './queue.js';
import { Streams, type StreamsState } from './streams.js';
import { Surroundings, type SurroundingsState } from './surroundings.js';

/**
 * All that the assembler remembers. It stands apart so that previews and checkpoints can read it,
 * without their code being in the bundle of a program that only calls `parseLog`.
 */
export interface AssemblerParts {
  readonly queue: EntryQueue;
  readonly streams: Streams;
  readonly padding: Padding;
  readonly unwrapper: Unwrapper;
  readonly reader: FieldReader;
  readonly surroundings: Surroundings;
}

/** What the parts have learnt from the log, apart from the entries that they hold. */
export interface PartsState {
  readonly streams: StreamsState;
  readonly lastPrefix: LastPrefix | undefined;
  readonly padding: PaddingState;
  readonly surroundings: SurroundingsState;
}

export function createParts(options: ParseLogOptions, saved?: PartsState): AssemblerParts {
  const streams = new Streams(saved?.streams);
  return {
    queue: new EntryQueue(),
    streams,
    padding: new Padding(saved?.padding),
    unwrapper: new Unwrapper(streams, options.wrappers, saved?.lastPrefix),
    reader: new FieldReader(options, { caches: new Caches() }),
    surroundings: new Surroundings(options, saved?.surroundings),
  };
}
