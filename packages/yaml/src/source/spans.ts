import type { JsonValue } from '@kubeparse/core';
import { type Steps, childOf } from './path.js';

/** A stretch of text between two offsets, the end exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Where a value is written, and its key if it has one. */
export interface NodeSpan extends Span {
  key?: Span;
}

/** The node that a path leads to, or the last one on the way that exists. */
export interface FoundNode {
  /** Its value as it was read. A map or list may be left empty here. */
  value: JsonValue | undefined;
  span: NodeSpan;
  isExact: boolean;
  /** Where each key or item of the node is written. */
  children(): Iterable<[step: string | number, span: NodeSpan]>;
}

/** The positions of the children of each map and list in a document. */
export interface Spans {
  set(collection: object, step: string | number, value: Span, key?: Span): void;
  /** Follows a key that a merge takes from one map to another. */
  copy(from: object, to: object, key: string): void;
  find(root: JsonValue | undefined, rootSpan: Span, steps: Steps): FoundNode;
}

/** Starts an empty table for a document at the offset `base`, which is added to what is set. */
export function createSpans(base = 0): Spans {
  const table = new Map<unknown, Map<string | number, NodeSpan>>();
  const store = (collection: object, step: string | number, span: NodeSpan): void => {
    const children = table.get(collection);
    if (children) children.set(step, span);
    else table.set(collection, new Map([[step, span]]));
  };
  const shift = ({ start, end }: Span): Span => ({ start: base + start, end: base + end });
  return {
    set(collection, step, value, key) {
      const { start, end } = shift(value);
      store(collection, step, key ? { start, end, key: shift(key) } : { start, end });
    },
    copy(from, to, key) {
      const span = table.get(from)?.get(key);
      if (span) store(to, key, span);
    },
    find(root, rootSpan, steps) {
      let value = root;
      let span: NodeSpan = rootSpan;
      const children: FoundNode['children'] = () => table.get(value) ?? [];
      for (const step of steps) {
        const child = childOf(value, step);
        if (child === undefined) return { value, span, isExact: false, children };
        // The `items` of a document that broke off has positions inside it, but none of its own.
        span = table.get(value)?.get(step) ?? span;
        value = child;
      }
      return { value, span, isExact: true, children };
    },
  };
}
