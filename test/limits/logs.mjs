import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import {
  createLogParser,
  parseGoDump,
  parseLogStream,
  toFields,
  tokenizeLine,
} from 'kubeparse/klog';

const GB = 1e9;
const HEAD = 'I0304 09:00:01.000002      71 run.go:9] ';
const ERROR = 'E0304 09:00:02.000000      71 run.go:';
const NEXT = `${ERROR}10] next\n`;
const CRI = '2025-03-04T09:00:01.000002000Z stderr';
const PADDING = 'x'.repeat(300);

/** Three records of one process, in five lines. */
const journalOf = (pid) =>
  [
    `${HEAD}"Synced" pod="a/b" err="say \\"${PADDING}\\""`,
    `${HEAD}"Probed" out=<`,
    '\tno',
    ' > n=1',
    HEAD + PADDING,
  ]
    .map((line) => `Mar 04 09:00:01 n1 kubelet[${pid}]: ${line}\n`)
    .join('');

/** Chunks of about 64 KiB, made of `piece(0)`, `piece(1)` and so on, until there are `size` bytes. */
function* repeated(piece, size, counter = { pieces: 0 }) {
  for (let sent = 0; sent < size;) {
    const pieces = [];
    for (let length = 0; length < 65_536; length += pieces.at(-1).length)
      pieces.push(piece(counter.pieces++));
    const chunk = Buffer.from(pieces.join(''));
    sent += chunk.length;
    yield chunk;
  }
}

const LOGS = {
  'a 1 GB log': () => journalOf(71),
  'a 1 GB collapsed log': () => journalOf(71).replace(/\s+/g, ' '),
  'a 1 GB log of 100,000 pids': (index) => journalOf(index % 100_000),
};

async function streamInLibrary(piece) {
  const counter = { pieces: 0 };
  let records = 0;
  for await (const entry of parseLogStream(repeated(piece, GB, counter))) {
    if (entry.kind === 'klog' && !entry.diagnostics) records++;
  }
  assert.equal(records, 3 * counter.pieces);
}

/** Streams a log that is not ASCII with its ranges, and a checkpoint after each chunk. */
function streamWithPlaces() {
  const parser = createLogParser({ positions: true });
  let size = 0;
  for (const chunk of repeated((index) => journalOf(index % 3).replace('Synced', 'é'), GB)) {
    size += chunk.length;
    assert.ok(parser.push(chunk).every(({ range }) => range.end < size));
    const { offset, state } = parser.checkpoint();
    assert.ok(offset === size && state.length < 10_000);
  }
}

/** A record grows to 10 MB, and is looked at after each line. */
const peeksAt = (start, line) => () => {
  const parser = createLogParser();
  parser.push(`${start}\n`);
  for (let size = 0; size < 1e7; size += line.length) {
    parser.push(`${line}\n`);
    assert.equal(parser.peek().length, 1);
  }
};

