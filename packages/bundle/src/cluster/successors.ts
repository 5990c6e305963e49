// A failed Pod stays in the cluster after a later one has done its work.
import type { Pod } from '@kubeparse/pod';
import type { Inventory, KnownPod } from './inventory.js';

/** Kubernetes makes the end of a name from an alphabet without vowels, so `-migration` is none. Other tools add a hash. */
const GENERATED_END =
  /(?:-(?:\d+|[^\Waeiouy]{5}|[^\Waeiouy]{8,10}|(?=[a-z]{0,9}\d)\w{7,10}|retry))+$|-\d+-.*/;
/** One eviction may be chance. After this many failures, a new Pod has to outlive the failed one. */
const MANY_FAILURES = 3;
const LONGEST_TRIAL = 3_600_000;

/** A name without what a controller has added to it. */
export const stemOf = (name: string): string => name.replace(GENERATED_END, '');

/** What the Pods of one workload share: the kind of their owner, and the stem of their names. */
export function familyOf({ metadata }: Pod): string {
  const { name = '', namespace = 'default', generateName, ownerReferences } = metadata;
  // A long name is cut, but the prefix that it was made from is whole.
  const stem = stemOf(generateName?.replace(/-$/, '') ?? name);
  return `${ownerReferences?.[0]?.kind ?? ''} ${namespace}/${stem}`;
}

/** The failed Pods that have a successor. That of a Job's Pod has to succeed, and any other to be ready. */
export function findReplaced({ pods }: Inventory, now: number): Set<KnownPod> {
  const families = new Map<string, Record<'healthy' | 'failed', KnownPod[]>>();
  for (const pod of pods.values()) {
    const family = families.get(pod.family) ?? { healthy: [], failed: [] };
    families.set(pod.family, family);
    if (pod.isHealthy) family.healthy.push(pod);
    else if (pod.isFinished) family.failed.push(pod);
  }
  const replaced = [...families.values()].flatMap(({ healthy, failed }) => {
    const successors = healthy.filter((pod) => pod.isFinished || !pod.isOfJob);
    return failed.filter((pod) => {
      const lifetime = Math.min(Math.max(pod.readySince - pod.createdAt, 0), LONGEST_TRIAL);
      const trial = failed.length >= MANY_FAILURES ? lifetime : 0;
      return successors.some(
        ({ isFinished, readySince }) =>
          readySince >= pod.createdAt && (isFinished || readySince + trial <= now),
      );
    });
  });
  return new Set(replaced);
}
