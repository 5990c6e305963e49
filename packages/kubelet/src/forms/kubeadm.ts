// kubeadm and kind spread one kubelet's settings over several documents.
import { parseVersion } from '@kubeparse/core';
import { errorOf, warningOf } from '@kubeparse/core/internal';
import { versionIn } from '../argv/program.js';
import { ROOT } from '../config/fields.js';
import { type Part, itemsOf, mergeParts, nestedAt, partsAt, stringAt } from '../config/part.js';
import { documentsIn, excerptOfString } from '../config/read/excerpt.js';
import { type FoundKubelets, type SettingsDescription, joinFound } from './form.js';
import { fromJsonPatch } from './json-patch.js';
import { describeTool } from './tool-settings.js';
import { flagText } from './tool-values.js';
import { KUBEADM, type Tool } from './tools.js';

/** A document, and the kind that it has or patches. */
interface Patch {
  readonly kind: string;
  /** Empty if the patch is for any version. */
  readonly apiVersion: string;
  readonly part: Part;
  /** An operation of a JSON patch, which adds to the other patches and does not replace them. */
  readonly isOperation?: boolean;
}

const CONFIG_VERSION = 'kubelet.config.k8s.io/v1beta1';
/** The first and last release for which some version of kind writes each of kubeadm's versions. */
const KIND_VERSIONS = [
  ['v1beta2', 15, 22],
  ['v1beta3', 23, Infinity],
  ['v1beta4', 36, Infinity],
] as const;
const NODE_KINDS: readonly string[] = ['InitConfiguration', 'JoinConfiguration'];

/** The kubelets of a kubeadm file: one that `init` starts, and one that `join` starts. */
export function readKubeadm(objects: readonly Part[]): SettingsDescription[] {
  const isKubeadm = (object: Part): boolean =>
    stringAt(object, 'apiVersion').startsWith('kubeadm.k8s.io/') ||
    NODE_KINDS.includes(stringAt(object, 'kind'));
  const own = objects.filter(isKubeadm);
  const [anchor] = own;
  if (!anchor) return [];
  const all = objects.filter((object) => stringAt(object, 'kind') === ROOT);
  const refused = all.filter((one) => !['', CONFIG_VERSION].includes(stringAt(one, 'apiVersion')));
  const errors = refused.map((config) => {
    const message = `kubeadm takes a ${ROOT} only with \`apiVersion: ${CONFIG_VERSION}\``;
    return errorOf('tool/refused', message, config.locate(['apiVersion'], 'value'));
  });
  const configs = all.slice(-1).filter((config) => !refused.includes(config));
  const version = own.map((object) => stringAt(object, 'kubernetesVersion')).find(Boolean) ?? '';
  const nodes = own.filter((object) => partsAt(object, 'nodeRegistration').length > 0);
  return (nodes.length > 0 ? nodes.map((node) => [node]) : [[]]).map((roots) => {
    const kubelet = describeTool(KUBEADM, roots[0] ?? configs[0] ?? anchor, {
      roots,
      configs,
      version,
    });
    return { ...kubelet, diagnostics: [...kubelet.diagnostics, ...errors] };
  });
}

/** The kubelets of a kind cluster: those of each node with patches or labels, and of the rest. */
export function readKindCluster(cluster: Part): FoundKubelets | undefined {
  const isKind = /^kind\.(?:x-|sigs\.)k8s\.io\//.test(stringAt(cluster, 'apiVersion'));
  if (!isKind) return undefined;
  const tool: Tool = { ...KUBEADM, form: 'kind', name: 'kind' };
  const imageOf = (node: Part): string =>
    stringAt(node, 'image') || stringAt(cluster, 'nodes.*.image');
  const shared = patchesIn(cluster, imageOf(cluster));
  const nodes = partsAt(cluster, 'nodes.*').map((node) => ({
    node,
    ...patchesIn(node, imageOf(node)),
  }));
  const first = nodes.find(({ node }) => stringAt(node, 'role') !== 'worker');
  const gates = partsAt(cluster, 'featureGates').map((part) => nestedAt(['featureGates'], part));
  const configs = [...gates, ...partsOfKind([...shared.patches, ...(first?.patches ?? [])], ROOT)];

  function describe(node: Part, own: readonly Patch[], kinds: readonly string[]): FoundKubelets {
    const patches = [...labelsOf(node), ...shared.patches, ...own];
    const groups = kinds.map((kind) => partsOfKind(patches, kind)).filter(({ length }) => length);
    const version = imageOf(node);
    const kubelets = (groups.length > 0 ? groups : [[]]).map((roots) =>
      describeTool(tool, node, { roots, configs, version }),
    );
    return { kubelets, diagnostics: [] };
  }

  const patched = nodes.filter(({ node, patches }) => patches.length + labelsOf(node).length > 0);
  const ignored = patched
    .filter((node) => node !== first)
    .flatMap(({ patches }) => partsOfKind(patches, ROOT))
    .map((part) => {
      const message = `kubeadm takes the ${ROOT} of the first control-plane node for all nodes, and ignores this one`;
      return warningOf('config/ignored-document', message, part.locate([], 'value'));
    });
  const restKinds = first && patched.includes(first) ? NODE_KINDS.slice(1) : NODE_KINDS;
  const hasRest = nodes.length === 0 || patched.length < nodes.length;
  return joinFound([
    ...patched.map((one) =>
      describe(one.node, one.patches, one === first ? NODE_KINDS.slice(0, 1) : NODE_KINDS.slice(1)),
    ),
    hasRest ? describe(cluster, [], restKinds) : undefined,
    {
      kubelets: [],
      diagnostics: [...[shared, ...nodes].flatMap((one) => one.problems), ...ignored],
    },
  ]);
}

