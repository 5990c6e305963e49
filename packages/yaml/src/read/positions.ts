// Positions are rarely asked for, so the first pass notes none, and a document is read again for them.
import type { JsonValue } from '@kubeparse/core';
import type { Steps } from '../source/path.js';
import type { Source } from '../source/source.js';
import { type Found, type Span, createSpans } from '../source/spans.js';
import { type Format, readText } from '../syntax/read-text.js';
import type { Settings } from '../syntax/reader.js';

/** What the first pass learned about a document. */
export interface FirstPass {
  source: Source;
  settings: Settings;
  format: Format;
  /** The text of the document, comments included. */
  span: Span;
  /** Its value, and where that is written. */
  root: { value: JsonValue; span: Span };
  /** The way to its list of objects, if it has one whose items can each be read alone. */
  itemSteps: Steps | undefined;
}

type Find = (steps: Steps) => Found;

/** A list of at least this many characters is read again item by item, which saves its memory. */
const LONG_LIST = 65_536;

/** Finds the parts of a document. Its root is found without reading anything. */
export function createFinder(pass: FirstPass): Find {
  const { span, root, itemSteps } = pass;
  const isLongList = itemSteps !== undefined && span.end - span.start >= LONG_LIST;
  return startingAt(root, () => (isLongList ? rereadList(pass, itemSteps) : reread(pass, span)));
}

function startingAt(root: Pick<Found, 'value' | 'span'>, load: () => Find): Find {
  let loaded: Find | undefined;
  const find: Find = (steps) => (loaded ??= load())(steps);
  return (steps) =>
    steps.length > 0 ? find(steps) : { ...root, isExact: true, members: () => find([]).members() };
}

/** Keeps the place of each item, and the positions inside only the latest that was asked about. */
function rereadList(pass: FirstPass, itemSteps: Steps): Find {
  const depth = itemSteps.length + 1;
  const findItem = reread(pass, pass.span, depth);
  let latest: { start: number; find: Find } | undefined;
  return (steps) => {
    if (steps.length < depth || itemSteps.some((step, index) => steps[index] !== step)) {
      return findItem(steps);
    }
    const item = findItem(steps.slice(0, depth));
    if (!item.isExact) return item;
    if (latest?.start !== item.span.start) {
      latest = {
        start: item.span.start,
        find: startingAt(item, () => rereadItem(pass, item.span)),
      };
    }
    return latest.find(steps.slice(depth));
  };
}

function rereadItem(pass: FirstPass, item: Span): Find {
  const { text } = pass.source;
  // The first key of a block map must stand in the same column as the others.
  const indent = text.startsWith('{', item.start)
    ? 0
    : item.start - text.lastIndexOf('\n', item.start) - 1;
  return reread(pass, item, Infinity, indent);
}

function reread(
  { source, settings, format }: FirstPass,
  { start, end }: Span,
  depth = Infinity,
  indent = 0,
): Find {
  const base = start - indent;
  const spans = createSpans(base, depth);
  const text = ' '.repeat(indent) + source.text.slice(start, end);
  const { value, reader } = readText(text, format, settings, 0, spans);
  const root = { start: base + reader.start, end: base + reader.end };
  return (steps) => spans.find(value, root, steps);
}
