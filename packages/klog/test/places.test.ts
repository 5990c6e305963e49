import { readFileSync } from 'node:fs';
import { createLogParser, parseLog, tokenizeLine } from '@kubeparse/klog';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { corpusRows, corpusText } from '../../../test/support/corpus.js';
import { HEAD, LATER, bytesOf, collapse, parseInChunks, parseRest } from './support.js';
import { noise, wrappedLog } from './wrapped-logs.js';

const CRI = '2025-03-04T09:00:01.000002000Z stderr';
const JOURNAL = 'Mar 04 09:00:01 n1 kubelet[71]: ';
const positions = true;
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const stored = (value) => JSON.parse(JSON.stringify(value));

/** How a log can be saved, and how a part of it is read back. */
const FORMS = {
  text: [(text) => text, (part) => part],
  'UTF-8': [(text) => Buffer.from(`\uFEFF${text}`), (part) => part.toString()],
  'UTF-16': [utf16, (part) => part.toString('utf16le')],
  'UTF-16BE': [
    (text) => utf16(text).swap16(),
    (part) => Buffer.from(part).swap16().toString('utf16le'),
  ],
};

describe.each(Object.entries(FORMS))('ranges in %s', (_, [save, read]) => {
  function parts(text, options?) {
    const input = save(text);
    const entries = parseLog(input, { positions, ...options });
    expect(parseInChunks(input, [1, 5], { positions, ...options })).toEqual(entries);
    return entries.map(({ range }) => read(input.slice(range.start, range.end)));
  }
  const LINES = [`${HEAD}"é😀" a=<\n\tx\n >`, 'prose €', `${LATER}b\n\nc`];

  it.each(['\n', '\r\n', '\r'])('leave out the line break %j', (end) => {
    const written = LINES.map((line) => line.replaceAll('\n', end));
    expect(parts(written.join(end + end) + end)).toEqual(written);
  });

  it.each(['', JOURNAL])('are found in a collapsed log behind %j', (prefix) => {
    const lines = [LINES[0], `${LATER}é`, LINES[0].replace('01.', '03.')].map((line) =>
      collapse(line.replace(/^/gm, prefix)),
    );
    expect(parts(lines.join(' '))).toEqual(lines);
  });

  it("reach over a split line, and over other streams' lines", () => {
    const lines = [`${CRI} P ${HEAD}é`, `${CRI.replace('err', 'out')} F €`, `${CRI} F b`];
    expect(parts(lines.join('\n'))).toEqual([lines.join('\n'), lines[1]]);
  });

  it('cover refused input, an entry of many lines, and a CR that is content', () => {
    const lines = [`${HEAD}${'é'.repeat(500)}`, `__CURSOR=s\nMESSAGE=${HEAD}a`, `${HEAD}a\nb\r`];
    expect(parts(`${lines.join('\n\n')}\n`, { maxRecordLength: 300 })).toEqual(lines);
  });

  it('start after the hole of a truncated file, and after many blank lines', () => {
    const text = `a\n${'\0'.repeat(99)}${HEAD}"b"\n${' \n'.repeat(300)}c`;
    expect(parts(text)).toEqual(['a', `${HEAD}"b"`, 'c']);
    expect(parseLog(text).map(({ inputLine }) => inputLine)).toEqual([1, 2, 303]);
  });
});

it('counts the bytes that are not valid UTF-8', () => {
  const byte = fc.constantFrom(
    0x41,
    0x80,
    0xa0,
    0xbd,
    0xbf,
    0xc2,
    0xe0,
    0xed,
    0xef,
    0xf0,
    0xf4,
    0xff,
  );
  fc.assert(
    fc.property(fc.array(fc.array(byte)), fc.integer({ min: 1, max: 60 }), (rows, size) => {
      const lines = rows.map((row) => Buffer.from([...bytesOf('line'), ...row]));
      const input = Buffer.concat(lines.flatMap((line) => [line, bytesOf('\n')]));
      const entries = parseInChunks(input, [size], { positions });
      expect(entries.map(({ range }) => input.subarray(range.start, range.end))).toEqual(lines);
    }),
  );
});

