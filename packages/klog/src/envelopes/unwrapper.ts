import { type Line, type Wrapping, marginOf, withoutPrefix } from '../lines/line.js';
import { opensLog } from '../neighbours/boundary.js';
import type { ParseLogOptions } from '../options.js';
import { belongsToBlock } from '../records/continuation.js';
import { hasHeader, mayHaveHeader } from '../records/header.js';
import { startsJsonRecord } from '../records/json-record.js';
import type { Streams } from '../records/streams.js';
import { BUILT_IN_LAYOUTS, type Layout, MAY_BE_WRAPPED, evidenceOf, layoutsOf } from './catalog.js';
import { Peeler } from './peeler.js';
import {
  PLAIN,
  type Rank,
  SETTLED,
  WRAPPED,
  inKnownStream,
  isProven,
  outranks,
  underLayer,
} from './rank.js';
import { skipRepeatedPrefix, skipUnknownPrefix } from './unknown-prefix.js';
import { MIN_SPLIT_LENGTH } from './wrappers/timestamp.js';

/** One way to unwrap a line. */
interface Candidate {
  readonly line: Line;
  readonly rank: Rank;
}

/** The prefix of the last line that was searched. */
export interface LastPrefix {
  readonly length: number;
  readonly wrapping: Wrapping;
  /** Present if a header followed it. Most lines repeat it, and then need no search. */
  readonly text: string | undefined;
}

/** Bounds the search: a weak layer costs two, any other one. */
const MAX_COST = 10;
/** Joined fragments and the lines of one message are searched anew, each time under a longer key. */
const MAX_KEY_LENGTH = 4096;

/** Takes the wrappers off a line, however they are stacked, and so finds the stream it is from. */
export class Unwrapper {
  readonly #streams: Streams;
  readonly #layouts: readonly Layout[];
  readonly #detects: boolean;
  readonly #peeler = new Peeler();
  #last: LastPrefix | undefined;

  constructor(streams: Streams, wrappers: ParseLogOptions['wrappers'], saved?: LastPrefix) {
    this.#streams = streams;
    this.#detects = wrappers === undefined;
    this.#layouts = wrappers ? layoutsOf(wrappers) : BUILT_IN_LAYOUTS;
    this.#last = saved;
  }

  save(): LastPrefix | undefined {
    return this.#last;
  }

  unwrap(line: Line): Line {
    // A line that was put together from fragments has lost its outer wrappers already.
    if (line.wrapping.streamKey !== '') return this.#unwrapAnew(line).line;
    const last = this.#last;
    // An empty line has no wrapper, but may have had its indentation trimmed.
    if (line.text === '' && this.#detects) return skipRepeatedPrefix(line, this.#streams) ?? line;
    if (last && hasPrefix(line.text, last)) return withoutPrefix(line, last.length, last.wrapping);

    const { line: inner, rank } = this.#unwrapAnew(line);
    const { offset: length, wrapping } = inner;
    if (!length || wrapping.partial) {
      this.#last = undefined;
    } else {
      // Any other line may open a block or a fragment further out, which the search must then see.
      const repeats = this.#detects && rank === SETTLED && hasHeader(inner.text);
      this.#last = { length, wrapping, text: repeats ? line.text.slice(0, length) : undefined };
    }
    return inner;
  }

  /** Takes off the known wrappers, and remembers nothing of the line. */
  preview(line: Line): Line {
    return this.#search(line, this.#layouts, MAX_COST, PLAIN).line;
  }

  #unwrapAnew(line: Line): Candidate {
    const best = this.#search(line, this.#layouts, MAX_COST, PLAIN);
    if (!this.#detects || best.rank === SETTLED) return best;
    const { rank } = best;
    const further = skipRepeatedPrefix(best.line, this.#streams);
    if (further) return { line: further, rank };
    return (
      this.#skipMargin(best.line) ?? { line: skipUnknownPrefix(best.line, this.#streams), rank }
    );
  }

  /** Looks for wrappers behind a margin. An open record keeps the indented lines that prove nothing. */
  #skipMargin(line: Line): Candidate | undefined {
    const { text, wrapping } = line;
    const width = marginOf(text);
    if (width === 0) return undefined;
    const found = this.#search(
      withoutPrefix(line, width, wrapping),
      this.#layouts,
      MAX_COST,
      PLAIN,
    );
    const isWrapped = found.line.wrapping.streamKey !== wrapping.streamKey && isProven(found.rank);
    const opens = opensLog(found.line.text);
    const isOwnLine = this.#streams.open.has(wrapping.streamKey)
      ? isWrapped && (opens || found.rank === SETTLED)
      : isWrapped || opens;
    return isOwnLine ? found : undefined;
  }

  /** Finds the best candidate, from this layer inwards. `floor` is what the layer is worth alone. */
  #search(line: Line, layouts: readonly Layout[], budget: number, floor: Rank): Candidate {
    const { text, wrapping } = line;
    const startsRecord = hasHeader(text) || startsJsonRecord(text);
    if (wrapping.partial || (startsRecord && this.#detects) || this.#isSettled(line)) {
      return { line, rank: SETTLED };
    }

    const lastLine = this.#streams.lastLineOf(wrapping);
    let best: Candidate = { line, rank: lastLine ? inKnownStream(lastLine) : floor };
    if (budget <= 0 || (this.#detects && !MAY_BE_WRAPPED.test(text))) return best;
    for (let index = 0; index < layouts.length && outranks(WRAPPED, best.rank); index++) {
      const layout = layouts[index];
      const found = layout?.unwrap(text);
      if (!layout || !found) continue;
      const evidence = evidenceOf(layout, found);
      const inner = this.#search(
        this.#peeler.peel(line, layout, found),
        this.#detects ? layouts : layouts.slice(index + 1),
        budget - (evidence === 'weak' ? 2 : 1),
        underLayer(floor, evidence),
      );
      if (evidence === 'strong') {
        return outranks(inner.rank, WRAPPED) ? inner : { line: inner.line, rank: WRAPPED };
      }
      if (outranks(inner.rank, best.rank)) best = inner;
    }
    return startsRecord && outranks(WRAPPED, best.rank) ? { line, rank: SETTLED } : best;
  }

  /** Whether no further wrapper may come off, whatever the line looks like. */
  #isSettled(line: Line): boolean {
    const { streamKey } = line.wrapping;
    const isSeveralLines = line.offset === undefined && line.text.includes('\n');
    if (isSeveralLines || streamKey.length > MAX_KEY_LENGTH) return true;
    const open = this.#streams.open.get(streamKey);
    return this.#streams.split.has(streamKey) || (!!open && belongsToBlock(open.record, line));
  }
}

function hasPrefix(text: string, last: LastPrefix): boolean {
  // journalctl puts spaces in place of the prefix on the further lines of one message.
  if (last.wrapping.envelope?.process && marginOf(text) >= last.length) return true;
  return (
    last.text !== undefined &&
    text.length < MIN_SPLIT_LENGTH &&
    mayHaveHeader(text, last.length) &&
    // In V8 this is three times as fast as `startsWith`.
    text.endsWith(last.text, last.length)
  );
}
