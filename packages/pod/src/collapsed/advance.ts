// Stage 3: every way in which one candidate can take one more word.
import { readScalar } from '@kubeparse/yaml/internal';
import { COST } from './costs.js';
import {
  type Frame,
  costOfEnding,
  holdsProse,
  isOpenField,
  placeFirst,
  placeNext,
} from './frames.js';
import { BLOCK_HEADER, INDICATOR, afterQuote, keyOf } from './words.js';

/**
 * How far the latest entry's value has come: not begun (`open`), one plain word or several, within
 * quotes, within a block (`yaml` if that starts like YAML) or a `fieldsV1`, or at its end.
 */
type Mode =
  'open' | 'word' | 'words' | '"' | "'" | 'header' | 'block' | 'yaml' | 'fields' | 'closed';

/** A word that was taken as a key, a dash or `---`, linked to the one before it. */
export interface Mark {
  readonly previous: Mark | undefined;
  readonly index: number;
  readonly frame: Frame;
}

/** The index of a word whose entry could be read another way, linked to the one before it. */
export interface Doubt {
  readonly previous: Doubt | undefined;
  readonly index: number;
}

/** One way to read the words so far. */
export interface Candidate {
  readonly mark: Mark;
  readonly mode: Mode;
  readonly cost: number;
  /** The index of the latest value's first word. */
  readonly valueIndex: number;
  readonly doubt: Doubt | undefined;
}

/** The word in hand, and the candidates that have taken it. */
export interface Turn {
  readonly root: Frame;
  readonly words: readonly string[];
  readonly index: number;
  readonly word: string;
  readonly candidates: Candidate[];
}

/** Adds to the turn each continuation of `candidate`, the one that wins a tie first. */
export function advance(candidate: Candidate, turn: Turn): void {
  const { mode } = candidate;
  const { word, words, index } = turn;
  if (mode === 'open') {
    beginValue(candidate, turn);
  } else if (mode === '"' || mode === "'") {
    continueQuoted(candidate, turn, mode, word);
  } else if (mode === 'header') {
    // Only a block that keeps its final line breaks can be without words.
    const mayBeEmpty = words[index - 1]?.endsWith('+');
    if (mayBeEmpty) endValue(candidate, turn);
    const isYaml = /^-+$|:$/.test(word);
    take(candidate, turn, isYaml ? 'yaml' : 'block', mayBeEmpty && isYaml ? COST.unlikelyText : 0);
  } else if (mode === 'fields' && (words[index - 1] !== '{}' || !/^(?:\w+:|-)$/.test(word))) {
    take(candidate, turn, mode);
  } else {
    endValue(candidate, turn);
    if (mode === 'block' || mode === 'yaml') continueBlock(candidate, turn);
    else if (mode === 'word' || mode === 'words') continuePlain(candidate, turn);
  }
}

/** Notes that the entry around the word at `index` can be read a second way. */
export function withDoubt(candidate: Candidate, index = candidate.valueIndex): Candidate {
  return { ...candidate, doubt: { previous: candidate.doubt, index } };
}

function take(candidate: Candidate, { candidates }: Turn, mode: Mode, cost = 0): void {
  const isSame = mode === candidate.mode && cost === 0;
  candidates.push(isSame ? candidate : { ...candidate, mode, cost: candidate.cost + cost });
}

function takeMark(candidate: Candidate, turn: Turn, frame: Frame, cost: number): void {
  const mark = { previous: candidate.mark, index: turn.index, frame };
  turn.candidates.push({ ...candidate, mark, mode: 'open', cost: candidate.cost + cost });
}

function beginValue(candidate: Candidate, turn: Turn): void {
  const { word, index } = turn;
  const { frame } = candidate.mark;
  const key = word === '-' ? word : keyOf(word);
  const begun = { ...candidate, valueIndex: index };
  const quote = word.charAt(0);
  if (frame.key === 'fieldsV1') {
    take(begun, turn, 'fields');
  } else if (key) {
    (frame.key ? placeFirst : placeNext)(frame, key, (next, cost) => {
      takeMark(candidate, turn, next, cost);
    });
  } else if (/^(?:\{\}|\[\]|null)$/.test(word)) {
    take(
      begun,
      turn,
      'closed',
      word !== 'null' && frame.value.kind === 'scalar' ? COST.wrongType : 0,
    );
  } else if (quote === '"' || quote === "'") {
    const cost = begun.cost + (word.endsWith(quote) ? costOfType(frame, word.slice(1, -1)) : 0);
    continueQuoted({ ...begun, cost }, turn, quote, word.slice(1));
  } else if (BLOCK_HEADER.test(word)) {
    take(begun, turn, 'header', costOfType(frame, word));
  } else if (!INDICATOR.test(word)) {
    take(begun, turn, 'word');
  }
}

