import { Readable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { corpusRows, corpusText } from '../../../test/support/corpus.js';
import { formatObjects, parseObjectStream, parseObjects } from '../src/index.js';
import { anyObject } from './arbitraries.js';
import { HEADER, JSON_HEADER } from './support.js';

const read = (source, options?) => Readable.from(parseObjectStream(source, options)).toArray();
const inOrder = (diagnostics) =>
  diagnostics.map((each) => JSON.stringify(each, Object.keys(each).sort())).sort();

async function expectSameAsWhole(input) {
  const results = await read(input);
  const whole = parseObjects(input);
  expect(results.flatMap(({ value }) => value ?? [])).toEqual(whole.value);
  expect(inOrder(results.flatMap(({ diagnostics }) => diagnostics))).toEqual(
    inOrder(whole.diagnostics),
  );
}

/** Each result as the `id` of its object, or as its diagnostics. */
const outline = async (source, options?) =>
  (await read(source, options)).map(
    ({ value, diagnostics }) =>
      value?.id ?? diagnostics.map(({ code, line }) => `${code} ${line}`).join(),
  );

const json = (id, more = '') => `{${JSON_HEADER},"id":${id}${more}}`;
const item = (id, more = '') => `- apiVersion: v1\n  kind: Thing\n  id: ${id}\n${more}`;
const list = (items) => `apiVersion: v1\nitems:\n${items}kind: List\n`;
const jsonList = (items) => `{"apiVersion":"v1","items":[${items}],"kind":"List"}`;
const range = (length) => Array.from({ length }, (_, index) => index);

const INPUTS = {
  'a list': list(item(1) + item(2, '  id: 2\n') + item(3, '  a: |+\n    b\n\n')),
  'an indented list': `${HEADER.replace('Thing', 'List')}items: # all\n\n  - {${JSON_HEADER}}\n# c\n  - {id: 1}\n`,
  'a typed list with its kind last':
    'apiVersion: v1\nitems:\n- id: 1\n- id: 2\n-\nkind: ThingList\n',
  'a typed JSON list': '{"kind":"AList","apiVersion":"v1","items":[{"id":1},{"id":2,"id":3}]}',
  'anchors across items': list(
    item(1, '  a: &a [1]\n') + item(2, '  b: *a\n') + item(3, '  b: *a\n'),
  ),
  'an anchor in the head': `a: &a 1\n${list(item('*a') + item(2))}`,
  'a dash inside quotes': list(item(1, '  a: "b\n- c: d\n  e"\n') + item(2)),
  '`items` inside quotes': `${HEADER}a: "b\nitems:\n- c\n- d"\n`,
  'a broken item': list(item(1) + item(2, '  a: "b\n') + item(3)),
  'a dedented item':
    'kind: List\nitems:\n  - {kind: A, apiVersion: v1}\n  - {kind: B, apiVersion: v1}\n- 2\n',
  'a YAML list cut short': `apiVersion: v1\nitems:\n${item(1)}${item(2)}`,
  'a JSON list cut short': `{"items":[${json(1)},\n{"a":"b`,
  'two commas': jsonList(`${json(1)},,${json(2)}`),
  'a trailing comma': jsonList(`${json(1)},${json(2)},`),
  'a bare JSON list': `[${json(1)},\n${json(2)}]`,
  'flow YAML': `---\n{\n  kind: "List",\n  items: [{\n    kind: 'A,]', # }\n  }, {\n    kind: "B",\n  }],\n}\n`,
  'JSON values': `${json(1)}${json(2)} null\n${json(3, ',"a":"]\\"}"')}\n`,
  'JSON, then YAML': `${json(1)}\n${HEADER}---\n---\n${list(item(2))}`,
  'a broken first line of JSON': `{"a":"\n${json(1)}\n${json(2)}`,
  'text after an end marker': `${HEADER}...\nitems:\n${item(1)}${item(2)}`,
  'an object with items': `${HEADER}spec: 1\nitems: []\n`,
  'a log': '{"ts":1.5,"msg":"a"}\n{"ts":2.5,"msg":"b"}\n',
  'collapsed YAML': 'apiVersion: v1 kind: Pod metadata: name: a',
  'only comments': '# a\n---\n',
  'an empty list': 'apiVersion: v1\nitems: []\nkind: List\n',
  CRLF: `\ufeff${list(item(1) + item('é', '  id: 2\n')).replaceAll('\n', '\r\n')}`,
};

describe('a stream gives the objects and diagnostics of parseObjects', () => {
  it.each(Object.entries(INPUTS))('for %s', (_, input) => expectSameAsWhole(input));

  it.each(['2.yaml', '2.json'])('for the dump %s', (name) =>
    expectSameAsWhole(corpusText(`pod/dumps/${name}`)),
  );

  it.each(['\ufeff', ''])('for UTF-16 after %j', (mark) =>
    expectSameAsWhole(Buffer.from(mark + INPUTS['a list'], 'utf16le')),
  );

  it('for all that kubectl reads of the corpus', async () => {
    for (const { text, base64, objects } of corpusRows('pod/yaml.jsonl')) {
      if (objects) await expectSameAsWhole(text ?? Buffer.from(base64, 'base64'));
    }
  });

  it('for any list, in either format', () =>
    fc.assert(
      fc.asyncProperty(fc.array(anyObject, { maxLength: 3 }), fc.nat(2), async (items, indent) => {
        const whole = { apiVersion: 'v1', items, kind: 'List' };
        await expectSameAsWhole(formatObjects([whole]));
        await expectSameAsWhole(JSON.stringify(whole, null, indent));
      }),
    ));
});

it('gives the same results for any chunking', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...Object.values(INPUTS), '\n', '\n---\n'), { maxLength: 3 }),
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom(100, undefined),
      async (parts, size, maxInputSize) => {
        const bytes = Buffer.from(parts.join(''));
        const chunks = range(Math.ceil(bytes.length / size)).map((n) =>
          bytes.subarray(n * size, (n + 1) * size),
        );
        expect(await read(chunks, { maxInputSize })).toEqual(await read(bytes, { maxInputSize }));
      },
    ),
  ));

