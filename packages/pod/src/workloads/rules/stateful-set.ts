import type { Release } from '../../defaults/release.js';
import type { Volume } from '../../generated/types.js';
import { WORKLOAD_GATES } from '../../generated/workload-releases.js';
import type { StatefulSetSpec, StatefulSetUpdateStrategy } from '../../generated/workload-types.js';
import type { IntOrString } from '../../scalars.js';
import { checkChoice, checkIfSet } from '../../general-rules/checks.js';
import { RESTART_POLICIES } from '../../validate/containers/restarts.js';
import { DNS_LABEL } from '../../general-rules/formats.js';
import { type Fault, Site } from '../../general-rules/site.js';
import { checkClaimSpec } from '../../validate/volumes/claim-template.js';
import { checkNotNegative, checkPodCount, isNoPods } from './counts.js';
import { checkRequiredSelector } from './selector.js';
import { checkKeepsRunning, checkTemplate } from './template.js';

/**
 * Changes the template in place as `ValidateStatefulSetSpec` does before it judges it. The controller
 * sets the host name itself, and each claim becomes a volume that replaces any of the same name.
 */
export function imitateController(
  site: Site,
  { template: { spec }, volumeClaimTemplates }: StatefulSetSpec,
  writtenAt: Map<unknown, number | Site>,
): void {
  delete spec.hostname;
  delete spec.subdomain;
  const claims = new Map<string, Volume>();
  for (const [claim, item] of site.at('volumeClaimTemplates').each(volumeClaimTemplates)) {
    const name = claim.metadata?.name ?? '';
    const volume = { name, persistentVolumeClaim: { claimName: name } };
    claims.set(name, volume);
    writtenAt.set(volume, item.at('metadata'));
  }
  const { volumes = [] } = spec;
  volumes.forEach((volume, index) => writtenAt.set(volume, writtenAt.get(volume) ?? index));
  spec.volumes = [...claims.values(), ...volumes.filter(({ name }) => !claims.has(name))];
}

/**
 * Checks the spec of a StatefulSet. Servers before 1.34 store one with a bad template or claim, but
 * then refuse its Pods, so those faults are errors in every release.
 */
export function checkStatefulSet(
  site: Site,
  spec: StatefulSetSpec,
  release: Release,
  isUpdate: boolean,
): void {
  checkNotNegative(site, spec, 'replicas', 'minReadySeconds');
  checkNotNegative(site.at('ordinals'), spec.ordinals, 'start');
  const policies = ['OrderedReady', 'Parallel'];
  checkChoice(site.at('podManagementPolicy'), spec.podManagementPolicy, policies, 'pod/invalid');
  checkStrategy(site.at('updateStrategy'), spec.updateStrategy ?? {}, release);

  for (const name of ['whenDeleted', 'whenScaled'] as const) {
    const policy = spec.persistentVolumeClaimRetentionPolicy?.[name];
    checkChoice(site.at('persistentVolumeClaimRetentionPolicy', name), policy, [
      'Retain',
      'Delete',
    ]);
  }
  if (!isUpdate) checkImmutableFields(site, spec, release);

  // The server reads the restart policy even where it skips the rest of the template.
  const { restartPolicy } = spec.template.spec;
  if (checkRequiredSelector(site, spec)) checkTemplate(site.at('template'), spec.template, release);
  else checkChoice(site.at('template', 'spec', 'restartPolicy'), restartPolicy, RESTART_POLICIES);
  checkKeepsRunning(site.at('template'), spec.template, 'StatefulSet');
}

/** An update cannot change these fields, so the server checks them only once. */
function checkImmutableFields(site: Site, spec: StatefulSetSpec, release: Release): void {
  // `ValidateStatefulSetSpec` reads `serviceName` from 1.33.
  if (release.minor >= 33) checkIfSet(site.at('serviceName'), spec.serviceName, DNS_LABEL);
  for (const [claim, item] of site.at('volumeClaimTemplates').each(spec.volumeClaimTemplates)) {
    checkClaimSpec(item.at('spec'), claim.spec, release);
  }
}

function checkStrategy(
  site: Site,
  { type, rollingUpdate }: StatefulSetUpdateStrategy,
  release: Release,
): void {
  checkChoice(site.at('type').namedAs(site), type, ['RollingUpdate', 'OnDelete'], 'pod/invalid');
  if (!rollingUpdate) return;
  const rolling = site.at('rollingUpdate');
  if (type === 'OnDelete') rolling.key().invalid('`rollingUpdate` needs `type: RollingUpdate`');
  if (type !== 'RollingUpdate') return;
  checkNotNegative(rolling, rollingUpdate, 'partition');
  const { maxUnavailable = 1 } = rollingUpdate;
  const field = rolling.at('maxUnavailable');
  const first = WORKLOAD_GATES.MaxUnavailableStatefulSet ?? Infinity;
  if (release.minor >= first) {
    checkMaxUnavailable(field, maxUnavailable);
    return;
  }
  // The field is still here only if no version was named. Most servers drop it unread.
  const faults: Fault[] = [];
  checkMaxUnavailable(new Site({ faults, writtenAt: new Map() }), maxUnavailable);
  for (const { message } of faults.slice(0, 1)) {
    field.add('pod/dropped-field', `${message} (an error from 1.${first}; before, it is dropped)`);
  }
}

function checkMaxUnavailable(site: Site, count: IntOrString): void {
  checkPodCount(site, count);
  if (isNoPods(count)) site.invalid('`maxUnavailable` cannot be 0');
}
