// What kustomizations show about the files around them.
import type { JsonObject } from '@kubeparse/core';
import { stringsAt, valuesAt } from './fields.js';
import { type FoundFile, type Skip, mapsIn } from './found-file.js';
import { isPartial } from './partial.js';
import { folderOf, foldersAbove, nameOf, resolveFrom } from './paths.js';

/** The kustomizations of a repository, and the paths that they name. */
export interface Kustomizations {
  /** Those that could be read, by their folder. */
  readonly inFolder: ReadonlyMap<string, Kustomization>;
  /** What is applied whole. */
  readonly resources: ReadonlySet<string>;
  /** What kustomize reads for another purpose, and the kustomization that says so. */
  readonly parts: ReadonlyMap<string, string>;
  /** The resources whose namespace a kustomization sets. */
  readonly moved: ReadonlySet<string>;
  /** The resources to which a kustomization adds a selector, and the labels that it selects. */
  readonly selected: ReadonlySet<string>;
}

interface Kustomization extends FoundFile {
  readonly value: JsonObject;
}

const KUSTOMIZATION = /^(?:kustomization\.ya?ml|Kustomization)$/;
const RESOURCE_FIELDS = ['resources', 'bases', 'components'];
const PART_FIELDS = [
  'patches',
  'patches.path',
  'patchesStrategicMerge',
  'patchesJson6902.path',
  'replacements.path',
  'generators',
  'transformers',
  'validators',
  'configurations',
  'configMapGenerator.files',
  'secretGenerator.files',
  'helmCharts.valuesFile',
  'helmCharts.additionalValuesFiles',
];
const PATCH_WORD = /(?<![a-z])patch|(?<=[a-z])Patch/;

/** Reads the kustomizations among some files. */
export function readKustomizations(files: readonly FoundFile[]): Kustomizations {
  const inFolder = new Map<string, Kustomization>();
  for (const found of files.filter(({ path }) => KUSTOMIZATION.test(nameOf(path)))) {
    const [value] = mapsIn(found);
    if (value) inFolder.set(folderOf(found.path), { ...found, value });
  }
  const all = [...inFolder.values()];
  const resourcesOf = (one: Kustomization): string[] => namedBy(one, RESOURCE_FIELDS);

  const reachedBy = (changes: (value: JsonObject) => boolean): Set<string> => {
    const reached = new Set(all.filter(({ value }) => changes(value)).flatMap(resourcesOf));
    // The loop also visits what it adds, and so reaches every base and component.
    for (const path of reached) {
      const base = inFolder.get(path);
      if (base) for (const resource of resourcesOf(base)) reached.add(resource);
    }
    return reached;
  };
  const moved = reachedBy(({ namespace }) => Boolean(namespace));
  const selected = reachedBy(
    (value) =>
      Boolean(value.commonLabels) || valuesAt(value, 'labels.includeSelectors').includes(true),
  );
  const parts = new Map(
    all.flatMap((one) => namedBy(one, PART_FIELDS).map((path) => [path, one.file] as const)),
  );
  return { inFolder, resources: new Set(all.flatMap(resourcesOf)), parts, moved, selected };
}

/** Skips a kustomization, what it names other than resources, and the patches that it leaves unused. */
export function skipForKustomize(found: FoundFile, all: Kustomizations): Skip | undefined {
  const skip = (evidence: string): Skip => ({ skipped: 'kustomize', evidence });
  const { path } = found;
  if (KUSTOMIZATION.test(nameOf(path))) return skip('it is a kustomization');
  // One overlay may patch with a file that another applies whole.
  if (all.resources.has(path)) return undefined;
  const user = all.parts.get(path);
  if (user !== undefined) return skip(`${user} names it as a patch or an input`);

  const [above] = foldersAbove(path).flatMap((folder) => all.inFolder.get(folder) ?? []);
  if (!above) return undefined;
  const below = path.slice(above.path.lastIndexOf('/') + 1);
  const isSuggested = PATCH_WORD.test(below) || above.text.includes(` ${below}`);
  return isPartial(found, isSuggested)
    ? skip(`it holds no whole object, and ${above.file} does not list it as a resource`)
    : undefined;
}

function namedBy({ path, value }: Kustomization, fields: readonly string[]): string[] {
  return (
    fields
      .flatMap((field) => stringsAt(value, field))
      // A generator's file may be written as `key=path`.
      .map((written) => resolveFrom(path, written.slice(written.indexOf('=') + 1)))
  );
}
