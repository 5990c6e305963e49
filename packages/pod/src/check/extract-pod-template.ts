import type { Result } from '@kubeparse/core';
import { failure, isJsonObject } from '@kubeparse/core/internal';
import { partAt } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { type DecodePodOptions, decodePod } from '../decode/decode-pod.js';
import type { Pod } from '../generated/types.js';
import { notAWorkload } from '../workloads/header.js';
import { templateSteps, workloadKindOf } from '../workloads/kinds.js';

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
  const header = isJsonObject(object) ? workloadKindOf(object) : undefined;
  if (!header || !isJsonObject(object)) {
    return { ok: false, diagnostics: [notAWorkload(isJsonObject(object) ? object : {})] };
  }
  const steps = templateSteps(header.kind);
  const path = steps.join('.');
  const template = partAt(object, steps) ?? undefined;
  const result: Result<Pod, PodCode> =
    template === undefined
      ? failure('pod/required', `a ${header.kind} needs a Pod template at \`${path}\``)
      : decodePod(template, options);
  const diagnostics = result.diagnostics.map((diagnostic) => ({
    ...diagnostic,
    path: diagnostic.path === undefined ? path : `${path}.${diagnostic.path}`,
    steps: [...steps, ...(diagnostic.steps ?? [])],
  }));
  return { ...result, diagnostics };
}
