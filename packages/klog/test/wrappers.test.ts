import { createLogParser, parseLog } from '@kubeparse/klog';
import { describe, expect, it } from 'vitest';
import { codesOf } from '../../../test/support/results.js';
import { HEAD, LATER, outline, recordsOf } from './support.js';

const ISO = '2025-03-04T09:00:01.000002000Z';
const NODE = { host: 'n1', process: 'kubelet', pid: 71 };
const journal = (timestamp: string) => [`${timestamp} n1 kubelet[71]: `, { ...NODE, timestamp }];

describe('prefixes', () => {
  it.each([
    ...[
      'Mar 04 09:00:01',
      'Mar  4 09:00:01.000002',
      'mars  04 09:00:01',
      '3月 04 09:00:01',
      'Thg 3 04 09:00:01',
      'मार्च 04 09:00:01',
    ].map(journal),
    ...['2025-03-04T09:00:01+00:00', 'Tue 2025-03-04 09:00:01 UTC', '1741078801.000002'].map(
      journal,
    ),
    ...['[   12.000002]', '[   12.000002 <    0.000100 >]', '[   12.000002                ]'].map(
      journal,
    ),
    ['Tue 2025-03-04 09:00:01 UTC n1 kubelet.service[71]: ', { process: 'kubelet.service' }],
    ['Mar  4 09:00:01 ip-10-0-0-1 kubelet: ', { host: 'ip-10-0-0-1', process: 'kubelet' }],
    [`${ISO} n1 kubelet: `, { host: 'n1', process: 'kubelet' }],
    [`<30>1 ${ISO} n1 kubelet 71 - [a b="\\]"] `, { ...NODE, timestamp: ISO }],
    [`[pod/web-0/app] ${ISO} `, { pod: 'web-0', container: 'app', timestamp: ISO }],
    ['shop web-0 app ', { pod: 'shop/web-0', container: 'app' }],
    ['\x1b[32mweb-0\x1b[0m app ', { pod: 'web-0', container: 'app' }],
    ['fd00::1: ', { host: 'fd00::1' }],
    [`a/0.log:${ISO} stdout F `, { origin: 'a/0.log', stream: 'stdout' }],
    [`e2e\tRun\t${ISO} `, { origin: 'e2e\tRun' }],
    ['> > 12:kubelet.log:', { origin: 'kubelet.log' }],
    ['api_1  | ', { prefix: 'api_1  |' }],
  ])('reads a block behind %j', (prefix, envelope) => {
    const entries = parseLog(
      [`${HEAD}"m" a=<`, '\tx', '\t', '\ty', ' > b=1'].map((line) => prefix + line).join('\n'),
    );
    expect(entries).toMatchObject([{ fields: { a: 'x\n\ny', b: 1 }, envelope }]);
  });

  it('follows an unknown prefix whose time changes, and keeps its writers apart', () => {
    const text = `(09:00:01.5) a-1: ${HEAD}one\n(09:00:01.6) a-2: ${HEAD}two\n(09:00:02.0) a-1: more`;
    expect(outline(text)).toEqual(['klog one\nmore', 'klog two']);
  });

  it('takes no prefix off prose or off a continuation line', () => {
    const lines = ['12: twelve', '> quoted', 'web-0 app is up', 'n1: up', '\x1b[1mbold'];
    expect(outline([`${HEAD}a`, ...lines].join('\n'))).toEqual([
      `klog ${['a', ...lines].join('\n')}`,
    ]);
    expect(outline(lines.slice(0, 3).join('\n'))).toEqual(
      lines.slice(0, 3).map((line) => `text ${line}`),
    );
  });

  it('keeps two containers of one Pod apart', () => {
    expect(outline(`[pod/a/b] ${HEAD}one\n[pod/a/c] ${HEAD}two\n[pod/a/b] more`)).toEqual([
      'klog one\nmore',
      'klog two',
    ]);
  });

  it('takes a likely prefix off a line of text, though no record proves it', () => {
    expect(parseLog(`192.0.2.1: ${ISO} started`)).toMatchObject([
      { text: 'started', envelope: { host: '192.0.2.1', timestamp: ISO } },
    ]);
  });

  it('takes a doubtful prefix off text once its stream has had a record', () => {
    expect(outline(`web-0 app ${HEAD}"a"\nweb-0 app up\nweb-1 app up`)).toEqual([
      'klog a',
      'text up',
      'text web-1 app up',
    ]);
  });

  it('leaves a doubtful prefix on text, though a likely one follows it', () => {
    expect(outline(`web-1 app ${ISO} up`)).toEqual([`text web-1 app ${ISO} up`]);
  });

  it('forgets only the oldest doubtful prefixes, so that a checkpoint stays small', () => {
    const parser = createLogParser();
    for (let pod = 0; pod < 3000; pod++) parser.push(`web-${pod} app ${HEAD}"a"\n`);
    expect(JSON.stringify(parser.checkpoint()).length).toBeLessThan(20_000);
    expect(parser.push('web-2750 app up\nweb-0 app up\n').concat(parser.end())).toMatchObject([
      { text: 'up' },
      { text: 'web-0 app up' },
    ]);
  });

  it('continues a trace behind a timestamp', () => {
    expect(outline(`${ISO} ${HEAD}a\n${ISO} Trace[7]: b`)).toEqual(['klog a\nTrace[7]: b']);
  });

  it('finds no record in a quoted value of another logger', () => {
    expect(recordsOf(`level=info msg="${HEAD}a"\nsaid "${HEAD}a"`)).toEqual([]);
  });

  it('takes the colour off all lines of a coloured record', () => {
    expect(outline(`\x1b[31m${HEAD}a\x1b[0m\n\x1b[31mb\x1b[0m`)).toEqual(['klog a\nb']);
  });

  it('reads a record that was copied with non-breaking spaces', () => {
    const text = `${HEAD}"m" a=<\n\tx\n > b=1`;
    expect(parseLog(text.replaceAll(' ', '\xa0'))).toEqual(parseLog(text));
  });

  it("takes off a runtime's prefix that was copied with non-breaking spaces", () => {
    const text = `${ISO} stderr F no header`;
    expect(parseLog(text.replaceAll(' ', '\xa0'))).toEqual(parseLog(text));
  });

  it('reports a split line whose end is missing', () => {
    expect(recordsOf(`${ISO} stderr P ${HEAD}a`).map(codesOf)).toEqual([['klog/cut-short']]);
  });
});

