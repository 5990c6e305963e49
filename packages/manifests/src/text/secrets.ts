// Keeps the values of Secrets out of messages, paths and code frames.
import type { Diagnostic } from '@kubeparse/core';
import { nearestName } from '@kubeparse/core/internal';
import { DATA_KEY } from '@kubeparse/pod/internal';
import type { ReviewedObject } from '../review/types.js';
import type { SectionAt } from './sections.js';

/** A code frame shows the line of a diagnostic and the two above it. */
const FRAME = [0, 1, 2];
const HIDDEN = 'the text of a Secret is not shown';

/** The reader's codes whose messages quote at most a key. Any other may quote a value. */
const HARMLESS = [
  'yaml/collapsed',
  'yaml/duplicate-key',
  'yaml/ignored-text',
  'yaml/invalid-header',
  'yaml/merge-override',
  'yaml/missing-kind',
  'yaml/missing-separator',
  'yaml/nonstandard',
  'yaml/template',
];

/** Marks the diagnostics whose frames would show a Secret, and rewords those that quote one. */
export function withoutSecrets(
  diagnostics: Diagnostic[],
  objects: readonly ReviewedObject[],
  sectionAt: SectionAt,
): Diagnostic[] {
  const secrets = objects.filter(({ kind = '' }) =>
    nearestName(kind.normalize('NFKC'), ['Secret']),
  );
  const sections = new Set(secrets.map(({ line }) => sectionAt(line)));
  const isSecret = (line: number): boolean =>
    sectionAt(line).hasSecret || sections.has(sectionAt(line));

  return diagnostics.map((found) => {
    const { line } = found;
    if (line === undefined || !FRAME.some((above) => isSecret(line - above))) return found;
    // Any object of the section counts: two files that are joined give one the data of the other.
    return { ...(isSecret(line) ? reworded(found) : found), sensitive: true };
  });
}

function reworded(found: Diagnostic): Diagnostic {
  const { code, message, steps = [] } = found;
  const [field = '', key] = steps.map(String);
  // Without a space after its colon, `password:hunter2` is one key.
  if (steps.length > 0 && !DATA_KEY.test(field)) {
    const { path, steps: hidden, ...rest } = found;
    return { ...rest, message: `there is no such field (${HIDDEN})` };
  }
  const isData = /^(?:string)?data$/i.test(field);
  if (isData && key !== undefined && !DATA_KEY.test(key)) {
    return {
      ...found,
      path: field,
      steps: [field],
      message: `this is not ${DATA_KEY.expected} (${HIDDEN})`,
    };
  }
  if (isData && code === 'manifests/wrong-type') {
    const wanted =
      key === undefined ? 'a map of keys and values' : 'a string; put the value in quotes';
    return { ...found, message: `expected ${wanted}` };
  }
  if (isData && code === 'manifests/malformed-value') {
    return { ...found, message: `${message}, or move the plain text to \`stringData\`` };
  }
  if (!code.startsWith('yaml/') || HARMLESS.includes(code) || !message.includes('`')) return found;
  return {
    ...found,
    message: `YAML misreads this; check its indentation, or put the value in quotes (${HIDDEN})`,
  };
}
