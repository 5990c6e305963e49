import type { JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { partAt, readDocuments } from '@kubeparse/yaml/internal';

const KUSTOMIZATION = /(?:^|[\\/])(?:kustomization\.ya?ml|Kustomization)$/;
/** The fields that name files which kustomize reads, and which are not whole objects of a cluster. */
const PART_LISTS = [
  'patches',
  'patchesStrategicMerge',
  'patchesJson6902',
  'generators',
  'transformers',
  'validators',
];

/** The kustomizations among some files, and the patches and plugin settings that they name. */
export function findKustomizeParts(
  files: readonly { file: string; content: string | Uint8Array }[],
): Set<string> {
  const parts = new Set<string>();
  const resources = new Set<string>();
  for (const { file, content } of files.filter(({ file }) => KUSTOMIZATION.test(file))) {
    const [document] = readDocuments(content).documents;
    const named = (field: string): string[] =>
      pathsIn(partAt(document?.value, [field])).map((path) => normalizePath(`${file}/../${path}`));
    parts.add(normalizePath(file));
    for (const path of PART_LISTS.flatMap(named)) parts.add(path);
    for (const path of named('resources')) resources.add(path);
  }
  // One overlay may patch with a file that another applies whole.
  return new Set([...parts].filter((path) => !resources.has(path)));
}

/** A path with `/` between its parts, and without `.` and `..` where they can be resolved. */
export function normalizePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

function pathsIn(list: JsonValue | undefined): string[] {
  return (Array.isArray(list) ? list : [])
    .map((item) => (isJsonObject(item) ? item.path : item))
    .filter((path) => typeof path === 'string');
}
