// The shapes in which tools write flags, fields and patches.
import type { JsonValue } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import { ROOT, fieldTypesOf } from '../config/fields.js';
import { type Part, itemsOf, nestedAt, partOf, stringAt } from '../config/part.js';
import { documentsIn, excerptOfString } from '../config/read/excerpt.js';
import { FLAG_ERAS } from '../generated/flag-table.js';
import type { FoundKubelets } from './form.js';
import { fromJsonPatch } from './json-patch.js';

/** The words of flags in any of the shapes that tools use; nothing if the shape is wrong. */
export function flagsIn(
  value: JsonValue,
  wordsOf: (text: string) => string[],
): string[] | undefined {
  const flagsOf = (name: string, values: JsonValue = ''): (string | undefined)[] =>
    [values ?? []]
      .flat()
      .map((one) => (typeof one === 'object' ? undefined : `--${name}=${String(one)}`));
  const words = isJsonObject(value)
    ? Object.entries(value).flatMap(([name, values]) => flagsOf(name, values))
    : [value].flat().flatMap((item) => {
        if (typeof item === 'string') return item.trim() === '' ? [] : wordsOf(item);
        const isNamed = isJsonObject(item) && typeof item.name === 'string';
        return isNamed ? flagsOf(item.name as string, item.value) : undefined;
      });
  return words.every((word) => word !== undefined) ? words : undefined;
}

/** A value as a flag takes it: `a,b` for a list, and `a=1,b=2` for a map. */
export function flagText(value: JsonValue): string {
  if (Array.isArray(value)) return value.map(flagText).join(',');
  if (!isJsonObject(value)) return String(value ?? '');
  return flagText(Object.entries(value).map(([key, child]) => `${key}=${flagText(child)}`));
}

/** Keys that are named after a flag, as `maxPods` is, or else after a field. */
export function readKeys(
  root: Part,
  renamed: Readonly<Record<string, string>>,
): { argv: string[]; fields: Part[]; others: Part[] } {
  const flags = new Map(Object.keys(FLAG_ERAS).map((flag) => [flag.replaceAll('-', ''), flag]));
  const read: ReturnType<typeof readKeys> = { argv: [], fields: [], others: [] };
  for (const name of isJsonObject(root.value) ? Object.keys(root.value) : []) {
    const child = partOf(root, [name]);
    if (!child || flagText(child.value) === '') continue;
    const flag = getOwn(renamed, name) ?? flags.get(name.toLowerCase());
    if (flag !== undefined) read.argv.push(`--${flag}=${flagText(child.value)}`);
    else if (getOwn(fieldTypesOf(ROOT) ?? {}, name)) read.fields.push(nestedAt([name], child));
    else read.others.push(child);
  }
  return read;
}

/** A configuration with one field. Gates may be a list of `Name=true`. */
export function asField(field: string, part: Part): Part {
  if (field !== 'featureGates' || !Array.isArray(part.value)) return nestedAt([field], part);
  const gates = part.value.map((gate): [string, JsonValue] => {
    const [name = '', text = ''] = flagText(gate).split('=');
    return [name, /^(?:true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text];
  });
  return nestedAt([field], { ...part, value: Object.fromEntries(gates) });
}

/** A list of Talos's patches: texts, objects or JSON patches. `files` are those given by name. */
export function readPatches(list: Part): {
  patches: Part[];
  files: Part[];
  diagnostics: FoundKubelets['diagnostics'];
} {
  const items = itemsOf(list).map((item) => partOf(item, ['inline']) ?? item);
  const isFile = (item: Part): boolean =>
    stringAt(item, '').startsWith('@') || stringAt(item, 'file') !== '';
  const texts = items
    .filter((item) => !isFile(item))
    .map((item) =>
      typeof item.value === 'string'
        ? documentsIn(excerptOfString(item, item.value))
        : { documents: [item], diagnostics: [] },
    );
  const patches = texts
    .flatMap(({ documents }) => documents.flatMap(itemsOf))
    .filter(({ value }) => isJsonObject(value))
    .map((patch) =>
      stringAt(patch, 'kind') === 'KubeletConfig'
        ? nestedAt(['machine', 'kubelet'], patch)
        : (fromJsonPatch(patch) ?? patch),
    );
  const diagnostics = texts.flatMap((text) => text.diagnostics);
  return { patches, files: items.filter(isFile), diagnostics };
}

/** In a patch for Talos, `$patch: delete` takes a value away, as a null does in a merge. */
export function withDeletions(patch: Part): Part {
  function convert(value: JsonValue): JsonValue {
    if (!isJsonObject(value)) return value;
    if (value.$patch === 'delete') return null;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, convert(child)]));
  }
  return { ...patch, value: convert(patch.value) ?? {} };
}
