import { gzipSync } from 'node:zlib';
import { classifyFile, parseBundle } from '@kubeparse/bundle';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as make from './support.js';

const { entriesOf, explain, itemsOf, journal, list, node, pod, section } = make;
const LOG = Array.from({ length: 50 }, (_, minute) => journal(minute, `step ${minute}`, 'I'));
const CONTENTS = {
  dump: list(node()) + list(pod('cart-0', make.crashing())) + section('panic: café 🙂\n'),
  'events.yaml': make.yaml(make.event('cart-0', 'BackOff', 'Back-off 🙂')),
  'kubelet.log': LOG.slice(0, 3).join(''),
};
const mapContents = (change) =>
  Object.fromEntries(Object.entries(CONTENTS).map(([path, text]) => [path, change(text)]));

it.each([
  ['text', String],
  ['bytes', Buffer.from],
  ['gzip', gzipSync],
])('gives the same for any chunking of %s', async (_, encode) => {
  const whole = await explain(CONTENTS);
  const inChunks = (content, size) =>
    Array.from({ length: Math.ceil(content.length / size) }, (_, index) =>
      content.slice(index * size, (index + 1) * size),
    );
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 300 }), async (size) => {
    expect(await explain(mapContents((text) => inChunks(encode(text), size)))).toEqual(whole);
  });
  await fc.assert(property, { numRuns: 8, examples: [[1]] });
});

it.each([
  ['bytes', Buffer.from, 100],
  ['bytes', Buffer.from, 20_000],
  ['gzip', gzipSync, 100],
])('gives the same for %s that are read into one buffer (%#)', async (_, encode, size) => {
  const contents = { ...CONTENTS, 'long.log': LOG.join('').repeat(20) };
  const readerOf = (bytes) =>
    function* () {
      const buffer = Buffer.alloc(size);
      for (let start = 0; start < bytes.length; start += size)
        yield buffer.subarray(0, bytes.copy(buffer, 0, start));
    };
  const readers = Object.entries(contents).map(([path, text]) => [path, readerOf(encode(text))]);
  expect(await explain(Object.fromEntries(readers))).toEqual(await explain(contents));
});

it('finds a marker that is split between chunks, far into a dump', async () => {
  const text = list(pod('web-0')) + section(`${'x'.repeat(999)}\n`.repeat(1100), 'web-0');
  const rest = list(pod('cart-0', make.crashing())) + section('panic: late\n');
  const { cluster } = await explain({ dump: [text, ...rest] });
  expect(cluster.unhealthyPods[0].evidence[0]).toMatchObject({
    text: 'panic: late',
    line: (text + rest).split('\n').indexOf('panic: late') + 1,
  });
});

it('reads no more than the start of a log to tell what it is', async () => {
  const chunk = make.klog(1, '"Working"', 'I').repeat(400);
  let chunks = 0;
  function* read() {
    for (let count = 0; count < 10; count++, chunks++) yield chunk;
  }
  expect(await entriesOf({ 'a.log': read })).toHaveLength(4000);
  expect(chunks).toBe(10);
});

it('never throws, and accounts for each file once', () => {
  const damaged = fc
    .tuple(fc.constantFrom(...Object.values(CONTENTS)), fc.nat(1500), fc.nat(40), fc.string())
    .map(
      ([text, start, length, other]) => text.slice(0, start) + other + text.slice(start + length),
    );
  const odd = fc
    .tuple(fc.constantFrom(pod('a'), node(), make.event('a', 'B', 'c')), fc.nat(6), fc.jsonValue())
    .map(([one, index, value]) => JSON.stringify({ ...one, [Object.keys(one)[index]]: value }));
  const path = fc.oneof(fc.string(), fc.constantFrom('timestamp', 'pods/logs/shop/cart-0/app.log'));
  const bundle = fc.dictionary(path, fc.oneof(damaged, odd, fc.uint8Array()), { maxKeys: 5 });
  return fc.assert(
    fc.asyncProperty(bundle, async (contents) => {
      const { files } = await explain(contents);
      expect(files.map((file) => file.path).sort()).toEqual(Object.keys(contents).sort());
      for (const { readAs, reason } of files) if (readAs === 'nothing') expect(reason).toBeTruthy();
    }),
  );
});

