import type { JsonObject } from '@kubeparse/core';
import { type SourceValue, type YamlCode, decodeSource } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { findMissingHeader, findWrongVersion, locateHeader } from '../decode/header.js';
import type { Decoded } from '../decode/parse-manifests.js';
import { asDecoded } from '../decode/struct.js';
import type { WorkloadKind } from './kinds.js';
import { workloadStruct } from './struct.js';
import type { Workload } from './workload.js';

/**
 * Decodes one object of a text as a workload. Under a wrong `apiVersion` it is decoded all the same,
 * so that one run shows everything that a move from `extensions/v1beta1` needs.
 */
export function decodeWorkloadSource(
  source: SourceValue<JsonObject>,
  header: WorkloadKind,
  objectIndex: number,
  strict: boolean,
): Decoded<Workload> {
  const { value, diagnostics } = asDecoded<Workload, PodCode | YamlCode>(
    decodeSource(source, workloadStruct(header.kind), { area: 'pod', strict, objectIndex }),
  );
  const wrongVersion = findWrongVersion(source.value, header);
  const ofHeader = wrongVersion ? [wrongVersion] : findMissingHeader(source.value, header);
  return {
    value: value && wrongVersion ? withoutVersion(value) : value,
    diagnostics: [...ofHeader.map((one) => locateHeader(one, source, objectIndex)), ...diagnostics],
  };
}

/** A value that was refused is left out, like any other. */
function withoutVersion(workload: Workload): Workload {
  const copy = { ...workload };
  delete copy.apiVersion;
  return copy;
}
