import { createBracketScanner } from './bracket-scanner.js';
import { type Role, SEPARATOR, type Scanner, type StreamState } from './scanner.js';

/** Only this much of a line is looked at, so that chunking cannot change a decision. */
const WINDOW = 200;
const OPENS_BRACKET = /^[ \t\ufeff]*[[{]/;
const ITEMS_KEY = /^\ufeff?(["']?)items\1 *:(?:[ \t]+(?:#|$)|$)/;
const DASH = /^-(?:[ \t]|$)/;

/** `uncut` is for a list that ends in an unusual way, which only the parser can judge. */
type Stage = 'start' | 'keys' | 'before-items' | 'items' | 'uncut';

/** Scans a document by its lines and their indentation, unless it turns out to start with a bracket. */
export function createLineScanner(stream: StreamState): Scanner {
  let stage: Stage = 'start';
  let isFirstLine = true;
  let isInLine = false;
  let isBareList = false;
  let itemIndent = 0;

  /** The role of the piece that ends before this line, if one does. */
  function cutBefore(line: string): Role | undefined {
    if (line.startsWith(SEPARATOR)) {
      stream.format = 'yaml';
      return isFirstLine ? undefined : 'rest';
    }
    // A line of other text, such as a warning of kubectl, must not swallow the JSON after it.
    if (stream.format === 'json' && line.startsWith('{')) return 'rest';
    const indent = line.search(/[^ ]/);
    if (indent === -1 || line[indent] === '#' || stage === 'uncut') return undefined;
    if (stage === 'items' && (indent > itemIndent || line[indent] === '\t')) return undefined;

    const isDash = DASH.test(line.slice(indent));
    const previous = stage;
    if (previous === 'items' && isDash && indent === itemIndent) return 'item';
    if (isDash && (previous === 'start' || previous === 'before-items')) {
      isBareList = previous === 'start';
      itemIndent = indent;
      stage = 'items';
      return 'head';
    }
    const endsOddly = previous === 'items' && (isBareList || isDash || indent > 0);
    if (endsOddly || line.startsWith('...')) {
      stage = 'uncut';
      return undefined;
    }
    stage = ITEMS_KEY.test(line) ? 'before-items' : 'keys';
    return previous === 'items' ? 'item' : undefined;
  }

  return (text, from) => {
    for (let offset = from; ;) {
      if (isInLine) {
        offset = text.indexOf('\n', offset) + 1;
        if (offset === 0) return { offset: text.length };
        isInLine = false;
      }
      const window = text.slice(offset, offset + WINDOW);
      if (stage === 'start' && OPENS_BRACKET.test(window)) {
        return { offset, next: createBracketScanner(stream) };
      }
      const end = window.indexOf('\n');
      if (end === -1 && window.length < WINDOW) return { offset };
      const cut = cutBefore(end === -1 ? window : window.slice(0, end));
      isFirstLine = false;
      isInLine = true;
      if (cut) return { offset, cut };
    }
  };
}
