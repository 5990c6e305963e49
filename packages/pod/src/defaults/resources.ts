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

const MILLI = -3;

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
  const sidecars: Amounts = new Map();
  const peak: Amounts = new Map();
  const running: Amounts = new Map();
  const plus = (amounts: Amounts, name: string, amount: Quantity): Quantity => {
    const before = amounts.get(name);
    return before ? addQuantities(before, amount) : amount;
  };
  const raise = (amounts: Amounts, name: string, amount: Quantity): void => {
    const before = amounts.get(name);
    if (!before || compareQuantities(amount, before) > 0) amounts.set(name, amount);
  };
  for (const { resources } of spec.containers) {
    for (const [name, amount] of amountsOf(resources?.[part])) {
      running.set(name, plus(running, name, amount));
    }
  }
  for (const { resources, restartPolicy } of spec.initContainers ?? []) {
    for (const [name, amount] of amountsOf(resources?.[part])) {
      if (restartPolicy === 'Always') {
        running.set(name, plus(running, name, amount));
        sidecars.set(name, plus(sidecars, name, amount));
      }
      const beside = sidecars.get(name);
      if (restartPolicy === 'Always') raise(peak, name, beside ?? amount);
      else raise(peak, name, beside ? addQuantities(amount, beside) : amount);
    }
  }
  for (const [name, amount] of peak) raise(running, name, amount);
  return running;
}

/** Derives the requests and limits that a Pod leaves out. Templates do not get these. */
export function defaultResources(spec: PodSpec, release: Release): void {
  for (const { resources } of plannedContainers(spec)) {
    if (resources) supply(resources, 'requests', amountsOf(resources.limits), () => true);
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
  for (const selector of [
    'overhead',
    'resources.limits|requests',
    `${CONTAINERS}.resources.limits|requests`,
    'volumes.ephemeral.volumeClaimTemplate.spec.resources.limits|requests',
  ]) {
    roundResourceLists(spec, selector);
  }
  for (const selector of [
    `${CONTAINERS}.env.valueFrom.resourceFieldRef`,
    'volumes.downwardAPI.items.resourceFieldRef',
    'volumes.projected.sources.downwardAPI.items.resourceFieldRef',
  ]) {
    select(spec, selector, (reference) => {
      reference.divisor = print(reference.divisor ?? 0);
    });
  }
  for (const { emptyDir } of spec.volumes ?? []) {
    if (emptyDir?.sizeLimit !== undefined) emptyDir.sizeLimit = print(emptyDir.sizeLimit);
  }
}
