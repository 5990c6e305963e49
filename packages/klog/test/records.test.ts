import { formatRecord, parseLine, parseLog, parsePairs } from '@kubeparse/klog';
import { describe, expect, it } from 'vitest';
import { codesOf, valueOf } from '../../../test/support/results.js';
import { HEAD, LATER, outline, recordsOf } from './support.js';

const read = (body: string, options?) => recordsOf(HEAD + body, options)[0];

describe('headers', () => {
  it("takes the year from glog's long date", () => {
    const { time, pid } = valueOf(parseLine('W20240229 23:59:59.000001 140737353971520 a.cc:1] x'));
    expect([time.year, time.month, time.day, pid]).toEqual([2024, 2, 29, 140737353971520]);
  });

  it('reads the time that absl writes before it is initialised', () => {
    const { time } = valueOf(parseLine('I0000 00:00:1741078801.000007      12 a.cc:1] x'));
    expect(time).toMatchObject({ year: 2025, hour: 9, microsecond: 7, utcOffsetMinutes: 0 });
  });

  it.each([
    'I1304 09:00:01.000002 1 a.go:1] x',
    'I0304 24:00:01.000002 1 a.go:1] x',
    HEAD.slice(0, 30),
    HEAD.replace('71', '9'.repeat(20)),
    '',
  ])('refuses %j', (line) => expect(codesOf(parseLine(line))).toEqual(['klog/not-a-record']));

  it('keeps what stands before a single record', () => {
    expect(valueOf(parseLine(`web | ${HEAD}x\n`))).toMatchObject({
      envelope: { prefix: 'web |' },
      message: 'x',
    });
    expect(parseLine(`msg="${HEAD}x"`).ok).toBe(false);
  });

  it('never splits a single record', () => {
    expect(valueOf(parseLine(`${HEAD}x ${LATER}y\n${LATER}z`)).message).toBe(
      `x ${LATER}y\n${LATER}z`,
    );
  });
});

describe('values', () => {
  it.each([
    ['a=x y z=1', { a: 'x y', z: 1 }],
    ['a=1 y z=2', { a: 1, 'y z': 2 }],
    ['a= b=', { a: '', b: '' }],
    ['a=5 nodes are down', { a: '5 nodes are down' }],
    ['a=007 b=12e4567 c=-0 d=1,5', { a: '007', b: '12e4567', c: 0, d: '1,5' }],
    ['a={A:{ b=2 c=3', { a: '{A:{', b: 2, c: 3 }],
    ['a={"k":"\\x01"} b=1', { a: '{"k":"\\x01"}', b: 1 }],
    ['a="x\\"y" b={"c":"d"} e="f="', { a: 'x"y', b: { c: 'd' }, e: 'f=' }],
    ['a="b"  \t', { a: 'b' }],
    ['a=["x]","y"] b={} c=[]', { a: ['x]', 'y'], b: {}, c: [] }],
    ['a=["x"} b={"y","z"}', { a: '["x"}', b: '{"y","z"}' }],
  ])('reads %s', (pairs, fields) => {
    expect(read(`"m" ${pairs}`)).toEqual(expect.objectContaining({ fields, structured: true }));
  });

  it.each([99, 100])('reads a list of %i names', (length) => {
    const names = Array.from({ length }, (_, index) => `pod-${index}`);
    expect(read(`"m" a=${JSON.stringify(names)} b=1`).fields).toEqual({ a: names, b: 1 });
  });

  it.each([
    [0, '["x"]', [{ code: 'klog/too-deep' }]],
    [1, ['x'], undefined],
  ])('holds a flat list to a maxDepth of %i', (maxDepth, a, diagnostics) => {
    const record = read('"m" a=["x"]', { maxDepth });
    expect([record.fields, record.diagnostics]).toMatchObject([{ a }, diagnostics]);
  });

  it.each(['"m" a="b"c', '"m" a="b" and so on', '"m" a="\\q"', '"m" word', '"\\q" a=1'])(
    'takes %s for plain text',
    (body) => {
      expect(read(body)).toEqual(
        expect.objectContaining({ message: body, fields: {}, structured: false }),
      );
    },
  );

  it("reads klogr's layout", () => {
    const record = read('web/sync "level"=2 "msg"="Saved"  "count"=3 "pod"={"name":"a b"}');
    expect([record.message, record.fields]).toEqual([
      'Saved',
      { logger: 'web/sync', level: 2, count: 3, pod: { name: 'a b' } },
    ]);
    expect(read(' "msg"="Failed" "error"="no"').fields).toEqual({ error: 'no' });
    expect(read('"msg"="a" and more').structured).toBe(false);
  });

  it('lists pairs with their text', () => {
    expect(valueOf(parsePairs('"m" n=9007199254740993 b=<\n\tx\n\ty\n > n="2"'))).toEqual([
      { key: 'n', value: '9007199254740993', raw: '9007199254740993' },
      { key: 'b', value: 'x\ny', raw: '<\n\tx\n\ty\n >' },
      { key: 'n', value: '2', raw: '"2"' },
    ]);
    expect(parsePairs('a=1 b="x').diagnostics).toMatchObject([{ line: 1, column: 7 }]);
    expect(parsePairs('prose').ok).toBe(false);
  });

  it('prints a float that would pass for a big integer with its exponent', () => {
    expect(formatRecord({ ...read('"m"'), fields: { n: 1e20 }, stack: 'goroutine 1' })).toBe(
      `${HEAD}"m" n=1e+20\ngoroutine 1`,
    );
  });
});

