// Components in YAML and JSON: Pods, workloads, kube-proxy's file, and the settings of installers.
import { isJsonObject } from '@kubeparse/core/internal';
import { versionIn } from '../argv/program.js';
import { type Part, itemsOf, partOf, partsAt, stringAt } from '../config/part.js';
import { type Excerpt, documentsIn, excerptOfString } from '../config/read/excerpt.js';
import { originAt } from '../forms/form.js';
import { fromJsonPatch } from '../forms/json-patch.js';
import { gapOf } from '../gaps.js';
import { componentNamed, findComponent, readCommands } from './commands.js';
import type { FoundComponent, ReportProblem } from './component.js';
import { gateFlagOf, readTools, textOf, versionOfTool } from './tools.js';

/** Documents inside a string: the ConfigMaps of kubeadm and kube-proxy, and kind's patches. */
const INNER_TEXTS = ['kubeadmConfigPatches.*', 'nodes.*.kubeadmConfigPatches.*'];
const INNER_KEYS = ['ClusterConfiguration', 'config.conf'];

export function readObjects(
  input: Excerpt,
  report: ReportProblem,
  isInner = false,
): FoundComponent[] {
  const { documents, diagnostics } = documentsIn(input);
  for (const problem of diagnostics) report(problem);
  const objects = documents
    .flatMap((document) => itemsOf(partOf(document, ['items']) ?? document))
    .map((item) => fromJsonPatch(item) ?? item)
    .filter(({ value }) => isJsonObject(value));
  const found = objects.map((object) => {
    const inner = (isInner ? [] : innerTexts(object)).flatMap((text) =>
      readObjects(text, report, true),
    );
    const all = [
      ...readContainers(object, report),
      ...readTools(object),
      ...readProxyFile(object),
      ...inner,
    ];
    return { all, version: versionOfTool(object) };
  });
  // kubeadm's documents share the version of the ClusterConfiguration.
  const versions = new Set(found.flatMap(({ version }) => version ?? []));
  const [shared] = versions.size === 1 ? versions : [];
  return found.flatMap(({ all, version = shared }) =>
    all.map((one) => ({ ...one, version: one.version ?? version })),
  );
}

function innerTexts(object: Part): Excerpt[] {
  return [
    ...INNER_TEXTS.flatMap((path) => partsAt(object, path)),
    ...INNER_KEYS.flatMap((key) => partOf(object, ['data', key]) ?? []),
  ]
    .filter(({ value }) => /extraArgs|KubeProxyConfiguration/.test(textOf(value)))
    .map((part) => excerptOfString(part, textOf(part.value)));
}

function readProxyFile(object: Part): FoundComponent[] {
  if (stringAt(object, 'kind') !== 'KubeProxyConfiguration') return [];
  const argv = [gateFlagOf(partOf(object, ['featureGates']))];
  const origin = originAt(object.locate([], 'value'));
  const gaps = [gapOf('not-shown', 'no command line was given, so flags were not checked')];
  return [{ component: 'kube-proxy', form: 'config', ...origin, argv, gaps }];
}

function readContainers(object: Part, report: ReportProblem): FoundComponent[] {
  return ['spec.containers.*', 'spec.template.spec.containers.*']
    .flatMap((path) => partsAt(object, path))
    .flatMap((container): FoundComponent[] => {
      const image = stringAt(container, 'image');
      const command = partsAt(container, 'command.*');
      const parts = [...command, ...partsAt(container, 'args.*')];
      const words = parts.map(({ value }) => textOf(value));
      const invocation =
        findComponent(words) ??
        (command.length === 0 ? { program: image, argv: words } : undefined);
      const component = componentNamed(invocation?.program ?? '');
      const common = { form: 'pod', version: versionIn(image) } as const;
      if (invocation && component) {
        const origin = originAt(container.locate([], 'value'));
        return [{ component, ...common, ...origin, argv: invocation.argv, gaps: [] }];
      }
      const script = /(?:^|\/)(?:ba|da|a)?sh$/.test(words[0] ?? '') ? parts.at(-1) : undefined;
      if (!script || !textOf(script.value).includes('kube-')) return [];
      return readCommands(excerptOfString(script, textOf(script.value)), {}, report)
        .filter(({ form }) => form === 'command')
        .map((found) => ({ ...found, ...common }));
    });
}
