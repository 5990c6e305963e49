import type { Diagnostic, JsonObject, Result } from '@kubeparse/core';
import { resultOf } from '@kubeparse/core/internal';
import { type SourceValue, type YamlCode, inTextOrder } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { type ReadManifestsOptions, readManifests } from './read-manifests.js';

/** One object of a text after decoding. It has no value if it is not of a kind that was asked for. */
export interface Decoded<Value> {
  value?: Value | undefined;
  diagnostics: Diagnostic<PodCode | YamlCode>[];
}

/** Reads a text and decodes each of its objects. The diagnostics are in the order of the text. */
export function parseManifests<Value>(
  input: string | Uint8Array,
  { strict = false, ...options }: ReadManifestsOptions,
  decode: (source: SourceValue<JsonObject>, objectIndex: number, strict: boolean) => Decoded<Value>,
): Result<Value[], PodCode | YamlCode> {
  const read = readManifests(input, { ...options, strict });
  const decoded = read.objects.map((source, index) => decode(source, index, strict));
  const diagnostics = [
    ...read.diagnostics.map(refuseEmpty),
    ...decoded.flatMap((object) => object.diagnostics),
  ];
  return resultOf(
    decoded.flatMap(({ value }) => value ?? []),
    diagnostics.sort(inTextOrder),
  );
}

/** kubectl writes an empty list for "no objects"; an empty input is what a failed command leaves. */
export function refuseEmpty(diagnostic: Diagnostic<YamlCode>): Diagnostic<YamlCode> {
  return diagnostic.code === 'yaml/empty' ? { ...diagnostic, severity: 'error' } : diagnostic;
}
