// Reads the settings that a row of the table of tools points at.
import { type Diagnostic, parseVersion } from '@kubeparse/core';
import { errorOf, isJsonObject, warningOf } from '@kubeparse/core/internal';
import { versionIn } from '../argv/program.js';
import { type Part, itemsOf, mergeParts, partsAt, stringAt } from '../config/part.js';
import { compareInWalk, joinPath } from '../config/paths.js';
import { documentsIn, excerptOfString } from '../config/read/excerpt.js';
import { gapOf } from '../gaps.js';
import type { KubeletCode } from './names.js';
import {
  type Description,
  type FoundKubelets,
  type ReadContext,
  type SettingsDescription,
  describesSettings,
  joinFound,
  originAt,
} from './form.js';
import { fromJsonPatch } from './json-patch.js';
import { withoutPlaceholders } from './placeholders.js';
import { applyRules } from './tool-rules.js';
import { asField, flagsIn, readKeys, readPatches, withDeletions } from './tool-values.js';
import { TOOLS, type Tool, splitFlags } from './tools.js';

const allAt = (roots: readonly Part[], paths: readonly string[] = []): Part[] =>
  roots.flatMap((root) => paths.flatMap((path) => partsAt(root, path)));
const typeOf = (object: Part): string =>
  `${stringAt(object, 'apiVersion')}/${stringAt(object, 'kind')}`;
const notRead = (what: string, part: Part): Diagnostic<KubeletCode> =>
  warningOf('tool/not-read', `${what} not read`, part.locate([], 'key'));

/** The kubelets of an object, if a row of the table knows it. */
export function readToolObject(object: Part, context: ReadContext): FoundKubelets | undefined {
  const tool = TOOLS.find((row) => isObjectOf(row, object));
  if (!tool) return undefined;

  const version = tool.version === undefined ? '' : stringAt(object, tool.version);
  const files = allAt([object], tool.files);
  const contents = files.flatMap((file) => {
    const content = stringAt(file, 'encoding') === '' ? stringAt(file, 'content') : '';
    return content === '' ? [] : [[stringAt(file, 'path'), content] as const];
  });
  const { groups, diagnostics } = rootsByKubelet(tool, object);
  const kubelets = groups.map((roots) => {
    const configs = kubeadmPatches(roots, files);
    const own = describeTool(tool, object, { roots, configs, version });
    const [userData] =
      tool.userData === undefined ? [] : allAt([object, ...roots], [tool.userData]);
    const inner =
      typeof userData?.value === 'string'
        ? context.readInner(excerptOfString(userData, userData.value))
        : undefined;
    return withUserData({ ...own, files: Object.fromEntries(contents) }, inner);
  });
  return joinFound([...kubelets, { kubelets: [], diagnostics }]);
}