describe('resuming', () => {
  /** Stops at each cut, and goes on with a new parser from the stored checkpoint. */
  function withStops(input, cuts: number[], options) {
    const entries = [];
    let resume;
    for (const cut of cuts.toSorted((a, b) => a - b)) {
      const parser = createLogParser({ ...options, resume });
      entries.push(...parser.push(input.slice(resume?.offset ?? 0, cut)));
      parser.peek();
      resume = stored(parser.checkpoint());
    }
    return entries.concat(parseRest(input.slice(resume.offset), { ...options, resume }));
  }

  const forms = fc.constantFrom(...Object.values(FORMS).map(([save]) => save));
  const options = fc.constantFrom(
    { positions },
    {},
    { positions, raw: true, maxHeldLength: 300, year: 2025, timeZone: 'Europe/Berlin' },
    { positions, maxRecordLength: 150 },
  );
  const cuts = fc.array(fc.nat(), { minLength: 1, maxLength: 6 });

  it.each([
    ['interleaved writers under any stack of wrappers', wrappedLog.map(({ text }) => text)],
    ['pieces of real logs', noise],
  ])('at any bytes equals an unbroken run, for %s', (_, texts) => {
    fc.assert(
      fc.property(texts, forms, options, cuts, (text, save, chosen, places) => {
        const input = save(text);
        const within = places.map((place) => place % (input.length + 1));
        expect(withStops(input, within, chosen)).toEqual(parseLog(input, chosen));
      }),
    );
  });

  it('after every line equals an unbroken run, for each known wrapper', () => {
    for (const { text } of corpusRows('klog/envelopes.jsonl')) {
      const ends = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
      expect(withStops(text, ends, { positions })).toEqual(parseLog(text, { positions }));
    }
  });

  it.each(['', JOURNAL])('goes on in a long collapsed log behind %j', (prefix) => {
    const text = collapse(corpusText('klog/modern.log').replace(/^/gm, prefix));
    const input = Buffer.from(
      Array(Math.ceil(1.8e6 / text.length))
        .fill(text)
        .join(' '),
    );
    const parser = createLogParser();
    parser.push(input.subarray(0, 1_100_000));
    expect(parser.checkpoint().offset).toBeGreaterThan(500_000);
    expect(JSON.stringify(withStops(input, [1_100_000, 1_500_001], { positions }))).toBe(
      JSON.stringify(parseLog(input, { positions })),
    );
  });

  it('goes on after the end, when the file has grown', () => {
    const parser = createLogParser({ positions });
    parser.push(`${HEAD}a`);
    parser.end();
    expect(parser.checkpoint().offset).toBe(HEAD.length + 1);
  });

  it('keeps nothing of the writers that have nothing open', () => {
    const parser = createLogParser();
    for (let pid = 0; pid < 3000; pid++) parser.push(`Mar 04 09:00:01 n1 k[${pid}]: ${HEAD}"a"\n`);
    parser.push('x'.repeat(100_000));
    expect(JSON.stringify(parser.checkpoint()).length).toBeLessThan(1000);
  });

  it.each([
    [{ version: 2 }, 'version 2'],
    [{ version: undefined }, 'damaged'],
    [{ offset: 3 }, 'damaged'],
    [{ state: '{}' }, 'damaged'],
    [{ checksum: undefined }, 'damaged'],
  ])('refuses a checkpoint with %j', (change, cause) => {
    const resume = { ...createLogParser().checkpoint(), ...change };
    expect(() => createLogParser({ resume })).toThrow(cause);
    expect(() => createLogParser({ resume: null })).toThrow('damaged');
  });

  // Users have checkpoints like these on their disks. Never write this file again; add to it.
  it.each(JSON.parse(readFileSync(new URL('checkpoints-v1.json', import.meta.url), 'utf8')))(
    'reads a stored checkpoint of version 1: $name',
    ({ options: saved, resume, rest, encoding, entries }) => {
      expect(parseRest(Buffer.from(rest, encoding), { ...saved, resume })).toMatchObject(entries);
    },
  );
});

describe('peek', () => {
  it('shows a split line as far as it has come, and changes nothing', () => {
    const lines = [`${CRI} P ${HEAD}one`, `${CRI} P  two`, `${CRI} F  three`, `${CRI} P {"a`];
    const parser = createLogParser();
    const seen = lines.map((line) => (parser.push(`${line}\n`), parser.peek()));
    expect(seen).toMatchObject([
      [{ message: 'one', time: { year: 2025 } }],
      [{ message: 'one two' }],
      [{ message: 'one two three' }],
      [{ message: 'one two three' }, { text: '{"a' }],
    ]);
    expect(parser.end()).toEqual(parseLog(lines.join('\n')));
  });

  it('reads a very long split line again only when it has grown by an eighth', () => {
    const parser = createLogParser();
    const shown = new Set();
    parser.push(`${CRI} P ${HEAD}${'x'.repeat(70_000)}\n`);
    for (let piece = 0; piece < 700; piece++) {
      parser.push(`${CRI} P ${'x'.repeat(100)}\n`);
      shown.add(parser.peek()[0]);
    }
    expect(shown.size).toBe(6);
  });
});

describe('tokenizeLine', () => {
  const tokens = (line) =>
    tokenizeLine(line).map(({ kind, start, end }) => `${kind} ${line.slice(start, end)}`);
  const HEADER = ['severity I', 'time 0304 09:00:01.000002', 'pid 71', 'caller run.go:9'];

  it.each([
    [
      '"m \\" x=1" a b="c d=e" n=[1] o=<',
      ['message "m \\" x=1"', 'key a b', 'value "c d=e"', 'key n', 'value [1]', 'key o', 'value <'],
    ],
    ['plain a=1', ['message plain a=1']],
    ['"m" a=1 "b"c d', ['message "m"', 'key a', 'value 1 "b"c d']],
    ['"m" a="b"c', ['message "m" a="b"c']],
    ['"m" a="cut', ['message "m"', 'key a', 'value "cut']],
    ['"msg"="m" "ts"=1', ['key "msg"', 'message "m"', 'key "ts"', 'value 1']],
    ['', []],
  ])('takes apart %s', (body, expected) => {
    expect(tokens(HEAD + body)).toEqual([...HEADER, ...expected]);
    expect(tokens(`${JOURNAL}${HEAD}${body}\r\n`)).toEqual([
      `prefix ${JOURNAL.trim()}`,
      ...HEADER,
      ...expected,
    ]);
  });

  it('takes apart the JSON format', () => {
    expect(
      tokens('\uFEFF{"ts":1741078801500,"caller":"a.go:1","msg":"m","msg":2}').filter(
        (token) => !/^(key|prefix)/.test(token),
      ),
    ).toEqual(['time 1741078801500', 'caller "a.go:1"', 'message "m"', 'value 2']);
  });

  it('has no tokens for other lines', () => {
    expect(['', 'prose', `msg="${HEAD}a"`].flatMap(tokenizeLine)).toEqual([]);
  });
});
