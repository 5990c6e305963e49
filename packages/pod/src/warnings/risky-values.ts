// Values that the server accepts, but that seldom mean what their writer meant.
import { compareQuantities } from '@kubeparse/core';
import { excerpt, isMappedIpv4, parseIp, roundQuantityUp } from '@kubeparse/core/internal';
import { MILLI, amountOf } from '../defaults/resources.js';
import type { ResourceRequirements } from '../generated/types.js';
import type { QuantityValue } from '../scalars.js';
import { DNS_LABEL } from '../general-rules/formats.js';
import { nameOf, nameSite } from '../general-rules/metadata.js';
import type { Site } from '../general-rules/site.js';
import type { Rule, Warn } from './rule.js';

const BYTE_RESOURCES = ['memory', 'ephemeral-storage', 'storage'];
const PLAINLY_WHOLE = /^\d+(?:[KMGT]i?)?$/;
/** The kinds of which the server asks a name that can start a host name. */
const NAME_GIVERS = ['Deployment', 'ReplicaSet', 'ReplicationController', 'Job', 'CronJob'];
const MANY_COMPLETIONS = 100_000;
const MANY_AT_ONCE = 10_000;

/** Memory or disk space with a fraction of a byte, such as `128m` for `128Mi`. */
export const fractionalResources: Rule = ({ pod, spec, containers }, warn) => {
  if (spec.overhead) checkBytes(pod.at('spec', 'overhead'), spec.overhead, warn);
  for (const [{ resources }, container] of containers) checkResources(container, resources, warn);
};

/** The same in the claims of ephemeral volumes and of a StatefulSet. */
export const fractionalClaims: Rule = ({ root, pod, spec, workload }, warn) => {
  spec.volumes?.forEach(({ ephemeral }, index) => {
    if (!ephemeral?.volumeClaimTemplate) return;
    const site = pod.at('spec', 'volumes', index, 'ephemeral', 'volumeClaimTemplate', 'spec');
    checkResources(site, ephemeral.volumeClaimTemplate.spec.resources, warn);
  });
  if (workload?.kind !== 'StatefulSet') return;
  workload.spec.volumeClaimTemplates?.forEach((claim, index) => {
    const site = root.at('spec', 'volumeClaimTemplates', index, 'spec');
    checkResources(site, claim.spec.resources, warn);
  });
};

/** A name with a dot, or too long for a host name. */
export const nameAsHostName: Rule = ({ root, workload, metadata }, warn) => {
  if (workload && !NAME_GIVERS.includes(workload.kind)) return;
  const own = workload?.metadata ?? metadata;
  if (nameOf(own) === '' || DNS_LABEL.test(nameOf(own))) return;
  const message = "a Pod's host name comes from this name; use at most 63 characters, and no dots";
  warn(nameSite(root.at('metadata'), own), message);
};

/** A negative grace period in a template. In a Pod, the server has replaced it before it warns. */
export const negativeGracePeriod: Rule = ({ pod, spec, isTemplate }, warn) => {
  if (!isTemplate || (spec.terminationGracePeriodSeconds ?? 0) >= 0) return;
  warn(pod.at('spec', 'terminationGracePeriodSeconds'), 'a negative period counts as 1 second');
};

/** An indexed Job whose finished indexes may not fit its status. */
export const hugeIndexedJob: Rule = ({ root, workload }, warn) => {
  if (workload?.kind !== 'Job' && workload?.kind !== 'CronJob') return;
  const [{ completionMode, completions = 0, parallelism = 0 }, site] =
    workload.kind === 'Job'
      ? [workload.spec, root.at('spec')]
      : [workload.spec.jobTemplate.spec, root.at('spec', 'jobTemplate', 'spec')];
  if (completionMode !== 'Indexed') return;
  if (completions <= MANY_COMPLETIONS || parallelism <= MANY_AT_ONCE) return;
  const message = `with over ${MANY_COMPLETIONS} indexes and over ${MANY_AT_ONCE} Pods at once, the Job's status may lose track of the finished ones`;
  warn(site.at('parallelism').namedAs(site), message);
};

/** A StatefulSet that never deletes a revision. */
export const negativeHistoryLimit: Rule = ({ root, workload }, warn) => {
  if (workload?.kind !== 'StatefulSet' || (workload.spec.revisionHistoryLimit ?? 0) >= 0) return;
  const message = 'with a negative limit, old revisions pile up for ever; use 0 or more';
  warn(root.at('spec', 'revisionHistoryLimit'), message);
};

/** An IP address in another form than its standard one. */
export const unusualAddresses: Rule = ({ pod, spec }, warn) => {
  const check = (site: Site, address: string): void => {
    const numbers = parseIp(address);
    if (!numbers || formatIp(numbers) === address) return;
    warn(site, `programs may misread this form of the address; write \`${formatIp(numbers)}\``);
  };
  spec.dnsConfig?.nameservers?.forEach((address, index) => {
    check(pod.at('spec', 'dnsConfig', 'nameservers', index), address);
  });
  spec.hostAliases?.forEach(({ ip }, index) => {
    check(pod.at('spec', 'hostAliases', index, 'ip'), ip);
  });
};

function checkResources(
  holder: Site,
  resources: Pick<ResourceRequirements, 'limits' | 'requests'> | undefined,
  warn: Warn,
): void {
  if (resources?.limits) checkBytes(holder.at('resources', 'limits'), resources.limits, warn);
  if (resources?.requests) checkBytes(holder.at('resources', 'requests'), resources.requests, warn);
}

function checkBytes(site: Site, list: Readonly<Record<string, QuantityValue>>, warn: Warn): void {
  for (const name of BYTE_RESOURCES) {
    if (list[name] === undefined) continue;
    const text = String(list[name]);
    if (PLAINLY_WHOLE.test(text)) continue;
    const stored = roundQuantityUp(amountOf(text), MILLI);
    if (compareQuantities(stored, roundQuantityUp(stored, 0)) === 0) continue;
    const advice = text.endsWith('m')
      ? `, as \`m\` means thousandths; did you mean ${excerpt(`${text.slice(0, -1)}Mi`)}?`
      : '; use a whole number of a smaller unit';
    warn(site.entry(name), `${excerpt(text)} is not a whole number of bytes${advice}`);
  }
}

/** Writes an address as Go does: IPv4 with dots, and IPv6 by RFC 5952. */
function formatIp(numbers: readonly number[]): string {
  if (numbers.length === 4) return numbers.join('.');
  if (isMappedIpv4(numbers))
    return formatIp(numbers.slice(6).flatMap((group) => [group >> 8, group & 0xff]));
  const text = numbers.map((group) => group.toString(16)).join(':');
  const [zeros] = [...text.matchAll(/(?:^|:)0(?::0)+(?::|$)/g)]
    .map(([run]) => run)
    .sort((a, b) => b.split('0').length - a.split('0').length);
  return zeros ? text.replace(zeros, '::') : text;
}
