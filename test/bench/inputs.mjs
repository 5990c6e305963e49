// Seeded inputs for the benchmark. Each function takes a count, so that inputs can be scaled.
import { readFileSync } from 'node:fs';

/** Through bytes, so that the text is one flat string, as it is when read from a file. */
export const flat = (text) => Buffer.from(text).toString();

export const times = (count, make, separator = '') =>
  flat(Array.from({ length: count }, (_, index) => make(index)).join(separator));

function createRandom(seed) {
  let state = seed;
  return (below) =>
    (((state = (Math.imul(state, 1_103_515_245) + 12_345) >>> 0) / 2 ** 32) * below) >>> 0;
}

/** A kubelet's journal: mostly structured records, with escapes, JSON values and a few blocks. */
export function journal(count) {
  const random = createRandom(1);
  const hex = (length) => Array.from({ length }, () => random(16).toString(16)).join('');
  const uid = () => [8, 4, 4, 4, 12].map(hex).join('-');
  const pod = () => `team-${random(20)}/service-${random(200)}-${hex(5)}`;
  const volume = () =>
    `volume \\"data-${random(9)}\\" (UniqueName: \\"example.com/csi/${uid()}\\") pod \\"${pod()}\\" (UID: \\"${uid()}\\")`;
  const bodies = [
    [
      40,
      'I',
      () => `volumes.go:${200 + random(5)}] "Mounting started for ${volume()}" pod="${pod()}"`,
    ],
    [
      20,
      'I',
      () =>
        `sync.go:${2500 + random(9)}] "Probe changed" probe="readiness" status="ready" pod="${pod()}" attempt=${random(9)}`,
    ],
    [
      10,
      'I',
      () =>
        `sync.go:2569] "Event for pod" pod="${pod()}" event={"ID":"${uid()}","Type":"Started","Data":"${hex(64)}"}`,
    ],
    [
      20,
      'W',
      () =>
        `watch.go:${300 + random(3)}] watch of *v1.Secret ended with ${random(500)} items left for ${pod()}`,
    ],
    [
      9,
      'E',
      () =>
        `workers.go:1301] "Sync failed" err="cannot attach ${volume()}: timed out" pod="${pod()}" podUID="${uid()}"`,
    ],
    [
      1,
      'I',
      () =>
        `prober.go:120] "Probe failed" pod="${pod()}" output=<\n\t[+]ping ok\n\t[-]sync failed\n > code=500`,
    ],
  ].flatMap(([weight, ...body]) => Array(weight).fill(body));
  let seconds = 0;
  return times(count, () => {
    if (random(16) === 0) seconds++;
    const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
    const [severity, body] = bodies[random(bodies.length)];
    const record = `${severity}0612 ${clock}.${String(random(1e6)).padStart(6, '0')}    5118 ${body()}`;
    return `${record.replace(/^/gm, `Jun 12 ${clock} node-1 kubelet[5118]: `)}\n`;
  });
}

const corpus = (path) => readFileSync(new URL(`../corpus/${path}`, import.meta.url), 'utf8');

/** The manifests of a corpus file that the server accepts, and that are one plain document. */
export const validManifests = (path) =>
  corpus(path)
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row))
    .filter(({ valid, yaml }) => valid && !/[&*!]|^---/m.test(yaml))
    .map(({ yaml }) => yaml);

const dumpItems = [2, 3, 4, 5]
  .map((number) => corpus(`pod/dumps/${number}.yaml`))
  .map((dump) => /^items:\n([^]*?)^kind: /m.exec(dump)[1])
  .join('');

/** `kubectl get pods -o yaml`, with `count` copies of the corpus's 21 Pods. */
export const podList = (count) =>
  flat(`apiVersion: v1\nitems:\n${dumpItems.repeat(count)}kind: List\n`);
