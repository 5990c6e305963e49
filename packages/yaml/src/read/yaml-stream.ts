import { errorOf, warningOf } from '@kubeparse/core/internal';
import type { SourceRange } from '../source/source.js';
import type { Span } from '../source/spans.js';
import { type ReadState, addDocument } from './read-state.js';

const SEPARATOR = '---';
const END_MARKER = /(?<=^|\n)\.\.\.(?![^ \t\n])/;
const CONTENT_LINE = /(?<=^|\n)[ \t]*[^ \t\n#]/;
const DIRECTIVE = /^%(?:YAML|TAG)[ \t]/;
const OTHER_THAN_DIRECTIVE = /(?<=^|\n)[ \t]*[^ \t\n#%]/;

/** Reads the documents from `start` on. Like kubectl, it cuts at `---` lines before any parsing. */
export function readYamlStream(state: ReadState, start: number): void {
  const { text } = state.source;
  for (let offset = start; offset < text.length;) {
    if (text.startsWith(SEPARATOR, offset)) offset = skipSeparator(state, offset);
    const end = nextSeparator(text, offset);
    readSection(state, { start: offset, end });
    offset = end;
  }
}

/** Where the next `---` line starts, or the end of the text. */
export function nextSeparator(text: string, start: number): number {
  if (text.startsWith(SEPARATOR, start)) return start;
  return text.indexOf(`\n${SEPARATOR}`, start) + 1 || text.length;
}

/** Gives the offset at which the next document starts. */
function skipSeparator({ source, diagnostics }: ReadState, start: number): number {
  const { text } = source;
  const next = text.indexOf('\n', start) + 1 || text.length;
  const line = text.slice(start, next).trimEnd();
  const rest = line.slice(SEPARATOR.length).trimStart();
  if (rest === '' || rest.startsWith('#')) return next;
  if (rest.startsWith('{')) {
    const message = 'kubectl refuses a document that starts on its `---` line; move it to the next';
    diagnostics.push(
      warningOf('yaml/nonstandard', message, source.range(start, start + SEPARATOR.length)),
    );
    return start + line.length - rest.length;
  }
  const message = 'this line does not separate documents; only a comment may follow `---`';
  diagnostics.push(
    errorOf('yaml/invalid-separator', message, source.range(start, start + line.length)),
  );
  return next;
}

/** Reads what lies between two separators: a document, perhaps ended early by `...`. */
export function readSection(state: ReadState, { start: sectionStart, end }: Span): void {
  const { source, diagnostics } = state;
  // Files that were joined with a separator between them keep their byte order marks.
  const start = source.text.startsWith('\ufeff', sectionStart) ? sectionStart + 1 : sectionStart;
  const section = source.text.slice(start, end);
  const lineAt = (offset: number): SourceRange =>
    source.range(start + offset, source.lineEnd(start + offset));

  const first = section.search(CONTENT_LINE);
  if (DIRECTIVE.test(section.slice(first)) && !OTHER_THAN_DIRECTIVE.test(section)) {
    const message = 'kubectl refuses directives such as %YAML; remove this line';
    diagnostics.push(warningOf('yaml/nonstandard', message, lineAt(first)));
    return;
  }

  const marker =
    section.includes('\n...') || section.startsWith('...') ? section.search(END_MARKER) : -1;
  addDocument(state, { start, end: marker === -1 ? end : start + marker }, 'yaml');
  if (marker === -1) return;
  const rest = marker + '...'.length;
  const ignored = section.slice(rest).search(CONTENT_LINE);
  if (ignored !== -1) {
    const message = 'Kubernetes ignores everything from `...` to the next `---` line; add one here';
    diagnostics.push(warningOf('yaml/ignored-text', message, lineAt(rest + ignored)));
  }
}
