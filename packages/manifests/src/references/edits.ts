// What kustomize, Flux or a controller may change between a file and the cluster.
import { type JsonValue, decodeText } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { readDocuments } from '@kubeparse/yaml/internal';

/** The objects and images that may not reach a cluster as they are written. */
export interface Edits {
  /** Of objects and of images. */
  readonly names: ReadonlySet<string>;
  /** The kinds that a patch selects without a plain name. `''` is every kind. */
  readonly kinds: ReadonlySet<string>;
}

/** A file of the input. One that was skipped has no objects. */
export interface InputText {
  readonly content: string | Uint8Array;
  readonly objects: readonly object[];
}

const NAME = /\bname"?:[ \t]*["']?([^\s"',}]+)/g;
const SELECTS = /\b(?:patches\w*|replacements)"?:/;
const MAKES_OR_RENAMES =
  /\bkind"?: *"?(?:(?:Sealed|External|Sops)Secret|Kustomization)\b|\bkustomize"?:/;

/**
 * Takes every `name` in the files that are skipped or that edit others: patches, generators,
 * templates. That is more than they change, which costs a warning and never gives a false one.
 */
export function findEdits(files: Iterable<InputText>): Edits {
  const [names, kinds] = [new Set<string>(), new Set<string>()];
  for (const { content, objects } of files) {
    const text = decodeText(content);
    const selects = SELECTS.test(text);
    if (objects.length > 0 && !selects && !MAKES_OR_RENAMES.test(text)) continue;
    for (const [, name = ''] of text.matchAll(NAME)) names.add(name);
    if (!selects) continue;
    for (const { value } of readDocuments(text).documents) addSelectedKinds(value, kinds);
  }
  return { names, kinds };
}

function addSelectedKinds(value: JsonValue, kinds: Set<string>): void {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, part] of Object.entries(value)) {
    if ((key === 'target' || key === 'select') && isJsonObject(part)) {
      const { kind, name } = part;
      // Both are regular expressions to kustomize.
      if (!isPlain(name)) kinds.add(isPlain(kind) ? kind : '');
    } else {
      addSelectedKinds(part, kinds);
    }
  }
}

function isPlain(pattern: JsonValue | undefined): pattern is string {
  return typeof pattern === 'string' && /^[\w.-]+$/.test(pattern);
}