describe("journalctl's other modes", () => {
  const fields = {
    __REALTIME_TIMESTAMP: '1741078801000002',
    _HOSTNAME: 'n1',
    _COMM: 'kubelet',
    _PID: '71',
  };
  const entry = (MESSAGE) => ({ ...fields, MESSAGE });
  const exported = `__CURSOR=s=1\n${Object.entries(fields)
    .map((pair) => `${pair.join('=')}\n`)
    .join('')}`;
  const pad = ' '.repeat('Mar 04 09:00:01 n1 kubelet[71]: '.length);

  it.each([
    ['json-sse', (text) => `data: ${JSON.stringify(entry(text))}\n\n`],
    ['json-seq', (text) => `\x1e${JSON.stringify(entry(text))}\n`],
    [
      'json-pretty',
      (text) =>
        `${JSON.stringify(entry([...Buffer.from(text)]), null, '\t').replaceAll('":', '" :')}\n`,
    ],
    [
      'export',
      (text) =>
        `${exported}MESSAGE\n${String.fromCharCode(text.length)}\0\0\0\0\0\0\0${text}\nPRIORITY=6\n\n`,
    ],
    [
      'verbose',
      (text) =>
        `Tue 2025-03-04 09:00:01.000002 UTC [s=1f;i=2]\n    _PID=71\n    MESSAGE=${text.replace('\n', `\n${' '.repeat(12)}`)}\n    _COMM=kubelet\n    _HOSTNAME=n1\n`,
    ],
    ['short', (text) => `Mar 04 09:00:01 n1 kubelet[71]: ${text.replace('\n', `\n${pad}`)}\n`],
  ])('reads %s, with a message of two lines', (_, print) => {
    expect(parseLog(print(`${HEAD}a\n b`) + print(`${LATER}c`))).toMatchObject([
      { message: 'a\n b', envelope: NODE, inputLine: 1 },
      { message: 'c', envelope: NODE },
    ]);
  });

  it('flushes a verbose entry', () => {
    const parser = createLogParser();
    parser.push(`Tue 2025-03-04 09:00:01.000002 UTC [s=1f;i=2]\n    MESSAGE=${HEAD}a\n`);
    expect(parser.flush()).toMatchObject([{ message: 'a', time: { year: 2025 } }]);
  });

  it('leaves other indented JSON in its message', () => {
    expect(outline(`${HEAD}a\n{\n  "b": 1\n}`)).toEqual(['klog a\n{\n  "b": 1\n}']);
  });
});

describe('the option wrappers', () => {
  it('looks for no others', () => {
    const line = `[pod/a/b] ${ISO} ${HEAD}x`;
    expect(outline(line, { wrappers: ['kubectl'] })).toEqual(['klog x']);
    expect(outline(line, { wrappers: ['journal'] })).toEqual([`text ${line}`]);
    expect(outline(`${line}\n${HEAD}y`, { wrappers: [] })).toEqual([`text ${line}`, 'klog y']);
  });

  it("stacks the caller's own with the built-in ones", () => {
    const suffix = (line) => ({ payload: line.slice(0, -3), envelope: { host: line.slice(-2) } });
    const text = `${ISO} stderr F ${HEAD}a@n1\n${HEAD}b@n2\n${ISO} stderr F more@n1`;
    expect(parseLog(text, { wrappers: [suffix, 'cri'] })).toMatchObject([
      { message: 'a\nmore', envelope: { host: 'n1', stream: 'stderr' } },
      { message: 'b', envelope: { host: 'n2' } },
    ]);
  });

  it('names the wrappers that exist', () => {
    expect(() => parseLog('', { wrappers: ['systemd'] })).toThrow(/systemd.*journal/);
  });
});
