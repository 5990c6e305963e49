import type { Diagnostic } from '@kubeparse/core';
import type { PodCode } from '../codes.js';
import { prepare } from '../defaults/prepare.js';
import type { Release } from '../defaults/release.js';
import { GATES } from '../generated/releases.js';
import type { Pod } from '../generated/types.js';
import { checkPodAnnotations } from './annotations.js';
import {
  MAX_INT32,
  checkChoice,
  checkFormat,
  checkIfSet,
  checkRange,
} from '../general-rules/checks.js';
import { checkClaims } from './claims.js';
import { checkContainers } from './containers/containers.js';
import { RESTART_POLICIES } from './containers/restarts.js';
import { checkDns } from './dns.js';
import { copyTree } from './copy-tree.js';
import { reportDrops } from './drops.js';
import { DNS_SUBDOMAIN, QUALIFIED_NAME } from '../general-rules/formats.js';
import { checkLabelsAndAnnotations, checkMetadata } from '../general-rules/metadata.js';
import { checkPodResources } from './resources.js';
import { checkScheduling } from './scheduling/scheduling.js';
import type { Scope } from './scope.js';
import { checkSecurity } from './security/contexts.js';
import { checkOs } from './security/os.js';
import { checkProfileAnnotations, checkProfilesAgree } from './security/profiles.js';
import { checkHostProcesses } from './security/windows.js';
import { type Fault, Site } from '../general-rules/site.js';
import { checkTokenAccount } from './volumes/projected.js';
import { checkVolumes } from './volumes/volumes.js';

/** Applies every rule to a decoded Pod, except those that compare an update with the stored Pod. */
export function judge(decoded: Pod, release: Release, isUpdate = false): Fault[] {
  const pod: Pod = { metadata: copyTree(decoded.metadata), spec: copyTree(decoded.spec) };
  // Nothing changes a status, so it needs no copy.
  if (decoded.status) pod.status = decoded.status;
  const { fields, writtenAt } = prepare(pod, release, isUpdate ? 'update' : 'creation');
  const faults: Fault[] = [];
  const root = new Site({ faults, writtenAt });
  reportDrops(root, fields, GATES, release);
  const { metadata, spec } = pod;
  checkPod(root, { metadata, spec, release, isTemplate: false, isUpdate });
  return faults;
}

/** Checks a Pod or a Pod template that has its defaults. */
export function checkPod(site: Site, scope: Scope): void {
  checkPodMetadata(site.at('metadata'), scope);
  checkSpec(site.at('spec'), scope);
}

/** A fault as callers get it. Only strict decoding refuses a field that the release lacks. */
export function diagnosticOf({ code, message, site }: Fault, strict: boolean): Diagnostic<PodCode> {
  const isAccepted = code === 'pod/dropped-field' || (code === 'pod/unknown-field' && !strict);
  const severity = isAccepted ? 'warning' : 'error';
  return { severity, code, message, path: site.path, steps: [...site.steps] };
}

function checkPodMetadata(site: Site, scope: Scope): void {
  const { metadata, release, isTemplate } = scope;
  if (isTemplate) checkLabelsAndAnnotations(site, metadata);
  else checkMetadata(site, metadata, DNS_SUBDOMAIN);
  // From 1.33, `PrepareForCreate` sets a Pod's generation, whatever was written.
  if (!isTemplate && !scope.isUpdate && release.minor < 33)
    checkRange(site.at('generation'), metadata.generation, 0);
  checkPodAnnotations(site.at('annotations'), scope);
  checkProfileAnnotations(site.at('annotations'), scope);
}

function checkSpec(site: Site, scope: Scope): void {
  const { spec } = scope;
  checkContainers(site, scope, checkVolumes(site.at('volumes'), scope));
  checkTokenAccount(site.at('volumes'), scope);
  checkPodResources(site, scope);
  checkClaims(site, scope);
  checkScheduling(site, scope);
  checkDns(site, scope);
  checkSecurity(site, scope);
  if (!scope.isUpdate) checkProfilesAgree(site, scope);
  checkHostProcesses(site, spec);
  checkOs(site, spec);

  checkChoice(site.at('restartPolicy'), spec.restartPolicy, RESTART_POLICIES);
  checkRange(site.at('activeDeadlineSeconds'), spec.activeDeadlineSeconds, 1, MAX_INT32);
  checkIfSet(site.at('serviceAccountName'), spec.serviceAccountName, DNS_SUBDOMAIN);
  checkFormat(site.at('runtimeClassName'), spec.runtimeClassName, DNS_SUBDOMAIN);
  for (const [{ conditionType }, item] of site.at('readinessGates').each(spec.readinessGates)) {
    checkFormat(item.at('conditionType'), conditionType, QUALIFIED_NAME);
  }
}
