import type { JsonValue } from '@kubeparse/core';
import type { Steps } from './path.js';
import type { SourceValue } from './source-value.js';
import type { Source } from './source.js';
import type { FoundNode } from './spans.js';

/** The part of a `SourceValue` that answers questions about its text. */
export type Locator = Pick<SourceValue, 'source' | 'find' | 'locate' | 'written'>;

/** Answers from the positions in `source` that `find` gives. */
export function locatorOf(source: Source, find: (steps: Steps) => FoundNode): Locator {
  return {
    source,
    find,
    locate(steps, part) {
      const { value, span, isExact } = find(steps);
      const { start, end, key } = span;
      const first = source.text.charAt(start);
      // An empty value has no text of its own, so the span is that of its colon.
      const isEmpty = first === ':' && value === null;
      if (key && (part === 'key' || !isExact || isEmpty)) return source.range(key.start, key.end);
      const isBlock = isCollection(value) ? !'[{'.includes(first) : '|>'.includes(first);
      const isCut = isBlock || part === 'key' || !isExact;
      return source.range(start, isCut ? Math.min(end, source.lineEnd(start)) : end);
    },
    written(steps) {
      const { value, span, isExact } = find(steps);
      if (!isExact || isCollection(value)) return undefined;
      const text = source.text.slice(span.start, span.end);
      return value === null && (text === ':' || text === '-') ? '' : text;
    },
  };
}

/** The locator of the part of a value that lies at `prefix`. */
export function locatorAt({ source, find }: Locator, prefix: Steps): Locator {
  return locatorOf(source, (steps) => find([...prefix, ...steps]));
}

function isCollection(value: JsonValue | undefined): boolean {
  return typeof value === 'object' && value !== null;
}
