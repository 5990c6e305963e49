// The one check of `apiVersion` and `kind`. Each reader gives it the table of the kinds that it takes.
import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { errorOf, excerpt, isJsonObject, warningOf } from '@kubeparse/core/internal';
import { type SourceValue, suggestWord } from '@kubeparse/yaml/internal';

/** The first and the last 1.x release that have an API or a field. */
export interface Lifetime {
  readonly first: number;
  readonly last: number;
}

/** The releases whose APIs and fields are accepted: one, or without a version, several. */
export interface Releases {
  readonly from: number;
  readonly to: number;
}

/** One API version of a kind. */
export interface KindApi extends Lifetime {
  readonly kind: string;
  readonly apiVersion: string;
}

/** The kinds that a reader takes, and what it says about the others. */
export interface KindTable<Api extends KindApi, Code extends string> {
  /** The APIs of a kind in all releases. None if the kind, or the group, is not the table's. */
  apisOf(kind: string, apiVersion: string): readonly Api[];
  /** Why the table's releases do not have one of those APIs. Nothing if they do. */
  whyUnserved(api: KindApi): string | undefined;
  /** The kind to assume for an object that names none. */
  assume(object: JsonObject): string | undefined;
  /** What to say about an object outside the table. `meant` is the kind that it misspells. */
  explainOther(
    kind: string,
    apiVersion: string,
  ): (Diagnostic<Code> & { meant?: string }) | undefined;
  /** The API to use in place of `written`, if there is one, and the advice that ends the message. */
  replace(kind: string, written: string): { api: Api | undefined; advice: string };
  codeOf(problem: 'missing-header' | 'wrong-api-version', api: Api | undefined): Code;
}

/** A diagnostic about `kind` or `apiVersion`. */
export type HeaderFault<Code extends string> = Diagnostic<Code> & {
  steps: ['kind' | 'apiVersion'];
};

/** What an object's header means. */
export interface Header<Api, Code extends string> {
  /** The API that it names, or else the one that it should name. Absent outside the table. */
  readonly api?: Api | undefined;
  /** Errors for what no server takes, and warnings for what only kubectl needs. */
  readonly faults: HeaderFault<Code>[];
  /** The value that the field of the first fault should have, where that is sure. */
  readonly meant?: string | undefined;
}

/** Looks up an object's header. A field of the wrong type says nothing, and is left to the decoder. */
export function readHeader<Api extends KindApi, Code extends string>(
  object: JsonObject,
  table: KindTable<Api, Code>,
): Header<Api, Code> {
  const version = typeof object.apiVersion === 'string' ? plainVersion(object.apiVersion) : '';
  const kind = (typeof object.kind === 'string' && object.kind) || (table.assume(object) ?? '');
  const apis = table.apisOf(kind, version);
  if (apis.length === 0) {
    const other = table.explainOther(kind, version);
    if (!other) return { faults: [] };
    const { meant, ...fault } = other;
    return { faults: [atHeader(fault.path === 'apiVersion' ? fault.path : 'kind', fault)], meant };
  }

  const named = apis.find(({ apiVersion }) => apiVersion === version);
  const cause = named ? table.whyUnserved(named) : `${kind} has no API version ${excerpt(version)}`;
  if (named && cause === undefined) {
    return { api: named, faults: findMissing(object, named, table) };
  }
  const { api, advice } = table.replace(kind, version);
  if (api && version === '') return { api, faults: findMissing(object, api, table) };

  const wrong = errorOf(table.codeOf('wrong-api-version', api), (cause ?? '') + advice);
  const missing = api ? findMissing(object, api, table) : [];
  // An API that did exist may have had other fields, so a new `apiVersion` alone is no fix.
  const meant = named ? undefined : api?.apiVersion;
  return { api, faults: [atHeader('apiVersion', wrong), ...missing], meant };
}

function findMissing<Api extends KindApi, Code extends string>(
  object: JsonObject,
  api: Api,
  table: KindTable<Api, Code>,
): HeaderFault<Code>[] {
  return (['apiVersion', 'kind'] as const)
    .filter((field) => (object[field] ?? '') === '')
    .map((field) => {
      const message = `\`${field}\` is missing, and kubectl needs it; add \`${field}: ${api[field]}\``;
      return atHeader(field, warningOf(table.codeOf('missing-header', api), message));
    });
}

/** Items cut out of an API response have no kind, and only a Pod can be told by its shape. */
export function assumePod({ spec }: JsonObject): 'Pod' | undefined {
  return isJsonObject(spec) && 'containers' in spec ? 'Pod' : undefined;
}

/** Puts a diagnostic at `kind` or `apiVersion`. */
export function atHeader<Code extends string>(
  field: 'kind' | 'apiVersion',
  diagnostic: Diagnostic<Code>,
): HeaderFault<Code> {
  return { ...diagnostic, path: field, steps: [field] };
}

/** The faults of a header, each with its place in the text. */
export function locateHeader<Code extends string>(
  { faults, meant }: Header<unknown, Code>,
  source: SourceValue,
  objectIndex: number,
): Diagnostic<Code>[] {
  return faults.map((fault, index) => ({
    ...fault,
    objectIndex,
    ...source.locate(fault.steps, 'value'),
    ...(meant && index === 0 && suggestWord(source, fault.steps, meant)),
  }));
}

/** The fault that makes an object unreadable as its header stands, if there is one. */
export function refusalOf<Code extends string>({
  faults,
}: Header<unknown, Code>): HeaderFault<Code> | undefined {
  return faults.find(({ severity }) => severity === 'error');
}

/** For a check that follows that of the header, and so must not judge the `apiVersion` again. */
export function withoutVersion<Value extends { apiVersion?: unknown }>(object: Value): Value {
  const { apiVersion, ...others } = object;
  return others as Value;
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
