import { closingQuote } from '@kubeparse/core/internal';
import { FieldReader } from './fields/field-reader.js';
import { createLine } from './lines/line.js';
import { readRecord, recordStartOf } from './records/read-record.js';

/** One part of a record's first line. */
export interface LineToken {
  /** What the part is. A quoted message, key or value includes its quotes. */
  kind: 'prefix' | 'severity' | 'time' | 'pid' | 'caller' | 'message' | 'key' | 'value';
  /** The index of its first UTF-16 unit. */
  start: number;
  /** The index after its last. */
  end: number;
}

type Kind = LineToken['kind'];

const HEADER_PARTS = /^(.)(\S+ \S+) +(\d+) ([^\]]+)\] ?/d;
const HEADER_KINDS: readonly Kind[] = ['severity', 'time', 'pid', 'caller'];
/** The keys whose first value is a part of the record itself, in JSON and in klogr's layout. */
const OWN_KEYS: readonly (readonly [string, Kind])[] = [
  ['"msg"', 'message'],
  ['"ts"', 'time'],
  ['"caller"', 'caller'],
];

/**
 * Finds the parts of the record that a line starts, in order, for syntax highlighting. Whatever
 * stands before the record is one `prefix`. A line that starts no record has no tokens.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { tokenizeLine } from 'kubeparse/klog';
 *
 * const line = 'E0304 09:00:01.000002      71 run.go:9] "Probe failed" pod="a/b" attempt=3';
 * const keys = tokenizeLine(line).filter(({ kind }) => kind === 'key');
 * console.log(keys.map(({ start, end }) => line.slice(start, end)).join()); // pod,attempt
 * ```
 */
export function tokenizeLine(line: string): LineToken[] {
  const [first = ''] = line.split('\n', 1);
  const start = recordStartOf(first);
  const inner = createLine(first.slice(start), 1);
  const { text } = inner;
  const pairs: LineToken[] = [];
  const reader = new FieldReader({}, { onToken: (token) => pairs.push(token) });
  const record = readRecord(inner, reader)?.record;
  if (!record) return [];

  const header = record.pid === undefined ? undefined : HEADER_PARTS.exec(text);
  const tokens = HEADER_KINDS.flatMap((kind, index): LineToken[] => {
    const [from, to = 0] = header?.indices?.[index + 1] ?? [];
    return from === undefined ? [] : [{ kind, start: from, end: to }];
  });
  const body = header?.[0].length ?? 0;
  const hasQuotedKeys =
    !header ||
    (pairs[0] !== undefined && text.includes('"msg"=', body) && text[pairs[0].start] === '"');
  if (header && !record.structured) {
    tokens.push({ kind: 'message', start: body, end: text.length });
  } else if (hasQuotedKeys) {
    nameOwnValues(text, pairs, header ? OWN_KEYS.slice(0, 1) : OWN_KEYS);
  } else {
    tokens.push({ kind: 'message', start: body, end: closingQuote(text, body) + 1 || text.length });
  }

  const prefix: LineToken = {
    kind: 'prefix',
    start: 0,
    end: first.slice(0, start).trimEnd().length,
  };
  const moved = tokens
    .concat(header && !record.structured ? [] : pairs)
    .map((token) => ({ ...token, start: start + token.start, end: start + token.end }));
  return [prefix, ...moved].filter((token) => token.end > token.start);
}

function nameOwnValues(text: string, pairs: LineToken[], ownKeys: typeof OWN_KEYS): void {
  for (const [key, kind] of ownKeys) {
    const index = pairs.findIndex(
      (token) => token.kind === 'key' && text.slice(token.start, token.end) === key,
    );
    const value = index === -1 ? undefined : pairs[index + 1];
    if (value) value.kind = kind;
  }
}
