import { createReadStream } from 'node:fs';
import { PassThrough } from 'node:stream';
import {
  mergeLogStreams,
  mergeLogs,
  parseLine,
  parseLog,
  parseLogStream,
  secondsBetween,
  toInstant,
} from '@kubeparse/klog';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { recordsOf } from './support.js';

const line = (when: string, message = 'x') => `I${when}.000000       1 a.go:1] ${message}\n`;
const years = (text: string, options?) => recordsOf(text, options).map(({ time }) => time.year);
const timeAt = (when: string, options?) => parseLine(line(when), options).value.time;

describe('years and zones', () => {
  const newYear = ['1231 23:59:59', '0101 00:00:00', '1231 23:59:59', '0101 00:00:01']
    .map((when) => line(when))
    .join('');

  it('invents none', () => {
    const [{ time }] = recordsOf(`Dec 31 23:59:59 n1 k[1]: ${newYear}`);
    expect([time.year, time.utcOffsetMinutes, toInstant(time)]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it.each(['5?8Z', 'Z'])(
    'reads each wrapper time by itself, beside one that ends in .%s',
    (end) => {
      const wrapped = (fraction: string) =>
        `${JSON.stringify({ log: line('0304 09:00:01'), stream: 'stderr', time: `2025-03-04T09:00:01.${fraction}` })}\n`;
      const zones = (text: string) => recordsOf(text).map(({ time }) => time.utcOffsetMinutes);
      expect(zones(wrapped(end) + wrapped('5Z'))).toEqual([undefined, 0]);
      expect(zones(wrapped('5Z') + wrapped(end))).toEqual([0, undefined]);
    },
  );

  it('steps at New Year, and back for a straggler', () => {
    expect(years(newYear, { year: 2024 })).toEqual([2024, 2025, 2024, 2025]);
    expect(years(line('0101 00:00:00') + line('1231 00:00:00'), { year: 2024 })).toEqual([
      2024, 2024,
    ]);
  });

  it('learns from a preamble, unless the caller knows better', () => {
    const text = `Log file created at: 2023/12/31 23:00:00 UTC\nRunning on machine: win1\n${newYear}`;
    expect(years(text)).toEqual([2023, 2024, 2023, 2024]);
    expect(recordsOf(text)[0].time.utcOffsetMinutes).toBe(0);
    expect(years(text, { year: 2000 })[0]).toBe(2000);
  });

  it('learns from a trace', () => {
    const trace = line(
      '0101 00:00:00',
      'Trace[1]: "a" (31-Dec-2024 23:59:59.000) (total time: 1000ms):',
    );
    expect(years(line('1231 00:00:00') + trace + line('0102 00:00:00'))).toEqual([
      undefined,
      2025,
      2025,
    ]);
  });

  it.each([
    ['2025-03-04T11:00:01.5+02:00', '0304 09:00:01', 2025, 0],
    ['2025-03-04T09:00:01.5Z', '0304 14:45:01', 2025, 345],
    ['2024-12-31T23:30:00.0Z', '0101 00:30:00', 2025, 60],
    ['2025-01-01T00:00:01.0Z', '1231 23:59:59', 2024, 0],
    ['2025-03-04T09:00:01.5Z', '0304 08:13:00', 2025, undefined],
    ['2025-03-04T09:00:01.5Z', '1120 09:00:01', 2024, undefined],
  ])("compares the wrapper's %s with the header's %s", (stamp, when, year, zone) => {
    const [{ time }] = recordsOf(`${stamp} ${line(when)}`);
    expect([time.year, time.utcOffsetMinutes]).toEqual([year, zone]);
  });

  it('has 29 February only in a leap year', () => {
    const leap = timeAt('0229 01:00:00', { year: 2024, utcOffsetMinutes: 120 });
    expect(toInstant(leap)).toEqual({
      iso: '2024-02-28T23:00:00.000000Z',
      epochMicroseconds: 1709161200e6,
    });
    expect(timeAt('0229 01:00:00', { year: 2025 }).year).toBeUndefined();
    expect(toInstant({ ...leap, day: 30 })).toBeUndefined();
  });

  it('gives back the instant of any JSON record', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1e12, max: 4e12 }), (ts) => {
        const { time } = parseLine(`{"ts":${ts},"msg":""}`).value;
        expect(toInstant(time)).toEqual({
          iso: new Date(ts).toISOString().replace('Z', '000Z'),
          epochMicroseconds: ts * 1000,
        });
      }),
    );
  });
});

