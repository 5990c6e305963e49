import { type JsonObject, decodeText } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { readDocuments } from '@kubeparse/yaml/internal';
import { normalizePath } from './paths.js';

/** A file as evidence: of what it is itself, and of what its neighbours are. */
export interface FoundFile {
  /** As the caller gave it. */
  readonly file: string;
  /** Normalized, as its neighbours name it. */
  readonly path: string;
  readonly text: string;
}

/**
 * Why a file was not reviewed.
 *
 * - `'kustomize'`: a kustomization, a patch, or a generator's input. Review what `kustomize build` prints.
 * - `'template'`: a Helm, Go, Jinja or ytt template. Review what its tool prints.
 * - `'test'`: what a Chainsaw or kuttl test compares with a cluster, or merges into an object.
 * - `'not-manifest'`: it holds no object for a cluster, like a values file or a `package.json`.
 */
export type SkipReason = 'kustomize' | 'template' | 'test' | 'not-manifest';

/** What a skipped file is, and what shows it. */
export interface Skip {
  skipped: SkipReason;
  evidence: string;
}

/** Decodes a file's content and normalizes its name. */
export function foundFileOf(given: { file: string; content: string | Uint8Array }): FoundFile {
  return { file: given.file, path: normalizePath(given.file), text: decodeText(given.content) };
}

/** The documents of a file that are maps. None if a part is unreadable, as that proves nothing. */
export function mapsIn({ text }: FoundFile): JsonObject[] {
  const { documents, diagnostics } = readDocuments(text);
  if (diagnostics.some(({ severity }) => severity === 'error')) return [];
  return documents.map(({ value }) => value).filter((value) => isJsonObject(value));
}
