import { excerpt, isJsonObject } from '@kubeparse/core/internal';
import { decodePod } from '../decode/decode-pod.js';
import type { Toleration } from '../generated/types.js';
import { MAX_INT32 } from '../general-rules/checks.js';
import { checkTolerations } from './scheduling/tolerations.js';
import type { Scope } from './scope.js';
import type { Site } from '../general-rules/site.js';

/** The annotation of a Pod that stands for a kubelet's static Pod. */
export const MIRROR = 'kubernetes.io/config.mirror';
const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
const TOLERATIONS = 'scheduler.alpha.kubernetes.io/tolerations';

/** Checks the annotations that mean something on a Pod, other than the security profiles. */
export function checkPodAnnotations(site: Site, scope: Scope): void {
  const { annotations = {} } = scope.metadata;
  if (MIRROR in annotations && !scope.spec.nodeName) {
    site.entry(MIRROR).key().invalid('a mirror Pod needs `spec.nodeName`');
  }

  const cost = annotations[DELETION_COST];
  if (cost !== undefined && scope.release.enables('PodDeletionCost') && !isCost(cost)) {
    const message = `${excerpt(cost)} is not a cost; use a 32-bit integer without \`+\` or leading zeros`;
    site.entry(DELETION_COST).invalid(message);
  }

  const text = annotations[TOLERATIONS];
  if (!text) return;
  const entry = site.entry(TOLERATIONS);
  const tolerations = readTolerations(text);
  if (tolerations) checkTolerations(entry.opaque(), tolerations, scope);
  else entry.namedAs(site).invalid('this annotation must hold a JSON list of tolerations');
}

function isCost(text: string): boolean {
  return /^(?:0|[1-9]\d*|-\d+)$/.test(text) && +text >= -MAX_INT32 - 1 && +text <= MAX_INT32;
}

function readTolerations(text: string): Toleration[] | undefined {
  let tolerations: unknown;
  try {
    tolerations = JSON.parse(text, foldKeys);
  } catch {
    return undefined;
  }
  const decoded = decodePod({ spec: { tolerations } });
  return decoded.ok ? (decoded.value.spec.tolerations ?? []) : undefined;
}

/** Unlike the fields of a Pod, those in this annotation may be written in either case. */
function foldKeys(_key: string, value: unknown): unknown {
  if (!isJsonObject(value)) return value;
  const fold = (key: string): string => key.toLowerCase().replace('seconds', 'Seconds');
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [fold(key), child]));
}
