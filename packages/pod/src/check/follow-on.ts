import type { Diagnostic } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';
import type { Steps } from '@kubeparse/yaml/internal';
import type { Fault } from '../general-rules/site.js';

/** For a field that rules look at from elsewhere, the fields at which those rules report. */
const DEPENDENTS: Readonly<Record<string, readonly string[]>> = {
  backoffLimitPerIndex: ['action', 'maxFailedIndexes'],
  completionMode: ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'],
  completions: ['maxFailedIndexes', 'successPolicy'],
  containerPort: ['hostPort'],
  generateName: ['name'],
  hostIP: ['hostPort'],
  hostNetwork: ['hostIP'],
  hostPort: ['hostIP'],
  hostUsers: ['procMount'],
  key: ['operator'],
  kind: ['diskURI'],
  labelSelector: ['matchLabelKeys', 'mismatchLabelKeys'],
  limits: ['resources'],
  manualSelector: ['labels', 'selector'],
  maxSurge: ['maxUnavailable'],
  maxUnavailable: ['maxSurge'],
  metadata: ['labels'],
  os: ['stopSignal'],
  privileged: ['mountPropagation'],
  protocol: ['hostPort'],
  readOnly: ['recursiveReadOnly'],
  requests: ['resources'],
  resourceClaims: ['claims'],
  restartPolicy: ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'],
  selector: ['labels'],
  serviceAccountName: ['serviceAccountToken'],
  terminationGracePeriodSeconds: ['sleep'],
  type: ['localhostProfile'],
  whenUnsatisfiable: ['minDomains'],
};

/**
 * A value that failed to decode is judged as if it were absent. This leaves out the faults that
 * may come of that alone: those in it, around it, and in the fields whose rules consult it.
 */
export function withoutFollowOn(faults: Fault[], decoding: readonly Diagnostic[]): Fault[] {
  const failures = decoding.flatMap(({ code, steps }) => (steps && isRefusal(code) ? [steps] : []));
  if (failures.length === 0) return faults;

  const failed = new Set(failures.map(keyOf));
  const around = new Set<string>();
  const muted = new Set<string>();
  for (const outer of failures.flatMap(prefixesOf)) {
    around.add(keyOf(outer));
    for (const dependent of getOwn(DEPENDENTS, String(outer.at(-1))) ?? []) {
      muted.add(keyOf([...itemOf(outer), dependent]));
    }
  }
  const volumesFailed = failures.some(
    (steps) => steps.includes('volumes') || steps.includes('volumeClaimTemplates'),
  );

  return faults.filter(({ code, site }) => {
    const { steps } = site;
    const outers = prefixesOf(steps);
    if (around.has(keyOf(steps)) || outers.some((outer) => failed.has(keyOf(outer)))) return false;
    if (volumesFailed && code === 'pod/not-found' && site.name !== 'targetContainerName')
      return false;
    const items = [[], ...outers.filter((outer) => typeof outer.at(-1) === 'number')];
    return !steps.some((step) => items.some((item) => muted.has(keyOf([...item, step]))));
  });
}

function isRefusal(code: string): boolean {
  return (
    code.endsWith('/wrong-type') ||
    code.endsWith('/malformed-value') ||
    code.endsWith('/out-of-range')
  );
}

function keyOf(steps: Steps): string {
  return JSON.stringify(steps);
}

/** The way to each part that holds a field, and to the field itself. */
function prefixesOf(steps: Steps): Steps[] {
  return steps.map((_, index) => steps.slice(0, index + 1));
}

/** The innermost list item that holds a field. The field has no effect on rules outside it. */
function itemOf(steps: Steps): Steps {
  return steps.slice(0, steps.findLastIndex((step) => typeof step === 'number') + 1);
}
