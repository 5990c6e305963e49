import fc from 'fast-check';
import { changerOf } from '../changes.js';
import { generateWorkloads } from '../generate-workloads.js';
import { generatePods } from '../generate.js';
import type { Loose } from '../scenarios.js';

type Dice = Pick<ReturnType<typeof changerOf>, 'pick' | 'chance'>;

const KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'Job', 'CronJob'];
const NAMES = ['web', 'web', 'web', 'web', 'web.v2', 'a'.repeat(63), 'a'.repeat(64)];
const BYTES = ['128m', '128Mi', '1.1Gi', '1.5Gi', '2000m', '0.9999', '1e-1', '12e2', 0.5, 7, '1n'];
const PATHS = ['a', 'a/', 'a/b', 'a/b/c', 'a//b', 'ab', 'b', './a', 'c/d', 'c/e'];
const ADDRESSES = (
  '10.0.0.1 10.0.0.2 010.0.0.1 ::ffff:10.0.0.1 ::ffff:a00:1 fd00::a FD00::A fd00:0::a :: ::1 ::1.2.3.4 ' +
  '1::2:3:4:5:6:7 1:0:2:3:4:5:6:7 1::2:0:0:3:4 1:0:0:2::3:4 1:0:0:2::3 ::1:2:0:0:3:4 10:0:0:1:2:3:: 00fd::1'
).split(' ');
const LABELS = (
  'beta.kubernetes.io/arch beta.kubernetes.io/os beta.kubernetes.io/instance-type kubernetes.io/os ' +
  'failure-domain.beta.kubernetes.io/region failure-domain.beta.kubernetes.io/zone constructor ' +
  'node-role.kubernetes.io/master scheduler.alpha.kubernetes.io/preferAvoidPods app.kubernetes.io/created-by'
).split(' ');
const ANNOTATIONS = [
  'scheduler.alpha.kubernetes.io/critical-pod',
  'security.alpha.kubernetes.io/sysctls',
  'security.alpha.kubernetes.io/unsafe-sysctls',
  'seccomp.security.alpha.kubernetes.io/pod',
  'container.seccomp.security.alpha.kubernetes.io/app',
  'container.seccomp.security.alpha.kubernetes.io/none',
  'container.apparmor.security.beta.kubernetes.io/app',
  'container.apparmor.security.beta.kubernetes.io/setup',
];
const VOLUMES = Object.entries({
  photonPersistentDisk: { pdID: 'a' },
  scaleIO: { gateway: 'a', system: 'a', volumeName: 'a', secretRef: { name: 'a' } },
  flocker: { datasetName: 'a' },
  quobyte: { registry: 'a:1', volume: 'a' },
  storageos: { volumeName: 'a' },
  gitRepo: { repository: 'a' },
  glusterfs: { endpoints: 'a', path: 'a' },
  cephfs: { monitors: ['a'] },
  rbd: { monitors: ['a'], image: 'a' },
  cinder: { volumeID: 'a' },
});

/** Objects on both sides of each warning, and among them some of the general generators'. */
export function generateWarned(count: number, seed: number): Loose[] {
  const share = Math.ceil(count / 8);
  const general = [...generatePods(share, seed), ...generateWorkloads(share, seed)];
  const objects = fc.noBias(fc.infiniteStream(fc.noBias(fc.nat()))).map((numbers) => {
    const dice = changerOf(() => numbers.next().value);
    return dice.chance(25) ? undefined : objectOf(podOf(dice), dice);
  });
  return fc
    .sample(objects, { seed, numRuns: count })
    .flatMap((object) => object ?? general.splice(general.length % 2 ? 0 : -1, 1));
}

function claimOf({ pick, chance }: Dice): Loose {
  const limits = chance(40) ? { storage: pick(BYTES) } : undefined;
  const resources = { requests: { storage: pick(BYTES) }, limits };
  return { accessModes: ['ReadWriteOnce'], resources };
}

