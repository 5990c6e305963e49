// Reads the settings that a row of the table of tools points at.
import { type Diagnostic, type JsonValue, parseVersion } from '@kubeparse/core';
import { errorOf, isJsonObject } from '@kubeparse/core/internal';
import { versionIn } from '../argv/program.js';
import { type Part, itemsOf, mergeParts, partsAt, stringAt } from '../config/part.js';
import { compareInWalk, joinPath } from '../config/paths.js';
import { documentsIn, excerptOfString } from '../config/read/excerpt.js';
import type { KubeletCode } from './names.js';
import {
  type Description,
  type Found,
  type ReadContext,
  type SettingsDescription,
  describesSettings,
  joinFound,
  originAt,
} from './form.js';
import { fromJsonPatch } from './json-patch.js';
import { withoutPlaceholders } from './placeholders.js';
import { TOOLS, type Tool, splitFlags, toolGap } from './tools.js';

/** The kubelets of an object, if a row of the table knows it. */
export function readToolObject(object: Part, context: ReadContext): Found | undefined {
  const type = `${stringAt(object, 'apiVersion')}/${stringAt(object, 'kind')}`;
  const rootsOf = ({ roots }: Tool): Part[] => roots.flatMap((path) => partsAt(object, path));
  const tool = TOOLS.find((row) => (row.type ? row.type.test(type) : rootsOf(row).length > 0));
  if (!tool) return undefined;

  const version = tool.version === undefined ? '' : stringAt(object, tool.version);
  const roots = rootsOf(tool);
  const groups = tool.type && roots.length > 0 ? roots.map((root) => [root]) : [roots];
  const files = (tool.files ?? []).flatMap((path) => partsAt(object, path));
  const contents = files.flatMap((file) => {
    const content = stringAt(file, 'encoding') === '' ? stringAt(file, 'content') : '';
    return content === '' ? [] : [[stringAt(file, 'path'), content] as const];
  });
  const own = groups.map((group) => ({
    ...describeTool(tool, object, { roots: group, configs: kubeadmPatches(group, files), version }),
    files: Object.fromEntries(contents),
  }));
  const [userData] = tool.userData === undefined ? [] : partsAt(object, tool.userData);
  const inner =
    typeof userData?.value === 'string'
      ? context.readInner(excerptOfString(userData, userData.value))
      : undefined;
  if (!inner) return { kubelets: own, diagnostics: [] };
  // Karpenter puts its own settings after those of the user data.
  const kubelets = own.map((last) => mergeSettings([...inner.kubelets.filter(isEks), last]));
  const others = inner.kubelets.filter((kubelet) => !isEks(kubelet));
  return joinFound([
    { kubelets, diagnostics: [] },
    { ...inner, kubelets: others },
  ]);
}

/** The patches of the KubeletConfiguration in the directory that kubeadm is given. */
function kubeadmPatches([root]: readonly Part[], files: readonly Part[]): Part[] {
  const directory = root ? stringAt(root, 'patches.directory') : '';
  return files
    .filter((file) =>
      stringAt(file, 'path').startsWith(joinPath(directory, 'kubeletconfiguration')),
    )
    .sort((a, b) => compareInWalk(stringAt(a, 'path'), stringAt(b, 'path')))
    .flatMap((file) => partsAt(file, 'content'))
    .flatMap((content) => documentsIn(excerptOfString(content, stringAt(content, ''))).documents)
    .flatMap((patch) => itemsOf(patch).map((item) => fromJsonPatch(item) ?? item));
}

/** The pieces of an input that make up one kubelet. */
interface Pieces {
  readonly roots: readonly Part[];
  /** Configurations that are not under a root. */
  readonly configs?: readonly Part[];
  /** A version, or an image or an address with one. */
  readonly version: string;
}

/** `anchor` is where the kubelet stands if it has no root. */
export function describeTool(
  tool: Tool,
  anchor: Part,
  { roots, configs = [], version: text }: Pieces,
): SettingsDescription {
  const diagnostics: Diagnostic<KubeletCode>[] = [];
  const under = (paths: readonly string[]): Part[] =>
    roots.flatMap((root) => paths.flatMap((path) => partsAt(root, path)));
  const argv = under(tool.args ?? []).flatMap((args) => {
    const words = flagsIn(args.value, tool.wordsOf ?? splitFlags);
    if (words) return words;
    const message = 'expected flags: a map of strings, a list of `name` and `value`, or strings';
    diagnostics.push(errorOf('config/wrong-type', message, args.locate([], 'value')));
    return [];
  });
  const document = mergeParts([
    ...configs,
    ...under(tool.config === undefined ? [] : [tool.config]),
  ]);
  const version = parseVersion(text).ok ? text : versionIn(text);
  return withoutPlaceholders({
    form: tool.form,
    ...originAt((roots[0] ?? anchor).locate([], 'key')),
    ...(version !== undefined && { version }),
    argv,
    config: document && { document, diagnostics: [] },
    isVendorBuild: tool.isVendorBuild,
    gaps: [toolGap(tool.name)],
    diagnostics,
  });
}

/** The words of flags in any of the shapes that tools use; nothing if the shape is wrong. */
function flagsIn(value: JsonValue, wordsOf: (text: string) => string[]): string[] | undefined {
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

const isEks = (kubelet: Description): kubelet is SettingsDescription => kubelet.form === 'eks';

/** nodeadm merges all the NodeConfigs that it is given: flags add up, and later fields win. */
export function mergeNodeConfigs({ kubelets, diagnostics }: Found): Found {
  const configs = kubelets.filter(isEks);
  if (configs.length < 2) return { kubelets, diagnostics };
  const others = kubelets.filter((kubelet) => !isEks(kubelet));
  return { kubelets: [mergeSettings(configs), ...others], diagnostics };
}

function mergeSettings(all: readonly SettingsDescription[]): SettingsDescription {
  const document = mergeParts(all.flatMap(({ config }) => config?.document ?? []));
  return {
    form: 'eks',
    gaps: [],
    ...all.at(-1),
    argv: all.flatMap(({ argv = [] }) => argv),
    unknownWords: all.flatMap(({ unknownWords = [] }) => unknownWords),
    config: document && { document, diagnostics: [] },
    diagnostics: all.flatMap(({ diagnostics }) => diagnostics),
  };
}

/** Leaves out the objects that set nothing, such as a NodePool beside its class, unless all do. */
export function withoutEmptyKubelets(kubelets: readonly Description[]): readonly Description[] {
  const useful = kubelets.filter(
    (kubelet) =>
      !describesSettings(kubelet) ||
      kubelet.config !== undefined ||
      (kubelet.argv ?? []).length + kubelet.diagnostics.length > 0,
  );
  return useful.length > 0 ? useful : kubelets.slice(0, 1);
}
