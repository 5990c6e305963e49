// What the API server sends as `Warning` headers: `WarningsOnCreate` of each kind's strategy.
import type { PodCode } from '../codes.js';
import type { Release } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import { eachContainer } from '../validate/scope.js';
import { type Fault, Site } from '../general-rules/site.js';
import { templateSteps } from '../workloads/kinds.js';
import { type Workload, isWorkload, templateOf } from '../workloads/workload.js';
import * as deprecated from './deprecated.js';
import * as noEffect from './no-effect.js';
import * as repeated from './repeated.js';
import * as risky from './risky-values.js';
import type { Rule, Subject } from './rule.js';

/** Each rule, with the first 1.x release that sends its warning. */
const RULES: readonly { since: number; code: PodCode; rule: Rule }[] = [
  { since: 22, code: 'pod/deprecated', rule: deprecated.nodeLabels },
  { since: 22, code: 'pod/deprecated', rule: deprecated.annotations },
  { since: 22, code: 'pod/deprecated', rule: deprecated.volumeTypes },
  { since: 22, code: 'pod/deprecated', rule: deprecated.seccompAnnotations },
  { since: 23, code: 'pod/deprecated', rule: deprecated.zoneInSchedule },
  { since: 30, code: 'pod/deprecated', rule: deprecated.appArmorAnnotations },
  { since: 20, code: 'pod/repeated', rule: repeated.owners },
  { since: 22, code: 'pod/repeated', rule: repeated.variables },
  { since: 22, code: 'pod/repeated', rule: repeated.aliasesAndPullSecrets },
  { since: 28, code: 'pod/repeated', rule: repeated.ports },
  { since: 32, code: 'pod/repeated', rule: repeated.filePaths },
  { since: 33, code: 'pod/repeated', rule: repeated.portNames },
  { since: 22, code: 'pod/no-effect', rule: noEffect.namelessPullSecrets },
  { since: 28, code: 'pod/no-effect', rule: noEffect.missingSelectors },
  { since: 28, code: 'pod/no-effect', rule: noEffect.hostIpsWithoutPort },
  { since: 32, code: 'pod/no-effect', rule: noEffect.emptyProjections },
  { since: 33, code: 'pod/no-effect', rule: noEffect.impossiblePreferences },
  { since: 22, code: 'pod/risky-value', rule: risky.fractionalResources },
  { since: 26, code: 'pod/risky-value', rule: risky.fractionalClaims },
  { since: 27, code: 'pod/risky-value', rule: risky.nameAsHostName },
  { since: 27, code: 'pod/risky-value', rule: risky.negativeGracePeriod },
  { since: 28, code: 'pod/risky-value', rule: risky.hugeIndexedJob },
  { since: 33, code: 'pod/risky-value', rule: risky.negativeHistoryLimit },
  { since: 33, code: 'pod/risky-value', rule: risky.unusualAddresses },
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
  for (const { since, code, rule } of RULES) {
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
