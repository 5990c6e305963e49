import type {
  ClusterTrustBundleProjection,
  PodCertificateProjection,
  ProjectedVolumeSource,
  ServiceAccountTokenProjection,
} from '../../generated/types.js';
import {
  checkChoice,
  checkFormat,
  checkIfSet,
  checkLength,
  checkRange,
  checkRequired,
  checkUnique,
  given,
  need,
} from '../../general-rules/checks.js';
import {
  DNS_LABEL,
  DNS_SUBDOMAIN,
  type Format,
  PREFIXED_KEY,
  PROJECTED_PATH,
} from '../../general-rules/formats.js';
import { checkSelector } from '../../general-rules/labels.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';
import { checkDownwardItems, checkFileDefaults, checkKeyItems, checkOwner } from './files.js';

const KINDS = [
  'secret',
  'configMap',
  'downwardAPI',
  'serviceAccountToken',
  'clusterTrustBundle',
  'podCertificate',
] as const;
const CERTIFICATE_PATHS = ['credentialBundlePath', 'keyPath', 'certificateChainPath'] as const;
const KEY_TYPES = ['RSA3072', 'RSA4096', 'ECDSAP256', 'ECDSAP384', 'ECDSAP521', 'ED25519'];
const HOUR = 3600;
const MAX_ANNOTATION_BYTES = 256 * 1024;

const SIGNER_NAME: Format = {
  test(text) {
    const [domain = '', path = '', ...rest] = text.split('/');
    const labels = domain.split('.');
    const isDomain = labels.length > 1 && labels.every(DNS_LABEL.test) && domain.length <= 253;
    return (
      isDomain &&
      rest.length === 0 &&
      path.split('.').every(DNS_SUBDOMAIN.test) &&
      text.length <= 571
    );
  },
  expected: 'a signer name such as `example.com/my-signer`',
};

/** A bundle that belongs to a signer has the signer's name, with colons, before its own. */
const BUNDLE_NAME: Format = {
  test: (text) => DNS_SUBDOMAIN.test(text.replace(/^.+:/s, '')),
  expected: 'the name of a ClusterTrustBundle, such as `roots` or `example.com:signer:roots`',
};

/** Checks a volume that gathers files from several sources. */
export function checkProjected(site: Site, volume: ProjectedVolumeSource, scope: Scope): void {
  checkFileDefaults(site, volume);
  const paths = new Set<string>();
  const claimPath = (field: Site, path: string | undefined): void => {
    if (path) checkUnique(field.namedAs(site), path, paths, 'pod/invalid');
  };
  for (const [source, item] of site.at('sources').each(volume.sources)) {
    const { downwardAPI, serviceAccountToken, clusterTrustBundle, podCertificate } = source;
    for (const kind of ['secret', 'configMap'] as const) {
      const object = source[kind];
      if (object) need(item.at(kind), object, 'name');
      checkKeyItems(item.at(kind), object?.items);
    }
    checkDownwardItems(item.at('downwardAPI'), downwardAPI?.items, scope);
    for (const kind of ['secret', 'configMap', 'downwardAPI'] as const) {
      for (const [{ path }, file] of item
        .at(kind, 'items')
        .each<{ path: string }>(source[kind]?.items))
        claimPath(file.at('path'), path);
    }
    if (serviceAccountToken) checkToken(item.at('serviceAccountToken'), serviceAccountToken, scope);
    if (clusterTrustBundle) checkTrustBundle(item.at('clusterTrustBundle'), clusterTrustBundle);
    claimPath(item.at('clusterTrustBundle', 'path'), clusterTrustBundle?.path);
    if (podCertificate) checkCertificate(item.at('podCertificate'), podCertificate);
    for (const name of CERTIFICATE_PATHS)
      claimPath(item.at('podCertificate', name), podCertificate?.[name]);
    for (const kind of ['serviceAccountToken', 'clusterTrustBundle', 'podCertificate'] as const) {
      checkOwner(item.at(kind, 'user'), source[kind]?.user);
    }
    if (given(source, KINDS).length > 1)
      item.forbidden('each entry of `sources` holds one source; split this one');
  }
}

/** A token needs a service account. Unlike other faults, this one leaves its volume mountable. */
export function checkTokenAccount(site: Site, { spec, isTemplate }: Scope): void {
  if (spec.serviceAccountName || isTemplate) return;
  for (const [{ projected }, volume] of site.each(spec.volumes)) {
    for (const [source, item] of volume.at('projected', 'sources').each(projected?.sources)) {
      if (!source.serviceAccountToken) continue;
      const message = 'a token needs `serviceAccountName` in the Pod; set it, if only to `default`';
      item.at('serviceAccountToken').forbidden(message);
    }
  }
}

function checkToken(site: Site, token: ServiceAccountTokenProjection, { release }: Scope): void {
  checkRange(site.at('expirationSeconds'), token.expirationSeconds, 600, 2 ** 32);
  need(site, token, 'path');
  // `validateProjectionSources` checks the form of this path from 1.30.
  if (release.minor >= 30) checkIfSet(site.at('path'), token.path, PROJECTED_PATH);
}

function checkTrustBundle(site: Site, bundle: ClusterTrustBundleProjection): void {
  const { name, signerName, labelSelector } = bundle;
  const choice = 'a trust bundle needs exactly one of `name` and `signerName`';
  if (name !== undefined && signerName !== undefined) site.invalid(choice);
  else if (name !== undefined) {
    need(site, bundle, 'name');
    checkFormat(site.at('name'), name, BUNDLE_NAME);
    if (labelSelector)
      site.at('labelSelector').invalid('`labelSelector` goes with `signerName`, not with `name`');
  } else if (signerName !== undefined) {
    checkRequired(site.at('signerName'), signerName, SIGNER_NAME);
    checkSelector(site.at('labelSelector'), labelSelector);
  } else site.required(choice);
  checkRequired(site.at('path'), bundle.path, PROJECTED_PATH);
}

function checkCertificate(site: Site, certificate: PodCertificateProjection): void {
  const { signerName, keyType, maxExpirationSeconds } = certificate;
  checkRequired(site.at('signerName'), signerName, SIGNER_NAME);
  checkUserAnnotations(site.at('userAnnotations'), certificate.userAnnotations);
  checkChoice(site.at('keyType'), keyType, KEY_TYPES);
  const days = /^(?:[^/]*\.)?kubernetes\.io(?:\/|$)/.test(signerName) ? 1 : 91;
  checkRange(site.at('maxExpirationSeconds'), maxExpirationSeconds, HOUR, days * 24 * HOUR);
  for (const name of CERTIFICATE_PATHS)
    checkIfSet(site.at(name), certificate[name], PROJECTED_PATH);
  if (!CERTIFICATE_PATHS.some((name) => certificate[name])) {
    site.required(
      'a certificate needs a `credentialBundlePath`, `keyPath` or `certificateChainPath`',
    );
  }
}

/** As in `ValidateUserAnnotations`, which names the map and not the entry. */
function checkUserAnnotations(site: Site, annotations: Record<string, string> = {}): void {
  for (const key of Object.keys(annotations)) {
    checkRequired(site.entry(key).namedAs(site).key(), key.toLowerCase(), PREFIXED_KEY);
  }
  checkLength(site, Object.entries(annotations).flat().join(''), MAX_ANNOTATION_BYTES);
}
