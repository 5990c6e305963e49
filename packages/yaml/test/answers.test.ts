import { describe, expect, it } from 'vitest';
import { formatObjects, parseObjectStream, parseObjects } from '../src/index.js';

const page = (metadata, kind = 'PodList') => ({
  kind,
  apiVersion: 'v1',
  metadata: { resourceVersion: '7', ...metadata },
  items: [{ metadata: { name: 'a' } }],
});
const status = { kind: 'Status', apiVersion: 'v1', status: 'Failure', message: 'no', code: 403 };
const more = { continue: 'abc', remainingItemCount: 900 };

async function readBothWays(text) {
  const whole = parseObjects(text);
  const streamed = [];
  for await (const result of parseObjectStream([...text])) streamed.push(result);
  expect(streamed.flatMap(({ diagnostics }) => diagnostics)).toEqual(whole.diagnostics);
  expect(streamed.flatMap(({ value }) => value ?? [])).toEqual(whole.value);
  return [whole.value.length, ...whole.diagnostics.map((one) => `${one.severity} ${one.code}`)];
}

describe.each([
  ['JSON', (objects) => objects.map((object) => JSON.stringify(object)).join('\n')],
  ['YAML', formatObjects],
])('an answer of the server in %s', (_, write) => {
  it.each([
    ['a refusal', [status], [0, 'error yaml/failed-request']],
    ['a success', [{ ...status, status: 'Success', code: 200 }], [1]],
    ['a first page', [page(more)], [1, 'error yaml/partial-list']],
    ['a page without a count', [page({ continue: 'abc' })], [1, 'error yaml/partial-list']],
    ['two pages of three', [page(more), page(more)], [2, 'error yaml/partial-list']],
    ['all pages', [page(more), page(more), page({ continue: '' })], [3]],
    ['a page and another kind', [page(more), page({}, 'NodeList')], [2, 'error yaml/partial-list']],
    [
      'a page and a later list',
      [page(more), page({ resourceVersion: '9' })],
      [2, 'error yaml/partial-list'],
    ],
  ])('%s', async (_, objects, expected) => {
    expect(await readBothWays(write(objects))).toEqual(expected);
  });
});

it("names kubectl's error after its empty list", async () => {
  const text = 'apiVersion: v1\nitems: []\nkind: List\nError from server (Timeout): too slow\n';
  expect(await readBothWays(text)).toEqual([0, 'error yaml/failed-request']);
});
