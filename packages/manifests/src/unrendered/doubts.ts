// Which findings an unknown value puts in doubt. All others hold, whatever the value turns out to be.
import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import { type Steps, partAt } from '@kubeparse/yaml/internal';
import { findUnknown, isEncrypted } from './unknown-values.js';

/** For a field that decides what its neighbours may hold, those neighbours. */
const GOVERNED: Readonly<Record<string, readonly string[]>> = {
  clusterIP: ['clusterIPs', 'ports'],
  completionMode: ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'],
  effect: ['tolerationSeconds'],
  kind: ['apiGroup', 'namespace'],
  operator: ['key', 'value', 'values'],
  restartPolicy: ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'],
  type: [
    'allocateLoadBalancerNodePorts',
    'externalTrafficPolicy',
    'healthCheckNodePort',
    'loadBalancerClass',
    'loadBalancerSourceRanges',
    'localhostProfile',
    'rollingUpdate',
  ],
  whenUnsatisfiable: ['minDomains'],
};
/** The lists whose items others refer to by name. */
const NAMED_LISTS: readonly unknown[] = ['volumes', 'volumeClaimTemplates', 'resourceClaims'];

/** Gives the test for the findings about one object. */
export function createDoubt(object: JsonObject): (found: Diagnostic) => boolean {
  const hasSops = isEncrypted(object);
  const places = findUnknown(object);
  const unknown = new Set(places.map(keyOf));
  const governed = new Set(
    places.flatMap((steps) =>
      (getOwn(GOVERNED, String(steps.at(-1))) ?? []).map((field) =>
        keyOf([...steps.slice(0, -1), field]),
      ),
    ),
  );
  // A fault of one item may be reported at its list.
  const lists = new Set(
    places.flatMap((steps) => (typeof steps.at(-1) === 'number' ? keyOf(steps.slice(0, -1)) : [])),
  );
  const hasUnknownName = places.some(
    (steps) => steps.at(-1) === 'name' && NAMED_LISTS.includes(listOf(steps)),
  );

  return ({ code, steps = [] }) => {
    if (code === 'yaml/duplicate-key' || code === 'yaml/missing-separator') return false;
    if (unknown.has(keyOf(['kind'])) || (hasSops && steps[0] === 'sops')) return true;
    // A misspelt field is wrong with any value.
    if (code.endsWith('/unknown-field')) return /^\$[{‹]/.test(String(steps.at(-1)));
    const ways = steps.map((_, index) => keyOf(steps.slice(0, index + 1)));
    return (
      ways.some((way) => unknown.has(way)) ||
      lists.has(keyOf(steps)) ||
      (!code.endsWith('/wrong-type') && ways.some((way) => governed.has(way))) ||
      (code === 'pod/not-found' && hasUnknownName) ||
      (keyOf(steps) === keyOf(TEMPLATE_LABELS) && maySelect(object, places))
    );
  };
}

const TEMPLATE_LABELS = ['spec', 'template', 'metadata', 'labels'];
const MATCH_LABELS = ['spec', 'selector', 'matchLabels'];

/** Whether the selector may match the template's labels, given that one of them has an unknown part. */
function maySelect(object: JsonObject, places: readonly Steps[]): boolean {
  const isUnknownIn = (outer: Steps): boolean =>
    places.some((steps) => outer.every((step, index) => steps[index] === step));
  const [wanted = {}, labels] = [partAt(object, MATCH_LABELS), partAt(object, TEMPLATE_LABELS)];
  if (!isJsonObject(wanted) || !isJsonObject(labels)) return false;
  const mayBeEqual = (key: string): boolean =>
    wanted[key] === labels[key] ||
    (key in labels && [MATCH_LABELS, TEMPLATE_LABELS].some((map) => isUnknownIn([...map, key])));
  const hasUnknown = isUnknownIn(['spec', 'selector']) || isUnknownIn(TEMPLATE_LABELS);
  return hasUnknown && Object.keys(wanted).every(mayBeEqual);
}

/** The field of the innermost list on the way. */
function listOf(steps: Steps): unknown {
  return steps[steps.findLastIndex((step) => typeof step === 'number') - 1];
}

function keyOf(steps: Steps): string {
  return JSON.stringify(steps);
}
