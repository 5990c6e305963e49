// Positions are rarely asked for. The first pass notes only those of a document and its list items,
// and the text is read again for the others.
import type { JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { Steps } from '../source/path.js';
import type { Source } from '../source/source.js';
import { type FoundNode, type Span, createSpans } from '../source/spans.js';
import { opensJson } from '../syntax/json-outline.js';
import { type Format, readText } from '../syntax/read-text.js';
import type { Node, Reader, Settings } from '../syntax/reader.js';

/** A document, and how it was read. */
export interface DocumentText {
  source: Source;
  settings: Settings;
  format: Format;
  /** Its text, comments included. */
  span: Span;
}

type Find = (steps: Steps) => FoundNode;

/** Finds the parts of a document, given the value and the reader of its first pass. */
export function createFinder(document: DocumentText, value: JsonValue, reader: Reader): Find {
  const { span } = document;
  const { start, end, items, itemNodes, anchors } = reader;
  const inDocument = startingAt(span.start, { value, start, end }, () => reread(document, span));
  const list = isJsonObject(value) ? value.items : value;
  // An item with an alias cannot be read alone.
  if (list !== items || anchors) return inDocument;

  // Only the positions inside the latest item are kept, so memory does not follow the list.
  const depth = list === value ? 0 : 1;
  let latest: { item: Node; find: Find } | undefined;
  return (steps) => {
    const index = depth === 0 || steps[0] === 'items' ? steps[depth] : undefined;
    const item = typeof index === 'number' ? itemNodes[index] : undefined;
    if (!item) return inDocument(steps);
    if (latest?.item !== item) {
      latest = { item, find: startingAt(span.start, item, (at) => rereadItem(document, at)) };
    }
    return latest.find(steps.slice(depth + 1));
  };
}

/** Answers for a node itself at once, and calls `load` when a part of it is first asked for. */
function startingAt(base: number, { value, start, end }: Node, load: (span: Span) => Find): Find {
  const span = { start: base + start, end: base + end };
  let loaded: Find | undefined;
  const find: Find = (steps) => (loaded ??= load(span))(steps);
  return (steps) =>
    steps.length > 0
      ? find(steps)
      : { value, span, isExact: true, children: () => find([]).children() };
}

function rereadItem(document: DocumentText, item: Span): Find {
  const { text } = document.source;
  // The first key of a block map must stand in the same column as the others.
  const isFlow = opensJson(text, item.start);
  // An item of one line has no others. Padding each on a long line would take quadratic time.
  const isBlock = !isFlow && /[\r\n]/.test(text.slice(item.start, item.end));
  const indent = isBlock ? item.start - text.lastIndexOf('\n', item.start) - 1 : 0;
  return reread(document, item, indent);
}

function reread(
  { source, settings, format }: DocumentText,
  { start, end }: Span,
  indent = 0,
): Find {
  const base = start - indent;
  const spans = createSpans(base);
  const text = ' '.repeat(indent) + source.text.slice(start, end);
  const { value, reader } = readText(text, format, settings, 0, spans);
  const root = { start: base + reader.start, end: base + reader.end };
  return (steps) => spans.find(value, root, steps);
}
