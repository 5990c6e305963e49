import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { checkManifests, decodePod, parsePods } from 'kubeparse/pod';
import { parseObjects } from 'kubeparse/yaml';

const MIB = 2 ** 20;
const HEAD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n';
const POD = `${HEAD}spec:\n  containers:\n  - image: nginx\n    name: app\n`;
const ITEM = `- ${POD.trimEnd().replaceAll('\n', '\n  ')}\n`;
const JSON_POD = JSON.stringify(parseObjects(POD).value[0]);

const listOf = (items) => `apiVersion: v1\nitems:\n${items}kind: List\n`;
const jsonListOf = (items) => `{"apiVersion":"v1","kind":"List","items":[${items}${JSON_POD}]}`;
const collapse = (text) => text.replace(/\s+/g, ' ');
const lines = (count, line) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');

/** Every reader of documents gives the error `code` for `input()`. */
const refused = (code, input) => () => {
  const text = input();
  for (const found of [
    parseObjects(text).diagnostics,
    parsePods(text).diagnostics,
    checkManifests(text),
  ]) {
    assert.ok(
      found.some((one) => one.code === code && one.severity === 'error'),
      found[0]?.message,
    );
  }
};

const REFUSALS = {
  'a list of 10,000 long pairs on one line'() {
    const pairs = `name: ${'a'.repeat(1000)}, `.repeat(10_000);
    const { diagnostics } = parseObjects(`{kind: List, apiVersion: v1, items: [${pairs}]}`);
    assert.equal(diagnostics.filter(({ code }) => code === 'yaml/missing-kind').length, 10_000);
  },
  'YAML of 256 MiB and a byte': refused('yaml/too-large', () => Buffer.alloc(256 * MIB + 1, POD)),
  'JSON of 1 GiB': refused('yaml/too-large', () => Buffer.alloc(1024 * MIB, JSON_POD)),
  'more than a string can hold, with maxInputSize lifted'() {
    const { diagnostics } = parseObjects(Buffer.alloc(600 * MIB, POD), { maxInputSize: Infinity });
    assert.equal(diagnostics[0].code, 'yaml/too-large');
  },
  'collapsed YAML of 257 MiB': refused('yaml/too-large', () =>
    Buffer.alloc(257 * MIB, collapse(POD)),
  ),
  'YAML nested 1,000,000 deep in brackets': refused(
    'yaml/too-deep',
    () => `${POD}x: ${'['.repeat(1e6)}`,
  ),
  'YAML nested 1,000,000 deep in dashes': refused(
    'yaml/too-deep',
    () => `${POD}x:\n${'- '.repeat(1e6)}a`,
  ),
  'YAML nested 2,000 deep by indentation': refused(
    'yaml/too-deep',
    () => POD + lines(2000, (depth) => `${' '.repeat(depth)}x:`),
  ),
  'YAML nested 10,000 deep by aliases': refused(
    'yaml/too-deep',
    () => `${POD}a0: &a0 x\n${lines(10_000, (at) => `a${at + 1}: &a${at + 1} [*a${at}]`)}`,
  ),
  'JSON nested 1,000,000 deep': refused(
    'yaml/too-deep',
    () => `{"kind":"Pod","x":${'['.repeat(1e6)}${']'.repeat(1e6)}}`,
  ),
  'an alias bomb of lists': refused(
    'yaml/too-many-alias-nodes',
    () =>
      `${POD}a0: &a0 x\n${lines(30, (at) => `a${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]`)}`,
  ),
  'an alias bomb of merges': refused(
    'yaml/too-many-alias-nodes',
    () =>
      `${POD}a0: &a0 {x: 1}\n${lines(40, (at) => `a${at + 1}: &a${at + 1} {a: {<<: *a${at}}, b: {<<: *a${at}}}`)}`,
  ),
  'an alias bomb of one long text': refused(
    'yaml/too-many-alias-nodes',
    () => `${POD}    args: [&a ${'x'.repeat(MIB)}${', *a'.repeat(100_000)}]`,
  ),
  'an alias bomb spread over 1,000 documents': refused('yaml/too-many-alias-nodes', () =>
    `${POD}a: &a [${'1,'.repeat(100)}]\nb: [${'*a,'.repeat(100)}]\n---\n`.repeat(1000),
  ),
  'an alias cycle': refused('yaml/alias-cycle', () => `${POD}a: &a [b, {c: *a}]`),
  'an alias cycle through a merge': refused('yaml/alias-cycle', () => `${POD}a: &a {<<: *a}`),
  'YAML and JSON with maxDepth lifted'() {
    for (const text of [
      `a: ${'{a: '.repeat(1e5)}`,
      `${'- '.repeat(1e5)}a`,
      `${'{"a":'.repeat(1e5)}1${'}'.repeat(1e5)}`,
    ]) {
      const { diagnostics } = parseObjects(text, { maxDepth: Infinity });
      assert.ok(diagnostics.some(({ code }) => code === 'yaml/too-deep'));
    }
  },
  'an object nested 100,000 deep, and one that holds itself'() {
    const cycle = {};
    cycle.x = cycle;
    for (const x of [JSON.parse('['.repeat(1e5) + ']'.repeat(1e5)), cycle]) {
      assert.ok(decodePod({ x }).diagnostics.some(({ code }) => code === 'pod/too-deep'));
    }
  },
  'collapsed YAML nested 100,000 deep'() {
    const { ok, diagnostics } = parsePods(`${collapse(POD)}x: ${'- '.repeat(1e5)}a`);
    assert.deepEqual([ok, diagnostics.at(-1).code], [false, 'yaml/syntax']);
  },
  'collapsed YAML of 20,000 values that never end'() {
    const item = '- apiVersion: v1 kind: Pod metadata: managedFields: - fieldsV1: f:spec: ';
    assert.equal(parsePods(`apiVersion: v1 items: ${item.repeat(20_000)}`).ok, false);
  },
};

