// The keys and ports that an object has or needs: names and numbers, and no data.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { select, templateSteps, workloadKindOf } from '@kubeparse/pod/internal';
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

/** A part of an object, and the way to it. */
export interface Part {
  readonly value: JsonObject;
  readonly steps: Steps;
}

/** A variable, a template's action, or a value that SOPS encrypted. */
const UNRENDERED = /\$|\{\{|^ENC\[/;
/** Annotations and labels that ask a controller or a webhook to add keys or containers. */
const ASKS_FOR_MORE = /inject|generat|replicat|reflect|sidecar|dapr|sealedsecrets/;

/** Whether a tool will replace this value, or a part of it. */
export const isUnrendered = (value: JsonValue | undefined): boolean =>
  typeof value === 'string' && UNRENDERED.test(value);

/** Selects the containers and init containers of a Pod. */
export const CONTAINERS = 'spec.initContainers|containers';

/** Where a Pod refers to keys: the object's kind, the reference, and the field that has its name. */
const KEY_REFERENCES = [
  ['ConfigMap', `${CONTAINERS}.env.valueFrom.configMapKeyRef`, 'name'],
  ['ConfigMap', 'spec.volumes.configMap', 'name'],
  ['ConfigMap', 'spec.volumes.projected.sources.configMap', 'name'],
  ['Secret', `${CONTAINERS}.env.valueFrom.secretKeyRef`, 'name'],
  ['Secret', 'spec.volumes.secret', 'secretName'],
  ['Secret', 'spec.volumes.projected.sources.secret', 'name'],
] as const;
const POD_PORTS = `${CONTAINERS}.ports`;
const BACKENDS = ['spec.defaultBackend.service', 'spec.rules.http.paths.backend.service'];

/** The Pod, or the template of one, that an object holds. */
export function podOf(object: JsonObject): Part | undefined {
  if (object.kind === 'Pod' && object.apiVersion === 'v1') return { value: object, steps: [] };
  const workload = workloadKindOf(object);
  const steps = workload && templateSteps(workload.kind);
  const value = steps && partAt(object, steps);
  return steps && isJsonObject(value) ? { value, steps } : undefined;
}

/** The values that one field has in the selected structs. */
export function valuesAt(root: JsonObject, selector: string, field: string): JsonValue[] {
  const values: JsonValue[] = [];
  select(root, selector, ({ [field]: value = null }) => {
    if (value !== null) values.push(value);
  });
  return values;
}

/** The keys or ports that others may refer to. */
export function offerOf(object: JsonObject, pod: Part | undefined): Offer | undefined {
  if (pod) {
    const names = valuesAt(pod.value, POD_PORTS, 'name');
    const keysOrPorts = asksForMore(pod.value) ? undefined : keysOrPortsOf(names);
    return { kind: 'Pod', keysOrPorts, labels: mapAt(pod.value, 'metadata', 'labels') };
  }
  const { apiVersion, kind } = object;
  if (apiVersion !== 'v1') return undefined;
  if (kind === 'Service') {
    const ports = ['name', 'port'].flatMap((field) => valuesAt(object, 'spec.ports', field));
    const isOpen = ports.length === 0 || partAt(object, ['spec', 'type']) === 'ExternalName';
    return { kind, keysOrPorts: isOpen ? undefined : keysOrPortsOf(ports) };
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
  type Value = JsonValue | undefined;
  function add(kind: Use['kind'], target: Value, keyOrPort: Value, steps: Steps): void {
    const isTarget = typeof target === 'string' || isJsonObject(target);
    if (isTarget && keyOrPort && isKeyOrPort(keyOrPort))
      uses.push({ kind, target, keyOrPort, steps });
  }

  if (pod) {
    for (const [kind, selector, name] of KEY_REFERENCES) {
      select(pod.value, selector, (reference, steps) => {
        if (reference.optional) return;
        // A variable names one key, and a volume lists them.
        select(reference, selector.endsWith('Ref') ? '' : 'items', ({ key }, inner) => {
          add(kind, reference[name], key, [...pod.steps, ...steps, ...inner, 'key']);
        });
      });
    }
  } else if (object.kind === 'Service' && object.apiVersion === 'v1') {
    if (partAt(object, ['spec', 'type']) === 'ExternalName') return uses;
    select(object, 'spec.ports', ({ targetPort }, steps) => {
      if (typeof targetPort === 'string')
        add('Pod', mapAt(object, 'spec', 'selector'), targetPort, [...steps, 'targetPort']);
    });
  } else if (object.kind === 'Ingress' && object.apiVersion === 'networking.k8s.io/v1') {
    for (const backend of BACKENDS) {
      select(object, backend, (service, steps) => {
        const port = mapAt(service, 'port');
        const field = (port.name ?? null) === null ? 'number' : 'name';
        // With this name, the load balancer controller of AWS reads the backend from an annotation.
        if (port[field] !== 'use-annotation')
          add('Service', service.name, port[field], [...steps, 'port', field]);
      });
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
  const { annotations, labels } = mapAt(object, 'metadata');
  return [annotations, labels].some((map) => map && ASKS_FOR_MORE.test(Object.keys(map).join()));
}

function mapAt(value: JsonValue, ...steps: string[]): JsonObject {
  const part = partAt(value, steps);
  return isJsonObject(part) ? part : {};
}
