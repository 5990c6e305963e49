import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkManifests, extractPodTemplate } from '../../src/index.js';
import { app, brief, podWith } from './support.js';

const podText = (spec, container, metadata) =>
  JSON.stringify({ apiVersion: 'v1', kind: 'Pod', ...podWith(spec, container, metadata) });
const check = (object, options?) => brief(checkManifests(JSON.stringify(object), options));

/** The text that each diagnostic covers. */
const marked = (text: string, options?) =>
  checkManifests(text, options).map(({ line, column, endColumn }) =>
    text.split('\n')[line - 1].slice(column - 1, endColumn - 1),
  );

function workload(kind, spec = {}, own = {}) {
  const labels = { app: 'web' };
  const template = { metadata: { labels }, spec: { containers: [app], ...spec } };
  const batch = { apiVersion: 'batch/v1', kind, metadata: { name: 'web' } };
  if (kind === 'Job') return { ...batch, spec: { template, ...own } };
  if (kind === 'CronJob')
    return { ...batch, spec: { schedule: '@daily', jobTemplate: { spec: { template } } } };
  const selector = { matchLabels: labels };
  return { ...batch, apiVersion: 'apps/v1', spec: { selector, template, ...own } };
}

describe('ranges', () => {
  const text = `apiVersion: v1
kind: Service
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: { "bad key": a, tier: "bad value" }
spec:
  containers:
    - name: App
      image: nginx
      stdin: "yes"
      resources:
        requests: { cpu: 2 }
        limits: { cpu: 1 }
`;

  it('cover the text at fault, even where the server names only its map', () => {
    expect(marked(text)).toEqual(['Service', '"bad key"', '"bad value"', 'App', '"yes"', '2']);
    expect(checkManifests(text, { file: 'a.yaml' })[1]).toMatchObject({
      path: 'metadata.labels',
      file: 'a.yaml',
      objectIndex: 1,
    });
  });

  it('are the same in a file saved on Windows', () => {
    const saved = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(checkManifests(saved)).toEqual(checkManifests(text));
  });

  it('stay on an item that moved up when the server dropped another', () => {
    const text = podText({ volumes: [{ name: 'a', image: {} }, { name: 'B' }] });
    expect(marked(text, { version: '1.34' })[1]).toBe('"B"');
  });
});

describe('a value that does not decode', () => {
  const mounts = { volumeMounts: [{ name: 'data', mountPath: '/a' }] };

  it.each([
    [{}, { image: 5 }],
    [{ containers: 'app' }, {}],
    [{ containers: ['app'] }, {}],
    [{}, { livenessProbe: { exec: 'true' } }],
    [{}, { ports: [{ containerPort: '80' }] }],
    [{}, { resources: { requests: { memory: '1Gi' }, limits: { memory: '2GB' } } }],
    [{ volumes: [{ name: 'data', secret: { secretName: 5 } }] }, mounts],
    [{ volumes: { name: 'data' } }, mounts],
    [{ hostUsers: 'false' }, { securityContext: { procMount: 'Unmasked' } }],
    [
      { terminationGracePeriodSeconds: '60' },
      { lifecycle: { preStop: { sleep: { seconds: 45 } } } },
    ],
    [{ tolerations: [{ key: 5 }] }, {}],
  ])('is reported once (%j, %j)', (spec, container) => {
    expect(checkManifests(podText(spec, container)).map(({ code }) => code)).toEqual([
      expect.stringMatching(/wrong-type|malformed-value/),
    ]);
  });

  it('hides no fault of another container', () => {
    const containers = [
      { ...app, resources: { limits: { cpu: 'a' } } },
      { ...app, name: 'b', resources: { requests: { cpu: -1 } } },
    ];
    expect(brief(checkManifests(podText({ containers })))).toEqual([
      'pod/malformed-value spec.containers[0].resources.limits[cpu]',
      'pod/invalid spec.containers[1].resources.requests[cpu]',
    ]);
  });
});

