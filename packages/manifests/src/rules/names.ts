import { DNS_LABEL, DNS_SUBDOMAIN, type Format } from '@kubeparse/pod/internal';
import type { Api } from '../api/versions.js';

/** The first release in which a Service's name may start with a digit. */
const RELAXED_SERVICE_NAMES = 36;

/** What any name must be, because it becomes part of a URL. */
export const PATH_SEGMENT: Format = {
  test: (text) => !/^\.\.?$|[/%]/.test(text),
  expected: 'a name that is allowed here: it cannot be `.` or `..`, or contain `/` or `%`',
};

const LETTER_FIRST: Format = {
  test: (text) => DNS_LABEL.test(text) && /^[a-z]/.test(text),
  expected:
    'a name of a Service: use up to 63 lower-case letters, digits and `-`, with a letter first and no `-` last',
};

/** These take names that are not DNS names. Some have a further rule, which is not checked. */
const FREELY_NAMED = [
  'APIService',
  'CertificateSigningRequest',
  'ClusterRole',
  'ClusterRoleBinding',
  'ClusterTrustBundle',
  'IPAddress',
  'LeaseCandidate',
  'PodDisruptionBudget',
  'Role',
  'RoleBinding',
  'StorageVersion',
];

/** What a Service may be called in the release 1.`minor`. */
export function serviceName(minor: number): Format {
  return minor < RELAXED_SERVICE_NAMES ? LETTER_FIRST : DNS_LABEL;
}

/** Only the newest API of Events checks their metadata. */
export function isOldEvent({ kind, apiVersion }: Api): boolean {
  return kind === 'Event' && apiVersion !== 'events.k8s.io/v1';
}

/** What an object of this API may be called. */
export function nameFormatOf(api: Api, minor: number): Format {
  if (api.kind === 'Service') return serviceName(minor);
  if (api.kind === 'Namespace') return DNS_LABEL;
  return isOldEvent(api) || FREELY_NAMED.includes(api.kind) ? PATH_SEGMENT : DNS_SUBDOMAIN;
}