function podOf(dice: Dice): Loose {
  const { pick, chance } = dice;
  const some = <T>(make: (index: number) => T) =>
    Array.from({ length: pick([1, 2, 2, 3]) }, (_, index) => make(index));
  const maybe = <T>(value: T) => (chance(50) ? value : undefined);
  const containers: Loose[] = ['app', 'proxy', 'setup'].map((name) => ({ name, image: 'nginx' }));
  const spec: Loose = { containers: containers.slice(0, 2), initContainers: containers.slice(2) };
  const annotations: Loose = {};

  const bytes = () => ({ [pick(['memory', 'ephemeral-storage', 'cpu'])]: pick(BYTES) });
  const term = () => ({ topologyKey: pick(LABELS), labelSelector: maybe({}) });
  const nodeTerm = (values: string[]) => ({
    matchExpressions: some(() => ({ key: pick(LABELS), operator: 'In', values })),
  });
  const keys = () => ({ items: some(() => ({ key: 'a', path: pick(PATHS) })) });
  const fields = () => ({
    items: some(() => ({ path: pick(PATHS), fieldRef: { fieldPath: 'metadata.name' } })),
  });
  const projection = () =>
    pick([
      {},
      { configMap: { name: 'a', ...keys() } },
      { secret: { name: 'a', ...keys() } },
      { downwardAPI: fields() },
      { serviceAccountToken: { path: pick(PATHS) } },
    ]);
  const addVolume = (source: Loose) =>
    (spec.volumes ??= []).push({ name: `v${spec.volumes.length}`, ...source });

  const changes = [
    () => (spec.nodeSelector = { [pick(LABELS)]: 'a' }),
    () => (spec.overhead = bytes()),
    () => (spec.resources = { limits: { memory: pick(BYTES) } }),
    () => (spec.terminationGracePeriodSeconds = pick([-1, 0])),
    () => (spec.hostAliases = some(() => ({ ip: pick(ADDRESSES), hostnames: ['a'] }))),
    () => (spec.dnsConfig = { nameservers: some(() => pick(ADDRESSES)) }),
    () => (spec.imagePullSecrets = some(() => ({ name: pick(['a', 'b', '', undefined]) }))),
    () => (pick(containers).resources = { [pick(['limits', 'requests'])]: bytes() }),
    () => addVolume(Object.fromEntries([pick(VOLUMES)])),
    () => addVolume({ ephemeral: { volumeClaimTemplate: { spec: claimOf(dice) } } }),
    () => addVolume({ projected: { sources: some(projection) } }),
    () => addVolume({ configMap: { name: 'a', ...keys() } }),
    () =>
      addVolume(
        chance(50) ? { secret: { secretName: 'a', ...keys() } } : { downwardAPI: fields() },
      ),
    () => {
      spec.topologySpreadConstraints = [
        { maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', ...term() },
      ];
    },
    () => {
      (spec.affinity ??= {})[pick(['podAffinity', 'podAntiAffinity'])] = {
        requiredDuringSchedulingIgnoredDuringExecution: maybe(some(term)),
        preferredDuringSchedulingIgnoredDuringExecution: maybe([
          { weight: 1, podAffinityTerm: term() },
        ]),
      };
    },
    () => {
      const preference = nodeTerm(some(() => pick(['a', '', 'a b', '-1'])));
      (spec.affinity ??= {}).nodeAffinity = {
        requiredDuringSchedulingIgnoredDuringExecution: maybe({
          nodeSelectorTerms: [nodeTerm(['a'])],
        }),
        preferredDuringSchedulingIgnoredDuringExecution: maybe([{ weight: 1, preference }]),
      };
    },
    () => {
      for (const key of some(() => pick(ANNOTATIONS)))
        annotations[key] = pick(['runtime/default', 'runtime/default', 'localhost/a']);
      pick([spec, ...containers]).securityContext = {
        seccompProfile: maybe({ type: 'RuntimeDefault' }),
        appArmorProfile: maybe({ type: 'RuntimeDefault' }),
      };
    },
    () => {
      const valueFrom = { fieldRef: { fieldPath: 'metadata.name' } };
      pick(containers).env = some(() => ({
        name: pick(['A', 'A', 'B']),
        ...pick([{}, { value: 'a' }, { value: '$(A)' }, { value: '$(A):b' }, { valueFrom }]),
      }));
    },
    () => {
      spec.hostNetwork = chance(15);
      for (const container of some(() => pick(containers))) {
        container.ports = some((index) => ({
          name: maybe(`port${index}`),
          containerPort: pick([80, 80, 81]),
          protocol: pick([undefined, 'TCP', 'UDP']),
          hostPort: spec.hostNetwork ? undefined : maybe(pick([80, 80, 8080])),
          hostIP: maybe(pick(['10.0.0.1', '10.0.0.2'])),
        }));
      }
    },
  ];
  some(() => pick(changes)());
  return { metadata: { labels: { app: 'web' }, annotations }, spec };
}

function objectOf(template: Loose, dice: Dice): Loose {
  const { pick, chance } = dice;
  const owner = () => ({ apiVersion: 'v1', kind: 'Service', name: pick(['a', 'b']), uid: '1' });
  const metadata = {
    [chance(90) ? 'name' : 'generateName']: pick(NAMES),
    ownerReferences: chance(5) ? [owner(), owner()] : undefined,
  };
  const kind = chance(35) ? 'Pod' : pick([...KINDS, 'ReplicationController', 'PodTemplate']);
  const core = { apiVersion: 'v1', kind, metadata };
  if (kind === 'Pod')
    return { ...core, ...template, metadata: { ...template.metadata, ...metadata } };
  if (kind === 'PodTemplate') return { ...core, template };
  if (kind === 'ReplicationController') return { ...core, spec: { template } };
  if (kind.endsWith('Job')) {
    template.spec.restartPolicy = 'Never';
    const job = {
      template,
      completionMode: pick(['Indexed', 'NonIndexed']),
      completions: pick([100_000, 100_001]),
      parallelism: pick([10_000, 10_001]),
    };
    const spec = kind === 'Job' ? job : { schedule: '@daily', jobTemplate: { spec: job } };
    return { ...core, apiVersion: 'batch/v1', spec };
  }
  const own = kind === 'StatefulSet' && {
    revisionHistoryLimit: pick([-1, 0, undefined]),
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimOf(dice) }],
  };
  const selector = { matchLabels: { app: 'web' } };
  return { ...core, apiVersion: 'apps/v1', spec: { selector, template, ...own } };
}
