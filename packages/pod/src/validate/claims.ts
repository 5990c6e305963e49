import { excerpt } from '@kubeparse/core/internal';
import { allContainers } from '../defaults/containers.js';
import type { PodResourceClaim, ResourceClaim } from '../generated/types.js';
import {
  checkFormat,
  checkIfSet,
  checkRequired,
  checkUnique,
  given,
  reportMissing,
} from '../general-rules/checks.js';
import { DNS_LABEL, DNS_SUBDOMAIN } from '../general-rules/formats.js';
import { type Scope, eachContainer } from './scope.js';
import type { Site } from '../general-rules/site.js';

const SOURCES = ['resourceClaimName', 'resourceClaimTemplateName'] as const;

/** Checks the Pod's claims on devices, and each use of them. */
export function checkClaims(site: Site, { spec, metadata, isTemplate }: Scope): void {
  if (
    !spec.resourceClaims &&
    !spec.resources &&
    !allContainers(spec).some(({ resources }) => resources?.claims)
  )
    return;
  const list = site.at('resourceClaims');
  const isMirror = !isTemplate && 'kubernetes.io/config.mirror' in (metadata.annotations ?? {});
  if (isMirror && spec.resourceClaims?.length) list.forbidden('a static Pod cannot have claims');
  else checkDeclarations(list, spec.resourceClaims);

  const declared = new Set(spec.resourceClaims?.map(({ name }) => name));
  for (const [{ resources }, container] of eachContainer(site, spec)) {
    checkUses(container.at('resources', 'claims'), resources?.claims, declared);
  }
  if (spec.os?.name !== 'windows') {
    checkUses(site.at('resources', 'claims'), spec.resources?.claims, declared);
  }
}

function checkDeclarations(site: Site, claims: PodResourceClaim[] | undefined): void {
  const seen = new Set<string>();
  for (const [claim, item] of site.each(claims)) {
    if (!seen.has(claim.name)) checkRequired(item.at('name'), claim.name, DNS_LABEL);
    if (claim.name) checkUnique(item.at('name'), claim.name, seen);
    if (given(claim, SOURCES).length !== 1) {
      item.invalid(
        'a claim needs exactly one of `resourceClaimName` and `resourceClaimTemplateName`',
      );
    }
    for (const source of SOURCES) checkFormat(item.at(source), claim[source], DNS_SUBDOMAIN);
  }
}

function checkUses(site: Site, uses: ResourceClaim[] | undefined, declared: Set<string>): void {
  const whole = new Set<string>();
  const inPart = new Set<string>();
  const requests = new Set<string>();
  for (const [{ name, request }, item] of site.each(uses)) {
    if (!name) {
      item.required('a claim needs the `name` of an entry of `resourceClaims`');
      continue;
    }
    if (whole.has(name) || (!request && inPart.has(name))) {
      item.add('pod/duplicate', `the claim ${excerpt(name)} is already used by this container`);
    } else if (request) {
      checkIfSet(item.at('request'), request, DNS_LABEL);
      checkUnique(item, `${name}/${request}`, requests);
    }
    (request ? inPart : whole).add(name);
    if (!declared.has(name))
      reportMissing(item.at('name').namedAs(item), name, 'resourceClaims', declared);
  }
}
