// Checks the report on real programs, during a fault and after it; see docs/contributing.md.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { judge } from './check.js';
import type { Format } from './cluster.js';
import { FAULTS } from './faults.js';
import { type Recording, recordFault, recordHealthy } from './record.js';

const INDEX = 'index.jsonl';
/** A full run must see this many faults go from `failing` to `recovered` by a sign. */
const MIN_RECOVERIES = 8;
const RUNS = new Map<string, (format: Format) => Promise<Recording[]>>();
for (const verbosity of [0, 2]) {
  const name = `healthy-v${verbosity}`;
  RUNS.set(name, (format) => recordHealthy(name, verbosity, format));
}
for (const fault of FAULTS) RUNS.set(fault.name, (format) => recordFault(fault, format));

async function main(): Promise<void> {
  const { values: options } = parseArgs({
    options: {
      only: { type: 'string', multiple: true },
      keep: { type: 'string' },
      replay: { type: 'string' },
    },
  });
  const { only = [...RUNS.keys()], keep, replay } = options;
  if (!only.every((name) => RUNS.has(name))) {
    throw new Error(`--only takes one of ${[...RUNS.keys()].join(', ')}`);
  }
  if (keep && replay) throw new Error('--keep and --replay do not go together');
  if (keep) {
    mkdirSync(keep, { recursive: true });
    writeFileSync(join(keep, INDEX), '');
  }

  let right = 0;
  let total = 0;
  let recoveries = 0;
  for (const [name, run] of RUNS) {
    if (!only.includes(name)) continue;
    // A program writes one format, so two clusters run side by side.
    const recordings = replay
      ? load(replay, name)
      : (await Promise.all([run('text'), run('json')])).flat();
    if (keep) save(keep, recordings);
    const judged = recordings.map((recording) => ({ file: recording.file, ...judge(recording) }));
    for (const { file, mistake, end } of judged) {
      console.log(mistake ? `WRONG ${file}: ${mistake}` : `right ${file}${end ? ` (${end})` : ''}`);
    }
    const mistakes = judged.filter(({ mistake }) => mistake).length;
    total += judged.length;
    right += judged.length - mistakes;
    if (mistakes === 0 && judged.some(({ end }) => end === 'recovered')) recoveries++;
  }
  console.log(`${right} of ${total} reports are right, and ${recoveries} faults show a recovery`);
  const hasEnough = options.only !== undefined || recoveries >= MIN_RECOVERIES;
  process.exitCode = total > 0 && right === total && hasEnough ? 0 : 1;
}

function save(folder: string, recordings: Recording[]): void {
  for (const { log, ...row } of recordings) {
    writeFileSync(join(folder, row.file), log);
    appendFileSync(join(folder, INDEX), `${JSON.stringify(row)}\n`);
  }
}

function load(folder: string, fault: string): Recording[] {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  return read(INDEX)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Omit<Recording, 'log'>)
    .filter((row) => row.fault === fault)
    .map((row) => ({ ...row, log: read(row.file) }));
}

main().catch((error: Error) => {
  console.error(error.message);
  // The other cluster may still run, and an exit ends it.
  process.exit(2);
});
