// A Pod's requests and limits as the API server would store them. This costs a fraction of
// `applyDefaults`, which matters for the Pods of a whole cluster.
import { type Quantity, formatQuantity, parseQuantity } from '@kubeparse/core';
import { roundQuantityUp } from '@kubeparse/core/internal';
import type { Release } from '../defaults/release.js';
import { type Amounts, MILLI, amountOf, defaultResources } from '../defaults/resources.js';
import type { Container, PodSpec, ResourceRequirements } from '../generated/types.js';
import type { Lenient } from '../pod-input.js';
import type { QuantityValue } from '../scalars.js';

/** The two maps of a container's `resources`. */
export type Part = 'requests' | 'limits';

type ResourceList = Readonly<Record<string, QuantityValue>>;

const MAX_CACHED = 1000;
/** A longer string may be a slice that keeps its whole input in memory. */
const MAX_CACHED_LENGTH = 12;
/** The Pods of a cluster use few different amounts, and parsing them is most of the work. */
let cache: Map<QuantityValue, Quantity> | undefined;

/** An amount after the server has rounded it up to thousandths. The result may be shared. */
export function storedAmount(value: QuantityValue): Quantity {
  const known = (cache ??= new Map<QuantityValue, Quantity>()).get(value);
  if (known) return known;
  const parsed = parseQuantity(value);
  // Only a Pod that was not decoded can have such a value, and zero would be a wrong answer.
  if (!parsed.ok) throw new RangeError(parsed.diagnostics[0]?.message);
  const amount = amountOf(formatQuantity(roundQuantityUp(parsed.value, MILLI)));
  if (cache.size === MAX_CACHED) cache.clear();
  if (String(value).length <= MAX_CACHED_LENGTH) cache.set(value, amount);
  return amount;
}

/** Adds to `amounts` those resources of a list that it does not have yet. */
export function storedAmounts(
  list: ResourceList | undefined,
  amounts: Amounts = new Map(),
): Amounts {
  if (!list) return amounts;
  for (const name of Object.keys(list)) {
    if (!amounts.has(name)) amounts.set(name, storedAmount(list[name] ?? 0));
  }
  return amounts;
}

/** A container's requests or limits. A limit without a request is also the request. */
export function containerAmounts({ resources }: Lenient<Container>, part: Part): Amounts {
  const amounts = storedAmounts(resources?.[part]);
  return part === 'requests' ? storedAmounts(resources?.limits, amounts) : amounts;
}

/** The Pod-level requests or limits with their defaults, unless the Pod or the release has none. */
export function podLevelAmounts(
  spec: Lenient<PodSpec>,
  part: Part,
  release: Release,
): Amounts | undefined {
  if (!spec.resources || !release.enables('PodLevelResources')) return undefined;
  const resources = copyRequirements(spec.resources);
  const containers = spec.containers?.map(copyContainer) ?? [];
  const initContainers = spec.initContainers?.map(copyContainer) ?? [];
  defaultResources({ containers, initContainers, resources }, release);
  return storedAmounts(resources[part]);
}

function copyContainer({ restartPolicy, resources }: Lenient<Container>): Container {
  return {
    name: '',
    resources: copyRequirements(resources),
    ...(restartPolicy && { restartPolicy }),
  };
}

function copyRequirements(resources?: Lenient<ResourceRequirements>): ResourceRequirements {
  return { requests: { ...resources?.requests }, limits: { ...resources?.limits } };
}
