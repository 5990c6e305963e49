import { decodeText } from '@kubeparse/core';
import { excerpt, warningOf } from '@kubeparse/core/internal';
import { type Report, locationOf } from '../command.js';

/** One `NAME=value` of an environment file. The name may be invalid. */
export interface Assignment {
  name: string;
  value: string;
  line: number;
}

/**
 * Reads an `EnvironmentFile` as systemd does (parse_env_file_internal in src/basic/env-file.c). It
 * looks like shell but is not: nothing expands, spaces need no quotes, and quotes count only at the
 * start of a value.
 */
export function readEnvironmentFile(
  input: string | Uint8Array,
  file: string | undefined,
  report: Report,
): Assignment[] {
  const text = decodeText(input).replace(/\r\n?/g, '\n');
  for (const [line, message] of surprisesIn(input)) {
    report(warningOf('unit/ignored', message, locationOf(file, line)));
  }
  const assignments: Assignment[] = [];
  let at = 0;
  let line = 1;

  function next(): string {
    const char = text.charAt(at++);
    if (char === '\n') line++;
    return char;
  }

  function readQuoted(quote: string): string {
    let value = '';
    for (let char = next(); char !== quote && char !== ''; char = next()) {
      if (char === '\\' && quote === '"') {
        const escaped = next();
        if (escaped !== '\n') value += '"\\`$'.includes(escaped) ? escaped : `\\${escaped}`;
      } else {
        value += char;
      }
    }
    return value;
  }

  function readBare(): string {
    let value = '';
    let kept = 0;
    while (at < text.length && text[at] !== '\n') {
      const char = next();
      const meant = char === '\\' ? next() : char;
      if (meant !== '\n') value += meant;
      if (char !== ' ' && char !== '\t') kept = value.length;
    }
    return value.slice(0, kept);
  }

  function readValue(): string {
    let value = '';
    for (;;) {
      while (text[at] === ' ' || text[at] === '\t') at++;
      if (text[at] !== '"' && text[at] !== "'") return value + readBare();
      value += readQuoted(next());
    }
  }

  while (at < text.length) {
    const lineEnd = text.indexOf('\n', at);
    const content = text.slice(at, lineEnd === -1 ? undefined : lineEnd);
    const equals = /^\s*[#;]/.test(content) ? -1 : content.indexOf('=');
    at += equals === -1 ? content.length : equals + 1;
    if (equals !== -1) {
      const start = line;
      const value = readValue();
      const name = content.slice(0, equals).trim();
      assignments.push({ name, value, line: start });
      if (at > text.length) {
        const message = `the quote of ${excerpt(name)} is never closed, so it takes the rest of the file`;
        report(warningOf('command/unterminated-quote', message, locationOf(file, start)));
      }
    }
    next();
  }
  return assignments;
}

/** The lines that are read here as they were meant, but that systemd may read otherwise. */
function surprisesIn(input: string | Uint8Array): [line: number, message: string][] {
  const hasMark = typeof input === 'string' ? input.startsWith('\uFEFF') : input[0] === 0xef;
  const lines = decodeText(input).split('\n');
  return lines.flatMap((text, index): [number, string][] => {
    const isComment = /^\s*[#;]/.test(text);
    let message: string | undefined;
    if (isComment && text.endsWith('\\') && /^\s*\w+=/.test(lines[index + 1] ?? '')) {
      message =
        'before version 254, systemd ignores the next line too, because this comment ends in `\\`';
    } else if (!isComment && text.endsWith('\\\r')) {
      message =
        'systemd does not continue a line that ends in `\\` and CRLF; save the file with LF';
    } else if (hasMark && index === 0 && !isComment && text.includes('=')) {
      message =
        'systemd ignores this line, because a byte order mark comes before its name; save the file without one';
    }
    return message === undefined ? [] : [[index + 1, message]];
  });
}
