import { HIDDEN, excerpt, nearestName } from '@kubeparse/core/internal';
import type { Steps } from '../source/path.js';
import { misplacedHint } from './misplaced.js';
import { isRecord } from './plain-data.js';
import { BASE64, SCALARS } from './scalars.js';
import type { StructType } from './schema.js';
import type { Mismatch, Walk } from './walk.js';

/** What can go wrong in decoding. A code is the caller's area, a slash and one of these. */
export type DecodeProblem =
  'wrong-type' | 'malformed-value' | 'out-of-range' | 'unknown-field' | 'too-deep';

/** Looking for a near name is slow, and an object with this many faults was not mistyped. */
const MAX_FAULTS_WITH_HINTS = 200;
const MAX_KEPT_HINTS = 1000;
const MAX_KEY_LENGTH = 300;

/** The end of a message about an unknown field, and the field of which it is a misspelling. */
interface Hint {
  readonly text: string;
  readonly meant?: string | undefined;
}

let keptHints: WeakMap<StructType, Map<string, Hint>> | undefined;

/**
 * Words a mismatch that `walk` found in a value of type `root`.
 *
 * @param isQuotable - Says whether the value is known to hold no credential.
 */
export function explain(
  { fault, steps, value }: Mismatch,
  root: StructType,
  walk: Walk,
  isQuotable: () => boolean,
): [problem: DecodeProblem, message: string, meant?: string | undefined] {
  switch (fault.problem) {
    case 'wrong-type':
      return [
        'wrong-type',
        typeof value === 'object' || isQuotable()
          ? wrongType(fault.expected, value, walk.written?.(steps))
          : wrongTypeOfHidden(fault.expected, value),
      ];
    case 'malformed-value': {
      const { message } = fault;
      const shown = isQuotable() ? message : message.replace(excerpt(String(value)), HIDDEN);
      return ['malformed-value', shown];
    }
    case 'out-of-range': {
      const number = isQuotable() ? excerpt(walk.written?.(steps) ?? String(value)) : 'the number';
      const range = `${fault.min.toString()} to ${fault.max.toString()}`;
      return ['out-of-range', `${number} does not fit this field, which holds ${range}`];
    }
    case 'unknown-field': {
      const name = String(steps.at(-1));
      const hasHints = walk.mismatches.length <= MAX_FAULTS_WITH_HINTS;
      const hint = hasHints ? unknownFieldHint(steps, value, fault.struct, root) : { text: '' };
      const message = `${fault.struct.name} has no field ${excerpt(name)}${hint.text}`;
      return ['unknown-field', message, hint.meant];
    }
    case 'not-json':
      return ['wrong-type', 'expected JSON data, but this holds a value that JSON cannot express'];
    case 'too-deep':
      return ['too-deep', 'the value is nested too deeply (the limit `maxDepth`)'];
    case 'cycle':
      return ['too-deep', 'the value contains itself'];
  }
}

/** In the dump of a newer cluster every Pod has the same unknown fields, so hints are kept. */
function unknownFieldHint(
  steps: Steps,
  value: unknown,
  struct: StructType,
  root: StructType,
): Hint {
  const hints = (keptHints ??= new WeakMap()).get(root) ?? new Map<string, Hint>();
  keptHints.set(root, hints);
  const key = JSON.stringify([steps, typeof value, Array.isArray(value), value === null]);
  const name = String(steps.at(-1));
  const kept = hints.get(key);
  if (kept) return kept;
  const meant = nearestName(name, struct.fields.keys());
  const text = meant
    ? `; did you mean \`${meant}\`?`
    : fullNameHint(name, struct) || misplacedHint(steps, value, root);
  const hint = { text, meant };
  if (hints.size === MAX_KEPT_HINTS) hints.clear();
  if (key.length <= MAX_KEY_LENGTH) hints.set(key, hint);
  return hint;
}

function wrongType(expected: string, value: unknown, written: string | undefined): string {
  const start = `expected ${expected}, but`;
  if (typeof value !== 'number' && typeof value !== 'boolean') {
    return `${start} found ${describe(value)}${adviceOn(expected, value)}`;
  }
  const text = written ?? String(value);
  const found = `the ${typeof value} ${String(value)}`;
  const cause = text === String(value) ? `found ${found}` : `${excerpt(text)} is read as ${found}`;
  const quote = expected === SCALARS.string.expected ? `; write ${excerpt(`"${text}"`)}` : '';
  return `${start} ${cause}${quote}`;
}

function wrongTypeOfHidden(expected: string, value: unknown): string {
  const isText = expected === SCALARS.string.expected || expected === BASE64;
  const advice = isText ? '; put the value in quotes' : adviceOn(expected, value);
  return `expected ${expected}, but found a ${typeof value}${advice}`;
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `the string ${excerpt(value)}`;
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'a list';
  if (isRecord(value)) return 'a map';
  return `a JavaScript ${Object.prototype.toString.call(value).slice('[object '.length, -1)}`;
}

function adviceOn(expected: string, value: unknown): string {
  if (expected === 'a list') return '; put it in `[ ]`, or start each item with `- `';
  if (typeof value !== 'string') return '';
  const needlesslyQuoted =
    (expected === SCALARS.int32.expected && /^-?\d+$/.test(value)) ||
    (expected === SCALARS.bool.expected && /^(?:true|false)$/i.test(value));
  return needlesslyQuoted ? '; remove the quotes' : '';
}

/** For `name` in place of `secretName`, and `port` in place of `containerPort`. */
function fullNameHint(name: string, struct: StructType): string {
  const ending = name.charAt(0).toUpperCase() + name.slice(1);
  const full = name && [...struct.fields.keys()].find((known) => known.endsWith(ending));
  return full ? `; did you mean \`${full}\`?` : '';
}
