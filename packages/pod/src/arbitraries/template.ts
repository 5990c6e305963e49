import type * as fc from 'fast-check';
import type { PodTemplateSpec } from '../generated/workload-types.js';
import { podSpec } from './spec.js';
import { freeText, labelKey, labels, mapOf, struct } from './values.js';

/** A Pod template with at least one label, and the restart policy that its workload needs. */
export function podTemplate(
  restartPolicy: 'Always' | 'OnFailure' | 'Never',
): fc.Arbitrary<PodTemplateSpec> {
  return struct({
    metadata: struct({ labels: labels() }, { annotations: mapOf(labelKey(), freeText()) }),
    spec: podSpec().map((drawn) => {
      const spec = { ...drawn };
      if (spec.restartPolicy || restartPolicy !== 'Always') spec.restartPolicy = restartPolicy;
      if (restartPolicy === 'Always') delete spec.activeDeadlineSeconds;
      return spec;
    }),
  });
}
