import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DOUBLE_QUOTE,
  HASH,
  NEWLINE,
  OPEN_BRACE,
  OPEN_BRACKET,
  SINGLE_QUOTE,
  isBlank,
} from '../syntax/characters.js';
import { type Role, SEPARATOR, type Scanner, type StreamState } from './scanner.js';

const ITEMS_KEY = /[{,](?:"items"|items):$/;
/** The length of `{"items":`. */
const LONGEST_ITEMS_KEY = 9;

/** The state of a scan through JSON, or through YAML in flow style. */
interface Scan {
  readonly stream: StreamState;
  depth: number;
  /** The depth inside the list of items, while it is open. */
  itemDepth: number | undefined;
  isInString: boolean;
  isEscaped: boolean;
  /** Whether it has had a string, and whether anything that JSON does not have. */
  hasString: boolean;
  hasYaml: boolean;
  /** The latest character that was not whitespace, and the latest few of the outermost map. */
  last: number;
  recent: string;
}

/** Scans a document that starts with `{` or `[`, by its brackets and strings. */
export function createBracketScanner(stream: StreamState): Scanner {
  const scan: Scan = {
    stream,
    depth: 0,
    itemDepth: undefined,
    isInString: false,
    isEscaped: false,
    hasString: false,
    hasYaml: false,
    last: 0,
    recent: '',
  };
  return (text, from) => {
    for (let offset = from; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code === NEWLINE) {
        const ahead = text.slice(offset + 1, offset + 1 + SEPARATOR.length);
        if (startsDocument(scan, ahead)) return { offset: offset + 1, cut: 'rest' };
        if (SEPARATOR.startsWith(ahead)) return { offset };
      }
      if (scan.isInString) {
        passString(scan, code);
      } else if (isBlank(code)) {
        continue;
      } else if (code === CLOSE_BRACKET && scan.depth === scan.itemDepth) {
        // The bracket belongs to the next piece, so it is scanned again.
        scan.itemDepth = undefined;
        return { offset, cut: 'item' };
      } else {
        const cut = passToken(scan, code);
        scan.last = code;
        if (cut) return { offset: offset + 1, cut };
      }
      if (scan.depth === 1 && scan.itemDepth === undefined) {
        scan.recent = (scan.recent + text.charAt(offset)).slice(-LONGEST_ITEMS_KEY);
      }
    }
    return { offset: text.length };
  };
}

/** Besides `---`: a `{` in the first column where no value can be, as after a broken line of JSON. */
function startsDocument({ stream, depth, isInString, last }: Scan, line: string): boolean {
  if (line === SEPARATOR) return true;
  if (!line.startsWith('{') || stream.format === 'yaml') return false;
  return depth <= 0 || isInString || (last !== COMMA && last !== OPEN_BRACKET && last !== COLON);
}

function passString(scan: Scan, code: number): void {
  if (scan.isEscaped) scan.isEscaped = false;
  else if (code === BACKSLASH) scan.isEscaped = true;
  else if (code === DOUBLE_QUOTE) scan.isInString = false;
  else if (code === NEWLINE) {
    // No JSON string has a line break, so a lost quote spoils only its own line.
    scan.isInString = false;
    scan.hasYaml = true;
  }
}

/** Gives the role of the piece that ends with this character, if one does. */
function passToken(scan: Scan, code: number): Role | undefined {
  switch (code) {
    case DOUBLE_QUOTE:
      scan.isInString = scan.hasString = true;
      return undefined;
    case SINGLE_QUOTE:
    case HASH:
      scan.hasYaml = true;
      return undefined;
    case COMMA:
      return scan.depth === scan.itemDepth ? 'item' : undefined;
    case OPEN_BRACE:
      scan.depth++;
      return undefined;
    case OPEN_BRACKET:
      return openList(scan);
    case CLOSE_BRACE:
    case CLOSE_BRACKET:
      return close(scan);
    default:
      return undefined;
  }
}

function openList(scan: Scan): Role | undefined {
  const depth = ++scan.depth;
  const isItems = depth === 1 ? scan.last === 0 : depth === 2 && ITEMS_KEY.test(scan.recent);
  if (!isItems) return undefined;
  scan.itemDepth = depth;
  scan.recent = '';
  return 'head';
}

/** A JSON value ends at its bracket, so that a watch event need not wait for the next one. */
function close(scan: Scan): Role | undefined {
  const isJson = scan.hasString && !scan.hasYaml && scan.stream.format !== 'yaml';
  if (--scan.depth !== 0 || !isJson) return undefined;
  scan.stream.format = 'json';
  return 'rest';
}
