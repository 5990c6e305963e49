// The keys and ports that an object has or needs: names and numbers, and no data.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { templateSteps, workloadKindOf } from '@kubeparse/pod/internal';
import { type Steps, partAt } from '@kubeparse/yaml/internal';

/** The name of a key or a port, or the number of a port. */
export type KeyOrPort = string | number;

/** Labels, or a selector that asks for them. */
export type Labels = Readonly<Record<string, JsonValue>>;

/** A reference to a key or a port of another object. */
export interface Use {
  /** `Pod` stands for any kind that holds one. */
  readonly kind: 'ConfigMap' | 'Secret' | 'Service' | 'Pod';
  /** A name, or for Pods a selector. */
  readonly target: string | Labels;
  readonly keyOrPort: KeyOrPort;
  readonly steps: Steps;
}

/** The keys or ports that an object has. */
export interface Offer {
  readonly kind: Use['kind'];
  /** Absent if the object may get more than the input shows. */
  readonly keysOrPorts: ReadonlySet<KeyOrPort> | undefined;
  /** Those of its Pods. */
  readonly labels?: Labels;
}

/** A value, and the way to it. */
export type Part = readonly [value: JsonValue, steps: Steps];

/** A variable, a template's action, or a value that SOPS encrypted. */
const UNRENDERED = /\$|\{\{|^ENC\[/;
/** Annotations and labels that ask a controller or a webhook to add keys or containers. */
const ASKS_FOR_MORE = /inject|generat|replicat|reflect|sidecar|dapr|sealedsecrets/;

/** Whether a tool will replace this value, or a part of it. */
export const isUnrendered = (value: JsonValue | undefined): boolean =>
  typeof value === 'string' && UNRENDERED.test(value);

/** The parts at a dotted path, in which `*` is each item of a list. */
export function partsAt(from: Part, path: string): Part[] {
  const parts: Part[] = [];
  const names = path.split('.');
  const walk = (value: JsonValue | undefined, steps: Steps, depth: number): void => {
    const name = names[depth];
    if (value === undefined || value === null) return;
    if (name === undefined) parts.push([value, steps]);
    else if (name === '*' && Array.isArray(value)) {
      for (const [index, item] of value.entries()) walk(item, [...steps, index], depth + 1);
    } else if (isJsonObject(value) && name in value) walk(value[name], [...steps, name], depth + 1);
  };
  walk(...from, 0);
  return parts;
}

/** The Pod, or the template of one, that an object holds. */
export function podOf(object: JsonObject): Part | undefined {
  if (object.kind === 'Pod' && object.apiVersion === 'v1') return [object, []];
  const workload = workloadKindOf(object);
  return workload && partsAt([object, []], templateSteps(workload.kind).join('.'))[0];
}

/** The containers and init containers of a Pod. */
export function containersOf(pod: Part): Part[] {
  return [...partsAt(pod, 'spec.initContainers.*'), ...partsAt(pod, 'spec.containers.*')];
}

/** The keys or ports that others may refer to. */
export function offerOf(object: JsonObject, pod: Part | undefined): Offer | undefined {
  if (pod) {
    const names = containersOf(pod).flatMap((container) => partsAt(container, 'ports.*.name'));
    const keysOrPorts = asksForMore(pod[0])
      ? undefined
      : keysOrPortsOf(names.map(([name]) => name));
    return { kind: 'Pod', keysOrPorts, labels: mapAt(pod[0], 'metadata', 'labels') };
  }
  const { apiVersion, kind } = object;
  if (apiVersion !== 'v1') return undefined;
  if (kind === 'Service') {
    const ports = ['name', 'port'].flatMap((one) => partsAt([object, []], `spec.ports.*.${one}`));
    const isOpen = ports.length === 0 || partAt(object, ['spec', 'type']) === 'ExternalName';
    return { kind, keysOrPorts: isOpen ? undefined : keysOrPortsOf(ports.map(([port]) => port)) };
  }
  if (kind !== 'ConfigMap' && kind !== 'Secret') return undefined;
  const keys = ['data', 'stringData', 'binaryData'].flatMap((one) =>
    Object.keys(mapAt(object, one)),
  );
  // An object without data is there for a program to fill.
  const isOpen =
    keys.length === 0 ||
    object.type === 'kubernetes.io/service-account-token' ||
    asksForMore(object);
  return { kind, keysOrPorts: isOpen ? undefined : keysOrPortsOf(keys) };
}

/** The keys and ports of other objects that this one cannot do without. */
export function usesOf(object: JsonObject, pod: Part | undefined): Use[] {
  const uses: Use[] = [];
  const add = (
    kind: Use['kind'],
    target: JsonValue | undefined,
    [keyOrPort, steps]: Part,
  ): void => {
    const isTarget = typeof target === 'string' || isJsonObject(target);
    if (isTarget && isKeyOrPort(keyOrPort) && keyOrPort)
      uses.push({ kind, target, keyOrPort, steps });
  };
  const addKeys = (kind: Use['kind'], sources: Part[], name: string, keys: string): void => {
    for (const source of sources.filter(([value]) => !partAt(value, ['optional']))) {
      for (const key of partsAt(source, keys)) add(kind, partAt(source[0], [name]), key);
    }
  };

  if (pod) {
    const env = containersOf(pod).flatMap((container) => partsAt(container, 'env.*.valueFrom'));
    const volumes = partsAt(pod, 'spec.volumes.*');
    const within = (parts: Part[], path: string): Part[] =>
      parts.flatMap((one) => partsAt(one, path));
    const projected = within(volumes, 'projected.sources.*');
    addKeys('ConfigMap', within(env, 'configMapKeyRef'), 'name', 'key');
    addKeys('ConfigMap', within([...volumes, ...projected], 'configMap'), 'name', 'items.*.key');
    addKeys('Secret', within(env, 'secretKeyRef'), 'name', 'key');
    addKeys('Secret', within(volumes, 'secret'), 'secretName', 'items.*.key');
    addKeys('Secret', within(projected, 'secret'), 'name', 'items.*.key');
  } else if (object.kind === 'Service' && object.apiVersion === 'v1') {
    if (partAt(object, ['spec', 'type']) === 'ExternalName') return uses;
    for (const port of partsAt([object, []], 'spec.ports.*.targetPort')) {
      if (typeof port[0] === 'string') add('Pod', mapAt(object, 'spec', 'selector'), port);
    }
  } else if (object.kind === 'Ingress' && object.apiVersion === 'networking.k8s.io/v1') {
    for (const path of ['defaultBackend', 'rules.*.http.paths.*.backend']) {
      for (const service of partsAt([object, []], `spec.${path}.service`)) {
        const [port] = [...partsAt(service, 'port.name'), ...partsAt(service, 'port.number')];
        // With this name, the load balancer controller of AWS reads the backend from an annotation.
        if (port && port[0] !== 'use-annotation')
          add('Service', partAt(service[0], ['name']), port);
      }
    }
  }
  return uses;
}

function isKeyOrPort(value: JsonValue): value is KeyOrPort {
  return typeof value === 'number' || (typeof value === 'string' && !isUnrendered(value));
}

function keysOrPortsOf(values: JsonValue[]): Set<KeyOrPort> | undefined {
  return values.every(isKeyOrPort) ? new Set(values) : undefined;
}

function asksForMore(object: JsonValue): boolean {
  return ['annotations', 'labels'].some((field) =>
    Object.keys(mapAt(object, 'metadata', field)).some((key) => ASKS_FOR_MORE.test(key)),
  );
}

function mapAt(value: JsonValue, ...steps: string[]): JsonObject {
  const part = partAt(value, steps);
  return isJsonObject(part) ? part : {};
}