/** Pipes 1 GB through a command under the same cap, and gives the number of pieces. */
async function pipeThrough(command, piece, onOutput) {
  const bin = fileURLToPath(new URL('../../dist/bin.js', import.meta.url));
  const cli = spawn(process.execPath, [...process.execArgv, bin, command, '--json'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const counter = { pieces: 0 };
  cli.stdout.on('data', onOutput);
  const [[code]] = await Promise.all([
    once(cli, 'close'),
    pipeline(repeated(piece, GB, counter), cli.stdin),
  ]);
  assert.equal(code, 0);
  return counter.pieces;
}

async function streamInCli(piece) {
  let lines = 0;
  const pieces = await pipeThrough('logs', piece, (chunk) => {
    for (let at = -1; (at = chunk.indexOf(10, at + 1)) !== -1;) lines++;
  });
  assert.equal(lines, 3 * pieces);
}

/** Five records for the report to fold, each time of another process, Pod, call site and trace. */
const troubleOf = (index) =>
  [
    `${HEAD}"Observed pod startup duration" pod="a/web-${index}" podStartE2EDuration="${index}ms"`,
    `${HEAD}"Node became not ready" node="n1" condition={"message":"${PADDING} ${index}"}`,
    `${HEAD}Trace[${index}]: "Get" (04-Mar-2025 09:00:00.000) (total time: ${index}ms):`,
    `${ERROR}${index}] "Failed" err="${PADDING}"`,
    `${ERROR}10] "Error syncing pod, skipping" err="back-off 10s restarting failed container=app ${PADDING}" pod="a/loop-${index % 500}"`,
  ]
    .map((line) => `Mar 04 09:00:01 n1 kubelet[${index % 100_000}]: ${line}\n`)
    .join('');

async function reportInCli() {
  const chunks = [];
  const pieces = await pipeThrough('report', troubleOf, (chunk) => chunks.push(chunk));
  const { records, crashLoops, outages } = JSON.parse(Buffer.concat(chunks));
  assert.deepEqual(
    [records.info, records.error, crashLoops.length, outages[0].records],
    [3 * pieces, 2 * pieces, 500, pieces],
  );
}

/** `start`, 50 MB of `filler` and `end` give `expected`, and the record after them is read. */
const survives = (start, filler, end, expected) => async () => {
  function* chunks() {
    yield start;
    yield* repeated(() => filler, 50e6);
    yield `${end}\n${NEXT}`;
  }
  const seen = [];
  for await (const entry of parseLogStream(chunks()))
    seen.push(entry.diagnostics?.[0].code ?? entry.message.slice(0, 9));
  assert.deepEqual(seen, [expected, 'next']);
};

export const cases = [
  ...Object.entries(LOGS).flatMap(([name, piece]) => [
    {
      name: `${name}, in the library`,
      heapMb: 64,
      seconds: 300,
      run: () => streamInLibrary(piece),
    },
    { name: `${name}, in the CLI`, heapMb: 64, seconds: 300, run: () => streamInCli(piece) },
  ]),
  {
    name: 'a 1 GB log with ranges and checkpoints',
    heapMb: 64,
    seconds: 300,
    run: streamWithPlaces,
  },
  { name: 'a report on a 1 GB log', heapMb: 64, seconds: 300, run: reportInCli },
  ...Object.entries({
    'a 50 MB value': survives(`${HEAD}"m" a="`, PADDING, '"', 'klog/too-long'),
    'a 50 MB message of short lines': survives(HEAD, '\nline', '', 'klog/too-long'),
    'a 50 MB block that is never closed': survives(
      `${HEAD}"m" a=<`,
      '\n\tline',
      '',
      'klog/too-long',
    ),
    'a 50 MB line in CRI fragments': survives(
      `${CRI} P ${HEAD}`,
      `\n${CRI} P ${PADDING}`,
      `\n${CRI} F `,
      'klog/too-long',
    ),
    '50 MB of blank lines': survives(`${HEAD}m`, '\n', '', 'm'),
    '50 MB of opening brackets': survives(`${HEAD}"m" a=`, '[', '', 'klog/too-long'),
    'a 50 MB hole of NULs': survives('', '\0'.repeat(100), `${HEAD}m`, 'm'),
    'a 50 MB journal entry': survives('__CURSOR=s', '\nA=b', '', 'klog/too-long'),
    'a 50 MB JSON object that is never closed': async () => {
      let lines = 0;
      const object = repeated((index) => (index === 0 ? '{\n' : `  "a": "${PADDING}",\n`), 50e6);
      for await (const { kind } of parseLogStream(object)) if (kind === 'text') lines++;
      assert.ok(lines > 150_000);
    },
    'a peek after each line of a long message': peeksAt(`${HEAD}m`, PADDING),
    'a peek after each line of a long block': peeksAt(`${HEAD}"m" a=<`, `\t${PADDING}`),
    'a peek after each piece of a long line': peeksAt(`${CRI} P ${HEAD}`, `${CRI} P ${PADDING}`),
    'a line of 50,000 glued records': () => {
      const parser = createLogParser({ collapsed: false });
      assert.equal(parser.push(`${`${HEAD}"m" a="b"`.repeat(50_000)}\n`).length, 50_000);
    },
    'a line of 1,000,000 quotes and braces': () => {
      assert.equal(createLogParser().push(`x\n${'"a"{"'.repeat(1e6)}\n`).length, 2);
    },
    'the fields of 100,000 pairs of logfmt': () => {
      const pairs = Array.from({ length: 100_000 }, (_, index) => `a${index}="b" stray`);
      const [entry] = createLogParser({ collapsed: false }).push(`msg=m ${pairs.join(' ')}\n`);
      assert.equal(Object.keys(toFields(entry).fields).length, 100_000);
    },
    'a Loki response of 20,000 lines': () => {
      const values = Array(20_000).fill(['1741078801000000000', `${HEAD}"m" a="b"`]);
      const data = { resultType: 'streams', result: [{ stream: { pod: 'a' }, values }] };
      for (const indent of [0, 2]) {
        const text = `${JSON.stringify({ data }, null, indent)}\n`;
        assert.equal(createLogParser({ collapsed: false }).push(text).length, 20_000);
      }
    },
    '100 MB of dmesg': async () => {
      const counter = { pieces: 0 };
      let lines = 0;
      const log = repeated((index) => `[${index}.000001] usb 1-1: ${PADDING}\n`, 1e8, counter);
      for await (const { envelope } of parseLogStream(log))
        if (envelope.process === 'kernel') lines++;
      assert.equal(lines, counter.pieces);
    },
    'the tokens of 100,000 pairs': () => {
      assert.equal(tokenizeLine(`${HEAD}"m"${' a="b"'.repeat(100_000)}`).length, 200_005);
    },
    '10,000 nested brackets': async () => {
      const deep = '['.repeat(10_000) + ']'.repeat(10_000);
      const { value } = await parseLogStream([`${HEAD}"m" a=${deep}`]).next();
      assert.equal(value.diagnostics[0].code, 'klog/too-deep');
      assert.equal(parseGoDump(deep).diagnostics[0].code, 'dump/too-deep');
    },
    'copies of 5,000 values kept from 300 MB': async () => {
      const kept = [];
      for await (const entry of parseLogStream(
        repeated(() => `${HEAD}"m" a="${PADDING}" b="${'y'.repeat(60_000)}"\n`, 3e8),
      )) {
        kept.push(structuredClone(entry.fields.a));
      }
      assert.ok(kept.length > 4900);
    },
  }).map(([name, run]) => ({ name, heapMb: 64, seconds: 60, run })),
];
