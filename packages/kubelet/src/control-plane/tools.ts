// Where each installer keeps the flags and gates of the components.
import type { JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { type Part, partsAt, stringAt } from '../config/part.js';
import { originAt } from '../forms/form.js';
import { type Gap, gapOf } from '../gaps.js';
import { COMPONENTS, type FoundComponent } from './component.js';

/** Each list has a column for each of `COMPONENTS`. Spaces part the paths in a text. */
interface Tool {
  name: string;
  kind?: string;
  /** Where its settings may stand, if not at the top of the document. */
  roots?: string;
  flags?: readonly string[];
  /** The first path that has any gates counts. */
  gates?: readonly string[];
  /** From the top of the document. */
  version?: string;
}

export const K3S_OPTIONS: readonly string[] = [
  'kube-apiserver-arg',
  'kube-controller-manager-arg kube-controller-arg',
  'kube-scheduler-arg',
  'kube-proxy-arg',
];

const columns = (pattern: string, names: string): string[] =>
  names.split(' ').map((name) => pattern.replace('%', name));

const tools = (): Tool[] => [
  {
    name: 'kubeadm',
    roots:
      'spec.kubeadmConfigSpec.clusterConfiguration spec.template.spec.kubeadmConfigSpec.clusterConfiguration spec.clusterConfiguration',
    flags: columns('%.extraArgs', 'apiServer controllerManager scheduler'),
    version: 'kubernetesVersion spec.version',
  },
  {
    name: 'kind',
    kind: 'Cluster',
    gates: COMPONENTS.map(() => 'featureGates'),
    version: 'nodes.*.image',
  },
  {
    name: 'k3s or rke2',
    roots: 'spec.rkeConfig.machineGlobalConfig spec.rkeConfig.machineSelectorConfig.*.config',
    flags: K3S_OPTIONS.map((names) => names.replace(/\S+/g, '$& $&+')),
    version: 'spec.kubernetesVersion',
  },
  {
    name: 'Talos',
    flags: columns('cluster.%.extraArgs', 'apiServer controllerManager scheduler proxy'),
    version: columns('cluster.%.image', 'apiServer controllerManager scheduler proxy').join(' '),
  },
  {
    name: 'k0s',
    roots: 'spec.k0s.config',
    flags: columns('spec.%.extraArgs', 'api controllerManager scheduler network.kubeProxy'),
    version: 'spec.k0s.version',
  },
  {
    name: 'RKE',
    roots: 'rancher_kubernetes_engine_config',
    flags: columns('services.%.extra_args', 'kube-api kube-controller scheduler kubeproxy').map(
      (path) => `${path} ${path}_array`,
    ),
    version: 'kubernetes_version rancher_kubernetes_engine_config.kubernetes_version',
  },
  {
    name: 'kOps',
    gates: columns(
      'spec.%.featureGates',
      'kubeAPIServer kubeControllerManager kubeScheduler kubeProxy',
    ),
    version: 'spec.kubernetesVersion',
  },
  {
    name: 'kubespray',
    flags: columns('kube_kubeadm_%_extra_args', 'apiserver controller scheduler'),
    gates: columns(
      'kube_%_feature_gates kube_feature_gates',
      'apiserver controller scheduler proxy',
    ),
    version: 'kube_version',
  },
];

export const toolGap = (name: string): Gap =>
  gapOf('tool-settings', `${name} adds flags of its own, which the input does not show`);

/** k3s takes a flag with or without its dashes, and a `+` or `-` after the name adds to its own value. */
export const fromToolArg = (arg: string): string =>
  `--${arg.replace(/^-+/, '').replace(/^([^=]*)[+-]=/, '$1=')}`;

const partsIn = (root: Part, paths = ''): Part[] =>
  paths === '' ? [] : paths.split(' ').flatMap((path) => partsAt(root, path));

/** The Kubernetes version that a tool's document states. */
export function versionOfTool(object: Part): string | undefined {
  const stated = tools().flatMap(({ version }) => partsIn(object, version));
  return stated
    .map(({ value }) => /(?:^|:)(v?1\.\d+\.\d+)/.exec(textOf(value))?.[1])
    .find((version) => version !== undefined);
}

export function readTools(object: Part): FoundComponent[] {
  return tools()
    .filter(({ kind }) => kind === undefined || kind === stringAt(object, 'kind'))
    .flatMap((tool) => {
      const roots = [object, ...partsIn(object, tool.roots)];
      const at = (paths: string | undefined): Part[] =>
        roots.flatMap((root) => partsIn(root, paths));
      return COMPONENTS.flatMap((component, column): FoundComponent | [] => {
        const flags = at(tool.flags?.[column]);
        const gates = at(tool.gates?.[column]).find(({ value }) => pairsIn(value).length > 0);
        const argv = flags.flatMap(({ value }) => pairsIn(value)).map(fromToolArg);
        if (gates) argv.push(gateFlagOf(gates));
        const first = flags[0] ?? gates;
        if (!first || argv.length === 0) return [];
        const origin = originAt(first.locate([], 'value'));
        return { component, form: 'tool', ...origin, argv, gaps: [toolGap(tool.name)] };
      });
    });
}

export const gateFlagOf = (gates: Part | undefined): string =>
  `--feature-gates=${pairsIn(gates?.value ?? null).join(',')}`;

export const textOf = (value: JsonValue | undefined): string =>
  typeof value === 'object' || value === undefined ? '' : String(value);

/** `name=value` for each entry of a map, of a list of such texts, or of kubeadm's list of names and values. */
function pairsIn(value: JsonValue): string[] {
  if (isJsonObject(value)) {
    return Object.entries(value).flatMap(([name, values]) =>
      (Array.isArray(values) ? values : [values]).map((one) => `${name}=${textOf(one)}`),
    );
  }
  return (Array.isArray(value) ? value : [value])
    .map((item) =>
      isJsonObject(item) ? `${textOf(item.name)}=${textOf(item.value)}` : textOf(item),
    )
    .filter((pair) => pair !== '');
}
