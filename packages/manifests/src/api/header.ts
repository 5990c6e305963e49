// What an object's `apiVersion` and `kind` name, and what is wrong with them.
import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { errorOf, excerpt, isJsonObject, nearestName, warningOf } from '@kubeparse/core/internal';
import { NEWEST } from '../generated/kinds.js';
import {
  type Api,
  type Releases,
  builtInKinds,
  existsIn,
  groupOf,
  isOnByDefault,
} from './versions.js';

/** What a header means. */
export interface Header {
  /** The API to judge the object by. Absent for a custom resource, and where that is unknown. */
  api?: Api | undefined;
  /** What is wrong, and in which of the two fields. */
  faults: (Diagnostic & { path: 'apiVersion' | 'kind' })[];
}

/** What to use in place of a kind that no longer exists. */
const SUCCESSORS: Readonly<Record<string, string>> = {
  InitializerConfiguration: 'use an admission webhook',
  PodPreset: 'use an admission webhook',
  PodSecurityPolicy: 'use the Pod Security labels of namespaces',
};

/** Judges the header of an object as the given releases would. */
export function readHeader(object: JsonObject, releases: Releases): Header {
  const { kind, apiVersion } = object;
  if (typeof kind !== 'string' || kind === '') return withoutKind(object, releases);
  const written = typeof apiVersion === 'string' ? apiVersion : JSON.stringify(apiVersion ?? '');
  // The core group has no name, so `/v1` is `v1`.
  const version = written.replace(/^\/(?=[^/]*$)|^""$/, '');
  const apis = builtInKinds().get(kind);
  const api = apis?.find((candidate) => candidate.apiVersion === version);
  if (api && existsIn(releases, api)) return served(api, releases);

  if (!apis) return withUnknownKind(kind, version);
  if (isCustomGroup(groupOf(version), apis)) return { faults: [] };
  const current = currentOf(kind, releases, version);
  if (version === '' && current) return { api: current, faults: [missing('apiVersion', current)] };

  let cause = `${kind} has no API version ${excerpt(version)}`;
  if (api && api.last < releases.from) cause = `${nameOf(api)} was removed in 1.${api.last + 1}`;
  else if (api)
    cause = `1.${releases.to} does not have ${nameOf(api)}, which came in 1.${api.first}`;
  const code = `${areaOf(current)}/wrong-api-version`;
  const advice = api && !current && api.first > releases.to ? '' : adviceOn(kind, current);
  return {
    // All API versions of a workload have the same template, so it is still worth checking.
    api: areaOf(current) === 'pod' ? current : undefined,
    faults: [{ ...errorOf(code, cause + advice), path: 'apiVersion' }],
  };
}

/** The built-in kind that `kind` is, or is a misspelling of. */
export function nearestKind(kind: string): string | undefined {
  const kinds = builtInKinds();
  return kinds.has(kind) ? kind : nearestName(kind.normalize('NFKC'), kinds.keys());
}

function served(api: Api, releases: Releases): Header {
  if (api.last === Infinity && isOnByDefault(api)) return { api, faults: [] };
  if (isOnByDefault(api)) {
    const next = currentOf(api.kind, { from: api.last + 1, to: api.last + 1 }, api.apiVersion);
    const message = `${nameOf(api)} will be removed in 1.${api.last + 1}${adviceOn(api.kind, next)}`;
    const when = next && next.first > releases.to ? ` from 1.${next.first} on` : '';
    const warning = warningOf('manifests/deprecated-api', message + when);
    return { api, faults: [{ ...warning, path: 'apiVersion' }] };
  }
  const other = currentOf(api.kind, releases);
  const advice =
    other && isOnByDefault(other) ? `use \`${other.apiVersion}\`, or switch` : 'switch';
  const message = `${nameOf(api)} is off by default; ${advice} it on with the server's \`--runtime-config\``;
  return {
    api,
    faults: [{ ...errorOf('manifests/disabled-api', message), path: 'apiVersion' }],
  };
}

/** Items cut out of an API response have no kind, and only a Pod can be told by its shape. */
function withoutKind({ apiVersion, kind, spec }: JsonObject, releases: Releases): Header {
  const pod = currentOf('Pod', releases);
  if (kind) {
    return { faults: [{ ...errorOf('pod/wrong-type', '`kind` must be a string'), path: 'kind' }] };
  }
  if (pod && isJsonObject(spec) && 'containers' in spec) {
    const { api, faults } = readHeader({ apiVersion: apiVersion ?? '', kind: 'Pod' }, releases);
    return { api, faults: [...faults, missing('kind', pod)] };
  }
  const message = 'this object has no `kind`, so it cannot be checked, and kubectl refuses it';
  return { faults: [{ ...warningOf('pod/other-kind', message), path: 'kind' }] };
}

function withUnknownKind(kind: string, apiVersion: string): Header {
  const group = groupOf(apiVersion);
  if (isCustomGroup(group, [])) return { faults: [] };
  const meant = nearestKind(kind);
  if (meant === undefined && apiVersion === '') {
    const message = '`apiVersion` is missing, and kubectl needs it';
    return { faults: [{ ...warningOf('manifests/missing-header', message), path: 'apiVersion' }] };
  }
  const apis = builtInKinds().get(meant ?? '') ?? [];
  const isPod = areaOf(apis[0]) === 'pod';
  // A `Route` of `v1` is not a misspelt `Role`, which is in another group.
  const isLikely =
    isPod || apiVersion === '' || apis.some((api) => groupOf(api.apiVersion) === group);
  const message =
    meant === undefined || !isLikely
      ? `${excerpt(apiVersion)} has no kind ${excerpt(kind)}; a custom resource has a group with a dot in its \`apiVersion\`, as in \`example.com/v1\``
      : `there is no kind ${excerpt(kind)}; did you mean \`${meant}\`?`;
  const code = isPod ? 'pod/other-kind' : 'manifests/unknown-kind';
  return { faults: [{ ...errorOf(code, message), path: 'kind' }] };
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

function missing(path: 'apiVersion' | 'kind', api: Api): Header['faults'][number] {
  const message = `\`${path}\` is missing, and kubectl needs it; add \`${path}: ${api[path]}\``;
  return { ...warningOf(`${areaOf(api)}/missing-header`, message), path };
}

function areaOf(api: Api | undefined): 'pod' | 'manifests' {
  return api?.struct === '' && api.first > 0 ? 'pod' : 'manifests';
}

function nameOf({ apiVersion, kind }: Api): string {
  return `the ${kind} of \`${apiVersion}\``;
}
