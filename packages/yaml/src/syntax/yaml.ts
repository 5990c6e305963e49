import type { JsonValue } from '@kubeparse/core';
import { saveItems } from '../values/collections.js';
import { readBlockNode } from './block.js';
import { END, ODD_SPACE } from './characters.js';
import { Fault, type Reader, keepFault, note } from './reader.js';
import { peek, skipToToken } from './tokens.js';

const UNUSUAL = /[^\t\n -~\xa1-\u1fff]/;
const UNPRINTABLE = /[^\t\n -~\xa0-\ufffd]/;

/** Gives a document the form that the scanners rely on, without moving any character. */
export function prepareYaml(document: string): string {
  // YAML 1.1 counts U+0085 as a line break. Joining gives one flat string, the fastest to scan.
  const lines = document.replaceAll('\x85', '\n');
  return [lines, lines.endsWith('\n') ? '\0' : '\n\0'].join('');
}

/** Reads a prepared document. After a fault it gives the list items that were complete, if any. */
export function readYaml(reader: Reader): JsonValue | undefined {
  try {
    checkCharacters(reader);
    skipToToken(reader, false);
    const value = readBlockNode(reader, -1, 'dash');
    if (peek(reader) !== END) noteIgnoredText(reader);
    return value;
  } catch (thrown) {
    keepFault(reader, thrown);
    return saveItems(reader);
  }
}

function checkCharacters(reader: Reader): void {
  const { text } = reader;
  // Most documents have nothing unusual before their end mark, which one search shows.
  if (text.search(UNUSUAL) === text.length - 1) return;
  reader.hasOddSpaces = ODD_SPACE.test(text);
  const offset = text.search(UNPRINTABLE);
  if (offset === text.length - 1) return;
  const hex = text.charCodeAt(offset).toString(16).toUpperCase().padStart(4, '0');
  const message = `YAML cannot hold the character U+${hex}; remove it, or write "\\u${hex}" in double quotes`;
  throw new Fault('yaml/control-character', message, offset);
}

function noteIgnoredText(reader: Reader): void {
  note(reader, {
    code: 'yaml/ignored-text',
    message:
      'the document ends before this, and Kubernetes ignores the rest; check the indentation, or add a `---` line',
    start: reader.offset,
    end: reader.text.indexOf('\n', reader.offset),
  });
}
