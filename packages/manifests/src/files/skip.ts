// Tells manifests from the other YAML and JSON of a repository. In doubt, a file is a manifest.
import { decodeText } from '@kubeparse/core';
import { nearestKind } from '../api/header.js';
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
/** The settings of client programs, which have a header like that of an object. */
const CLIENT_SETTINGS =
  /^(?:v1 Config|skaffold\/\S+ Config|kustomize\.config\.k8s\.io\/.*|builtin .*)$/;

/** Why a file that a search found is no manifest, given what reviewing it as one gave. */
export function reasonToSkip(
  file: string,
  content: string | Uint8Array,
  { objects, diagnostics }: ManifestReview,
): SkipReason | undefined {
  const hasManifest = objects.some(isForCluster);
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (hasManifest && errors.length === 0) return undefined;
  if (errors.some(({ code }) => code === 'yaml/too-large')) return undefined;

  const text = decodeText(content);
  const isRendered = text.includes('# Source: ');
  const isUnrendered =
    errors.some(({ code }) => code === 'yaml/template') && HELM_ACTION.test(text);
  if (!isRendered && (isUnrendered || (TEMPLATES_FOLDER.test(file) && text.includes('{{')))) {
    return 'template';
  }
  if (hasManifest) return undefined;
  // What could not be read may be a manifest, and so may an object with a misspelt `kind` key.
  const isUnread = errors.some(
    ({ code, objectIndex }) =>
      objectIndex === undefined && code !== 'yaml/not-an-object' && code !== 'yaml/nonstandard',
  );
  const hasHeader =
    HEADER_LINE.test(text) || nearestKind(KIND_LINE.exec(text)?.[1] ?? '') !== undefined;
  const isKindless = objects.some(({ kind, name }) => !kind && name);
  const isScalar = objects.length === 0 && /^\s*apiVersion:\S/.test(text);
  return hasHeader && (isUnread || isKindless || isScalar) ? undefined : 'not-manifest';
}

function isForCluster({ apiVersion, kind }: ReviewedObject): boolean {
  if (!kind) return false;
  return apiVersion
    ? !CLIENT_SETTINGS.test(`${apiVersion} ${kind}`)
    : nearestKind(kind) !== undefined;
}
