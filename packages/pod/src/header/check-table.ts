// The table of `checkManifests`: Pods and workloads together.
import type { Diagnostic } from '@kubeparse/core';
import { errorOf, excerpt, nearestName, warningOf } from '@kubeparse/core/internal';
import type { PodCode } from '../codes.js';
import { WORKLOAD_KINDS, isExtension } from '../workloads/kinds.js';
import { POD_TABLE } from './pod-table.js';
import type { KindApi, KindTable } from './read-header.js';
import { workloadTable } from './workload-table.js';

/** The Pods and workloads of the release 1.`minor`. */
export function podAndWorkloadTable(minor: number): KindTable<KindApi, PodCode> {
  const workloads = workloadTable({ from: minor, to: minor });
  const tableOf = (kind: string): KindTable<KindApi, PodCode> =>
    kind === 'Pod' ? POD_TABLE : workloads;
  return {
    ...POD_TABLE,
    apisOf: (kind, apiVersion) =>
      isExtension({ apiVersion }) ? [] : tableOf(kind).apisOf(kind, apiVersion),
    whyUnserved: (api) => tableOf(api.kind).whyUnserved(api),
    replace: (kind, written) => tableOf(kind).replace(kind, written),
    explainOther,
  };
}

/** An object that is skipped says so, as silence would look like a pass. A misspelt kind is an error. */
function explainOther(kind: string, apiVersion: string): Diagnostic<PodCode> & { meant?: string } {
  if (kind === '') {
    return warningOf('pod/other-kind', 'the object has neither a `kind` nor `spec.containers`');
  }
  const kinds = ['Pod', ...WORKLOAD_KINDS.map((workload) => workload.kind)];
  const meant = isExtension({ apiVersion })
    ? undefined
    : nearestName(kind.normalize('NFKC'), kinds);
  if (meant !== undefined) {
    const message = `there is no kind ${excerpt(kind)}; did you mean \`${meant}\`?`;
    return { ...errorOf('pod/other-kind', message), meant };
  }
  const message = `this ${excerpt(kind)} was not checked, as it is not a built-in Pod or workload; \`reviewManifests\` checks every built-in kind`;
  return warningOf('pod/not-checked', message);
}