it.each([
  ['1231 23:59:59', '0101 00:00:01', 2],
  ['0228 00:00:00', '0301 00:00:00', 86_400],
  ['0229 00:00:00', '0301 00:00:00', 86_400],
  ['1231 00:00:00', '0229 00:00:00', 60 * 86_400],
])('counts the seconds from %s to %s', (from, to, seconds) => {
  expect([
    secondsBetween(timeAt(from), timeAt(to)),
    secondsBetween(timeAt(to), timeAt(from)),
  ]).toEqual([seconds, -seconds]);
});

it('uses whichever years and zones are known', () => {
  const berlin = timeAt('0304 10:00:00', { year: 2025, utcOffsetMinutes: 60 });
  expect(secondsBetween(berlin, timeAt('0304 09:00:00', { utcOffsetMinutes: 0 }))).toBe(0);
  expect(secondsBetween(timeAt('0228 00:00:00'), timeAt('0301 00:00:00', { year: 2024 }))).toBe(
    2 * 86_400,
  );
});

describe('merging', () => {
  const a = `${line('1231 23:59:58', '"a1"')}note\n${line('0101 00:00:01', 'a2')}`;
  const b = line('1231 23:59:58', 'b1') + line('0101 00:00:00', 'b2');
  const label = (entry) => entry.message ?? entry.text;

  it('orders by time, and keeps text behind its record', async () => {
    const expected = ['a1', 'note', 'b1', 'b2', 'a2'];
    expect([...mergeLogs([parseLog(a), [], parseLog(b)])].map(label)).toEqual(expected);
    const streamed = [];
    for await (const entry of mergeLogStreams([parseLogStream([a]), parseLogStream([b])]))
      streamed.push(label(entry));
    expect(streamed).toEqual(expected);
  });

  it('orders any number of logs as a stable sort would', () => {
    fc.assert(
      fc.property(fc.array(fc.array(fc.integer({ min: 10, max: 30 }))), (logs) => {
        const parsed = logs.map((seconds, index) =>
          parseLog(
            seconds
              .toSorted()
              .map((second) => line(`0304 09:00:${second}`, `${index}`))
              .join(''),
          ),
        );
        expect([...mergeLogs(parsed)]).toEqual(
          parsed.flat().toSorted((x, y) => x.time.second - y.time.second),
        );
      }),
    );
  });

  it('rejects when one log fails, and closes the others, even the quiet ones', async () => {
    const [quiet, read] = [new PassThrough(), new PassThrough()];
    let isCancelled = false;
    const web = new ReadableStream({ cancel: () => void (isCancelled = true) });
    read.write(a);
    const sources = [quiet, web, read, createReadStream(new URL('missing.log', import.meta.url))];
    await expect(
      mergeLogStreams(sources.map((source) => parseLogStream(source))).next(),
    ).rejects.toThrow('ENOENT');
    expect([quiet.destroyed, read.destroyed, isCancelled]).toEqual([true, true, true]);
  });

  it('takes only what it needs, and closes its sources', async () => {
    const events = [];
    function* endless(name) {
      try {
        for (;;) yield (events.push(name), parseLog(b)[0]);
      } finally {
        events.push(`closed ${name}`);
      }
    }
    const [first] = mergeLogs([endless('x'), endless('y')]);
    const stream = mergeLogStreams([
      (async function* () {
        yield* endless('z');
      })(),
    ]);
    await stream.next();
    await stream.return();
    expect([first.message, events]).toEqual([
      'b1',
      ['x', 'y', 'closed x', 'closed y', 'z', 'closed z'],
    ]);
  });
});

