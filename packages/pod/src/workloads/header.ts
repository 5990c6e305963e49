import type { JsonObject } from '@kubeparse/core';
import { didYouMean, errorOf, excerpt } from '@kubeparse/core/internal';
import { type HeaderDiagnostic, atHeader } from '../decode/header.js';
import { WORKLOAD_KINDS, isExtension } from './kinds.js';

/** The error for an object that `workloadKindOf` does not know. */
export function notAWorkload(object: JsonObject): HeaderDiagnostic {
  return atHeader('kind', errorOf('pod/other-kind', reasonFor(object)));
}

function reasonFor(object: JsonObject): string {
  const { kind, apiVersion } = object;
  if (typeof kind !== 'string' || kind === '') {
    return 'the object has no `kind`, which a workload needs, such as `kind: Deployment`';
  }
  if (isExtension(object) && typeof apiVersion === 'string') {
    return `the kind ${excerpt(kind)} of ${excerpt(apiVersion)} is not a built-in workload`;
  }
  const kinds = WORKLOAD_KINDS.map((row) => row.kind);
  return `the kind ${excerpt(kind)} is not a workload${didYouMean(kind, kinds)}`;
}
