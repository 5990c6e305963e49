// Stage 4: follows the few best candidates side by side, so that no word is read twice.
import { type Doubt, type Mark, type Candidate, type Turn, advance, withDoubt } from './advance.js';
import { CLOSE_CALL, HOPELESS, MAX_READINGS } from './costs.js';
import { type Frame, costOfEnding } from './frames.js';

/** The best candidate of a stretch of words. */
export interface Outcome {
  readonly marks: readonly Mark[];
  /** The indexes of words whose entries could be read another way. */
  readonly doubts: ReadonlySet<number>;
  /** The index of the word that nothing could take, or the number of words. */
  readonly end: number;
  /** Whether the words ran out where a document can end. */
  readonly isComplete: boolean;
}

/** Reads from the word after `start` until the words or the candidates run out. */
export function search(words: readonly string[], root: Frame, start: Mark): Outcome {
  let best: Candidate = { mark: start, mode: 'open', cost: 0, valueIndex: 0, doubt: undefined };
  let candidates = [best];
  for (let index = start.index + 1; index < words.length; index++) {
    const turn: Turn = { root, words, index, word: words[index] ?? '', candidates: [] };
    for (const candidate of candidates) advance(candidate, turn);
    candidates = keepBest(turn.candidates, ({ mode, mark }) => mode + mark.frame.id);
    if (!candidates[0]) return outcomeOf(best, index, false);
    best = candidates[0];
  }

  const ended = candidates.map((candidate) => ({
    ...candidate,
    // Capped, or a block would rather swallow the rest of a truncated text than admit to it.
    cost: candidate.cost + Math.min(costOfEnding(candidate.mark.frame), CLOSE_CALL + 1),
  }));
  best = keepBest(ended, () => '')[0] ?? best;
  const { frame } = best.mark;
  const isInValue = /^(?:open|["']|header|fields)$/.test(best.mode);
  return outcomeOf(best, words.length, frame === root || (!isInValue && !costOfEnding(frame)));
}

/** Keeps, cheapest first, the best of the candidates that have reached each state. */
function keepBest(candidates: Candidate[], stateOf: (candidate: Candidate) => string): Candidate[] {
  if (candidates.length < 2) return candidates;
  const limit = (candidates.sort((a, b) => a.cost - b.cost)[0]?.cost ?? 0) + HOPELESS;
  const winners = new Map<string, Candidate>();
  for (const candidate of candidates) {
    if (candidate.cost > limit || winners.size === MAX_READINGS) break;
    const state = stateOf(candidate);
    const winner = winners.get(state);
    if (!winner) winners.set(state, candidate);
    else if (candidate.cost - winner.cost <= CLOSE_CALL)
      winners.set(state, withDoubt(winner, Math.min(winner.valueIndex, candidate.valueIndex)));
  }
  return [...winners.values()];
}

function outcomeOf(candidate: Candidate, end: number, isComplete: boolean): Outcome {
  const marks: Mark[] = [];
  const doubts = new Set<number>();
  for (let mark: Mark | undefined = candidate.mark; mark; mark = mark.previous) marks.push(mark);
  for (let doubt: Doubt | undefined = candidate.doubt; doubt; doubt = doubt.previous)
    doubts.add(doubt.index);
  return { marks: marks.reverse(), doubts, end, isComplete };
}
