// Tells manifests from the other YAML and JSON of a repository. In doubt, a file is a manifest.
import { type Diagnostic, decodeText } from '@kubeparse/core';
import { nearestKind } from '../api/kind-table.js';
import type { ManifestReview, ReviewedObject } from '../review/types.js';

/**
 * Why a file was not reviewed.
 *
 * - `'kustomize'`: a kustomization, or a patch that one names. Review what `kustomize build` prints.
 * - `'template'`: the template of a chart. Review what `helm template` prints.
 * - `'not-manifest'`: it holds no object for a cluster, like a values file or a `package.json`.
 */
export type SkipReason = 'kustomize' | 'template' | 'not-manifest';

const TEMPLATES_FOLDER = /(?:^|[\\/])templates[\\/]/;
const HELM_ACTION = /\{\{-? *(?:\.Values\b|\.Release\b|\.Chart\b|include "|template ")/;
const HEADER_LINE = /(?:^|\n|[{,])[^\S\n]*["']?apiVersion["']?[^\S\n]*:/i;
const KIND_LINE = /(?:^|\n)kind[^\S\n]*:[^\S\n]*["']?([A-Z]\w{1,60})/;
const BODY_LINE = /(?:^|["{,] ?)(?:metadata|spec)"?[^\S\n]*:/im;
/** What `kubectl get … > file 2>&1` leaves if it fails. */
const KUBECTL_ERROR =
  /^(?:error: (?:You must|the server)|Error from server|Unable to connect to|The connection to the server)/;
/** The settings of client programs, which have a header like that of an object. */
const CLIENT_SETTINGS =
  /^(?:v1 Config|skaffold\/\S+ Config|kustomize\.config\.k8s\.io\/.*|node\.eks\.aws\/.*|builtin .*)$/;

/** Why a file that a search found is no manifest, given what reviewing it as one gave. */
export function reasonToSkip(
  file: string,
  content: string | Uint8Array,
  { objects, diagnostics }: ManifestReview,
): SkipReason | undefined {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length === 0 && objects.some(isForCluster)) return undefined;
  if (errors.some(({ code }) => code === 'yaml/too-large')) return undefined;

  const text = decodeText(content);
  if (KUBECTL_ERROR.test(text)) return undefined;
  const isRendered = text.includes('# Source: ');
  const isUnrendered =
    errors.some(({ code }) => code === 'yaml/template') && HELM_ACTION.test(text);
  // A plain manifest may have braces in a string too, as in the text of an alert.
  const isRead = objects.length > 0 && errors.every(({ objectIndex }) => objectIndex !== undefined);
  const lines = text.split('\n');
  const isInChart =
    TEMPLATES_FOLDER.test(file) &&
    text.includes('{{') &&
    (!isRead || HELM_ACTION.test(text) || errors.some((error) => isAtBraces(error, lines)));
  if (!isRendered && (isUnrendered || isInChart)) return 'template';
  const hasBody = BODY_LINE.test(text);
  if (objects.some((object) => isForCluster(object) && (hasBody || !isNamelessExtension(object)))) {
    return undefined;
  }
  // What could not be read may be a manifest, and so may an object with a misspelt `kind` key.
  const isUnread = errors.some(
    ({ code, objectIndex }) =>
      objectIndex === undefined && code !== 'yaml/not-an-object' && code !== 'yaml/nonstandard',
  );
  const hasHeader =
    HEADER_LINE.test(text) || nearestKind(KIND_LINE.exec(text)?.[1] ?? '') !== undefined;
  const isKindless = objects.some(({ kind, name }) => !kind && (name ?? /^Metadata:/m.test(text)));
  const isScalar = objects.length === 0 && /^\s*apiVersion:\S/.test(text);
  return hasHeader && (isUnread || isKindless || isScalar) ? undefined : 'not-manifest';
}

function isAtBraces({ line = 1, column = 1 }: Diagnostic, lines: readonly string[]): boolean {
  return lines[line - 1]?.includes('{{', column - 1) ?? false;
}

/** Without `metadata` and `spec`, this is the config file of a program such as kubeadm or kind. */
function isNamelessExtension({ apiVersion = '', name, checked }: ReviewedObject): boolean {
  return !name && checked === 'none' && apiVersion.includes('.');
}

function isForCluster({ apiVersion, kind }: ReviewedObject): boolean {
  if (!kind) return false;
  return apiVersion
    ? !CLIENT_SETTINGS.test(`${apiVersion} ${kind}`)
    : nearestKind(kind) !== undefined;
}
