// kubeadm and kind spread one kubelet's settings over several documents.
import { warningOf } from '@kubeparse/core/internal';
import { ROOT } from '../config/fields.js';
import { type Part, itemsOf, mergeParts, nestedAt, partsAt, stringAt } from '../config/part.js';
import { documentsIn, excerptOfString } from '../config/read/excerpt.js';
import { type Found, type SettingsDescription, joinFound } from './form.js';
import { fromJsonPatch } from './json-patch.js';
import { describeTool } from './tool-settings.js';
import { KUBEADM, type Tool } from './tools.js';

/** A document, and the kind that it has or patches. */
interface Patch {
  readonly kind: string;
  readonly part: Part;
  /** An operation of a JSON patch, which adds to the other patches and does not replace them. */
  readonly isOperation?: boolean;
}

const NODE_KINDS: readonly string[] = ['InitConfiguration', 'JoinConfiguration'];

/** The kubelets of a kubeadm file: one that `init` starts, and one that `join` starts. */
export function readKubeadm(objects: readonly Part[]): SettingsDescription[] {
  const isKubeadm = (object: Part): boolean =>
    stringAt(object, 'apiVersion').startsWith('kubeadm.k8s.io/') ||
    NODE_KINDS.includes(stringAt(object, 'kind'));
  const own = objects.filter(isKubeadm);
  const [anchor] = own;
  if (!anchor) return [];
  const configs = objects.filter((object) => stringAt(object, 'kind') === ROOT).slice(-1);
  const version = own.map((object) => stringAt(object, 'kubernetesVersion')).find(Boolean) ?? '';
  const nodes = own.filter((object) => partsAt(object, 'nodeRegistration').length > 0);
  return (nodes.length > 0 ? nodes.map((node) => [node]) : [[]]).map((roots) =>
    describeTool(KUBEADM, configs[0] ?? anchor, { roots, configs, version }),
  );
}

/** The kubelets of a kind cluster: those of each node with patches of its own, and of the rest. */
export function readKindCluster(cluster: Part): Found | undefined {
  const isKind = /^kind\.(?:x-|sigs\.)k8s\.io\//.test(stringAt(cluster, 'apiVersion'));
  if (!isKind) return undefined;
  const tool: Tool = { ...KUBEADM, form: 'kind', name: 'kind' };
  const shared = patchesIn(cluster);
  const nodes = partsAt(cluster, 'nodes.*').map((node) => ({ node, ...patchesIn(node) }));
  const first = nodes.find(({ node }) => stringAt(node, 'role') !== 'worker');
  const gates = partsAt(cluster, 'featureGates').map((part) => nestedAt(['featureGates'], part));
  const configs = [...gates, ...partsOfKind([...shared.patches, ...(first?.patches ?? [])], ROOT)];

  function describe(node: Part, own: readonly Patch[], kinds: readonly string[]): Found {
    const patches = [...shared.patches, ...own];
    const groups = kinds.map((kind) => partsOfKind(patches, kind)).filter(({ length }) => length);
    const version = stringAt(node, 'image') || stringAt(cluster, 'nodes.*.image');
    const kubelets = (groups.length > 0 ? groups : [[]]).map((roots) =>
      describeTool(tool, node, { roots, configs, version }),
    );
    return { kubelets, diagnostics: [] };
  }

  const patched = nodes.filter(({ patches }) => patches.length > 0);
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

function patchesIn(owner: Part): { patches: Patch[]; problems: Found['diagnostics'] } {
  const read = (text: Part): ReturnType<typeof documentsIn> =>
    documentsIn(excerptOfString(text, stringAt(text, '')));
  const merges = partsAt(owner, 'kubeadmConfigPatches.*').map(read);
  const operations = partsAt(owner, 'kubeadmConfigPatchesJSON6902.*').flatMap((target) =>
    partsAt(target, 'patch').map((text) => ({ kind: stringAt(target, 'kind'), ...read(text) })),
  );
  return {
    patches: [
      ...merges.flatMap(({ documents }) =>
        documents.map((part) => ({ kind: stringAt(part, 'kind'), part })),
      ),
      ...operations.flatMap(({ kind, documents }) =>
        documents
          .flatMap(itemsOf)
          .flatMap((operation) => fromJsonPatch(operation) ?? [])
          .map((part) => ({ kind, part, isOperation: true })),
      ),
    ],
    problems: [...merges, ...operations].flatMap(({ diagnostics }) => diagnostics),
  };
}

function partsOfKind(patches: readonly Patch[], kind: string): Part[] {
  const all = patches.filter((patch) => patch.kind === kind);
  const merged = mergeParts(all.flatMap(({ part, isOperation }) => (isOperation ? [] : part)));
  return [merged ?? [], all.flatMap(({ part, isOperation }) => (isOperation ? part : []))].flat();
}
