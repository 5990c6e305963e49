// The table of the readers that take only Pods.
import { didYouMean, errorOf, excerpt } from '@kubeparse/core/internal';
import type { PodCode } from '../codes.js';
import { type KindApi, type KindTable, assumePod } from './read-header.js';

/** A Pod has one API, in every release. */
export const POD_API: KindApi & { kind: 'Pod' } = {
  kind: 'Pod',
  apiVersion: 'v1',
  first: 0,
  last: Infinity,
};

/** Pods in a text, which may also hold a Compose file or a Helm values file. */
export const POD_TABLE: KindTable<KindApi, PodCode> = {
  apisOf: (kind) => (kind === 'Pod' ? [POD_API] : []),
  whyUnserved: () => undefined,
  // The decoder refuses a `kind` that is no string.
  assume: (object) => (object.kind ? 'Pod' : assumePod(object)),
  explainOther: (kind) =>
    errorOf(
      'pod/other-kind',
      kind === ''
        ? 'the object has neither a `kind` nor `spec.containers`, so it is not a Pod'
        : `the kind is ${excerpt(kind)}, not \`Pod\`${didYouMean(kind, ['Pod'])}`,
    ),
  replace: () => ({ api: POD_API, advice: '; use `v1`' }),
  codeOf: (problem) => `pod/${problem}`,
};
