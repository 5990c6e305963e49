import type { Diagnostic, JsonValue } from '@kubeparse/core';
import { errorOf, excerpt, isJsonObject, warningOf } from '@kubeparse/core/internal';
import { type SourceValue, readDocuments } from '@kubeparse/yaml/internal';
import { API_VERSION, ROOT } from '../fields.js';
import type { ConfigCode } from '../types.js';
import { toConfigDiagnostics } from './decode.js';

/** The document that a kubelet takes from a file, if it takes any. */
export interface KubeletFile {
  document?: SourceValue;
  diagnostics: Diagnostic<ConfigCode>[];
}

/** Reads a config file or a drop-in as the kubelet does: the first document, which needs a header. */
export function readKubeletFile(
  input: string | Uint8Array,
  file: string,
  mergeJsonDuplicates: boolean,
): KubeletFile {
  const { documents, diagnostics: all } = readDocuments(input, { file, mergeJsonDuplicates });
  const [source, second] = documents;
  const start = source?.locate([], 'value').line ?? Infinity;
  // The kubelet never gets as far as a fault in a later document.
  const isLater = ({ line = 1 }: Diagnostic): boolean =>
    source?.format === 'yaml' && !source.isPartial && line > start;
  const diagnostics = toConfigDiagnostics(
    all.map((found) => (isLater(found) ? { ...found, severity: 'warning' } : found)),
  );
  if (diagnostics.some(({ severity }) => severity === 'error')) return { diagnostics };
  if (!source) return { diagnostics: [emptyFile(file)] };

  const problem = headerProblem(source.value);
  if (problem !== undefined) {
    const place = source.locate([problem.field], 'value');
    return { diagnostics: [errorOf('config/wrong-kind', problem.message, place)] };
  }
  if (second) {
    const message = 'the kubelet reads only the first document of a file';
    diagnostics.push(warningOf('config/ignored-document', message, second.locate([], 'value')));
  }
  return { document: source, diagnostics };
}

export function emptyFile(file: string | undefined): Diagnostic<ConfigCode> {
  const message = `the file is empty; it needs at least \`apiVersion: ${API_VERSION}\` and \`kind: ${ROOT}\``;
  return errorOf('config/empty', message, {
    ...(file !== undefined && { file }),
    line: 1,
    column: 1,
  });
}

/** Why a kubelet would not take the document for its configuration. */
export function headerProblem(value: JsonValue): { field: string; message: string } | undefined {
  for (const [field, wanted] of Object.entries({ kind: ROOT, apiVersion: API_VERSION })) {
    // Go finds these two without regard to case.
    const [, found] =
      Object.entries(isJsonObject(value) ? value : {}).findLast(
        ([name]) => name.toLowerCase() === field.toLowerCase(),
      ) ?? [];
    if (found === wanted) continue;
    const instead = typeof found === 'string' ? `, not ${excerpt(found)}` : '';
    const message = `a kubelet's config file needs \`${field}: ${wanted}\`${instead}`;
    return { field, message: message + commentHint(value) };
  }
  return undefined;
}

/** A `//` line above JSON is valid YAML, and makes all that follows a part of some text. */
export function commentHint(value: JsonValue): string {
  const [start] = isJsonObject(value) ? Object.keys(value) : [value];
  const isComment = typeof start === 'string' && start.startsWith('//');
  return isComment ? '; remove the `//` line, as JSON has no comments' : '';
}
