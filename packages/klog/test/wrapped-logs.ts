// Generates logs of several interleaved writers, under any stack of wrappers.
import { formatRecord } from '@kubeparse/klog';
import { recordArbitrary } from '@kubeparse/klog/arbitraries';
import fc from 'fast-check';
import { corpusRows } from '../../../test/support/corpus.js';
import { HEAD, bytesOf } from './support.js';

const TIME = '2025-03-04T09:00:01.123456789Z';
const json = JSON.stringify;
const halves = (line: string) => {
  const characters = [...line];
  const middle = characters.length >> 1;
  return [characters.slice(0, middle).join(''), characters.slice(middle).join('')];
};

/** Wrappers that tell writers apart. Each turns a line of writer `id` into one or more. */
const NAMING = {
  journal: (line, id) => [
    `Mar 04 09:00:01 node-1 kubelet[${id + 1}]: ${line.replace(/^\t/, ' '.repeat(8))}`,
  ],
  journalIso: (line, id) => [`2025-03-04T09:00:01+0000 node-${id} kubelet[9]: ${line}`],
  journalJson: (line, id) => [
    json({ _PID: `${id}`, MESSAGE: line, __REALTIME_TIMESTAMP: '1741078801000000' }),
  ],
  journalBytes: (line, id) => [json({ _PID: `${id}`, MESSAGE: [...bytesOf(line)] })],
  syslog: (line, id) => [`<30>1 ${TIME} node-1 kubelet ${id} - - ${line}`],
  kubectl: (line, id) => [`[pod/web-${id}/app] ${line}`],
  stern: (line, id) => [`web-${id} app ${line}`],
  sternJson: (line, id) => [
    json({ message: line, nodeName: 'n', namespace: 'a', podName: `p${id}`, containerName: 'c' }),
  ],
  sternExtended: (line, id) => [`{"pod": "p${id}", "container": "c", "message": ${json(line)}}`],
  talos: (line, id) => [`192.0.2.${id}: ${line}`],
  grep: (line, id) => [`logs/node-${id}.log:7:${line}`],
  actions: (line, id) => [`job ${id}\tstep\t${TIME} ${line}`],
};
const ANONYMOUS = {
  timestamp: (line) => [`${TIME} ${line}`],
  markdown: (line) => [`> ${line}`],
  cri: (line) => [`${TIME} stderr F ${line}`],
  criSplit: (line) => halves(line).map((half, index) => `${TIME} stderr ${'PF'[index]} ${half}`),
  dockerSplit: (line) =>
    halves(line).map((half, index) =>
      json({ log: half + '\n'.repeat(index), stream: 'stderr', time: TIME }),
    ),
};
const WRAPPERS = { ...NAMING, ...ANONYMOUS };
const oneOf = (table) => fc.constantFrom(...Object.keys(table));

/** Innermost first. The outermost names the writer, as it does wherever writers are interleaved. */
const stack = fc
  .tuple(fc.uniqueArray(oneOf(WRAPPERS), { maxLength: 2 }), oneOf(NAMING))
  .map(([inner, outer]) => [...inner.filter((name) => name !== outer), outer]);

const writers = fc.array(
  fc.array(fc.option(recordArbitrary(), { freq: 6 }), { minLength: 1, maxLength: 3 }),
  { minLength: 1, maxLength: 3 },
);
const turns = fc.array(fc.nat(2), { minLength: 1, maxLength: 12 });

/** A log's text, and for each line its record (`null` for another logger's) and whether it starts it. */
export const wrappedLog = fc.tuple(writers, stack, turns).map(([logs, names, order]) => {
  const queues = logs.map((items, id) =>
    items.flatMap((item) => {
      let lines = item ? formatRecord(item).split('\n') : ['time="2025-03-04" level=info msg=up'];
      for (const name of names) lines = lines.flatMap((line) => WRAPPERS[name](line, id));
      return lines.map((text, index) => ({ text, starts: index === 0, item }));
    }),
  );
  const lines = [];
  for (let turn = 0; queues.length > 0; turn++) {
    const index = order[turn % order.length] % queues.length;
    lines.push(queues[index].shift());
    if (queues[index].length === 0) queues.splice(index, 1);
  }
  return { lines, text: lines.map((line) => `${line.text}\n`).join('') };
});

const realLines = corpusRows('klog/envelopes.jsonl').flatMap(({ text }) => text.split('\n'));
export const noise = fc
  .array(
    fc.oneof(
      fc.constantFrom(...realLines).map((line) => `${line}\n`),
      fc.tuple(fc.constantFrom(...realLines), fc.nat(120)).map(([line, end]) => line.slice(0, end)),
      fc.constantFrom(
        HEAD,
        '"',
        '\\',
        '=<',
        '\n',
        '\r',
        ' >',
        ' ',
        '{',
        '[',
        '}',
        ' a=',
        '\0',
        'Trace[1]: "',
        'map[',
        '==> a <==\n',
        '\n{\n',
        '\n}\n',
        '\0'.repeat(9),
      ),
      fc.string({ unit: 'binary', maxLength: 4 }),
    ),
    { maxLength: 25 },
  )
  .map((parts) => Buffer.from(parts.join('')).toString());
