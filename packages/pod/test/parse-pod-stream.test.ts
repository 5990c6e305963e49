import { Readable } from 'node:stream';
import { createPodTableCollector, parsePodStream, parsePods } from '@kubeparse/pod';
import { describe, expect, it } from 'vitest';
import { corpusText } from '../../../test/support/corpus.js';

const read = (source, options?) => Readable.from(parsePodStream(source, options)).toArray();
const dump = corpusText('pod/dumps/3.yaml');

it.each([
  ['YAML', dump],
  ['JSON', corpusText('pod/dumps/2.json')],
  [
    'unknown fields and wrong types',
    dump.replaceAll('dnsPolicy:', 'dns:').replace('phase: ', 'phase: 1 #'),
  ],
  ['collapsed YAML', dump.replace(/\s+/g, ' ')],
  ['another kind', `apiVersion: v1\nkind: Service\n---\n${dump}`],
  ['nothing', ''],
])('gives the Pods and diagnostics of parsePods for %s', async (_, text) => {
  for (const options of [{ file: 'pods.yaml' }, { strict: true }]) {
    const results = await read(text.match(/[^]{1,1000}/g) ?? [], options);
    expect({
      value: results.flatMap(({ value }) => value ?? []),
      diagnostics: results.flatMap(({ diagnostics }) => diagnostics),
    }).toEqual({ ...parsePods(text, options), ok: undefined });
  }
});

it('does not ask for a header that the list gives after its items', async () => {
  const text = `apiVersion: v1\nitems:\n${'- spec: {containers: []}\n'.repeat(9)}kind: PodList\n`;
  const results = await read(text, { maxInputSize: 100 });
  expect(results.map(({ ok, diagnostics }) => [ok, diagnostics])).toEqual(
    Array(9).fill([true, []]),
  );
});

it('places an unknown field at its Pod, once it has been seen 1,000 times', async () => {
  const results = await read(
    `kind: PodList\napiVersion: v1\nitems:\n${'- spec:\n    new: 1\n'.repeat(1001)}`,
  );
  expect(results.slice(-2).flatMap(({ diagnostics }) => diagnostics)).toMatchObject([
    { path: 'spec.new', line: 2003, column: 5 },
    { path: 'spec.new', line: 2004, column: 3 },
  ]);
});

describe('the table', () => {
  const podOf = (name, phase, uid = name) => ({
    metadata: { name, uid },
    spec: { containers: [{ resources: { requests: { cpu: '100m', memory: '1Ki' } } }] },
    status: { phase },
  });
  const tableOf = (inputs, options?) => {
    const collector = createPodTableCollector(options);
    for (const input of inputs) collector.push(input);
    return collector.result();
  };

  it('has the last state of each Pod of a watch', async () => {
    const events = [
      ['ADDED', podOf('a', 'Pending')],
      ['ADDED', podOf('b', 'Running')],
      ['ADDED', podOf('c', 'Failed')],
      ['MODIFIED', podOf('a', 'Running')],
      ['DELETED', podOf('b', 'Running')],
    ].map(([type, pod]) =>
      JSON.stringify({ type, object: { apiVersion: 'v1', kind: 'Pod', ...pod } }),
    );
    const columns = {
      ready: '0/1',
      readyContainers: 0,
      containers: 1,
      restarts: 0,
      cpu: 0.1,
      memory: 1024,
    };
    expect(tableOf(await read(events))).toStrictEqual({
      pods: [
        { name: 'a', status: 'Running', finished: false, ...columns },
        { name: 'c', status: 'Failed', finished: true, ...columns },
      ],
      total: { cpu: 0.1, memory: 1024 },
      replaced: 1,
      deleted: 1,
      complete: true,
    });
  });

  it('keeps Pods apart that have no UID, or a redacted one, and adds exactly', () => {
    const pods = [
      podOf('a', 'Running', 'x'),
      podOf('b', 'Running', 'x'),
      podOf('a', 'Running', ''),
    ];
    expect(tableOf(pods.map((value) => ({ value }))).total.cpu).toBe(0.3);
  });

  it('is not complete after an error', async () => {
    expect(tableOf(await read(dump.slice(0, dump.lastIndexOf('  status:')))).complete).toBe(false);
  });

  it('has problems only if they are asked for', () => {
    const inputs = [{ value: podOf('a', 'Pending') }];
    expect(tableOf(inputs, { problems: true }).pods[0].problems).toEqual([{ reason: 'Pending' }]);
    expect(tableOf(inputs).pods[0]).not.toHaveProperty('problems');
  });
});
