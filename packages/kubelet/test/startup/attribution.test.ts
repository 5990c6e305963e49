import { parseLog } from '@kubeparse/klog';
import { createStartupCollector } from '@kubeparse/kubelet';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codesOf } from '../../../../test/support/results.js';
import {
  API_SERVER,
  KUBELET,
  PROXY,
  dump,
  gates,
  inJournal,
  notice,
  record,
  startupsOf,
  version,
} from './support.js';

const STARTED = record('"Started kubelet"');
const gaWarning = (gate: string) => record(`Setting GA feature gate ${gate}=true.`, { level: 'W' });
const apiServer = (pid = 812) =>
  [
    notice('insecure-port', 'it does nothing.'),
    dump(API_SERVER, pid),
    gates('OfTheServer:true', pid),
    record('Version: v1.20.9', { pid }),
  ].join('\n');
const kubelet = (pid = 812) =>
  [notice('max-pods'), dump(KUBELET, pid), gates('Mine:true', pid), version('v1.33.5', pid)].join(
    '\n',
  );

function expectOnlyTheKubelet(log: string) {
  const startups = startupsOf(log);
  expect(startups).toMatchObject([{ version: 'v1.33.5', givenFlags: ['max-pods'] }]);
  expect(Object.keys(startups[0].flags)).toEqual(KUBELET);
  expect(startups[0].featureGates).toEqual({ Mine: true });
  expect(startups[0].error).toBeUndefined();
}

describe('other components', () => {
  const proxy = [dump(PROXY), gates('OfTheProxy:true'), record('Version: v1.20.9')].join('\n');
  const failure = record('"command failed" err="no etcd"', { level: 'E', pid: 5 });

  it('give no start', () => {
    expect(startupsOf(apiServer(5), failure, proxy)).toEqual([]);
  });

  it.each([
    ['before it', [apiServer(5), kubelet()]],
    ['after it', [kubelet(), apiServer(5), failure]],
    ['in its process', [apiServer(), kubelet(), proxy, STARTED]],
    [
      'between its dump and its version',
      [notice('max-pods'), dump(KUBELET), gates('Mine:true'), proxy, version()],
    ],
    ['with a long dump', [dump(Array.from({ length: 400 }, (_, n) => `x${1000 + n}`)), kubelet()]],
  ])('are left out when %s', (_, parts) => {
    expectOnlyTheKubelet(parts.join('\n'));
    expectOnlyTheKubelet(inJournal(parts.join('\n'), 'node-a k3s[812]'));
  });

  it('are left out when their dump alternates with its own', () => {
    const theirs = dump(API_SERVER, 5).split('\n');
    const lines = kubelet().split('\n');
    expectOnlyTheKubelet(
      lines.flatMap((line, n) => [line, ...(n ? theirs.slice(n - 1, n) : [])]).join('\n'),
    );
  });

  it.each([
    ['a version', record('Version: v1.33.5')],
    ['a banner', record('"Version info" version="v1.33.5"')],
    ['a dump', dump(PROXY)],
    ['the launch by k3s', 'time="2025-03-07T09:15:02Z" level=info msg="Running kubelet --v=0"'],
    ['the launch by kubelite', record('Starting Kubelet')],
  ])('lend nothing to a quiet kubelet after %s', (_, boundary) => {
    expect(
      startupsOf(notice('port', 'gone.'), gaWarning('Theirs'), boundary, version()),
    ).toMatchObject([{ givenFlags: [], gateWarnings: [], logged: { flags: false } }]);
  });

  it('do not crowd out a kubelet, however many they are', () => {
    const crowd = Array.from({ length: 3000 }, (_, n) => gates('Theirs:true', 1000 + n));
    expectOnlyTheKubelet(
      [notice('max-pods'), dump(KUBELET), ...crowd, gates('Mine:true'), version()].join('\n'),
    );
  });
});