it('goes on after a read that throws', async () => {
  const fail = () => {
    throw new Error('permission denied');
  };
  const { files, cluster } = await explain({ locked: fail, ...CONTENTS });
  expect(files[0]).toEqual({ path: 'locked', readAs: 'nothing', reason: 'permission denied' });
  expect(cluster.podCount).toBe(1);
});

it('keeps what came before a read failed, and gives no all-clear', async () => {
  function* read() {
    yield LOG.join('');
    throw new Error('input/output error');
  }
  expect(await entriesOf({ log: read })).toHaveLength(50);
  const { files, verdict } = await explain({ pods: list(pod('web-0')), log: read });
  expect(files[1]).toEqual({ path: 'log', readAs: 'log', reason: 'input/output error' });
  expect(verdict).toBe('unknown');
});

it('names gzip data that is cut short', async () => {
  const { files } = await explain({ 'a.gz': gzipSync(LOG.join('')).subarray(0, -20) });
  expect(files[0].reason).toBe('its gzip data is damaged or cut short');
});

it('keeps the Pods of a list that is cut short, and gives no all-clear', async () => {
  const { files, cluster, verdict } = await explain({
    pods: list(pod('web-0'), pod('web-1')).slice(0, -200),
  });
  expect([cluster.podCount, verdict]).toEqual([1, 'unknown']);
  expect(files[0].reason).toMatch(/^line \d+: /);
});

it.each([
  ['zip', Buffer.from('PK\x03\x04')],
  ['xz', Buffer.from('\xfd7zXZ\0', 'latin1')],
  ['zstd', Buffer.from([0x28, 0xb5, 0x2f, 0xfd])],
  ['tar.gz', gzipSync(`${'a'.padEnd(257, '\0')}ustar${LOG.join('')}`)],
])('names a %s archive, and does not read it', async (_, bytes) => {
  const [{ readAs, reason }] = (await explain({ file: bytes })).files;
  expect([readAs, reason]).toEqual(['nothing', 'it is an archive; unpack it first']);
});

it.each(['```json', '// exported today'])('misses no Pod in silence after %s', async (line) => {
  const { verdict, files } = await explain({
    'pods.json': `${line}\n${list(pod('cart-0', make.crashing()))}`,
    'kubelet.log': LOG.join(''),
  });
  expect([verdict, files[0].reason]).toEqual(['failing', undefined]);
});

it('has one file open at a time, and closes it when its reader stops', async () => {
  const open = [];
  let most = 0;
  function* read() {
    most = Math.max(most, open.push(1));
    try {
      for (let count = 0; count < 3; count++) yield LOG[0].padEnd(600_000, '\n');
    } finally {
      open.pop();
    }
  }
  for await (const { kind } of parseBundle(make.filesOf({ a: read, b: read })))
    if (kind === 'entries') break;
  expect([most, open]).toEqual([1, []]);
});

it('leaves the logs unread when asked to', async () => {
  const kinds = (await itemsOf(CONTENTS, { logs: false })).map(({ kind }) => kind);
  expect(kinds.filter((kind) => kind !== 'file')).toEqual(['Node', 'Pod', 'Event']);
});

it.each([
  ['settings', '{\n  "kind": "KubeletConfiguration",\n  "maxPods": 9\n}'],
  ['objects', `$ kubectl get pods -o yaml\n${make.yaml(pod('a'))}`],
  ['log', '{"level":"error","ts":"2025-03-07T09:00:00Z","msg":"no","metadata":{}}\n'],
  ['nothing', `${'\n'.repeat(4000)}text`],
  ['nothing', 'Name:    cart-0\nStatus:  Running\n'],
])('tells %s by its content', (readAs, text) => {
  expect(classifyFile('file', text).readAs).toBe(readAs);
});

it.each([
  ['no-pods', { 'kubelet.log': LOG.join('') }],
  ['no-events', { dump: list(pod('web-0')) }],
])('has the blind spot %s', async (code, files) => {
  const { blindSpots, blindSpotCodes } = (await explain(files)).coverage;
  expect(blindSpotCodes.at(-1)).toBe(code);
  expect(blindSpots).toHaveLength(blindSpotCodes.length);
});
