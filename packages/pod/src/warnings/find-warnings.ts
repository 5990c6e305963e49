// What the API server sends as `Warning` headers: `WarningsOnCreate` of each kind's strategy.
import type { PodCode } from '../codes.js';
import type { Release } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import { eachContainer } from '../validate/scope.js';
import { type Fault, Site } from '../validate/site.js';
import { templateSteps } from '../workloads/kinds.js';
import { type Workload, isWorkload, templateOf } from '../workloads/workload.js';
import * as deprecated from './deprecated.js';
import * as noEffect from './no-effect.js';
import * as repeated from './repeated.js';
import * as risky from './risky-values.js';
import type { Rule, Subject } from './rule.js';

/** Each rule, after the first 1.x release that sends its warning. */
const RULES: readonly (readonly [since: number, code: PodCode, rule: Rule])[] = [
  [22, 'pod/deprecated', deprecated.nodeLabels],
  [22, 'pod/deprecated', deprecated.annotations],
  [22, 'pod/deprecated', deprecated.volumeTypes],
  [22, 'pod/deprecated', deprecated.seccompAnnotations],
  [23, 'pod/deprecated', deprecated.zoneInSchedule],
  [30, 'pod/deprecated', deprecated.appArmorAnnotations],
  [20, 'pod/repeated', repeated.owners],
  [22, 'pod/repeated', repeated.variables],
  [22, 'pod/repeated', repeated.aliasesAndPullSecrets],
  [28, 'pod/repeated', repeated.ports],
  [32, 'pod/repeated', repeated.filePaths],
  [33, 'pod/repeated', repeated.portNames],
  [22, 'pod/no-effect', noEffect.namelessPullSecrets],
  [28, 'pod/no-effect', noEffect.missingSelectors],
  [28, 'pod/no-effect', noEffect.hostIpsWithoutPort],
  [32, 'pod/no-effect', noEffect.emptyProjections],
  [33, 'pod/no-effect', noEffect.impossiblePreferences],
  [22, 'pod/risky-value', risky.fractionalResources],
  [26, 'pod/risky-value', risky.fractionalClaims],
  [27, 'pod/risky-value', risky.nameAsHostName],
  [27, 'pod/risky-value', risky.negativeGracePeriod],
  [28, 'pod/risky-value', risky.hugeIndexedJob],
  [33, 'pod/risky-value', risky.negativeHistoryLimit],
  [33, 'pod/risky-value', risky.unusualAddresses],
];

/**
 * The server's warnings for a decoded Pod or workload. The server warns only of an object that it
 * accepts. Here one run shows all, but a field that has one of the `faults` gets no warning too.
 */
export function findWarnings(
  object: Pod | Workload,
  release: Release,
  faults: readonly Fault[],
): Fault[] {
  const warnings: Fault[] = [];
  const subject = subjectOf(object, new Site({ faults: warnings, writtenAt: new Map() }), release);
  if (!subject) return [];
  for (const [since, code, rule] of RULES) {
    if (release.minor < since) continue;
    rule(subject, (site, message) => {
      site.add(code, message);
    });
  }
  if (warnings.length === 0) return [];

  const faulty = new Set(
    faults.flatMap(({ site: { steps } }) =>
      steps.map((_, last) => steps.slice(0, last + 1).join()),
    ),
  );
  return warnings.filter(({ site }) => !faulty.has(site.steps.join()));
}

function subjectOf(object: Pod | Workload, root: Site, release: Release): Subject | undefined {
  const workload = isWorkload(object) ? object : undefined;
  const template = isWorkload(object) ? templateOf(object) : object;
  if (!template) return undefined;
  const { metadata, spec } = template;
  const pod = workload ? root.at(...templateSteps(workload.kind)) : root;
  const containers = eachContainer(pod.at('spec'), spec);
  return { workload, root, pod, metadata, spec, containers, release, isTemplate: !!workload };
}