describe('a kubelet at -v=0', () => {
  it('keeps the lines before the one that proves it', () => {
    expect(startupsOf(notice('logtostderr', 'gone.'), gaWarning('Old'), version())).toMatchObject([
      {
        inputLine: 1,
        pid: 812,
        givenFlags: ['logtostderr'],
        gateWarnings: [{ gate: 'Old', kind: 'ga' }],
      },
    ]);
  });

  it('of 1.20 is known by its name or by having started', () => {
    const line = record('Version: v1.20.3');
    expect(startupsOf(line)).toEqual([]);
    expect(startupsOf(line, record('Started kubelet'))).toMatchObject([{ version: 'v1.20.3' }]);
    expect(startupsOf(inJournal(line, 'node-a kubelet[812]'))).toMatchObject([
      { version: 'v1.20.3' },
    ]);
  });

  it('restarts with each version line', () => {
    const startups = startupsOf(
      version('v1.32.1'),
      STARTED,
      gaWarning('New'),
      version(),
      version(),
    );
    expect(startups.map((startup) => [startup.version, startup.gateWarnings.length])).toEqual([
      ['v1.32.1', 0],
      ['v1.33.5', 1],
      ['v1.33.5', 0],
    ]);
  });
});

describe('a log that is cut', () => {
  it('has no start if it begins mid-run, even with a crash', () => {
    const log = [
      STARTED,
      record('"SyncLoop ADD"'),
      'panic: nil map',
      record('lost', { level: 'F', file: 'pleg.go' }),
    ];
    expect(startupsOf(...log)).toEqual([]);
    expect(startupsOf(inJournal(log.join('\n'), 'node-a kubelet[812]'))).toEqual([]);
  });

  it('warns of a dump that lacks its beginning or its end', () => {
    expect(startupsOf(dump(KUBELET.slice(2)), version()).map(codesOf)).toEqual([
      ['startup/partial-dump'],
    ]);
    expect(startupsOf(dump(KUBELET.slice(0, 3))).map(codesOf)).toEqual([['startup/partial-dump']]);
  });

  it.each([812, 900])('gives the notices after a broken-off start to the next, pid %d', (pid) => {
    const startups = startupsOf(
      notice('max-pods'),
      dump(KUBELET),
      notice('cluster-dns'),
      dump(KUBELET, pid),
    );
    expect(startups.map(({ givenFlags, inputLine }) => [givenFlags, inputLine])).toEqual([
      [['max-pods'], 1],
      [['cluster-dns'], 7],
    ]);
  });

  it('names the lines that cannot be read', () => {
    const log = [
      dump(KUBELET),
      record('FLAG: --w="ab'),
      record('feature gates: {map[A:tr'),
      version(),
    ];
    const collector = createStartupCollector();
    parseLog(log.join('\n'), { source: 'a.log', fields: false }).forEach(collector.push);
    expect(collector.result()[0].diagnostics).toMatchObject(
      [6, 7, 8].map((line) => ({ code: 'startup/unreadable-line', file: 'a.log', line })),
    );
  });
});

describe('the collector', () => {
  it('gives results that later entries leave alone', () => {
    const collector = createStartupCollector();
    const seen = parseLog(kubelet()).map((entry) => {
      collector.push(entry);
      const result = collector.result();
      return [result, structuredClone(result)];
    });
    for (const [result, copy] of seen) expect(result).toEqual(copy);
  });

  it('gives each version line its own start, whatever surrounds it', () => {
    const noise = [
      apiServer(),
      apiServer(5),
      dump(KUBELET),
      STARTED,
      notice('max-pods'),
      'Error: x',
      'panic: y',
      gates('A:true'),
      gaWarning('B'),
    ];
    const lines = fc.array(fc.constantFrom(...noise, version(), version('v1.33.5', 9)));
    fc.assert(
      fc.property(lines, (log) => {
        const found = startupsOf(...log).filter((startup) => startup.version === 'v1.33.5');
        expect(found).toHaveLength(log.filter((line) => line.includes('Kubelet version')).length);
      }),
    );
  });
});

it('does not give a kubelet the long dump of another component that runs into its own', () => {
  const others = Array.from({ length: 60 }, (_, index) => `audit-${100 + index}`);
  const [startup] = startupsOf(dump(others), dump(['max-pods', 'v']));
  expect(Object.keys(startup.flags)).toEqual(['max-pods', 'v']);
});

it('finds the same starts without their settings, if told to drop those', () => {
  const collector = createStartupCollector({ settings: false });
  for (const entry of parseLog([kubelet(), STARTED, kubelet()].join('\n'))) collector.push(entry);
  const starts = collector.result().map(({ version, flags }) => [version, flags]);
  expect(starts).toEqual([
    ['v1.33.5', {}],
    ['v1.33.5', {}],
  ]);
});
