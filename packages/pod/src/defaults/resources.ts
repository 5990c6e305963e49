import {
  type Quantity,
  addQuantities,
  compareQuantities,
  formatQuantity,
  parseQuantity,
} from '@kubeparse/core';
import { roundQuantityUp, setOwn } from '@kubeparse/core/internal';
import type { PodSpec, ResourceRequirements } from '../generated/types.js';
import type { QuantityValue } from '../scalars.js';
import { plannedContainers } from './containers.js';
import type { Release } from './release.js';
import { CONTAINERS, select } from './select.js';

/** Amounts by the name of their resource. */
export type Amounts = Map<string, Quantity>;

/** The exponent to which the server rounds amounts of resources up. */
export const MILLI = -3;

const RESOURCE_LISTS = [
  'overhead',
  'resources.limits|requests',
  `${CONTAINERS}.resources.limits|requests`,
  'volumes.ephemeral.volumeClaimTemplate.spec.resources.limits|requests',
];
const RESOURCE_REFERENCES = [
  `${CONTAINERS}.env.valueFrom.resourceFieldRef`,
  'volumes.downwardAPI.items.resourceFieldRef',
  'volumes.projected.sources.downwardAPI.items.resourceFieldRef',
];

/** Reads a quantity of a decoded Pod, where it cannot be malformed. */
export function amountOf(value: QuantityValue): Quantity {
  return parseQuantity(value).value ?? { coefficient: '0', exponent: 0, format: 'decimal-si' };
}

/** Reads a map of requests or limits. */
export function amountsOf(list: Readonly<Record<string, QuantityValue>> = {}): Amounts {
  return new Map(Object.entries(list).map(([name, value]) => [name, amountOf(value)]));
}

/** Whether a resource is one of the sizes of huge pages. */
export function isHugePages(name: string): boolean {
  return name.startsWith('hugepages-');
}

/** Whether `spec.resources` may name a resource. */
export function isPodLevel(name: string): boolean {
  return name === 'cpu' || name === 'memory' || isHugePages(name);
}

/** The most that the containers need at one time, while the Pod starts or once it runs. */
export function containerTotals(spec: PodSpec, part: 'requests' | 'limits'): Amounts {
  return peakOf(
    spec.containers.map(({ resources }) => amountsOf(resources?.[part])),
    (spec.initContainers ?? []).map(({ resources, restartPolicy }) => ({
      amounts: amountsOf(resources?.[part]),
      isSidecar: restartPolicy === 'Always',
    })),
  );
}

/** Like {@link containerTotals}, for amounts that are already read. */
export function peakOf(
  containers: readonly Amounts[],
  initContainers: readonly { amounts: Amounts; isSidecar: boolean }[],
): Amounts {
  const running: Amounts = new Map();
  for (const amounts of containers) addAmounts(running, amounts);
  if (initContainers.length === 0) return running;

  const sidecars: Amounts = new Map();
  const peak: Amounts = new Map();
  for (const { amounts, isSidecar } of initContainers) {
    if (isSidecar) {
      addAmounts(running, amounts);
      addAmounts(sidecars, amounts);
    }
    for (const [name, amount] of amounts) {
      const beside = sidecars.get(name);
      if (isSidecar) raiseAmount(peak, name, beside ?? amount);
      else raiseAmount(peak, name, beside ? addQuantities(amount, beside) : amount);
    }
  }
  for (const [name, amount] of peak) raiseAmount(running, name, amount);
  return running;
}

/** Adds `amounts` to `sum`, resource by resource. */
export function addAmounts(sum: Amounts, amounts: Amounts): void {
  for (const [name, amount] of amounts) {
    const before = sum.get(name);
    sum.set(name, before ? addQuantities(before, amount) : amount);
  }
}

/** Keeps the greater amount of a resource. Of equal ones the first stays, with its notation. */
export function raiseAmount(amounts: Amounts, name: string, amount: Quantity): void {
  const before = amounts.get(name);
  if (before === amount) return;
  if (!before || compareQuantities(amount, before) > 0) amounts.set(name, amount);
}

/** Derives the requests and limits that a Pod leaves out. Templates do not get these. */
export function defaultResources(spec: PodSpec, release: Release): void {
  for (const { resources } of plannedContainers(spec)) {
    if (resources?.limits) supply(resources, 'requests', amountsOf(resources.limits), () => true);
  }
  const pod = spec.resources;
  if (!pod || !release.enables('PodLevelResources')) return;
  if (Object.keys({ ...pod.limits, ...pod.requests }).length === 0) return;
  const unrequested = (name: string): boolean =>
    isHugePages(name) && !(name in (pod.requests ?? {}));
  supply(pod, 'limits', containerTotals(spec, 'limits'), unrequested);
  // The gate PodLevelResourcesFixDefaulting, which is on from 1.37, derives more.
  const derivesAll = release.minor >= 37;
  if (!derivesAll && Object.keys(pod.limits ?? {}).length === 0) return;
  const overcommittable = (name: string): boolean => name === 'cpu' || name === 'memory';
  supply(pod, 'requests', containerTotals(spec, 'requests'), overcommittable);
  supply(pod, 'requests', amountsOf(pod.limits), isPodLevel);
  if (derivesAll) defaultPodLimits(spec, pod);
}

/** A resource that every container limits gets their total as its limit, or its request if greater. */
function defaultPodLimits(spec: PodSpec, pod: ResourceRequirements): void {
  const totals = containerTotals(spec, 'limits');
  const limits: Amounts = new Map();
  for (const [name, request] of amountsOf(pod.requests)) {
    const total = totals.get(name);
    const isLimited = plannedContainers(spec).every(
      ({ resources }) => name in (resources?.limits ?? {}),
    );
    if (total && isLimited)
      limits.set(name, compareQuantities(request, total) > 0 ? request : total);
  }
  supply(pod, 'limits', limits, isPodLevel);
}

function supply(
  resources: ResourceRequirements,
  part: 'requests' | 'limits',
  amounts: Amounts,
  applies: (name: string) => boolean,
): void {
  for (const [name, amount] of amounts) {
    if (!applies(name)) continue;
    const list = (resources[part] ??= {});
    if (!Object.hasOwn(list, name)) setOwn(list, name, formatQuantity(amount));
  }
}

/** Rounds each amount in the selected maps of resources up to thousandths, as the server does. */
export function roundResourceLists(root: object, selector: string): void {
  select(root, selector, (list) => {
    for (const [name, value] of Object.entries(list)) setOwn(list, name, print(value, MILLI));
  });
}

function print(value: unknown, exponent = -Infinity): string {
  return formatQuantity(roundQuantityUp(amountOf(String(value)), exponent));
}

/** Writes each quantity as the server prints it. */
export function canonicalizeQuantities(spec: PodSpec): void {
  for (const selector of RESOURCE_LISTS) roundResourceLists(spec, selector);
  for (const selector of RESOURCE_REFERENCES) {
    select(spec, selector, (reference) => {
      reference.divisor = print(reference.divisor ?? 0);
    });
  }
  for (const { emptyDir } of spec.volumes ?? []) {
    if (emptyDir?.sizeLimit !== undefined) emptyDir.sizeLimit = print(emptyDir.sizeLimit);
  }
}
