import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { valueOf } from '../../../test/support/results.js';
import { type SourceRange, parseDocuments, parseObjects } from '../src/index.js';
import { anyObject } from './arbitraries.js';
import { HEADER } from './support.js';

const TEXT = `# a comment
${HEADER}base: &base
  mode: 0644
spec:
  <<: *base
  empty:  
  script: |
    run
    stop

  list:
  - name: "a"
    args: [x, z]
---
${HEADER}id: 2
`;

function textOf(text: string, range: SourceRange | undefined) {
  if (!range) return undefined;
  const lines = text.split('\n');
  const offset = (line: number, column: number) =>
    lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  return text.slice(offset(range.line, range.column), offset(range.endLine, range.endColumn));
}

describe('parseDocuments', () => {
  const documents = valueOf(parseDocuments(TEXT));
  const [first] = documents;

  it('gives the objects and diagnostics of parseObjects', () => {
    const text = `${TEXT}id: 3\n---\na: "`;
    const { value, ...rest } = parseDocuments(text);
    expect({ ...rest, value: value?.map((document) => document.value) }).toEqual(
      parseObjects(text),
    );
  });

  it.each([
    [['spec', 'script'], 'value', '|\n    run\n    stop'],
    [['spec', 'list'], 'value', '- name: "a"\n    args: [x, z]'],
    [['spec', 'list', 0, 'name'], 'value', '"a"'],
    [['spec', 'list', 0, 'name'], 'key', 'name'],
    [['spec', 'list', 0], 'key', undefined],
    [['spec', 'mode'], 'value', '0644'],
    [['spec', 'empty'], 'value', ''],
    [['spec', 'absent'], 'value', undefined],
  ] as const)('locates %j, its %s', (steps, part, text) => {
    expect(textOf(TEXT, first?.locate(steps, part))).toBe(text);
  });

  it.each([
    [1, 3, [undefined, undefined]],
    [5, 10, [['base', 'mode'], undefined]],
    [7, 8, [['spec'], undefined]],
    [8, 11, [['spec', 'empty'], undefined]],
    [11, 6, [['spec', 'script'], undefined]],
    [15, 15, [['spec', 'list', 0, 'args', 1], undefined]],
    [19, 99, [undefined, ['id']]],
    [99, 1, [undefined, undefined]],
  ])('finds the steps at %i:%i', (line, column, steps) => {
    expect(documents.map((document) => document.stepsAt(line, column))).toEqual(steps);
  });

  const item = (id: number) => ({ apiVersion: 'v1', kind: 'A', spec: { id, text: 'a\n' } });
  const items = Array.from({ length: 2000 }, (_, id) => item(id));
  const block = items.map(
    ({ spec }) =>
      `- apiVersion: v1\n  kind: A\n  spec:\n    id: ${spec.id}\n    text: |\n      a\n`,
  );
  it.each([
    ['YAML', `items:\n${block.join('')}kind: List\n`],
    ['a bare list', block.join('')],
    ['JSON', JSON.stringify({ kind: 'List', items }, null, 2)],
    ['JSON with a repeated key', `{"kind":1,${JSON.stringify({ kind: 'List', items }).slice(1)}`],
    ['flow YAML', `---\n${JSON.stringify({ kind: 'List', items })}`],
  ])('goes both ways in the items of a long list: %s', (_, text) => {
    const all = valueOf(parseDocuments(text));
    for (const id of [1999, 0, 1000]) {
      const range = all[id]?.locate(['spec', 'id']);
      expect(textOf(text, range)).toBe(String(id));
      expect(range && all[id]?.stepsAt(range.line, range.column)).toEqual(['spec', 'id']);
    }
  });
});

it('finds the same ranges in JSON as in the same text read as YAML', () => {
  const allSteps = (value: unknown, steps: (string | number)[]): (string | number)[][] => [
    steps,
    [...steps, 'absent'],
    ...Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, child]) =>
      allSteps(child, [...steps, Array.isArray(value) ? Number(key) : key]),
    ),
  ];
  fc.assert(
    fc.property(anyObject, fc.nat(2), (object, indent) => {
      const text = JSON.stringify(object, null, indent).replace(/[\x7f-\x9f\uffff]/g, '?');
      const [json] = valueOf(parseDocuments(`\n${text}`));
      const [yaml] = valueOf(parseDocuments(`---\n${text}`));
      for (const steps of allSteps(json?.value, [])) {
        expect(json?.locate(steps)).toEqual(yaml?.locate(steps));
        expect(json?.locate(steps, 'key')).toEqual(yaml?.locate(steps, 'key'));
      }
    }),
  );
});
