// Has real kubectl read what formatObjects writes. It needs no server.
import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { podArbitrary } from '../../packages/pod/src/arbitraries/pod.js';
import { formatObjects } from '../../packages/yaml/src/index.js';
import { anyObject } from '../../packages/yaml/test/arbitraries.js';
import type { RunOptions } from './agreement.js';

/** Prints the objects of a text as JSON. With `--local` and no configuration, kubectl stays offline. */
function toJson(text: string): string {
  const args = ['patch', '--local', '--type=json', '--patch=[]', '--filename=-', '--output=json'];
  return execFileSync('kubectl', args, {
    input: text,
    encoding: 'utf8',
    env: { PATH: process.env.PATH, KUBECONFIG: devNull },
    maxBuffer: Infinity,
  });
}

/** Prints the figures, and tells whether kubectl read every object back unchanged. */
export function measureFormat({ count, seed, shown }: RunOptions): boolean {
  const arbitrary = fc.oneof(
    { arbitrary: anyObject, weight: 19 },
    { arbitrary: podArbitrary(), weight: 1 },
  );
  const objects = fc
    .sample(arbitrary, { seed, numRuns: count })
    .map((object) => JSON.parse(JSON.stringify(object)));
  const readBack = toJson(formatObjects(objects))
    .split(/(?<=^\}\n)/m)
    .map((text) => JSON.parse(text));

  const changed = objects.flatMap((object, index) =>
    isDeepStrictEqual(readBack[index], object) ? [] : [{ object, read: readBack[index] }],
  );
  for (const difference of changed.slice(0, shown))
    console.log(JSON.stringify(difference).slice(0, 3000));
  console.log(
    `seed ${seed}: kubectl read back ${count - changed.length} of ${count} objects unchanged`,
  );
  return changed.length === 0 && readBack.length === count;
}
