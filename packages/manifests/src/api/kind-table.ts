// The built-in kinds as a table for the header check, with the advice for a header that is wrong.
import { errorOf, excerpt, nearestName, warningOf } from '@kubeparse/core/internal';
import {
  type HeaderFault,
  type KindTable,
  type Releases,
  assumePod,
  atHeader,
  existsIn,
  nameOfApi,
  whyUnserved,
} from '@kubeparse/pod/internal';
import type { Diagnostic } from '@kubeparse/core';
import type { PodCode } from '@kubeparse/pod';
import type { ManifestsCode } from '../codes.js';
import { NEWEST } from '../generated/kinds.js';
import { type Api, builtInKinds, groupOf, isOnByDefault } from './versions.js';

type Code = ManifestsCode | PodCode;

/** Every built-in kind, as some releases have it. */
export type BuiltInTable = KindTable<Api, Code>;

/** What to use in place of a kind that no longer exists. */
const SUCCESSORS: Readonly<Record<string, string>> = {
  InitializerConfiguration: 'use an admission webhook',
  PodPreset: 'use an admission webhook',
  PodSecurityPolicy: 'use the Pod Security labels of namespaces',
};

/** The table that judges a header as the given releases would. */
export function builtInTable(releases: Releases): BuiltInTable {
  return {
    apisOf(kind, apiVersion) {
      const apis = builtInKinds().get(kind) ?? [];
      return isCustomGroup(groupOf(apiVersion), apis) ? [] : apis;
    },
    whyUnserved: (api) => whyUnserved(api, releases),
    assume: assumePod,
    explainOther,
    replace(kind, written) {
      const api = currentOf(kind, releases, written);
      const named = builtInKinds()
        .get(kind)
        ?.find(({ apiVersion }) => apiVersion === written);
      const isEarly = !api && named !== undefined && named.first > releases.to;
      return { api, advice: isEarly ? '' : adviceOn(kind, api) };
    },
    codeOf: (problem, api) => `${api?.schema === 'pod' ? 'pod' : 'manifests'}/${problem}`,
  };
}

/** The built-in kind that `kind` is, or is a misspelling of. */
export function nearestKind(kind: string): string | undefined {
  const kinds = builtInKinds();
  return kinds.has(kind) ? kind : nearestName(kind.normalize('NFKC'), kinds.keys());
}

/** What there is to say about an API that the releases have: that it will go, or is switched off. */
export function findApiNotice(api: Api, releases: Releases): HeaderFault<Code> | undefined {
  if (api.last === Infinity && isOnByDefault(api)) return undefined;
  if (isOnByDefault(api)) {
    const next = currentOf(api.kind, { from: api.last + 1, to: api.last + 1 }, api.apiVersion);
    const message = `${nameOfApi(api)} will be removed in 1.${api.last + 1}${adviceOn(api.kind, next)}`;
    const when = next && next.first > releases.to ? ` from 1.${next.first} on` : '';
    return atHeader('apiVersion', warningOf('manifests/deprecated-api', message + when));
  }
  const other = currentOf(api.kind, releases);
  const advice =
    other && isOnByDefault(other) ? `use \`${other.apiVersion}\`, or switch` : 'switch';
  const message = `${nameOfApi(api)} is off by default; ${advice} it on with the server's \`--runtime-config\``;
  return atHeader('apiVersion', errorOf('manifests/disabled-api', message));
}

/** Gives nothing for a custom resource. */
function explainOther(
  kind: string,
  apiVersion: string,
): (Diagnostic<Code> & { meant?: string }) | undefined {
  if (kind === '') {
    const message = 'this object names no `kind`, so it cannot be checked, and kubectl refuses it';
    return errorOf('manifests/missing-kind', message);
  }
  const group = groupOf(apiVersion);
  if (isCustomGroup(group, [])) {
    if (apiVersion.indexOf('/') === apiVersion.lastIndexOf('/')) return undefined;
    const message = 'an `apiVersion` has at most one slash, as in `apps/v1`';
    return errorOf('manifests/wrong-api-version', message, { path: 'apiVersion' });
  }
  const meant = nearestKind(kind);
  if (meant === undefined && apiVersion === '') {
    const message = '`apiVersion` is missing, and kubectl needs it';
    return warningOf('manifests/missing-header', message, { path: 'apiVersion' });
  }
  const apis = builtInKinds().get(meant ?? '') ?? [];
  const isPod = apis[0]?.schema === 'pod';
  // A `Route` of `v1` is not a misspelt `Role`, which is in another group.
  const isLikely =
    isPod || apiVersion === '' || apis.some((api) => groupOf(api.apiVersion) === group);
  const message =
    meant === undefined || !isLikely
      ? `${excerpt(apiVersion)} has no kind ${excerpt(kind)}; a custom resource has a group with a dot in its \`apiVersion\`, as in \`example.com/v1\``
      : `there is no kind ${excerpt(kind)}; did you mean \`${meant}\`?`;
  const code = isPod ? 'pod/other-kind' : 'manifests/unknown-kind';
  return { ...errorOf(code, message), ...(meant !== undefined && isLikely && { meant }) };
}

let groups: ReadonlySet<string> | undefined;

/**
 * A custom resource has a group with a dot, and may reuse a built-in kind. `apis` are those of that
 * kind: a group that is nearly theirs is a misspelling.
 */
function isCustomGroup(group: string, apis: readonly Api[]): boolean {
  groups ??= new Set([...builtInKinds().values()].flat().map((api) => groupOf(api.apiVersion)));
  if (!group.includes('.') || groups.has(group)) return false;
  return !apis.some(({ apiVersion }) => isMisspelt(group, groupOf(apiVersion) || 'core'));
}

/** Catches `networking.k8.io`, `rbac.k8s.io` and `apps.k8s.io`, but not `networking.gke.io`. */
function isMisspelt(group: string, builtIn: string): boolean {
  const parts = group.split('.');
  // Projects outside the core have `x-k8s.io` for their own.
  if (parts.includes('x-k8s')) return false;
  const [name = '', ...rest] = builtIn.split('.');
  const known = [...rest, 'k8s', 'io'];
  return parts.every((part, index) => nearestName(part, index === 0 ? [name] : known));
}

/** The API of a kind to recommend in place of `written`. */
function currentOf(kind: string, releases: Releases, written = ''): Api | undefined {
  const present =
    builtInKinds()
      .get(kind)
      ?.filter((api) => existsIn(releases, api)) ?? [];
  // Without a version, advice should work on the oldest of the releases too.
  const usable = present.filter(({ first }) => first <= releases.from);
  // `autoscaling/v1` has too few fields to replace a `v2`.
  const isV2 = (apiVersion: string): boolean => apiVersion.startsWith('autoscaling/v2');
  return (
    usable.find(({ apiVersion }) => isV2(apiVersion) && isV2(written)) ?? usable[0] ?? present[0]
  );
}

function adviceOn(kind: string, current: Api | undefined): string {
  if (current) {
    const caveat = isOnByDefault(current) ? '' : ', which is off by default';
    return `; use \`${current.apiVersion}\`${caveat}`;
  }
  const later = currentOf(kind, { from: NEWEST, to: NEWEST });
  if (later) return `; 1.${later.first} has it as \`${later.apiVersion}\``;
  return `; ${SUCCESSORS[kind] ?? 'the kind no longer exists'}`;
}
