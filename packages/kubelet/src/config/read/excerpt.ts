// A text that may stand inside another: a ConfigMap's value, a MIME part, a here-document.
import type { Diagnostic } from '@kubeparse/core';
import type { Place } from '@kubeparse/core/internal';
import { readDocuments } from '@kubeparse/yaml/internal';
import type { Part } from '../part.js';
import type { ConfigCode } from '../types.js';
import { toConfigDiagnostics } from './decode.js';

/** A text, and the way from its lines to those of the whole input. */
export interface Excerpt {
  readonly text: string;
  readonly file: string | undefined;
  readonly place: <T extends Place>(inner: T) => T;
}

export const wholeInput = (text: string, file: string | undefined): Excerpt => ({
  text,
  file,
  place: (inner) => inner,
});

/** A text whose lines are those of `outer`, after its first `lines`. */
export function excerptAfter(outer: Excerpt, lines: number, text: string): Excerpt {
  const place: Excerpt['place'] = (inner) =>
    inner.file === outer.file ? outer.place(shift(inner, lines, 0)) : inner;
  return { text, file: outer.file, place };
}

/** A text that was worked out from one line of `outer`, so that all of it stands on that line. */
export function excerptAt(outer: Excerpt, line: number, text: string): Excerpt {
  function place<T extends Place>(inner: T): T {
    if (inner.file !== outer.file) return inner;
    const { column, endLine, endColumn, ...rest } = inner;
    return outer.place({ ...rest, line } as T);
  }
  return { text, file: outer.file, place };
}

/** One text from several, in which each line keeps its place. */
export function joinExcerpts(pieces: readonly Excerpt[]): Excerpt | undefined {
  const last = pieces.at(-1);
  if (!last || pieces.length === 1) return last;
  let lines = 0;
  const starts = pieces.map(({ text }) => {
    const start = lines;
    lines += text.split('\n').length - 1;
    return start;
  });
  const place: Excerpt['place'] = (inner) => {
    if (inner.file !== last.file) return inner;
    const index = starts.findLastIndex((start) => start < (inner.line ?? 1));
    const piece = pieces[index] ?? last;
    const own = { ...inner, ...(piece.file !== undefined && { file: piece.file }) };
    return piece.place(shift(own, -(starts[index] ?? 0), 0));
  };
  return { text: pieces.map(({ text }) => text).join(''), file: last.file, place };
}

/** The text of a string in a document. Only a literal block (`|`) keeps its lines. */
export function excerptOfString(part: Part, text: string): Excerpt {
  const range = part.locate([], 'value');
  const written = part.written([]) ?? '';
  const indent = /^ *(?=[^ \n])/m.exec(written.slice(written.indexOf('\n') + 1))?.[0].length ?? 0;
  function place<T extends Place>(inner: T): T {
    if (inner.file !== range.file) return inner;
    return written.startsWith('|') ? shift(inner, range.line, indent) : { ...inner, ...range };
  }
  return { text, file: range.file, place };
}

/** The YAML or JSON documents of a text, with their places in the whole input. */
export function documentsIn({ text, file, place }: Excerpt): {
  documents: Part[];
  diagnostics: Diagnostic<ConfigCode>[];
} {
  const { documents, diagnostics } = readDocuments(text, { file, mergeJsonDuplicates: true });
  return {
    documents: documents.map((source) => ({
      value: source.value,
      findings: source.findings.map(({ steps, diagnostic }) => ({
        steps,
        diagnostic: place(diagnostic),
      })),
      locate: (steps, part) => place(source.locate(steps, part)),
      written: (steps) => source.written(steps),
    })),
    diagnostics: toConfigDiagnostics(diagnostics).map(place),
  };
}

function shift<T extends Place>(place: T, lines: number, columns: number): T {
  const { line, column, endLine, endColumn } = place;
  return {
    ...place,
    ...(line !== undefined && { line: line + lines }),
    ...(endLine !== undefined && { endLine: endLine + lines }),
    ...(column !== undefined && { column: column + columns }),
    ...(endColumn !== undefined && { endColumn: endColumn + columns }),
  };
}
