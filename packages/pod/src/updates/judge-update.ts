import type { Diagnostic, JsonValue } from '@kubeparse/core';
import { partAt } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import type { Release } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import type { Deployment, Job, StatefulSet } from '../generated/workload-types.js';
import { diagnosticOf, judge } from '../validate/judge.js';
import { type Fault, Site } from '../general-rules/site.js';
import { judgeWorkload } from '../workloads/judge-workload.js';
import type { Workload } from '../workloads/workload.js';
import { refuseChanges } from './changes.js';
import { checkJobUpdate } from './job.js';
import { checkMetadataUpdate } from './metadata.js';
import { checkPodUpdate } from './pod.js';
import { checkStatefulSetUpdate } from './stateful-set.js';
import { type Existing, asSent } from './stored.js';
import { type Subject, isPod, structOf } from './subject.js';
import type { Update } from './update.js';

/** Applies every rule to the replacement of an object by a decoded one of the same kind. */
export function judgeUpdate(
  { stored, isFromServer }: Existing,
  decoded: Subject,
  release: Release,
): Diagnostic<PodCode>[] {
  const sent = withKeptResources(decoded, stored, release);
  const [after, { writtenAt }] = asSent(sent, release);
  const faults: Fault[] = [];
  const site = new Site({ faults, writtenAt });
  const kind = after.kind ?? 'Pod';
  const update = { kind, before: stored, after, struct: structOf(after), site, release };
  checkMetadataUpdate(update);
  checkImmutableFields(update);

  const own = faultsOf(sent, stored, release);
  // A server that tightens a rule still lets the objects that it holds keep their values.
  const inherited = isFromServer && own.length > 0 ? faultsOf(stored, stored, release) : [];
  const tolerated = new Set(inherited.map((fault) => identityOf(fault, stored)));
  return [
    ...faults.map((fault) => diagnosticOf(fault, false)),
    ...own.map((fault): Diagnostic<PodCode> => {
      const diagnostic = diagnosticOf(fault, false);
      if (diagnostic.severity === 'warning' || !tolerated.has(identityOf(fault, after))) {
        return diagnostic;
      }
      const message = `${fault.message} (tolerated, because the stored object has it too)`;
      return { ...diagnostic, severity: 'warning', message };
    }),
  ];
}

/** From 1.37 (gate PodLevelResourcesFixDefaulting), a Pod without `spec.resources` keeps them. */
function withKeptResources(object: Subject, stored: Subject, { minor }: Release): Subject {
  if (minor < 37 || !isPod(object) || !isPod(stored) || !stored.spec.resources) return object;
  return { ...object, spec: { resources: stored.spec.resources, ...object.spec } };
}

/** The rules that hold for any object of the kind, without those for its creation alone. */
function faultsOf(object: Subject, stored: Subject, release: Release): Fault[] {
  return isPod(object)
    ? judge(object, release, true)
    : judgeWorkload(object, release, stored as Workload);
}

function identityOf({ code, message, site: { steps } }: Fault, object: Subject): string {
  const value = partAt(object as unknown as JsonValue, steps);
  return JSON.stringify([code, message, steps, typeof value === 'object' ? null : value]);
}

/** The casts hold because both objects have this kind. */
function checkImmutableFields(update: Update<Subject>): void {
  switch (update.after.kind) {
    case undefined:
    case 'Pod':
      checkPodUpdate(update as Update<Pod>);
      break;
    case 'Job':
      checkJobUpdate(update as Update<Job>);
      break;
    case 'StatefulSet':
      checkStatefulSetUpdate(update as Update<StatefulSet>);
      break;
    case 'Deployment':
    case 'DaemonSet':
    case 'ReplicaSet':
      refuseChanges(
        update as Update<Deployment>,
        update.site.at('spec', 'selector'),
        ({ spec }) => ({
          spec: { selector: spec.selector },
        }),
      );
      break;
    case 'ReplicationController':
    case 'CronJob':
    case 'PodTemplate':
  }
}