function endValue(candidate: Candidate, turn: Turn): void {
  const { word, words, index, root } = turn;
  const { mode, mark } = candidate;
  const key = word === '-' || word === '---' ? word : keyOf(word);
  if (!key) return;
  const isBlock = mode === 'block' || mode === 'yaml';
  if (isBlock && !/^[\w./-]+$/.test(key)) return;

  let cost = mode === 'word' ? costOfType(mark.frame, readScalar(words[index - 1] ?? '')) : 0;
  if (key === '---') {
    takeMark(candidate, turn, root, cost + costOfEnding(mark.frame));
    return;
  }
  if (key === '-' && isInCommand(candidate, turn)) cost += COST.splitCommand;
  // Embedded YAML has lists of its own, so a dash proves little.
  const ended = key === '-' && mode === 'yaml' ? withDoubt(candidate) : candidate;
  placeNext(mark.frame, key, (next, extra) => {
    const isUnknownField = next.type.kind === 'struct' && !next.type.fields.has(key);
    if (!isBlock || !isUnknownField) takeMark(ended, turn, next, cost + extra);
  });
}

function continueQuoted(candidate: Candidate, turn: Turn, quote: '"' | "'", piece: string): void {
  const rest = afterQuote(piece, quote);
  if (rest === undefined) take(candidate, turn, quote);
  else if (rest === '') take(candidate, turn, 'closed');
}

function continueBlock(candidate: Candidate, turn: Turn): void {
  const { word, words, index } = turn;
  const { mode, mark } = candidate;
  const key = keyOf(word);
  let cost = word === '-' || word === '---' ? COST.likelyText : 0;
  if (key) {
    const isLikely = mode === 'yaml' && !/[./]/.test(key) && !isOpenField(mark.frame, key);
    cost = isLikely ? COST.likelyText : COST.unlikelyText;
  }
  // This is either a manifest in a script, or the next Pod after damaged text.
  const hidesPod = word === 'Pod' && words[index - 1] === 'kind:';
  take(hidesPod ? withDoubt(candidate) : candidate, turn, mode, cost);
}

function continuePlain(candidate: Candidate, turn: Turn): void {
  const { word, words, index } = turn;
  const { mode, mark } = candidate;
  if (word.endsWith(':') || word.startsWith('#')) return;
  if (!holdsProse(mark.frame)) {
    take(withDoubt(candidate), turn, 'words', COST.unlikelyText + costOfType(mark.frame, word));
  } else if (word === '-' || word === '---') {
    const isLikely =
      mode === 'words' ? !words[index + 1]?.endsWith(':') : isInCommand(candidate, turn);
    take(candidate, turn, 'words', isLikely ? COST.likelyText : COST.unlikelyText);
  } else {
    take(candidate, turn, 'words');
  }
}

/** Whether the dash in hand looks like more of the text before it, and not like a new argument. */
function isInCommand({ mode }: Candidate, { words, index }: Turn): boolean {
  const [before = '', , next = '', afterNext = '-'] = words.slice(index - 1, index + 3);
  if (mode === 'closed' || next.startsWith('--') || next.endsWith(':')) return false;
  // As in `$((a - 1))`.
  if (/^[^("']+(?:\)|["']$)/.test(next)) return true;
  if (mode === 'word') return false;
  // As in `apply -f -`. And a second argument of several words is rarer than a dash in the first.
  return /^-\w+$/.test(before) || !(INDICATOR.test(next) || /^-$|:$/.test(afterNext));
}

function costOfType({ value: type }: Frame, value: unknown): number {
  const fits = type.kind === 'json' || (type.kind === 'scalar' && !type.scalar.check(value));
  return fits ? 0 : COST.wrongType;
}
