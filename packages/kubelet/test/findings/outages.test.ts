import { createOutageCollector, findOutages } from '@kubeparse/kubelet';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { eventsOf, line } from '../events/support.js';

const ATTEMPT = '"Attempting to register node"';
const REGISTERED = '"Successfully registered node"';
const READY = '"Recording event message for node" event="NodeReady"';
const STARTED = '"Started kubelet"';
const failed = (err = 'EOF') => `"Unable to register node with API server" err="${err}"`;
const notReady = (message = 'no network') =>
  `"Node became not ready" condition={"message":"${message}"}`;

/** One record a second. */
const outagesOf = (bodies: string[], options?) =>
  findOutages(eventsOf(bodies.map((body, second) => line(second, body))), options);
const linesOf = ({ evidence }) => evidence.map(({ inputLine }) => inputLine);

it('runs from the first attempt to the success', () => {
  const [outage, ...others] = outagesOf([
    ATTEMPT,
    failed(),
    ATTEMPT,
    failed('401'),
    failed('401'),
    REGISTERED,
  ]);
  expect(outage).toMatchObject({
    type: 'unregistered',
    host: 'n1',
    seconds: 5,
    records: 3,
    reason: '401',
    inputLine: 1,
  });
  expect(outage.reasons).toEqual([
    { reason: 'EOF', records: 1 },
    { reason: '401', records: 2 },
  ]);
  expect(linesOf(outage)).toEqual([1, 2, 4, 5, 6]);
  expect(others).toEqual([]);
});

it('finds none where the first attempt succeeds', () => {
  expect(outagesOf([STARTED, ATTEMPT, REGISTERED, READY])).toEqual([]);
});

it('joins repeated records, over a restart too, and leaves an open outage without a length', () => {
  const [closed, open] = outagesOf([notReady(), notReady(), STARTED, READY, notReady('disk')]);
  expect(closed).toMatchObject({
    seconds: 3,
    records: 2,
    kubeletRestarts: 1,
    reason: 'no network',
  });
  expect(open).toMatchObject({ type: 'not-ready', reason: 'disk' });
  expect(Object.keys(open)).not.toContain('seconds');
  expect(Object.keys(open)).not.toContain('end');
});

it('gives no length if the clock was set back', () => {
  const [outage] = findOutages(eventsOf([line(9, notReady()), line(2, READY)]));
  expect([outage.end.second, outage.seconds]).toEqual([2, undefined]);
});

it('keeps the first and the last evidence, and ten reasons', () => {
  const bodies = [...Array.from({ length: 50 }, (_, n) => notReady(`cause ${n}`)), READY];
  const [outage] = outagesOf(bodies, { maxEvidence: 4 });
  expect([linesOf(outage), outage.reasons.length, outage.records]).toEqual([
    [1, 2, 50, 51],
    10,
    50,
  ]);
  expect(() => findOutages([], { maxEvidence: -1 })).toThrow(/maxEvidence/);
});

it('tells logs without a host apart by their source', () => {
  const bare = (body: string, source: string) =>
    eventsOf([`I0307 09:00:00.000000 1 a.go:1] ${body}`], { source });
  const [outage] = findOutages([...bare(notReady(), 'a.log'), ...bare(READY, 'b.log')]);
  expect([outage.source, outage.end]).toEqual(['a.log', undefined]);
});

const logs = fc
  .array(
    fc.tuple(
      fc.constantFrom(ATTEMPT, REGISTERED, READY, STARTED, failed(), notReady()),
      fc.constantFrom('a', 'b'),
    ),
    { maxLength: 40 },
  )
  .map((records) => eventsOf(records.map(([body, host], second) => line(second, body, host))));

it("finds a node's outages whatever other nodes log", () => {
  const ofA = ({ host }) => host === 'a';
  fc.assert(
    fc.property(logs, (events) => {
      expect(findOutages(events).filter(ofA)).toEqual(findOutages(events.filter(ofA)));
    }),
  );
});

it('gives results midway that later events do not change', () => {
  fc.assert(
    fc.property(logs, (events) => {
      const collector = createOutageCollector();
      const results = events.map((event) => (collector.push(event), collector.result()));
      expect(results).toEqual(events.map((_, index) => findOutages(events.slice(0, index + 1))));
    }),
  );
});

const NO_CNI = '"Container runtime network not ready" networkReady="no CNI"';
const ADDED = '"SyncLoop ADD" pods=["shop/web-0"]';
const timed = (...records) => findOutages(eventsOf(records.map((args) => line(...args))));

it('finds a node that was never ready, and a stale PLEG as one reason', () => {
  expect(outagesOf([NO_CNI, NO_CNI, READY])).toMatchObject([{ seconds: 2, reason: 'no CNI' }]);
  const stale = (age: string) =>
    `"Skipping pod synchronization" err="pleg was last seen active ${age} ago"`;
  expect(outagesOf([stale('3m1s'), stale('3m6s')])[0].reasons).toEqual([
    { reason: 'pleg was last seen active * ago', records: 2 },
  ]);
});

it('prefers the Ready condition to the faults behind it', () => {
  expect(outagesOf([NO_CNI, notReady(), NO_CNI, READY])).toMatchObject([
    { inputLine: 2, records: 1, seconds: 2 },
  ]);
});

it('infers an end only from a kubelet that ran on without the fault', () => {
  const faults = [
    [0, NO_CNI],
    [5, NO_CNI],
  ];
  expect(timed(...faults, [9, ADDED], [90, ADDED])).toMatchObject([
    { seconds: 5, endInferred: true },
  ]);
  const [outage] = timed(...faults, [9, ADDED], [900, STARTED], [901, ADDED]);
  expect(outage).not.toHaveProperty('end');
});

it('follows a node from localhost to its own name, and through rotated files', () => {
  expect(timed([0, notReady(), 'localhost'], [7, READY])).toMatchObject([{ seconds: 7 }]);
  const [older, newer] = eventsOf([line(0, notReady()), line(7, READY)]).map(
    ({ host, ...event }) => event,
  );
  const events = [
    { ...older, source: 'kubelet.log.1.gz' },
    { ...newer, source: 'kubelet.log' },
  ];
  expect(findOutages(events)).toMatchObject([{ seconds: 7 }]);
});
