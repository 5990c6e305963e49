import {
  createRecordGroupCollector,
  findSlowTraces,
  groupRecords,
  parseLog,
} from '@kubeparse/klog';
import { recordArbitrary } from '@kubeparse/klog/arbitraries';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const logOf = (...bodies: string[]) =>
  parseLog(bodies.map((body, second) => `E0307 09:00:0${second}.000000 1 ${body}`).join('\n'));
const countsOf = (groups) => groups.map(({ records, pattern }) => `${records} ${pattern}`);

describe('groupRecords', () => {
  it('groups by call site and message, whatever varies in it', () => {
    const groups = groupRecords(
      logOf(
        'b.go:2] "Sync failed" err="EOF" pod="a/b"',
        'a.go:1] cannot get "web" from 10.0.0.1:443',
        'a.go:1] cannot get "db" from 10.0.0.2:443',
        'a.go:9] cannot get "db" from 10.0.0.2:443',
        'a.go:1] gave up',
      ),
    );
    expect(countsOf(groups)).toEqual([
      '2 cannot get "*" from *',
      '1 Sync failed',
      '1 cannot get "*" from *',
      '1 gave up',
    ]);
    expect(groups[0]).toMatchObject({
      file: 'a.go',
      line: 1,
      inputLine: 2,
      first: { second: 1 },
      last: { second: 2 },
    });
    expect(groups[1].example).toBe('Sync failed: EOF');
  });

  it('keeps nodes apart', () => {
    const text = ['a', 'b', 'a'].map(
      (host) => `Mar 07 09:00:00 ${host} kubelet[1]: E0307 09:00:00.000000 1 a.go:1] x\n`,
    );
    expect(groupRecords(parseLog(text.join('')))).toMatchObject([
      { host: 'a', records: 2 },
      { host: 'b', records: 1 },
    ]);
  });

  it('pools what is past a limit', () => {
    const log = logOf('a.go:1] one', 'a.go:1] two', 'a.go:1] three', 'b.go:1] four');
    expect(countsOf(groupRecords(log, { maxPatterns: 1 }))).toEqual(['2 *', '1 one', '1 four']);
    expect(countsOf(groupRecords(log, { maxGroups: 1 }))).toEqual(['3 *', '1 one']);
    expect(() => groupRecords(log, { maxGroups: 0.5 })).toThrow(/maxGroups/);
  });

  it.each(['call', 'cause'])('keeps nothing that `mask` takes out, by %s', (by) => {
    const log = logOf(
      'a.go:1] login as ann',
      'a.go:1] login as bob',
      'a.go:1] login as X',
      'b.go:1] "Refused" err="login as ann"',
      'c.go:1] login as bob',
    );
    const mask = (text) => text.replace(/ann|bob/, 'X');
    for (const maxGroups of [0, 1, 10]) {
      expect(JSON.stringify(groupRecords(log, { by, mask, maxGroups }))).not.toMatch(/ann|bob/);
    }
    expect(countsOf(groupRecords(log, { by, mask }))[0]).toBe(
      `${by === 'call' ? 3 : 5} login as X`,
    );
  });

  it('counts every record once, and leaves an earlier result as it was', () => {
    fc.assert(
      fc.property(fc.array(recordArbitrary()), fc.nat(3), (records, maxGroups) => {
        const collector = createRecordGroupCollector({ maxGroups });
        for (const record of records) collector.push(record);
        const groups = collector.result();
        for (const record of records) collector.push(record);
        expect(groups.reduce((sum, group) => sum + group.records, 0)).toBe(records.length);
      }),
    );
  });
});

describe('findSlowTraces', () => {
  it('gives the slowest first, with their places', () => {
    const trace = (ms: number) =>
      `t.go:1] Trace[${ms}]: "Get" (07-Mar-2025 09:00:00.000) (total time: ${ms}ms):`;
    const log = [
      ...logOf(...[600, 900, 500, 700, 800].map(trace), 'a.go:1] x'),
      ...parseLog('text'),
    ];
    expect(findSlowTraces(log, { limit: 2 })).toMatchObject([
      { totalMs: 900, inputLine: 2, time: { second: 1 } },
      { totalMs: 800, inputLine: 5 },
    ]);
  });
});