function isObjectOf(tool: Tool, object: Part): boolean {
  const { type, roots, marks = roots, shared, hasPatches } = tool;
  if (type ? !type.test(typeOf(object)) : allAt([object], marks).length === 0) return false;
  if (!hasPatches) return true;
  // Many other files have a `clusterName` or `patches`.
  const lists = allAt([object], roots.concat(shared ?? []));
  return lists.some(({ value }) => /machine|KubeletConfig|"@/.test(JSON.stringify(value)));
}

/** For each kubelet of an object, the parts at which the paths of its row start. */
function rootsByKubelet(
  tool: Tool,
  object: Part,
): { groups: Part[][]; diagnostics: Diagnostic<KubeletCode>[] } {
  const diagnostics: Diagnostic<KubeletCode>[] = [];
  function unpack(root: Part): Part[] {
    if (!tool.hasPatches) return [tool.form === 'talos' ? withDeletions(root) : root];
    const read = readPatches(root);
    for (const found of read.diagnostics) diagnostics.push(found);
    for (const file of read.files) diagnostics.push(notRead('the file of this patch is', file));
    return [mergeParts(read.patches.map(withDeletions)) ?? []].flat();
  }
  const roots = allAt([object], tool.roots).flatMap(unpack);
  if (tool.shared === undefined) {
    const isEachOwn = tool.type && roots.length > 0;
    return { groups: isEachOwn ? roots.map((root) => [root]) : [roots], diagnostics };
  }
  const shared = partsAt(object, tool.shared).flatMap(unpack);
  const paths = [tool.args ?? [], tool.config ?? [], tool.keyFlags ? '' : []].flat();
  const merged = roots
    .filter((root) => allAt([root], paths).length > 0)
    .map((root) => [mergeParts([...shared, root]) ?? root]);
  return { groups: [shared, ...merged], diagnostics };
}

/** A tool puts its own settings after those of the user data. */
function withUserData(own: SettingsDescription, inner: FoundKubelets | undefined): FoundKubelets {
  if (!inner) return { kubelets: [own], diagnostics: [] };
  const isUnread = ({ code }: Diagnostic): boolean =>
    code === 'tool/not-read' || code === 'tool/ignored';
  const unread = inner.diagnostics.filter(isUnread);
  const last: SettingsDescription = {
    ...own,
    gaps: [...own.gaps, ...unread.map(({ message }) => gapOf('unread-file', message))],
    diagnostics: own.diagnostics.concat(unread.map((found) => ({ ...found, severity: 'warning' }))),
  };
  return {
    kubelets: [
      mergeSettings([...inner.kubelets.filter(isEks), last]),
      ...inner.kubelets.filter((kubelet) => !isEks(kubelet)),
    ],
    diagnostics: inner.diagnostics.filter((found) => !isUnread(found)),
  };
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

/** `anchor` is the object with the roots. The kubelet stands there if it has none. */
export function describeTool(
  tool: Tool,
  anchor: Part,
  { roots, configs = [], version: text }: Pieces,
): SettingsDescription {
  const args = allAt(roots, tool.args).map((part) => readArgs(tool, anchor, part));
  const keyed = roots.flatMap((root) => (tool.keyFlags ? readKeys(root, tool.keyFlags) : []));
  const fields = Object.entries(tool.fields ?? {}).flatMap(([field, paths]) =>
    allAt(roots, paths)
      .filter(({ value }) => !Array.isArray(value) || value.length > 0)
      .slice(0, 1)
      .map((part) => asField(field, part)),
  );
  const document = mergeParts([
    ...configs,
    ...fields,
    ...keyed.flatMap((read) => read.fields),
    ...allAt(roots, tool.config),
  ]);
  const version = parseVersion(text).ok ? text : versionIn(text);
  const settings = {
    ...originAt((roots[0] ?? anchor).locate([], 'key')),
    ...(version !== undefined && { version }),
    argv: [...keyed, ...args].flatMap(({ argv }) => argv),
    config: document && { document, diagnostics: [] },
    diagnostics: [
      ...checkApiVersion(tool, anchor),
      ...args.flatMap(({ diagnostics }) => diagnostics),
      ...keyed.flatMap(({ others }) => others.map((part) => notRead('this setting is', part))),
      ...allAt(roots, [tool.bottlerocket ?? []].flat()).map((part) =>
        notRead("Bottlerocket's settings are", part),
      ),
    ],
  };
  return withoutPlaceholders(applyRules(tool, settings, typeOf(anchor).replace('KThrees', 'k3s')));
}

function checkApiVersion({ name, apiVersion }: Tool, object: Part): Diagnostic<KubeletCode>[] {
  if (apiVersion === undefined || stringAt(object, 'apiVersion') === apiVersion) return [];
  const message = `${name} cannot decode this object without \`apiVersion: ${apiVersion}\``;
  return [errorOf('tool/refused', message, object.locate(['kind'], 'key'))];
}

function readArgs(
  { name, argsShape, wordsOf = splitFlags }: Tool,
  object: Part,
  args: Part,
): { argv: string[]; diagnostics: Diagnostic<KubeletCode>[] } {
  const place = args.locate([], 'value');
  const argv = flagsIn(args.value, wordsOf);
  if (!argv) {
    const message = 'expected flags: a map of strings, a list of `name` and `value`, or strings';
    return { argv: [], diagnostics: [errorOf('config/wrong-type', message, place)] };
  }
  const apiVersion = stringAt(object, 'apiVersion');
  const needsList = argsShape?.list.test(apiVersion) && !Array.isArray(args.value);
  const needsMap = argsShape?.map.test(apiVersion) && !isJsonObject(args.value);
  const shape = needsList ? 'a list of `name` and `value`' : 'a map';
  const message = `${name} takes these flags only as ${shape} in this \`apiVersion\``;
  return {
    argv,
    diagnostics: needsList || needsMap ? [errorOf('tool/refused', message, place)] : [],
  };
}

const isEks = (kubelet: Description): kubelet is SettingsDescription => kubelet.form === 'eks';

/** nodeadm merges all the NodeConfigs that it is given: flags add up, and later fields win. */
export function mergeNodeConfigs({ kubelets, diagnostics }: FoundKubelets): FoundKubelets {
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
    // The user data shows which program starts the kubelet.
    added: all[0]?.added,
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