/** kind writes a node's labels into `kubeletExtraArgs`, where a patch may replace them. */
function labelsOf(node: Part): Patch[] {
  return partsAt(node, 'labels').flatMap((labels) => {
    const steps = ['nodeRegistration', 'kubeletExtraArgs', 'node-labels'];
    const part = nestedAt(steps, { ...labels, value: flagText(labels.value) });
    return NODE_KINDS.map((kind) => ({ kind, apiVersion: '', part }));
  });
}

function patchesIn(
  owner: Part,
  image: string,
): { patches: Patch[]; problems: FoundKubelets['diagnostics'] } {
  const read = (text: Part): ReturnType<typeof documentsIn> =>
    documentsIn(excerptOfString(text, stringAt(text, '')));
  const merges = partsAt(owner, 'kubeadmConfigPatches.*').map(read);
  const operations = partsAt(owner, 'kubeadmConfigPatchesJSON6902.*').flatMap((target) =>
    partsAt(target, 'patch').map((text) => ({
      kind: stringAt(target, 'kind'),
      apiVersion: [stringAt(target, 'group'), stringAt(target, 'version')]
        .filter(Boolean)
        .join('/'),
      ...read(text),
    })),
  );
  const all: Patch[] = [
    ...merges.flatMap(({ documents }) =>
      documents.map((part) => ({
        kind: stringAt(part, 'kind'),
        apiVersion: stringAt(part, 'apiVersion'),
        part,
      })),
    ),
    ...operations.flatMap(({ kind, apiVersion, documents }) =>
      documents
        .flatMap(itemsOf)
        .flatMap((operation) => fromJsonPatch(operation) ?? [])
        .map((part) => ({ kind, apiVersion, part, isOperation: true })),
    ),
  ];
  const isApplied = ({ kind, apiVersion }: Patch): boolean =>
    apiVersion === '' || (apiVersionsOf(kind, image)?.includes(apiVersion) ?? true);
  const skipped = all
    .filter((patch) => !isApplied(patch))
    .map(({ kind, part }) => {
      const message = `kind skips this patch, because its \`apiVersion\` is not that of the ${kind} that kind writes; leave the version out`;
      return warningOf('tool/ignored', message, part.locate([], 'value'));
    });
  return {
    patches: all.filter(isApplied),
    problems: [...[...merges, ...operations].flatMap(({ diagnostics }) => diagnostics), ...skipped],
  };
}

/** The versions in which kind may write a document for a node's image. */
function apiVersionsOf(kind: string, image: string): string[] | undefined {
  if (kind === ROOT) return [CONFIG_VERSION];
  if (!NODE_KINDS.includes(kind)) return undefined;
  const minor = parseVersion(versionIn(image) ?? '').value?.minor;
  return KIND_VERSIONS.filter(
    ([, first, last]) => minor === undefined || (minor >= first && minor <= last),
  ).map(([name]) => `kubeadm.k8s.io/${name}`);
}

function partsOfKind(patches: readonly Patch[], kind: string): Part[] {
  const all = patches.filter((patch) => patch.kind === kind);
  const merged = mergeParts(all.flatMap(({ part, isOperation }) => (isOperation ? [] : part)));
  return [merged ?? [], all.flatMap(({ part, isOperation }) => (isOperation ? part : []))].flat();
}