describe('item by item', () => {
  it.each([
    ['YAML', 'apiVersion: v1\nitems:\n', item],
    ['JSON', '{"items":[', (id) => `${json(id)},`],
    ['a bare list', '', item],
    ['watch output', '', json],
  ])('reads %s without an end, and closes the source', async (_, head, itemOf) => {
    let count = 0;
    let isClosed = false;
    function* endless() {
      try {
        for (yield head; ;) yield itemOf(count++);
      } finally {
        isClosed = true;
      }
    }
    for await (const { value } of parseObjectStream(endless())) if (value?.id === 5) break;
    expect(count).toBeLessThanOrEqual(7);
    expect(isClosed).toBe(true);
  });

  it.each([
    ['YAML', (ids) => list(ids.map((id) => item(id, id === 1 ? '  a: "\n' : '')).join('')), 9],
    ['JSON', (ids) => jsonList(ids.map((id) => json(id, id === 1 ? ' 1: 1' : '')).join(',\n')), 2],
  ])('loses only the broken item of a long %s list', async (_, make, line) => {
    const [first, broken, ...rest] = await outline(make(range(3000)));
    expect([first, rest]).toEqual([0, range(3000).slice(2)]);
    expect(broken).toMatch(new RegExp(`^yaml/\\w+ ${line}$`));
  });

  it('skips only the object that is too large', async () => {
    const long = `,"a":"${'x'.repeat(300)}"`;
    const options = { maxInputSize: 200 };
    const expected = [1, 'yaml/too-large 1', 3];
    expect(await outline(jsonList([json(1), json(2, long), json(3)]), options)).toEqual(expected);
    expect(await outline(json(1) + json(2, long) + json(3), options)).toEqual(expected);
    expect(await outline('I0102 03:04:05.000006 7 a.go:8] b\n'.repeat(9), options)).toEqual([
      'yaml/log 1',
    ]);
  });

  it('warns if the kind of the items comes too late', async () => {
    const text = `apiVersion: v1\nitems:\n${'- id: 1\n'.repeat(20)}kind: ThingList\n`;
    const results = await read(text, { maxInputSize: 200 });
    expect(results).toHaveLength(20);
    expect(results[0]).toMatchObject({ ok: true, diagnostics: [{ code: 'yaml/missing-kind' }] });
    expect(results[19]).toMatchObject({ value: { kind: 'Thing' }, diagnostics: [] });
  });

  it('gives the items of two dumps that were joined, and says so', async () => {
    const results = await outline(list(item(1)) + list(item(2)));
    expect(results).toEqual([1, 2, expect.stringContaining('yaml/missing-separator 7')]);
  });

  it('gives what was read before the source failed', async () => {
    const ids = [];
    async function* failing() {
      yield `${HEADER}id: 1\n`;
      throw new Error('reset');
    }
    const loop = async () => {
      for await (const { value } of parseObjectStream(failing())) ids.push(value?.id);
    };
    await expect(loop()).rejects.toThrow('reset');
    expect(ids).toEqual([1]);
  });
});

describe('watch output', () => {
  const event = (type, object) => `{"type":"${type}","object":${object}}\n`;

  it('gives each object with its event, and positions in it', async () => {
    const text =
      event('ADDED', json(1)) +
      event('BOOKMARK', json(0)) +
      event('DELETED', json(2, ',"id":2')) +
      event('ERROR', '{"kind":"Status","message":"too old resource version"}');
    expect(await read(new Blob([text]).stream())).toMatchObject([
      { ok: true, event: 'ADDED', value: { id: 1 } },
      { event: 'DELETED', diagnostics: [{ path: 'id', objectIndex: 1, line: 3, column: 69 }] },
      {
        ok: false,
        diagnostics: [{ code: 'yaml/watch-error', message: expect.stringContaining('too old') }],
      },
    ]);
  });

  it('reads YAML events', async () => {
    const text = formatObjects([1, 2].map((id) => JSON.parse(event('MODIFIED', json(id)))));
    expect(await outline(text)).toEqual([1, 2]);
  });

  it('goes on after a line that is not JSON', async () => {
    expect(await outline(`${json(1)}\nconnection lost\n${json(2)}\n`)).toEqual([
      1,
      'yaml/not-an-object 2',
      2,
    ]);
  });
});