/** Four Pods as kubectl printed them. */
const dump = () => readFileSync(new URL('../corpus/pod/dumps/2.yaml', import.meta.url), 'utf8');
const realItems = () => /^- .*?\n(?=kind: List)/ms.exec(dump())[0];
const realJsonItems = () => `${parseObjects(dump()).value.map((pod) => JSON.stringify(pod))},`;

const withUnknownField = (text) => text.replaceAll(/(?<!f:)dnsPolicy/g, 'newPolicy');

/** `count` Pods are read from the text without an error. */
const reads = (count, input) => () => {
  const { ok, value } = parsePods(input());
  assert.deepEqual([ok, value.length], [true, count]);
};

export const cases = [
  ...Object.entries(REFUSALS).map(([name, run]) => ({ name, heapMb: 128, seconds: 20, run })),
  ...[
    [
      'a YAML list of 5,600 real Pods in 51 MB',
      200,
      reads(5600, () => Buffer.from(listOf(realItems().repeat(1400)))),
    ],
    [
      'a JSON list of the same Pods',
      200,
      reads(5601, () => Buffer.from(jsonListOf(realJsonItems().repeat(1400)))),
    ],
    [
      'the same YAML list with an unknown field in each Pod',
      220,
      reads(5600, () => Buffer.from(listOf(withUnknownField(realItems()).repeat(1400)))),
    ],
    [
      'the same JSON list with an unknown field in each Pod',
      200,
      reads(5601, () => Buffer.from(jsonListOf(withUnknownField(realJsonItems()).repeat(1400)))),
    ],
    [
      'a collapsed list of 1,600 real Pods in 10 MB',
      256,
      reads(1600, () => collapse(listOf(realItems().repeat(400)))),
    ],
    // The result is tiny here, so all that is held is the text: memory does not follow the tokens.
    [
      'a YAML list of 255 MiB, most of it comments',
      640,
      reads(255, () => Buffer.from(listOf((ITEM + '# a\n'.repeat(MIB / 4)).repeat(255)))),
    ],
    [
      'a JSON list of 255 MiB, most of it blanks',
      320,
      reads(256, () => Buffer.from(jsonListOf(`${JSON_POD},${' '.repeat(MIB)}`.repeat(255)))),
    ],
  ].map(([name, heapMb, run]) => ({ name, heapMb, seconds: 60, run })),
];