describe('a record that was cut short', () => {
  it.each([
    ['b="cut \\"he\\', 'klog/unterminated-quote', 'cut "he', 51],
    ['b={"c":[1,', 'klog/cut-short', '{"c":[1,', 51],
    ['bor', 'klog/cut-short', undefined, 49],
    ['b=<\n\tx', 'klog/unterminated-block', 'x', 51],
  ])('keeps what was read of %j, and the next record', (tail, code, b, column) => {
    const [cut, next] = recordsOf(`${HEAD}"m" a=1 ${tail}\n${LATER}next`, { source: 'f' });
    expect(cut.fields).toEqual({ a: 1, b });
    expect(cut.diagnostics).toMatchObject([{ code, file: 'f', line: 1, column }]);
    expect(next.message).toBe('next');
  });

  it('counts columns from the start of the wrapped line', () => {
    const [{ diagnostics }] = recordsOf(`[pod/a/b] ${HEAD}"m" a="x`);
    expect(diagnostics[0].column).toBe(57);
  });

  it('points at what follows a block if it is no pair', () => {
    const { message, diagnostics } = read('"m" a=<\n\tx\n > so it goes');
    // Other streams' lines may stand inside a block, so the place is the record's first line.
    expect(diagnostics).toMatchObject([{ code: 'klog/cut-short', line: 1 }]);
    expect(message).toContain('so it goes');
  });

  it('names the key of an open value only if it is a plain name', () => {
    expect(read('"m" err="x').diagnostics[0].message).toContain('`err`');
    expect(read('"m" https://bob:hunter2@db/?a="x').diagnostics[0].message).not.toContain(
      'hunter2',
    );
  });
});

describe('further lines', () => {
  it('keeps the blanks at the end of a message unless every line has some', () => {
    expect(outline(`${HEAD}a  \n${LATER}b\n${LATER}c `)).toEqual(['klog a  ', 'klog b', 'klog c ']);
    expect(outline(`${HEAD}a  \n${LATER}b `)).toEqual(['klog a', 'klog b']);
  });

  it.each([
    'time="2025-03-04T09:00:01Z" level=info msg=up',
    '{"level":"warn","ts":1741078801.5,"msg":"slow"}',
    'panic: runtime error',
    'Flag --address has been deprecated, use the file',
    '-- Reboot --',
  ])('leaves %s out of the message before it', (line) => {
    expect(outline(`${HEAD}a\n${line}\nmore`)).toEqual(['klog a', `text ${line}`, 'text more']);
  });

  it('does not continue a structured record', () => {
    expect(outline(`${HEAD}"a"\nmore`)).toEqual(['klog a', 'text more']);
  });

  it.each(['gone', '"gone" code=1'])('keeps the goroutines after the fatal %s apart', (body) => {
    const stack =
      'goroutine 1 [running]:\nmain.f(0x1)\n\tf.go:1 +0x1\n\ngoroutine 2 [idle]:\ncreated by main.g';
    const [fatal, after] = parseLog(`F${HEAD.slice(1)}${body}\n${stack}\n\nexit status 255\n`);
    expect([fatal.message, fatal.stack, after.text]).toEqual(['gone', stack, 'exit status 255']);
  });

  it.each([
    ['spaces', '    x\n      y\n > b=1', 'x\n  y'],
    ['nothing', 'x\n> file\n> b=1', 'x\n> file'],
  ])('reads a block whose tabs became %s', (_, lines, a) => {
    expect(read(`"m" a=<\n${lines}`).fields).toEqual({ a, b: 1 });
  });

  it('tells a quoted header from the next record where indentation was lost', () => {
    const quoted = 'W0101 00:00:00.000000 5 inner.go:1] old';
    const records = recordsOf(`${HEAD}"m" a=<\nx\n${quoted}\n${LATER}next`);
    expect(records.map(({ fields }) => fields)).toEqual([{ a: `x\n${quoted}` }, {}]);
  });
});

