// Tells manifests from the other YAML and JSON of a repository. In doubt, a file is a manifest.
import { nearestKind } from '../api/kind-table.js';
import { groupOf } from '../api/versions.js';
import type { ManifestReview, ReviewedObject } from '../review/types.js';

const HEADER_LINE = /(?:^|\n|[{,])[^\S\n]*["']?apiVersion["']?[^\S\n]*:/i;
const KIND_LINE = /(?:^|\n)kind[^\S\n]*:[^\S\n]*["']?([A-Z]\w{1,60})/;
const BODY_LINE = /(?:^|["{,] ?)(?:metadata|spec)"?[^\S\n]*:/im;
/** What `kubectl get … > file 2>&1` leaves if it fails. */
const KUBECTL_ERROR =
  /^(?:error: (?:You must|the server)|Error from server|Unable to connect to|The connection to the server)/;
/** The settings of client programs, which have a header like that of an object. */
const CLIENT_SETTINGS = /^(?:v1 Config|\S+\.k14s\.io\/\S+ Config|(?:builtin|skaffold\/\S+) .*)$/;
/** The groups of which no cluster has an object. */
const CLIENT_GROUPS: readonly string[] = [
  'backstage.io',
  'cli.kyverno.io',
  'eksctl.io',
  'k0sctl.k0sproject.io',
  'k3d.io',
  'kpt.dev',
  'kustomize.config.k8s.io',
  'node.eks.aws',
  'scaffolder.backstage.io',
  'score.dev',
];
const KIND_KEY = /^(?: {0,4}")?kind"?:(?![ \t]*["']?(?!false|true|null)[A-Za-z])/m;
const TOP_BODY = /^(?:spec|data|stringData|rules|subjects):/m;

/** Whether a file that a search found is meant as a manifest, given the objects that were read in it. */
export function isManifest(text: string, { objects, diagnostics }: ManifestReview): boolean {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length === 0 && objects.some(isForCluster)) return true;
  if (errors.some(({ code }) => code === 'yaml/too-large' || code === 'manifests/conflict')) {
    return true;
  }
  if (KUBECTL_ERROR.test(text)) return true;
  const hasBody = BODY_LINE.test(text);
  if (objects.some((object) => isForCluster(object) && (hasBody || !isNamelessExtension(object)))) {
    return true;
  }
  // What could not be read may be a manifest, and so may an object with a misspelt `kind` key.
  const isUnread = errors.some(
    ({ code, objectIndex }) =>
      objectIndex === undefined && code !== 'yaml/not-an-object' && code !== 'yaml/nonstandard',
  );
  const hasHeader =
    HEADER_LINE.test(text) || nearestKind(KIND_LINE.exec(text)?.[1] ?? '') !== undefined;
  const isKindless = objects.some(({ kind, name }) => !kind && (name ?? /^Metadata:/m.test(text)));
  const hasBadKind =
    objects.some(({ apiVersion, kind }) => apiVersion && !kind) && KIND_KEY.test(text);
  const isScalar = objects.length === 0 && /^\s*apiVersion:\S/.test(text);
  return hasHeader && (isUnread || isKindless || hasBadKind || isScalar);
}

/** Whether a file that is no manifest by its header has the rest of one. */
export function hasLostHeader(text: string, { objects }: ManifestReview): boolean {
  const isBare = objects.some(({ apiVersion, kind, name }) => !kind && (name ?? apiVersion));
  return isBare && TOP_BODY.test(text);
}

/** Without `metadata` and `spec`, this is the config file of a program such as kubeadm or kind. */
function isNamelessExtension({ apiVersion = '', name, checked }: ReviewedObject): boolean {
  return !name && checked === 'none' && apiVersion.includes('.');
}

function isForCluster({ apiVersion, kind }: ReviewedObject): boolean {
  if (!kind) return false;
  if (!apiVersion) return nearestKind(kind) !== undefined;
  return (
    !CLIENT_GROUPS.includes(groupOf(apiVersion)) && !CLIENT_SETTINGS.test(`${apiVersion} ${kind}`)
  );
}
