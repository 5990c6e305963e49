import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { corpusText } from '../../../test/support/corpus.js';
import { codesOf, valueOf } from '../../../test/support/results.js';
import { parsePods } from '../src/index.js';

const manifest = (name: string, container = '') => `apiVersion: v1
kind: Pod
metadata:
  name: ${name}
spec:
  containers:
    - name: app
      ${container}
`;
const namesOf = ({ value }) => value.map((pod) => pod.metadata.name);
const SERVICE = 'apiVersion: v1\nkind: Service\n';

describe('diagnostics', () => {
  it('say which file, object, field and text', () => {
    const text = `${SERVICE}---\n${manifest('web', 'imgae: nginx')}`;
    expect(parsePods(text, { file: 'web.yaml' }).diagnostics[1]).toStrictEqual({
      severity: 'warning',
      code: 'pod/unknown-field',
      suggestion: 'image',
      message: 'Container has no field `imgae`; did you mean `image`?',
      path: 'spec.containers[0].imgae',
      steps: ['spec', 'containers', 0, 'imgae'],
      objectIndex: 1,
      file: 'web.yaml',
      line: 11,
      column: 7,
      endLine: 11,
      endColumn: 12,
    });
  });

  it('point into an item of a JSON list', () => {
    const text = '{"kind":"PodList","apiVersion":"v1","items":[{},\n{"spec":{"priority":1.5}}]}';
    expect(parsePods(text).diagnostics).toMatchObject([
      { code: 'pod/wrong-type', path: 'spec.priority', objectIndex: 1, line: 2, column: 21 },
    ]);
  });

  it('come in the order of the text', () => {
    const text = `${manifest('a', 'name: again\n      tty: 1')}---\na: [\n`;
    expect(codesOf(parsePods(text))).toEqual([
      'yaml/duplicate-key',
      'pod/wrong-type',
      expect.stringMatching(/^yaml\//),
    ]);
  });
});

it('keeps the other Pods, and the rest of a bad one', () => {
  const documents = [manifest('a'), manifest('b', 'image: 5'), 'a: b: c\n', manifest('c')];
  const result = parsePods(documents.join('---\n'));
  expect([result.ok, namesOf(result)]).toEqual([false, ['a', 'b', 'c']]);
  expect(result.value?.[1].spec.containers).toStrictEqual([{ name: 'app' }]);
});

describe('headers', () => {
  it('skips another kind, which is an error under strict', () => {
    const text = `${SERVICE}---\n${manifest('a')}`;
    const skipped = { code: 'pod/other-kind', path: 'kind', objectIndex: 0, line: 2, column: 7 };
    expect(parsePods(text)).toMatchObject({ ok: true, value: [{}], diagnostics: [skipped] });
    expect(parsePods(text, { strict: true })).toMatchObject({ ok: false, value: [{}] });
  });

  it('suggests the kind that was meant', () => {
    const { diagnostics } = parsePods(manifest('a').replace('Pod', 'pod'));
    expect(diagnostics[0].message).toContain('did you mean `Pod`?');
  });

  it('refuses a Pod of another API version', () => {
    const result = parsePods(manifest('a').replace('v1', 'apps/v1'));
    expect([result.ok, codesOf(result)]).toEqual([false, ['pod/wrong-api-version']]);
  });

  it('reads a Pod without a header, with warnings', () => {
    const result = parsePods('spec: {containers: []}', { strict: true });
    expect(valueOf(result)).toHaveLength(1);
    expect(result.diagnostics).toMatchObject([
      { code: 'pod/missing-header', path: 'apiVersion', line: 1 },
      { code: 'pod/missing-header', path: 'kind', line: 1 },
    ]);
  });

  it('does not take just any map for a Pod', () => {
    const result = parsePods('services:\n  web:\n    image: nginx\n');
    expect([result.value, codesOf(result)]).toEqual([[], ['pod/other-kind']]);
  });
});

describe('input that holds no Pods', () => {
  it.each([
    ['yaml/empty', ''],
    ['yaml/empty', '# nothing yet\n'],
    ['yaml/binary', Uint8Array.of(0x7f, 0x45, 0x4c, 0x46, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0)],
    ['yaml/log', corpusText('klog/modern.log')],
    ['yaml/log', 'I0102 03:04:05.000000       1 main.go:10] "Started" port=80\n'],
  ])('is refused as %s', (code, input) => {
    const result = parsePods(input);
    expect([result.ok, result.value, codesOf(result)]).toEqual([false, [], [code]]);
  });

  it('is fine if it is an empty list', () => {
    expect(parsePods('apiVersion: v1\nitems: []\nkind: List\n')).toEqual({
      ok: true,
      value: [],
      diagnostics: [],
    });
  });
});

it('passes the limits on to the reader', () => {
  expect(codesOf(parsePods(manifest('a'), { maxInputSize: 10 }))).toEqual(['yaml/too-large']);
  expect(codesOf(parsePods(manifest('a'), { maxDepth: 2 }))).toEqual(['yaml/too-deep']);
});

it('reads a file with a BOM, CRLF and UTF-16 like a clean one', () => {
  const text = manifest('a', 'imgae: x');
  const saved = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(parsePods(saved)).toEqual(parsePods(text));
});

it('gives plain data for a dump that is damaged anywhere', () => {
  const dump = corpusText('pod/dumps/5.yaml').slice(0, 3000);
  fc.assert(
    fc.property(fc.nat(dump.length), fc.nat(40), fc.string(), (start, length, filler) => {
      const result = parsePods(dump.slice(0, start) + filler + dump.slice(start + length));
      expect(structuredClone(result)).toEqual(result);
    }),
  );
});

it('keeps a Pod that has empty items, as the server does', () => {
  const result = parsePods('apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nitems: []\n');
  expect(result.value?.[0]?.metadata.name).toBe('a');
  expect(result.diagnostics).toMatchObject([{ code: 'pod/unknown-field', path: 'items' }]);
});
