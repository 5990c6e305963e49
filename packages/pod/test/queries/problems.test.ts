import { podProblems, podSummary } from '@kubeparse/pod';
import { expect, it } from 'vitest';
import { corpusRows } from '../../../../test/support/corpus.js';

const spec = {
  initContainers: [{ name: 'init' }, { name: 'proxy', restartPolicy: 'Always' }],
  containers: [{ name: 'app' }],
};
const condition = (type, status, reason?, message?) => ({
  conditions: [{ type, status, reason, message }],
});
const app = (status) => ({ containerStatuses: [{ name: 'app', ...status }] });
const ended = (reason, exitCode, message?) => ({ terminated: { reason, exitCode, message } });
const initializing = app({ state: { waiting: { reason: 'PodInitializing' } } });

it.each([
  ['Running', app({ ready: true, restartCount: 3, state: { running: {} } }), []],
  ['Succeeded', condition('Ready', 'False', 'PodCompleted'), []],
  ['Pending', {}, [{ reason: 'Pending' }]],
  [
    'Pending',
    condition('PodScheduled', 'False', 'Unschedulable', 'no room'),
    [{ reason: 'Unschedulable', message: 'no room' }],
  ],
  [
    'Running',
    condition('Ready', 'False', 'ReadinessGatesNotReady'),
    [{ reason: 'ReadinessGatesNotReady' }],
  ],
  [
    'Running',
    condition('DisruptionTarget', 'True', 'PreemptionByScheduler'),
    [{ reason: 'PreemptionByScheduler' }],
  ],
  [
    'Failed',
    {
      reason: 'Evicted',
      message: 'low on memory',
      ...condition('DisruptionTarget', 'True', 'TerminationByKubelet', 'low on memory'),
    },
    [{ reason: 'Evicted', message: 'low on memory' }],
  ],
  [
    'Running',
    app({
      state: { waiting: { reason: 'CrashLoopBackOff' } },
      lastState: ended('Error', 2, 'no config'),
    }),
    [
      {
        container: 'app',
        reason: 'CrashLoopBackOff',
        exit: { reason: 'Error', exitCode: 2, message: 'no config' },
      },
    ],
  ],
  [
    'Running',
    app({ started: true, state: { running: {} } }),
    [{ container: 'app', reason: 'NotReady', message: 'it is running, but is not ready' }],
  ],
  [
    'Pending',
    { ...initializing, initContainerStatuses: [{ name: 'init', state: { running: {} } }] },
    [{ container: 'init', reason: 'Initializing', message: expect.any(String) }],
  ],
  [
    'Failed',
    {
      ...app({ state: ended('OOMKilled', 137) }),
      initContainerStatuses: [{ name: 'proxy', state: ended('Error', 143) }],
    },
    [{ container: 'app', reason: 'OOMKilled', exit: { reason: 'OOMKilled', exitCode: 137 } }],
  ],
])('explains a %s Pod: %#', (phase, status, problems) => {
  expect(podProblems({ spec, status: { phase, ...status } })).toStrictEqual(problems);
});

it('names the finalizers of a Pod that is being deleted', () => {
  const metadata = { deletionTimestamp: '2025-03-01T08:00:00Z', finalizers: ['example.com/keep'] };
  expect(podProblems({ metadata, status: { phase: 'Running' } })).toEqual([
    { reason: 'Terminating', message: expect.stringContaining('example.com/keep') },
  ]);
});

it('does not call a Pod without a status healthy', () => {
  expect([podProblems({ spec }), podProblems({ spec, status: {} })]).toEqual([
    undefined,
    undefined,
  ]);
});

it('has a reason for every Pod of the corpus that kubectl does not show as well', () => {
  const unexplained = corpusRows('pod/status.jsonl').filter(({ pod }) => {
    const isWell = pod.status.phase === 'Succeeded' || podSummary(pod).status === 'Running';
    return !isWell && podProblems(pod)?.length === 0;
  });
  expect(unexplained.map(({ id }) => id)).toEqual([]);
});
