// The table of the readers that take only Pods.
import { didYouMean, errorOf, excerpt } from '@kubeparse/core/internal';
import type { PodCode } from '../codes.js';
import { type KindApi, type KindTable, type Releases, assumePod } from './read-header.js';

/** A Pod has one API, in every release. */
export const POD_API: KindApi & { kind: 'Pod' } = {
  kind: 'Pod',
  apiVersion: 'v1',
  first: 0,
  last: Infinity,
};

/** Decoding asks for no version, so it takes the APIs of every release. */
export const ALL_RELEASES: Releases = { from: 0, to: Infinity };

/** Pods in a text, which may also hold a Compose file or a Helm values file. */
export const POD_TABLE: KindTable<KindApi, PodCode> = {
  releases: ALL_RELEASES,
  apisOf: (kind) => (kind === 'Pod' ? [POD_API] : []),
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