describe('the options for long-running tools', () => {
  const instants = (times: string[], options) =>
    recordsOf(times.map((when) => line(when)).join(''), options).map(({ time }) =>
      toInstant(time)?.iso.slice(5, 16),
    );
  const berlin = { year: 2025, timeZone: 'Europe/Berlin' };

  it('follows the clocks forward', () => {
    expect(instants(['0330 01:59:00', '0330 03:00:00', '0601 12:00:00'], berlin)).toEqual([
      '03-30T00:59',
      '03-30T01:00',
      '06-01T10:00',
    ]);
    expect(timeAt('0330 02:30:00', berlin).utcOffsetMinutes).toBe(60);
  });

  it('follows them back, through the hour that repeats', () => {
    const times = ['02:10:00', '02:59:00', '02:58:59', '02:00:00', '02:59:00', '03:00:00'];
    expect(
      instants(
        times.map((clock) => `1026 ${clock}`),
        berlin,
      ).map((iso) => iso.slice(6)),
    ).toEqual(['00:10', '00:59', '00:58', '01:00', '01:59', '02:00']);
  });

  it("lets a wrapper's time say which of the two hours it is", () => {
    const [{ time }] = recordsOf(`2025-10-26T01:30:00Z ${line('1026 02:30:00')}`, berlin);
    expect(time.utcOffsetMinutes).toBe(60);
  });

  it('knows zones west of UTC, and needs a year', () => {
    expect(
      timeAt('0101 00:00:00', { year: 2025, timeZone: 'America/St_Johns' }).utcOffsetMinutes,
    ).toBe(-210);
    expect(instants(['0101 00:00:00'], { timeZone: 'UTC' })).toEqual([undefined]);
  });

  it.each([
    new Date('2025-01-02T12:00:00Z'),
    Date.UTC(2025, 0, 2, 12),
    '2025-01-02T12:00:00',
    '2025-01-02T13:00+01:00',
  ])('takes the latest year that is at most a day after %s', (referenceTime) => {
    const times = ['1231 23:00:00', '0103 12:00:00', '0103 12:00:01', '0229 00:00:00'];
    expect(times.flatMap((when) => years(line(when), { referenceTime }))).toEqual([
      2024, 2025, 2024, 2024,
    ]);
    expect(timeAt('0103 13:00:00', { referenceTime, timeZone: 'Europe/Berlin' }).year).toBe(2025);
  });

  it('prefers a year that the log states', () => {
    expect(
      years(`2020-03-04T09:00:01Z ${line('0304 09:00:01')}`, { referenceTime: '2025-06-01' }),
    ).toEqual([2020]);
  });

  it.each([{ timeZone: 'Berlin' }, { referenceTime: 'soon' }])('refuses %j', (options) => {
    expect(() => parseLog('', options)).toThrow(RangeError);
  });
});

it.each([
  ['-- Logs begin at Fri 2023-12-01 08:00:00 UTC, end at Thu 2024-03-07 10:00:00 UTC. --', 2024],
  [
    '-- Journal begins at Fri 2022-12-01 08:00:00 CET, ends at Thu 2024-03-07 10:00:00 CET. --',
    undefined,
  ],
  ['-- Logs begin at Fri 2024-03-01 08:00:00 UTC. --', 2024],
  ['-- Logs begin at Fri 2021-06-01 08:00:00 UTC. --', undefined],
  ['* Log file created at: 2024/03/07 08:59:59', 2024],
])('takes the year from %s only if it is certain', (first, year) => {
  expect(years(`${first}\n${line('0307 09:00:00')}`)).toEqual([year]);
});
