import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { didYouMean, errorOf, excerpt, isJsonObject, warningOf } from '@kubeparse/core/internal';
import type { SourceValue } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';

/** What the objects of one kind have in `kind` and `apiVersion`. */
export interface Header {
  readonly kind: string;
  /** The current version first, then older ones that have the same fields. */
  readonly apiVersions: readonly [string, ...string[]];
}

/** A diagnostic about `kind` or `apiVersion`. */
export type HeaderDiagnostic = Diagnostic<PodCode> & { steps: ['kind' | 'apiVersion'] };

/** The header of a Pod. */
export const POD_HEADER: Header = { kind: 'Pod', apiVersions: ['v1'] };

/** Puts a diagnostic at `kind` or `apiVersion`. */
export function atHeader(
  field: 'kind' | 'apiVersion',
  diagnostic: Diagnostic<PodCode>,
): HeaderDiagnostic {
  return { ...diagnostic, path: field, steps: [field] };
}

/** Gives a diagnostic about the header its place in a text. */
export function locateHeader(
  diagnostic: HeaderDiagnostic,
  source: SourceValue,
  objectIndex: number,
): Diagnostic<PodCode> {
  return { ...diagnostic, objectIndex, ...source.locate(diagnostic.steps, 'value') };
}

/**
 * The error for an object whose header says that it is no v1 Pod. A header of the wrong type says
 * nothing, and is left to the decoder.
 */
export function findForeignHeader(object: JsonObject): HeaderDiagnostic | undefined {
  const { kind } = object;
  if (typeof kind === 'string' && kind !== 'Pod' && kind !== '') {
    const message = `the kind is ${excerpt(kind)}, not \`Pod\`${didYouMean(kind, ['Pod'])}`;
    return atHeader('kind', errorOf('pod/other-kind', message));
  }
  return findWrongVersion(object, POD_HEADER);
}

/** The error for an `apiVersion` that the kind does not have. */
export function findWrongVersion(
  { apiVersion }: JsonObject,
  { kind, apiVersions }: Header,
): HeaderDiagnostic | undefined {
  if (typeof apiVersion !== 'string' || apiVersion === '') return undefined;
  if (apiVersions.includes(plainVersion(apiVersion))) return undefined;
  const message = `a ${kind} has the apiVersion \`${apiVersions[0]}\`, not ${excerpt(apiVersion)}`;
  return atHeader('apiVersion', errorOf('pod/wrong-api-version', message));
}

/**
 * The error for an object that gives no sign of being a Pod. Items cut out of an API response have
 * no kind, but neither has a Compose file or a Helm values file.
 */
export function findAnonymous({ kind, spec }: JsonObject): HeaderDiagnostic | undefined {
  if (kind || (isJsonObject(spec) && 'containers' in spec)) return undefined;
  const message = 'the object has neither a `kind` nor `spec.containers`, so it is not a Pod';
  return atHeader('kind', errorOf('pod/other-kind', message));
}

/** The warnings for a manifest that the API server would take and kubectl would not send. */
export function findMissingHeader(object: JsonObject, header: Header): HeaderDiagnostic[] {
  return (['apiVersion', 'kind'] as const)
    .filter((field) => (object[field] ?? '') === '')
    .map((field) => {
      const value = field === 'kind' ? header.kind : header.apiVersions[0];
      const message = `\`${field}\` is missing, and kubectl needs it; add \`${field}: ${value}\``;
      return atHeader(field, warningOf('pod/missing-header', message));
    });
}

/** The server takes an empty `kind` or `apiVersion`, and `/v1`, none of which the types allow. */
export function withPlainHeader(object: JsonObject): JsonObject {
  const { apiVersion, kind } = object;
  const isPlain = apiVersion !== '' && apiVersion !== '/' && apiVersion !== '/v1' && kind !== '';
  if (isPlain) return object;
  const plain = { ...object };
  if (kind === '') delete plain.kind;
  if (apiVersion === '') delete plain.apiVersion;
  else if (typeof apiVersion === 'string') plain.apiVersion = plainVersion(apiVersion);
  return plain;
}

/** The core group has no name, so the server also reads `/v1` and `/` as `v1`. */
function plainVersion(apiVersion: string): string {
  return apiVersion === '/v1' || apiVersion === '/' ? 'v1' : apiVersion;
}
