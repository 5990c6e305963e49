// YAML and JSON: a config file, a ConfigMap, the answer of an endpoint, or a tool's manifest.
import type { Diagnostic } from '@kubeparse/core';
import { errorOf, isJsonObject, warningOf } from '@kubeparse/core/internal';
import { createPageCollector } from '@kubeparse/yaml';
import { pageOf } from '@kubeparse/yaml/internal';
import { ROOT, fieldTypesOf } from '../config/fields.js';
import { type Part, itemsOf, mergeParts, partOf, partsAt, stringAt } from '../config/part.js';
import { type Excerpt, documentsIn, excerptOfString } from '../config/read/excerpt.js';
import { headerProblem } from '../config/read/kubelet-file.js';
import type { ConfigCode } from '../config/types.js';
import { gapOf } from '../gaps.js';
import { readBareConfigz, readConfigzObject } from './configz.js';
import { readFlagzObject } from './flagz.js';
import { type FoundKubelets, type ReadContext, joinFound, originAt } from './form.js';
import { fromJsonPatch } from './json-patch.js';
import { readKindCluster, readKubeadm } from './kubeadm.js';
import { mergeNodeConfigs, readToolObject, withoutEmptyKubelets } from './tool-settings.js';

export function readObjects(input: Excerpt, context: ReadContext): FoundKubelets | undefined {
  const { documents, diagnostics: faults } = documentsIn(input);
  const diagnostics = [...faults, ...findPartialLists(documents)];
  const objects = documents.flatMap(objectsIn);
  const kubeadm = readKubeadm(objects);
  const others = objects.map(
    (object) =>
      readConfigzObject(object) ??
      readFlagzObject(object) ??
      readConfigMap(object) ??
      readKindCluster(object) ??
      readToolObject(object, context) ??
      readBareConfigz(object),
  );
  const all = mergeNodeConfigs(joinFound([{ kubelets: kubeadm, diagnostics }, ...others]));
  const configs = objects.filter((object, index) => !others[index] && isConfig(object));
  const file = kubeadm.length > 0 ? undefined : readConfigFile(configs, input.file);
  if (all.kubelets.length === 0 && file) {
    const line = file.kubelets[0]?.line ?? 0;
    // The kubelet reads one document, and never gets as far as an error in a later one.
    const soften = (found: FoundKubelets['diagnostics'][number]): typeof found =>
      (found.line ?? 0) > line && objects[0] === configs[0]
        ? { ...found, severity: 'warning' }
        : found;
    return joinFound([{ kubelets: [], diagnostics: all.diagnostics.map(soften) }, file]);
  }
  if (all.kubelets.length === 0 && others.every((found) => !found)) return undefined;
  const joined = joinFound([file, all]);
  return { ...joined, kubelets: withoutEmptyKubelets(joined.kubelets) };
}

function findPartialLists(documents: readonly Part[]): Diagnostic<'input/partial-list'>[] {
  const pages = createPageCollector();
  for (const list of documents) {
    if (isJsonObject(list.value) && 'items' in list.value) pages.push(pageOf(list, list.value));
  }
  return pages.result().map((found) => ({ ...found, code: 'input/partial-list' }));
}

/** The items of a list. A JSON patch, as Talos takes it, counts as the object that it makes. */
function objectsIn(document: Part): Part[] {
  const items = itemsOf(partOf(document, ['items']) ?? document);
  const patched = mergeParts(items.flatMap((item) => fromJsonPatch(item) ?? []));
  return patched ? [patched] : items.filter(({ value }) => isJsonObject(value));
}

/** Without a `kind`, most fields must be the kubelet's: many other files have a `port`. */
function isConfig({ value }: Part): boolean {
  if (!isJsonObject(value)) return false;
  const names = Object.keys(value);
  const kind = names.find((name) => name.toLowerCase() === 'kind');
  if (kind !== undefined) return value[kind] === ROOT;
  const known = names.filter((name) => Object.hasOwn(fieldTypesOf(ROOT) ?? {}, name));
  const isDistinctive = (name: string): boolean =>
    name !== 'apiVersion' && /[A-Z]|^auth/.test(name);
  return known.some(isDistinctive) && known.length * 2 > names.length;
}

function readConfigMap(object: Part): FoundKubelets | undefined {
  const [text] = partsAt(object, 'data.kubelet');
  if (typeof text?.value !== 'string') return undefined;
  const { documents, diagnostics } = documentsIn(excerptOfString(text, text.value));
  const found = readConfigFile(documents.filter(isConfig), undefined);
  return found || diagnostics.length > 0
    ? joinFound([{ kubelets: [], diagnostics }, found])
    : undefined;
}

function readConfigFile(
  configs: readonly Part[],
  path: string | undefined,
): FoundKubelets | undefined {
  const [document, second] = configs;
  if (!document) return undefined;
  const diagnostics: Diagnostic<ConfigCode>[] = [];
  const problem = headerProblem(document.value);
  // A patch or an excerpt has no header. A wrong one is a mistake that stops the kubelet.
  const isExcerpt = problem !== undefined && stringAt(document, problem.field) === '';
  if (problem) {
    const place = document.locate([problem.field], 'value');
    diagnostics.push(
      (isExcerpt ? warningOf : errorOf)('config/wrong-kind', problem.message, place),
    );
  }
  if (second) {
    const message = 'the input has more than one configuration, and only the first is read';
    diagnostics.push(warningOf('config/ignored-document', message, second.locate([], 'value')));
  }
  const gaps = isExcerpt
    ? [gapOf('partial-input', 'the configuration has no header, so it may be only a part of one')]
    : [];
  const origin = originAt(document.locate([], 'value'));
  const config = { path, document, diagnostics };
  return {
    kubelets: [{ form: 'config', ...origin, config, gaps, diagnostics: [] }],
    diagnostics: [],
  };
}