it.each([
  ['08:59:57', 2],
  ['08:59:55', 1],
])(
  'takes a header of %s in an unindented block for a late record only within five seconds',
  (clock, count) => {
    expect(recordsOf(`${HEAD}"m" a=<\nx\n${HEAD.replace('09:00:01', clock)}b`)).toHaveLength(count);
  },
);

describe('the JSON format', () => {
  const json = (members: string) => parseLog(`{"ts":1741078801500.25,${members}`)[0];

  it.each([
    ['"caller":"a/b.go:1","msg":"m","v":0,"err":"e"}', 'info'],
    ['"caller":"a/b.go:1","msg":"m","err":"e"}', 'error'],
    ['"caller":"a/b.go:1","msg":"m","err":"e","v":0}', 'error'],
    ['"msg":"m","v":0,"err":"e"}', 'error'],
    ['"msg":"m","v":0}', 'info'],
    ['"msg":"m","db":{"size":1,"pool":{"v":2}}}', 'info'],
    ['"msg":"m","db":{"size":1}}', 'error'],
  ])('judges %s as %s', (members, severity) => expect(json(members).severity).toBe(severity));

  it("keeps a caller's own msg and ts, and big integers", () => {
    const { message, fields } = json('"msg":"m","v":1,"msg":"mine","ts":2,"n":9007199254740993}');
    expect([message, fields]).toEqual(['m', { msg: 'mine', ts: 2, n: '9007199254740993' }]);
  });

  it('takes the line break off a printf-style message', () => {
    expect(json('"msg":"m\\n","v":1}')).toMatchObject({
      message: 'm',
      structured: false,
      verbosity: 1,
    });
  });

  it('reads seconds, spaces and any order of members', () => {
    const [record] = parseLog('{"msg": "m", "a": [1, 2], "ts": 1741078801.5, "v": 0}');
    expect(record).toMatchObject({
      fields: { a: [1, 2] },
      time: { year: 2025, microsecond: 500_000 },
    });
  });

  it.each(['"a":1,"b":"x', '"a":1,"b', '"a":1'])('keeps a record that ends in %s', (tail) => {
    const record = json(`"msg":"m","v":0,${tail}`);
    expect([record.fields.a, record.diagnostics.length]).toEqual([1, 1]);
  });

  it.each(['"other":1}', '"msg":"m"} trailing'])('leaves %s as text', (members) => {
    expect(json(members).kind).toBe('text');
  });
});

it('does not confuse long values, keys or files that resemble earlier ones', () => {
  const rows = ['a', 'b', 'a', 'a', 'b'].map((mark) => ({
    file: `some_long_name_${mark}.go`,
    fields: { [`error_${mark}`]: `"${'x'.repeat(600)}${mark}" failed` },
  }));
  const lines = rows.map(({ file, fields }) => {
    const [[key, value]] = Object.entries(fields);
    return `E0304 09:00:01.000002      71 ${file}:9] "m" ${key}=${JSON.stringify(value)}`;
  });
  expect(parseLog(lines.join('\n')).map(({ file, fields }) => ({ file, fields }))).toEqual(rows);
});

it('reads repeated long values alike after megabytes of others', () => {
  const errors = [600, 400_000, 600, 400_001, 400_002, 600, 1_100_000, 400_000].map(
    (length) => `"${'x'.repeat(length)}" failed`,
  );
  const lines = errors.map((error) => `${HEAD}"m" err=${JSON.stringify(error)}`);
  expect(recordsOf(lines.join('\n')).map(({ fields }) => fields.err)).toEqual(errors);
});
