import type { Result } from '@kubeparse/core';
import { failure, isJsonObject } from '@kubeparse/core/internal';
import { partAt } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { type DecodePodOptions, decodePod } from '../decode/decode-pod.js';
import type { Pod } from '../generated/types.js';
import { readHeader } from '../header/read-header.js';
import { workloadTable } from '../header/workload-table.js';
import { templateSteps } from '../workloads/kinds.js';

/**
 * Takes the template out of a workload, and decodes it as a Pod, ready for `podRequests`, `qosClass`
 * or `applyDefaults`. The paths of the diagnostics start at the workload, whose own fields are not
 * read.
 *
 * The Pod lacks what its controller would add, such as a name. To judge a template, give the whole
 * workload to `validateWorkload`.
 *
 * @category Read Pods and workloads
 * @example
 * ```ts
 * import { extractPodTemplate } from 'kubeparse/pod';
 *
 * const template = { spec: { containers: [{ name: 'app', image: 'nginx:1.27' }] } };
 * const result = extractPodTemplate({ kind: 'Deployment', spec: { template } });
 * console.log(result.value?.spec.containers[0]?.image); // nginx:1.27
 * ```
 */
export function extractPodTemplate(
  object: unknown,
  options: DecodePodOptions = {},
): Result<Pod, PodCode> {
  const workload = isJsonObject(object) ? object : {};
  const { api, faults } = readHeader(workload, workloadTable());
  if (!api) return { ok: false, diagnostics: faults };
  const steps = templateSteps(api.kind);
  const path = steps.join('.');
  const template = partAt(workload, steps) ?? undefined;
  const result: Result<Pod, PodCode> =
    template === undefined
      ? failure('pod/required', `a ${api.kind} needs a Pod template at \`${path}\``)
      : decodePod(template, options);
  const diagnostics = result.diagnostics.map((diagnostic) => ({
    ...diagnostic,
    path: diagnostic.path === undefined ? path : `${path}.${diagnostic.path}`,
    steps: [...steps, ...(diagnostic.steps ?? [])],
  }));
  return { ...result, diagnostics };
}
