import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { type SourceValue, type YamlCode, decodeSource } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import type { Pod } from '../generated/types.js';
import { POD_TABLE } from '../header/pod-table.js';
import { locateHeader, readHeader, refusalOf } from '../header/read-header.js';
import { asDecoded, podStruct } from './struct.js';

/** What became of one object of a text. */
export interface DecodedObject {
  /** Absent if the object is not a v1 Pod. */
  pod: Pod | undefined;
  /** Each with its path, `objectIndex` and range. */
  diagnostics: Diagnostic<PodCode | YamlCode>[];
}

/** Decodes one object that the reader found, if it is a Pod. */
export function decodeObject(
  source: SourceValue<JsonObject>,
  objectIndex: number,
  strict: boolean,
): DecodedObject {
  const header = readHeader(source.value, POD_TABLE);
  const ofHeader = locateHeader(header, source, objectIndex);
  const refusal = refusalOf(header);
  if (refusal) {
    const severity = refusal.code === 'pod/other-kind' && !strict ? 'warning' : 'error';
    return {
      pod: undefined,
      diagnostics: ofHeader.slice(0, 1).map((found) => ({ ...found, severity })),
    };
  }
  const { value, diagnostics } = asDecoded<Pod, PodCode | YamlCode>(
    decodeSource(source, podStruct(), { area: 'pod', strict, objectIndex }),
  );
  return {
    pod: value,
    diagnostics: [...ofHeader, ...diagnostics],
  };
}
