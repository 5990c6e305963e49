import type { JsonObject } from '@kubeparse/core';
import { type BuiltInRecognizer, given } from '../recognizer.js';
import { epochOf, podsOf, secondsOf, subjectOf, textOf, withPod } from '../values.js';

/** A Pod's coming and going. */
export function podRecognizers(): BuiltInRecognizer[] {
  return [
    podChange('pod-added', 'ADD'),
    podChange('pod-updated', 'UPDATE'),
    podChange('pod-deleted', 'DELETE'),
    podChange('pod-removed', 'REMOVE'),
    {
      type: 'pod-started',
      messages: ['Observed pod startup duration'],
      read(fields) {
        const { pod } = subjectOf(fields);
        const slo = fields.podStartSLOduration;
        // A pull without a recorded end makes the kubelet subtract 292 years.
        const sloSeconds = typeof slo === 'number' && Math.abs(slo) < 1e9 ? slo : undefined;
        return given({ pod, e2eSeconds: e2eSecondsOf(fields) }, { sloSeconds });
      },
    },
    {
      type: 'pod-cleaned-up',
      messages: ['Cleaned up orphaned pod volumes dir'],
      read: ({ podUID }) => given({ podUid: textOf(podUID) }),
    },
    {
      type: 'eviction-needed',
      messages: [
        'Eviction manager: must evict pod(s) to reclaim',
        'eviction manager: must evict pod(s) to reclaim {resourceName}',
      ],
      read: ({ resourceName }) => given({ resource: textOf(resourceName) }),
    },
    {
      type: 'pod-evicted',
      messages: [
        'Eviction manager: pod is evicted successfully',
        'eviction manager: pod {pod} is evicted successfully',
      ],
      read: (fields) => withPod(fields, {}),
    },
    {
      type: 'eviction-failed',
      messages: [
        'Eviction manager: pod failed to evict',
        'eviction manager: pod {pod} failed to evict {err}',
      ],
      read: (fields) => withPod(fields, { error: textOf(fields.err) }),
    },
  ];
}

function podChange(
  type: 'pod-added' | 'pod-updated' | 'pod-deleted' | 'pod-removed',
  operation: string,
): BuiltInRecognizer {
  return {
    type,
    messages: [`SyncLoop ${operation}`, `SyncLoop (${operation}, "{source}"): "{pods}"`],
    read(fields: Readonly<JsonObject>) {
      const pods = podsOf(fields.pods);
      if (pods.length === 0) return undefined;
      const pod = pods.length === 1 ? pods[0] : undefined;
      // Only the printf-style wording has UIDs.
      const podUid =
        pod && typeof fields.pods === 'string' ? subjectOf({ pod: fields.pods }).podUid : undefined;
      return { pods, from: textOf(fields.source), pod, podUid };
    },
  };
}

/** Before 1.29 the record has only the two times that the duration is the difference of. */
function e2eSecondsOf(fields: Readonly<JsonObject>): number | undefined {
  if (fields.podStartE2EDuration !== undefined) return secondsOf(fields.podStartE2EDuration);
  const created = epochOf(fields.podCreationTimestamp ?? fields['pod.CreationTimestamp']);
  const running = epochOf(fields.watchObservedRunningTime);
  if (created === undefined || running === undefined) return undefined;
  // Adding 0 turns -0, which JSON cannot hold, into 0.
  return Math.round((running - created) * 1e3) / 1e6 + 0;
}
