// The table of the readers that take only workloads.
import type { Diagnostic } from '@kubeparse/core';
import { didYouMean, errorOf, excerpt } from '@kubeparse/core/internal';
import type { PodCode } from '../codes.js';
import { WORKLOAD_KINDS, isExtension } from '../workloads/kinds.js';
import type { Workload } from '../workloads/workload.js';
import { existsIn, whyUnserved } from './lifetimes.js';
import type { KindApi, KindTable, Releases } from './read-header.js';

/** One API version of a workload. */
export type WorkloadApi = KindApi & { readonly kind: Workload['kind'] };

/** Decoding asks for no version, so it takes the APIs of every release. */
const ALL_RELEASES: Releases = { from: 0, to: Infinity };

/** The workloads, with the API versions that `releases` have. */
export function workloadTable(releases: Releases = ALL_RELEASES): KindTable<WorkloadApi, PodCode> {
  return {
    apisOf: (kind, apiVersion) => (isExtension({ apiVersion }) ? [] : apisOf(kind)),
    whyUnserved: (api) => whyUnserved(api, releases),
    assume: () => undefined,
    explainOther: notAWorkload,
    replace(kind) {
      const api = apisOf(kind).find((one) => existsIn(releases, one));
      return { api, advice: api ? `; use \`${api.apiVersion}\`` : '' };
    },
    codeOf: (problem) => `pod/${problem}`,
  };
}

function apisOf(name: string): WorkloadApi[] {
  const row = WORKLOAD_KINDS.find(({ kind }) => kind === name);
  if (!row) return [];
  const { kind, apiVersions, lifetimes } = row;
  return apiVersions.map((apiVersion) => {
    const [first, last] = lifetimes?.[apiVersion] ?? [0, Infinity];
    return { kind, apiVersion, first, last };
  });
}

function notAWorkload(kind: string, apiVersion: string): Diagnostic<PodCode> {
  const kinds = WORKLOAD_KINDS.map((row) => row.kind);
  let message = `the kind ${excerpt(kind)} is not a workload${didYouMean(kind, kinds)}`;
  if (kind === '') {
    message = 'the object has no `kind`, which a workload needs, such as `kind: Deployment`';
  } else if (isExtension({ apiVersion })) {
    message = `the kind ${excerpt(kind)} of ${excerpt(apiVersion)} is not a built-in workload`;
  }
  return errorOf('pod/other-kind', message);
}
