import type { Loose } from './scenarios.js';

/** A starting point for rules that chance would rarely reach. Changes lean towards `focus`. */
interface WorkloadScenario {
  workload: Loose;
  focus: RegExp;
}

const VERSIONS: Loose = { Job: 'batch/v1', CronJob: 'batch/v1', ReplicationController: 'v1' };
const labels = { app: 'web', tier: 'v1' };
const container = { name: 'app', image: 'nginx' };
const template = (spec: Loose = {}, more: Loose = {}) => ({
  metadata: { labels: { ...labels, ...more } },
  spec: { containers: [container], ...spec },
});

/** A small valid workload, with more fields in its spec and its metadata. */
export function workload(kind: string, spec: Loose = {}, metadata: Loose = {}): Loose {
  const header = {
    apiVersion: VERSIONS[kind] ?? 'apps/v1',
    kind,
    metadata: { name: 'web', ...metadata },
  };
  const job = { template: template({ restartPolicy: 'Never' }) };
  if (kind === 'Job') return { ...header, spec: { ...job, ...spec } };
  if (kind === 'CronJob')
    return { ...header, spec: { schedule: '@daily', jobTemplate: { spec: job }, ...spec } };
  if (kind === 'PodTemplate') return { ...header, apiVersion: 'v1', template: template() };
  const selector =
    kind === 'ReplicationController' ? {} : { selector: { matchLabels: { app: 'web' } } };
  return { ...header, spec: { ...selector, template: template(), ...spec } };
}

type Row = [RegExp, Loose];

const inBothJobs = (focus: RegExp, spec: Loose): Row[] => {
  const job = workload('Job', spec);
  return [
    [focus, job],
    [focus, workload('CronJob', { jobTemplate: { spec: job.spec } })],
  ];
};
const jobLabelled = (more: Loose, spec: Loose = {}) =>
  workload('Job', { template: template({ restartPolicy: 'Never' }, more), ...spec });
const rolling = (rollingUpdate: Loose) => ({ type: 'RollingUpdate', rollingUpdate });
const claim = (name: string) => ({
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
});
const mounting = template({
  containers: [{ ...container, volumeMounts: [{ name: 'data', mountPath: '/data' }] }],
  volumes: [{ name: 'cache' }, { name: 'db', secret: { secretName: 'db' } }],
});
const matchExpressions = [
  { key: 'app', operator: 'In', values: ['web'] },
  { key: 'zone', operator: 'DoesNotExist' },
];
const indexed = { completionMode: 'Indexed', completions: 10 };
const rules = [
  { action: 'FailJob', onExitCodes: { containerName: 'app', operator: 'In', values: [2, 42] } },
  { action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget' }] },
];
const SELECTING = ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'];
const OWN = /^spec\.(jobTemplate\.spec\.)?\w+$/;
const NAME = /^metadata\.(name|generateName)$/;
const SELECTION = /[sS]elector|template.metadata.labels/;
const COUNTS = /completion|parallelism|PerIndex|FailedIndexes/;

const ROWS: Row[] = [
  ...[...SELECTING, 'ReplicationController', 'Job', 'CronJob'].map((kind): Row => [
    OWN,
    workload(kind),
  ]),
  ...SELECTING.map((kind): Row => [SELECTION, workload(kind, { selector: { matchExpressions } })]),
  [SELECTION, workload('ReplicationController', { selector: { app: 'web' } })],
  [/^template/, workload('PodTemplate')],
  [/strategy/, workload('Deployment', { strategy: rolling({ maxSurge: 0 }) })],
  [/strategy|Seconds/, workload('Deployment', { minReadySeconds: 30 })],
  [
    /Strategy/,
    workload('DaemonSet', { updateStrategy: rolling({ maxSurge: 1, maxUnavailable: 0 }) }),
  ],
  [/Strategy|ordinals|Retention/, workload('StatefulSet')],
  [
    /Templates(\.metadata\.name|\.spec|$)|volumes/,
    workload('StatefulSet', { template: mounting, volumeClaimTemplates: [claim('data')] }),
  ],
  [
    /Templates\.metadata\.name|volumes/,
    workload('StatefulSet', {
      template: mounting,
      volumeClaimTemplates: ['data', 'db'].map(claim),
    }),
  ],
  ...['StatefulSet', 'Job', 'CronJob'].map((kind): Row => [NAME, workload(kind)]),
  ...[47, 48].map((length): Row => [
    OWN,
    workload('CronJob', {}, { name: '', generateName: 'a'.repeat(length) }),
  ]),
  [/[nN]ame$|completions/, workload('Job', indexed, { name: 'a'.repeat(61) })],
  [/[nN]ame$|manualSelector/, workload('Job', {}, { name: 'a'.repeat(64) })],
  [SELECTION, jobLabelled({}, { manualSelector: true, selector: { matchLabels: { app: 'web' } } })],
  [
    SELECTION,
    jobLabelled({ 'job-name': 'web' }, { selector: { matchLabels: { 'job-name': 'web' } } }),
  ],
  [SELECTION, jobLabelled({ 'batch.kubernetes.io/controller-uid': 'a' })],
  ...inBothJobs(COUNTS, { ...indexed, backoffLimitPerIndex: 1 }),
  ...inBothJobs(COUNTS, {
    ...indexed,
    completions: 100_001,
    backoffLimitPerIndex: 1,
    maxFailedIndexes: 5,
  }),
  ...inBothJobs(/Policy|PerIndex/, { ...indexed, podFailurePolicy: { rules } }),
  ...inBothJobs(/podFailurePolicy/, { podFailurePolicy: { rules } }),
  ...inBothJobs(/successPolicy|completion/, {
    ...indexed,
    successPolicy: { rules: [{ succeededIndexes: '0,2-4', succeededCount: 2 }] },
  }),
  ...inBothJobs(/managedBy/, {}),
  ...Array<Row>(5).fill([/schedule$/, workload('CronJob')]),
  [/timeZone/, workload('CronJob')],
];

export const WORKLOAD_SCENARIOS: WorkloadScenario[] = ROWS.map(([focus, start]) => ({
  focus,
  workload: start,
}));
