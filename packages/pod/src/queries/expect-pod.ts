import { excerpt } from '@kubeparse/core/internal';
import type { PodInput } from '../pod-input.js';

/**
 * Every field of a `PodInput` is optional, so anything else would pass for a Pod without containers.
 *
 * @throws TypeError if the argument shows itself to be something else.
 */
export function expectPod(pod: PodInput): void {
  const advice = adviceFor(pod);
  if (advice !== undefined) throw new TypeError(`expected a Pod, but this is ${advice}`);
}

function adviceFor(pod: PodInput): string | undefined {
  const { kind = '', spec } = pod;
  if (kind === 'Pod' || spec?.containers) return undefined;
  if (Array.isArray(pod) || 'items' in pod) return 'a list; pass each of its Pods';
  if ('diagnostics' in pod) return 'a result; pass its `value`';
  if ('containers' in pod) return "a Pod's spec; pass `{ spec }`";
  if ('template' in pod || (spec && ('template' in spec || 'jobTemplate' in spec))) {
    return 'a workload; `extractPodTemplate` gives its Pod';
  }
  return kind ? `of the kind ${excerpt(kind)}` : undefined;
}
