import { type Quantity, compareQuantities, formatQuantity, parseQuantity } from '@kubeparse/core';
import { didYouMean, excerpt, roundQuantityUp } from '@kubeparse/core/internal';
import { amountsOf, containerTotals, isHugePages, isPodLevel } from '../defaults/resources.js';
import type { ResourceRequirements } from '../generated/types.js';
import { checkFormat } from '../general-rules/checks.js';
import { QUALIFIED_NAME } from '../general-rules/formats.js';
import type { Scope } from './scope.js';
import type { Site } from '../general-rules/site.js';

const CONTAINER_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];
/** Names that belong in a quota, whose amounts must also be whole numbers. */
const COUNTED =
  /^(?:pods|resourcequotas|services(?:\.nodeports|\.loadbalancers)?|replicationcontrollers|secrets|configmaps|persistentvolumeclaims)$/;

const isNative = (name: string): boolean => !name.includes('/') || name.includes('kubernetes.io/');
const isExtended = (name: string): boolean =>
  !isNative(name) && !name.startsWith('requests.') && QUALIFIED_NAME.test(`requests.${name}`);
const show = (amount: Quantity): string => excerpt(formatQuantity(amount));

/** Checks the requests and limits of a container, or those of the whole Pod. */
export function checkResources(
  site: Site,
  resources: ResourceRequirements,
  level: 'container' | 'pod',
): void {
  if (!resources.limits && !resources.requests) return;
  const limits = amountsOf(resources.limits);
  const requests = amountsOf(resources.requests);
  for (const [name, limit] of limits) checkAmount(site.at('limits').entry(name), limit, level);
  for (const [name, request] of requests) {
    const entry = site.at('requests').entry(name);
    checkAmount(entry, request, level);
    const limit = limits.get(name);
    const isExact = !isNative(name) || isHugePages(name);
    if (!limit) {
      if (isExact) {
        const message = `${excerpt(name)} cannot be overcommitted, so it needs a limit equal to its request`;
        entry.namedAs(site.at('limits')).required(message);
      }
    } else if (
      isExact ? compareQuantities(request, limit) !== 0 : compareQuantities(request, limit) > 0
    ) {
      const message = `the request for ${excerpt(name)}, ${show(request)}, must be ${isExact ? 'equal to' : 'at most'} its limit, ${show(limit)}`;
      entry.namedAs(site.at('requests')).invalid(message);
    }
  }
  const names = [...limits.keys(), ...requests.keys()];
  if (names.some(isHugePages) && !names.includes('cpu') && !names.includes('memory')) {
    site.forbidden('huge pages need a request or limit for `cpu` or `memory` beside them');
  }
}

/** Checks what is given for the Pod as a whole, and that its containers fit into it. */
export function checkPodResources(site: Site, { spec }: Scope): void {
  if (!spec.overhead && !spec.resources) return;
  const overhead = site.at('overhead');
  const extra = amountsOf(spec.overhead);
  for (const [name, amount] of extra) checkAmount(overhead.entry(name), amount, 'container');
  if ([...extra.keys()].some(isHugePages) && !extra.has('cpu') && !extra.has('memory')) {
    overhead.forbidden('huge pages need an overhead of `cpu` or `memory` beside them');
  }

  if (!spec.resources) return;
  const pod = site.at('resources');
  if (spec.os?.name === 'windows') {
    pod.forbidden('a Windows Pod cannot have `resources` of its own; give them to its containers');
    return;
  }
  if (spec.resources.claims) pod.at('claims').forbidden('only containers can use `claims`');
  checkResources(pod, spec.resources, 'pod');

  for (const part of ['requests', 'limits'] as const) {
    const own = amountsOf(spec.resources[part]);
    for (const [name, total] of containerTotals(spec, part)) {
      const amount = own.get(name);
      if (!amount || (part === 'limits' && !isHugePages(name))) continue;
      if (compareQuantities(total, amount) <= 0) continue;
      const message = `${show(amount)} is less than the containers' ${part} for ${excerpt(name)}; use at least ${show(total)}`;
      pod.at(part).entry(name).invalid(message);
    }
  }
  const ceilings = amountsOf(spec.resources.limits);
  for (const [{ resources }, container] of site.at('containers').each(spec.containers)) {
    for (const [name, limit] of amountsOf(resources?.limits)) {
      const ceiling = ceilings.get(name);
      if (!ceiling || compareQuantities(limit, ceiling) <= 0) continue;
      const message = `${show(limit)} is more than the Pod's own limit; use at most ${show(ceiling)}`;
      container.at('resources', 'limits').entry(name).invalid(message);
    }
  }
}

function checkAmount(site: Site, amount: Quantity, level: 'container' | 'pod'): void {
  const { name } = site;
  checkName(site.key(), level);
  if (amount.coefficient.startsWith('-'))
    site.invalid(`${show(amount)} is negative; use 0 or more`);
  if ((isExtended(name) || COUNTED.test(name)) && amount.exponent < 0) {
    site.invalid(`${excerpt(name)} comes in whole units, so ${show(amount)} must be an integer`);
  }
  if (isHugePages(name) && !isWholePages(amount, name.slice('hugepages-'.length))) {
    site.invalid(`${show(amount)} must be a multiple of the page size in ${excerpt(name)}`);
  }
}

function checkName(site: Site, level: 'container' | 'pod'): void {
  const { name } = site;
  if (!QUALIFIED_NAME.test(name)) {
    checkFormat(site, name, QUALIFIED_NAME);
  } else if (level === 'pod') {
    if (isPodLevel(name)) return;
    const isKnown = name.includes('/') || isStandard(name);
    const message = `${excerpt(name)} cannot be set for a whole Pod; use \`cpu\`, \`memory\` or \`hugepages-SIZE\``;
    site.add(isKnown ? 'pod/not-supported' : 'pod/invalid', message);
  } else if (!name.includes('/')) {
    if (CONTAINER_RESOURCES.includes(name) || isHugePages(name)) return;
    const advice =
      didYouMean(name, CONTAINER_RESOURCES) ||
      '; use `cpu`, `memory`, `ephemeral-storage`, `hugepages-SIZE` or a name such as `example.com/gpu`';
    site.invalid(`${excerpt(name)} is not a resource of a container${advice}`);
  } else if (!isNative(name) && !isExtended(name)) {
    site.invalid(
      'the domain of a resource has at most 244 characters, and cannot start with `requests.`',
    );
  }
}

/** Whether Kubernetes itself uses the name, if only in quotas and claims. */
function isStandard(name: string): boolean {
  return (
    COUNTED.test(name) ||
    /^(?:(?:requests\.|limits\.)?(?:cpu|memory|ephemeral-storage)$|(?:requests\.)?(?:storage$|hugepages-))/.test(
      name,
    )
  );
}

function isWholePages(amount: Quantity, size: string): boolean {
  const page = parseQuantity(size).value;
  if (!page || page.exponent < 0 || BigInt(page.coefficient) <= 0n) return false;
  const bytes = ({ coefficient, exponent }: Quantity): bigint =>
    BigInt(coefficient) * 10n ** BigInt(exponent);
  return bytes(roundQuantityUp(amount, 0)) % bytes(page) === 0n;
}
