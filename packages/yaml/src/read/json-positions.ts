// Positions in valid JSON without repeated keys. Brackets and quotes show where each value ends, so
// only the maps and lists on the way to a field are looked into, and no value is built.
import type { JsonValue } from '@kubeparse/core';
import type { Steps } from '../source/path.js';
import type { FoundNode, NodeSpan, Span } from '../source/spans.js';
import { COLON, COMMA, isBlank } from '../syntax/characters.js';
import { outlineJson, stringEnd } from '../syntax/json-outline.js';

type Children = Map<string | number, NodeSpan>;

/** The children of a collection with at least this many characters are kept for the next search. */
const WORTH_KEEPING = 1024;
const LITERAL = /[\w.+-]*/y;

/** Finds the parts of the JSON value that is written at `root`. */
export function createJsonFinder(text: string, root: Span): (steps: Steps) => FoundNode {
  let known: Map<number, Children> | undefined;
  const childrenOf = ({ start, end }: Span): Children => {
    const children = known?.get(start) ?? scanChildren(text, start, end);
    if (end - start >= WORTH_KEEPING) (known ??= new Map()).set(start, children);
    return children;
  };
  const found = (span: NodeSpan, isExact: boolean): FoundNode => ({
    value: sketch(text.slice(span.start, span.end)),
    span,
    isExact,
    children: () => childrenOf(span),
  });
  return (steps) => {
    let span: NodeSpan = root;
    for (const step of steps) {
      const child = childrenOf(span).get(step);
      if (!child) return found(span, false);
      span = child;
    }
    return found(span, true);
  };
}

function scanChildren(text: string, start: number, end: number): Children {
  const children: Children = new Map();
  const isMap = text[start] === '{';
  if (!isMap && text[start] !== '[') return children;
  for (let value = tokenAfter(text, start + 1); value.start < end - 1;) {
    if (isMap) {
      const key = value;
      value = tokenAfter(text, key.end);
      const written = text.slice(key.start, key.end);
      const name = written.includes('\\') ? (JSON.parse(written) as string) : written.slice(1, -1);
      children.set(name, { start: value.start, end: value.end, key });
    } else {
      children.set(children.size, value);
    }
    value = tokenAfter(text, value.end);
  }
  return children;
}

/** The next key or value, however long. At a closing bracket it is empty. */
function tokenAfter(text: string, offset: number): Span {
  let start = offset;
  for (let code = text.charCodeAt(start); isBlank(code) || code === COMMA || code === COLON;) {
    code = text.charCodeAt(++start);
  }
  const first = text[start];
  if (first === '"') return { start, end: stringEnd(text, start) };
  if (first === '{' || first === '[')
    return { start, end: outlineJson(text, start)?.end ?? text.length };
  LITERAL.lastIndex = start;
  LITERAL.test(text);
  return { start, end: LITERAL.lastIndex };
}

function sketch(written: string): JsonValue {
  if (written.startsWith('{')) return {};
  return written.startsWith('[') ? [] : (JSON.parse(written) as JsonValue);
}