describe('workloads', () => {
  it.each(['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'])(
    'a %s keeps its Pods running',
    (kind) => {
      expect(check(workload(kind))).toEqual([]);
      expect(
        check(workload(kind, { restartPolicy: 'Never', activeDeadlineSeconds: 5, hostPID: 1 })),
      ).toEqual([
        'pod/not-supported spec.template.spec.restartPolicy',
        'pod/forbidden spec.template.spec.activeDeadlineSeconds',
        'pod/wrong-type spec.template.spec.hostPID',
      ]);
    },
  );

  it('a Job lets its Pods end', () => {
    expect(check(workload('Job', { restartPolicy: 'OnFailure' }))).toEqual([]);
    expect(check(workload('CronJob'))).toEqual([
      'pod/required spec.jobTemplate.spec.template.spec.restartPolicy',
    ]);
    expect(
      check(workload('Job', { restartPolicy: 'OnFailure' }, { podFailurePolicy: {} })),
    ).toEqual(['pod/invalid spec.template.spec.restartPolicy']);
  });

  it('a StatefulSet supplies its claims as volumes, and sets the host name itself', () => {
    const spec = {
      hostname: '-',
      subdomain: '-',
      containers: [{ ...app, volumeDevices: [{ name: 'data', devicePath: '/a' }] }],
    };
    const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: 1 } } };
    const own = { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] };
    expect(check(workload('StatefulSet', spec, own))).toEqual([]);
    expect(
      check(workload('StatefulSet', { ...spec, volumes: [{ name: 'data', nfs: {} }] }, own)),
    ).toEqual([]);
    expect(check(workload('Deployment', spec))).toHaveLength(3);
  });

  it.each([
    [{ matchLabels: { app: 'web' } }, 0],
    [{ matchLabels: { app: 'db' } }, 1],
    [{ matchExpressions: [{ key: 'app', operator: 'In', values: ['web'] }] }, 0],
    [{ matchExpressions: [{ key: 'app', operator: 'DoesNotExist' }] }, 1],
  ])('the selector %j must match the template', (selector, count) => {
    expect(check(workload('Deployment', {}, { selector }))).toEqual(
      Array(count).fill('pod/invalid spec.template.metadata.labels'),
    );
  });

  it('needs a template and the right header', () => {
    expect(check({ kind: 'PodTemplate', metadata: { name: 'web' } })).toEqual([
      'pod/missing-header apiVersion',
      'pod/required template.spec.containers',
    ]);
    expect(check(workload('Deployment', {}, { template: 5 }))).toEqual([
      'pod/wrong-type spec.template',
    ]);
    const beta = {
      ...workload('CronJob', { restartPolicy: 'Never' }),
      apiVersion: 'batch/v1beta1',
    };
    expect(check(beta)).toEqual(['pod/wrong-api-version apiVersion']);
    expect(check(beta, { version: '1.24' })).toEqual([]);
  });

  it('gives up its template', () => {
    expect(extractPodTemplate(workload('CronJob')).value?.spec).toEqual({ containers: [app] });
    const faultsOf = (object) => brief(extractPodTemplate(object).diagnostics);
    expect(faultsOf(workload('Job', { hostPID: 1 }))).toEqual([
      'pod/wrong-type spec.template.spec.hostPID',
    ]);
    expect(faultsOf({ kind: 'Job', spec: { template: 1 } })).toEqual([
      'pod/wrong-type spec.template',
    ]);
    expect(faultsOf({ kind: 'Job' })).toEqual(['pod/required spec.template']);
    expect(faultsOf(null)).toEqual(['pod/other-kind kind']);
  });
});

it('says that it skipped another kind, and refuses a misspelt one', () => {
  expect(check({ apiVersion: 'v1', kind: 'Node' }, { strict: true })).toEqual([
    'pod/not-checked kind',
  ]);
  expect(check({ apiVersion: 'batch.example.com/v1', kind: 'Job' })).toEqual([
    'pod/not-checked kind',
  ]);
  expect(check({ apiVersion: 'apps/v1', kind: 'Deploymnet' })).toEqual(['pod/other-kind kind']);
  expect(check({ apiVersion: 'batch/v1', kind: 'Ｊｏｂ' })).toEqual(['pod/other-kind kind']);
  expect(check({ services: {} })).toEqual(['pod/other-kind kind']);
});

it('never throws, whatever a template holds', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (a, b) => {
      const own = { selector: a, volumeClaimTemplates: b };
      expect(
        check(workload('StatefulSet', { containers: [b], volumes: a }, own)).length,
      ).toBeGreaterThan(0);
    }),
  );
});

it('refuses under strict a field that the release lacks, but not one that it drops', () => {
  const text = podText({ hostnameOverride: 'a' });
  const verdict = (version, strict) =>
    checkManifests(text, { version, strict }).map(({ severity, code }) => `${severity} ${code}`);
  expect(verdict('1.33', true)).toEqual(['error pod/unknown-field']);
  expect(verdict('1.33', false)).toEqual(['warning pod/unknown-field']);
  expect(verdict('1.34', true)).toEqual(['warning pod/dropped-field']);
});

it.each([
  [podText({ colour: 'red' }), 'error', 'error', 'warning'],
  [podText({ colour: null }), undefined, 'error', 'warning'],
  [
    podText({ hostPID: true }).replace('"hostPID"', '"hostPID":true,$&'),
    'warning',
    'error',
    'warning',
  ],
  [podText({ priority: 5 }), 'error', undefined, undefined],
  [JSON.stringify(podWith()), 'error', 'warning', 'warning'],
  ['\n', 'error', 'warning', 'warning'],
  ['kind: List\nitems: []', 'error', undefined, undefined],
])("gives kubectl's verdict on %j unless `strict` is set", (text, ...severities) => {
  expect(
    [undefined, true, false].map((strict) => checkManifests(text, { strict })[0]?.severity),
  ).toEqual(severities);
});
