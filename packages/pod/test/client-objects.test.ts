import { runInNewContext } from 'node:vm';
import * as kubeparse from '@kubeparse/pod';
import { ObjectSerializer } from '@kubernetes/client-node/dist/serializer.js';
import { expect, it } from 'vitest';
import { corpusFiles, corpusJson } from '../../../test/support/corpus.js';
import { valueOf } from '../../../test/support/results.js';

const { decodePod } = kubeparse;
/** What the client makes of the server's JSON: instances of its classes, with Dates. */
const fromClient = (json, type = 'V1Pod') => ObjectSerializer.deserialize(json, type);
const withProbe = (livenessProbe) => ({ spec: { containers: [{ name: 'a', livenessProbe }] } });

const now = new Date('2030-01-01T00:00:00Z');
const time = '2025-03-07T09:00:00Z';

function answersAbout(pod, events = []) {
  const table = kubeparse.createPodTableCollector({ now, problems: true, events });
  table.push(pod);
  return [
    table.result(),
    kubeparse.podSummary(pod, { now }),
    kubeparse.podProblems(pod, { events }),
    kubeparse.podRequests(pod),
    kubeparse.podLimits(pod),
    kubeparse.qosClass(pod),
    kubeparse.podReferences(pod),
    kubeparse.podNetworks(pod),
    kubeparse.applyDefaults(pod),
    kubeparse.validatePod(pod),
    kubeparse.checkPodSecurity(pod, { level: 'restricted' }),
    kubeparse.validateUpdate(pod, pod),
  ];
}

it.each(corpusFiles('pod/dumps').filter((name) => name.endsWith('.json')))(
  "answers for a V1Pod as for the server's JSON of %s",
  (name) => {
    for (const pod of corpusJson(`pod/dumps/${name}`).items) {
      const object = fromClient(pod);
      expect(object.metadata.creationTimestamp).toBeInstanceOf(Date);
      expect(decodePod(object, { strict: true })).toStrictEqual({
        ok: true,
        value: pod,
        diagnostics: [],
      });
      expect(answersAbout(object)).toStrictEqual(answersAbout(pod));
      expect(object).toStrictEqual(fromClient(pod));
    }
  },
);

it('reads the Dates of a deletion, of a last exit and of Events', () => {
  const state = { waiting: { reason: 'ContainerCreating' } };
  const lastState = { terminated: { exitCode: 1, finishedAt: time } };
  const pod = {
    metadata: { name: 'a', creationTimestamp: time, deletionTimestamp: time },
    spec: { containers: [{ name: 'a', image: 'b' }] },
    status: {
      phase: 'Pending',
      containerStatuses: [{ name: 'a', restartCount: 1, state, lastState }],
    },
  };
  const events = ['2025-03-07T09:01:00Z', '2025-03-07T08:00:00Z'].map((lastTimestamp) => ({
    type: 'Warning',
    reason: 'FailedMount',
    message: `no volume at ${lastTimestamp}`,
    involvedObject: { kind: 'Pod', name: 'a' },
    lastTimestamp,
  }));
  const answers = answersAbout(fromClient(pod), fromClient(events, 'Array<CoreV1Event>'));
  expect(answers).toStrictEqual(answersAbout(pod, events));
  expect(JSON.stringify(answers)).toContain('no volume at 2025-03-07T09:01:00Z');
  expect(JSON.stringify(answers)).toContain(`its deletion is due at ${time}`);
  expect(answers[1]).toMatchObject({ age: '4y300d', lastRestartAge: '4y300d' });
});

it('judges a V1Deployment as its JSON', () => {
  const template = {
    metadata: { labels: { app: 'a' } },
    spec: { containers: [{ name: 'A', image: 'b' }] },
  };
  const json = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'a', creationTimestamp: time },
    spec: { selector: { matchLabels: { app: 'a' } }, template },
    status: { conditions: [{ type: 'Available', status: 'True', lastUpdateTime: time }] },
  };
  const answersFor = (workload) => [
    kubeparse.validateWorkload(workload).map(({ path }) => path),
    kubeparse.applyWorkloadDefaults(workload),
    kubeparse.extractPodTemplate(workload),
    kubeparse.checkPodSecurity(workload, { level: 'restricted' }),
    kubeparse.validateUpdate(workload, json),
    kubeparse.validateUpdate(json, workload, { method: 'apply' }),
  ];
  const answers = answersFor(fromClient(json, 'V1Deployment'));
  expect(answers).toStrictEqual(answersFor(json));
  expect(answers[0]).toEqual(['spec.template.spec.containers[0].name']);
});

it('keeps milliseconds, and knows a Date of another realm', () => {
  const status = { startTime: runInNewContext('new Date(1500)') };
  expect(valueOf(decodePod({ status })).status.startTime).toBe('1970-01-01T00:00:01.500Z');
});

it('refuses an invalid Date, and a Date or a map in the wrong place', () => {
  const metadata = { name: new Date(0), creationTimestamp: new Date(NaN), deletionTimestamp: {} };
  expect(decodePod({ metadata }).diagnostics.map(({ code, path }) => `${code} ${path}`)).toEqual([
    'pod/wrong-type metadata.name',
    'pod/malformed-value metadata.creationTimestamp',
    'pod/wrong-type metadata.deletionTimestamp',
  ]);
});

it('renames a field only where the real one belongs and is absent', () => {
  const exec = { command: ['true'] };
  expect(valueOf(decodePod(withProbe({ _exec: exec, exec: undefined }))).spec).toStrictEqual(
    withProbe({ exec }).spec,
  );
  for (const probe of [{ _exec: {}, exec }, { _default: 1 }, { _httpGet: { port: 80 } }]) {
    const { value, diagnostics } = decodePod(withProbe(probe));
    expect([value.spec, diagnostics.length]).toStrictEqual([withProbe(probe).spec, 1]);
  }
  const metadata = { labels: { _exec: 'a' } };
  expect(valueOf(decodePod({ metadata })).metadata).toBe(metadata);
});
