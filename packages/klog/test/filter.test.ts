import {
  containerAt,
  createLogFilter,
  mergeLogBatches,
  mergeLogs,
  parseLog,
} from '@kubeparse/klog';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const LOG = `I0307 09:14:00.000000       1 a.go:1] "Admitted" pod="shop/db-0" podUID="7d1e"
E0307 09:15:00.000000       1 a.go:1] "Lost \\"it\\"" podUID="7d1e" tries=3 node={"name":"n1"}
Plain text
time=2025-03-07T09:16:00Z level=warning msg="Pull failed" image=web tries=3
{"level":"info","time":"2025-03-07T09:17:00Z","message":"Done","image":"db"}
`;

describe('createLogFilter', () => {
  it.each([
    [{}, [1, 2, 3, 4, 5]],
    [{ severity: 'warning' }, [2, 4]],
    [{ fields: { image: true } }, [4, 5]],
    [{ fields: { tries: '3' } }, [2, 4]],
    [{ fields: { tries: '3', image: 'web' } }, [4]],
    [{ fields: { node: 'n1' } }, [2]],
    [{ fields: { toString: true } }, []],
    [{ pod: 'db-0', since: '09:15' }, [2]],
    [{ grep: 'Lost "it"' }, [2]],
    [{ grep: ['PLAIN', 'tries=3 node'], ignoreCase: true }, [2, 3]],
    [{ grep: '#4', format: ({ inputLine }) => `#${inputLine}` }, [4]],
    [{ since: '03-07 09:15', until: '09:17' }, [2, 4]],
    [{ since: '09:15', until: '09:16', untimed: 'follow' }, [2, 3]],
    [{ since: new Date('2025-03-07T09:17:00Z') }, [5]],
    [{ fields: { image: true }, until: '2025-03-07T04:17:00-05:00' }, [4]],
  ])('keeps what passes %j', (options, lines) => {
    const kept = parseLog(LOG).filter(createLogFilter(options));
    expect(kept.map(({ inputLine }) => inputLine)).toEqual(lines);
  });

  it('lets no line follow the time of another file', () => {
    const entries = [...parseLog(LOG, { source: 'a' }), ...parseLog('Plain', { source: 'b' })];
    const kept = entries.filter(createLogFilter({ since: '09:17', untimed: 'follow' }));
    expect(kept.map(({ source }) => source)).toEqual(['a']);
  });

  it.each(['', 'noon', '09:15Z', '03-07 09:15+99'])('refuses the time %j', (since) => {
    expect(() => createLogFilter({ since })).toThrow(RangeError);
  });
});

describe('a path', () => {
  it.each([
    '/var/log/pods/shop_web-0_5f0c8a52-3d1e-4b7a-9c66-0e2d7b41a9f3/app/0.log.20250307-091500.gz',
    `containers/web-0_shop_app-${'a'.repeat(64)}.log`,
    'namespaces/shop/pods/web-0/app/app/logs/previous.log',
    'cluster-resources\\pods\\logs\\shop\\web-0\\app-previous.log',
    'podlogs/shop/web-0/logs/app.txt',
  ])('%s gives its entries their Pod', (source) => {
    const envelope = { pod: 'shop/web-0', container: 'app' };
    expect(parseLog('Plain', { source })).toMatchObject([{ envelope }]);
  });

  it.each(['', 'kubelet.log', 'my_old_logs/app/0.log'])('%j names no Pod', (path) => {
    expect(containerAt(path)).toBeUndefined();
  });
});

it('merges any batches as it merges whole logs', async () => {
  const seconds = fc.array(fc.array(fc.array(fc.integer({ min: 10, max: 20 }))), { maxLength: 4 });
  const line = (second) => `I0307 09:15:${second}.000000       1 a.go:1] a\n`;
  const property = fc.asyncProperty(seconds, async (given) => {
    const logs = given.map((log, index) =>
      log.map((batch) => parseLog(batch.map(line).join(''), { source: `${index}` })),
    );
    const merged = [];
    for await (const batch of mergeLogBatches(logs.map((log) => ReadableStream.from(log))))
      merged.push(...batch);
    expect(merged).toEqual([...mergeLogs(logs.map((log) => log.flat()))]);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
