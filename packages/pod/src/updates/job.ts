import type { Container } from '../generated/types.js';
import type {
  Job,
  JobSchedulingConfiguration,
  PodTemplateSpec,
} from '../generated/workload-types.js';
import { refuseChanges } from './changes.js';
import { podAffinityOf } from './scheduling.js';
import type { Update } from './update.js';

const IMMUTABLE = [
  'completionMode',
  'podFailurePolicy',
  'backoffLimitPerIndex',
  'managedBy',
  'successPolicy',
] as const;

/** The rules for an update of a Job; see `ValidateJobSpecUpdate` upstream. */
export function checkJobUpdate(update: Update<Job>): void {
  const { before, after } = update;
  const site = update.site.at('spec');
  for (const name of IMMUTABLE) {
    refuseChanges(update, site.at(name), ({ spec }) => ({ spec: { [name]: spec[name] } }));
  }
  checkCompletions(update);
  refuseChanges(update, site.at('scheduling'), ({ spec }) => ({
    spec: { scheduling: spec.scheduling && withoutMinCount(spec.scheduling) },
  }));

  // Such an update fails in many places, and has one cause.
  const lacksGenerated = !before.spec.manualSelector && !after.spec.selector;
  const advice = lacksGenerated
    ? 'the server generated a selector and labels, so start from the stored Job or use `kubectl apply`'
    : undefined;
  const selectorOf = ({ spec }: Job): object => ({ spec: { selector: spec.selector } });
  refuseChanges(update, site.at('selector'), selectorOf, advice);

  const isWaiting = isTemplateMutable(update);
  // From 1.36, the gate MutablePodResourcesForSuspendedJobs is on.
  const isResizable = isWaiting && update.release.minor >= 36;
  refuseChanges(
    update,
    isResizable ? site.at('template', 'spec') : site.at('template'),
    ({ spec: { template } }) => ({
      spec: { template: isWaiting ? fixedPartOf(template, isResizable) : template },
    }),
    advice,
  );
}

/** Of a Job's `scheduling`, which came in 1.37, only the size of its gang can change. */
function withoutMinCount(scheduling: JobSchedulingConfiguration): object {
  const { schedulingPolicy: policy } = scheduling;
  return { ...scheduling, schedulingPolicy: policy?.gang ? { ...policy, gang: {} } : policy };
}

function checkCompletions(update: Update<Job>): void {
  const { before, after, release } = update;
  const site = update.site.at('spec', 'completions');
  const { completionMode, completions, parallelism } = after.spec;
  // From 1.27, the gate ElasticIndexedJob is on.
  if (completionMode !== 'Indexed' || release.minor < 27) {
    const advice =
      completions === undefined
        ? 'it has a default only while `parallelism` is not set, so set it to the old value'
        : undefined;
    refuseChanges(
      update,
      site,
      ({ spec }) => ({ spec: { completions: spec.completions } }),
      advice,
    );
  } else if (![undefined, before.spec.completions, parallelism].includes(completions)) {
    site.invalid('`completions` of an Indexed Job can only change to the value of `parallelism`');
  }
}

/** Whether the stored Job has no Pods that run; see `validationOptionsForJob` upstream. */
function isTemplateMutable({ before: { spec, status = {} }, release }: Update<Job>): boolean {
  // From 1.23, the gate JobMutableNodeSchedulingDirectives is on.
  if (!spec.suspend || release.minor < 23) return false;
  // From 1.36, a Job that ran and was then suspended counts too.
  if (release.minor < 36) return !status.startTime;
  const hasStopped = status.conditions?.some(
    (condition) => condition.type === 'Suspended' && condition.status === 'True',
  );
  return !status.active && (!status.startTime || hasStopped === true);
}

/** A template without the fields that a queue manager sets before the Job starts. */
function fixedPartOf({ metadata, spec }: PodTemplateSpec, isResizable: boolean): object {
  const withoutResources = (container: Container): object => ({
    ...container,
    resources: undefined,
  });
  return {
    metadata: { ...metadata, labels: undefined, annotations: undefined },
    spec: {
      ...spec,
      affinity: podAffinityOf(spec),
      nodeSelector: undefined,
      tolerations: undefined,
      schedulingGates: undefined,
      ...(isResizable && {
        containers: spec.containers.map(withoutResources),
        initContainers: spec.initContainers?.map(withoutResources),
      }),
    },
  };
}
