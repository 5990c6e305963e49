// Which API versions each release serves.
import type { KindApi } from '@kubeparse/pod/internal';
import { type ApiRow, KINDS, NEWEST } from '../generated/kinds.js';

/** One API version of a built-in kind. */
export type Api = KindApi & { readonly isNamespaced: boolean } & Schema;

/** Where an API's schema is: in the pod package, in the table of structs, or nowhere any more. */
type Schema =
  { readonly schema: 'pod' | 'forgotten' } | { readonly schema: 'table'; readonly struct: string };

/** An API that holds no Pod, and that a release of the tables has. */
export type ResourceApi = Extract<Api, { schema: 'table' }>;

/** Removed before the oldest release of the tables, and still found in old manifests. */
const EARLIER: readonly (readonly [apiVersion: string, last: number, ...kinds: string[]])[] = [
  ['admissionregistration.k8s.io/v1alpha1', 13, 'InitializerConfiguration'],
  ['apps/v1beta1', 15, 'ControllerRevision', 'Deployment', 'StatefulSet'],
  [
    'apps/v1beta2',
    15,
    'ControllerRevision',
    'DaemonSet',
    'Deployment',
    'ReplicaSet',
    'StatefulSet',
  ],
  ['auditregistration.k8s.io/v1alpha1', 18, 'AuditSink'],
  [
    'extensions/v1beta1',
    15,
    'DaemonSet',
    'Deployment',
    'NetworkPolicy',
    'PodSecurityPolicy',
    'ReplicaSet',
  ],
  ['settings.k8s.io/v1alpha1', 19, 'PodPreset'],
];

/** New beta APIs are off by default from this release on (KEP-3136). */
const BETAS_OFF = 24;

let byKind: Map<string, Api[]> | undefined;

/** Every built-in kind with its API versions, the most stable and newest first. */
export function builtInKinds(): ReadonlyMap<string, readonly Api[]> {
  if (byKind) return byKind;
  byKind = new Map(Object.entries(KINDS).map(([kind, rows]) => [kind, rows.map(apiOf(kind))]));
  for (const [apiVersion, last, ...kinds] of EARLIER) {
    for (const kind of kinds) {
      const api: Api = {
        kind,
        apiVersion,
        first: 0,
        last,
        isNamespaced: true,
        schema: 'forgotten',
      };
      byKind.set(kind, [...(byKind.get(kind) ?? []), api]);
    }
  }
  for (const apis of byKind.values()) apis.sort(byPreference);
  return byKind;
}

function apiOf(kind: string): (row: ApiRow) => Api {
  return ([apiVersion, first, last, isNamespaced, struct]) => ({
    kind,
    apiVersion,
    first,
    last: last === NEWEST ? Infinity : last,
    isNamespaced,
    ...(struct === '' ? { schema: 'pod' } : { schema: 'table', struct }),
  });
}

function byPreference(a: Api, b: Api): number {
  const instability = ({ apiVersion }: Api): number =>
    apiVersion.includes('alpha') ? 2 : Number(apiVersion.includes('beta'));
  // Of two Events, that of the core group is the usual one.
  const ties = a.apiVersion.length - b.apiVersion.length;
  return instability(a) - instability(b) || b.first - a.first || b.last - a.last || ties;
}

/** Whether a server has the API on without `--runtime-config`. */
export function isOnByDefault({ apiVersion, first }: Api): boolean {
  if (!apiVersion.includes('beta')) return !apiVersion.includes('alpha');
  // Flow control kept its betas on, because it was on before.
  return first < BETAS_OFF || apiVersion.startsWith('flowcontrol.');
}

/** The group of an `apiVersion`. That of `v1` has no name. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}
