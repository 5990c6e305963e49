// The built command as a whole process, beside the plainest Node script for the same input.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/commands.mjs';
import { GOALS } from './goals.mjs';
import { validManifests } from './inputs.mjs';
import { compare } from './measure.mjs';

const GREP = `readline.createInterface({ input: fs.createReadStream('node.log') })
  .on('line', (line) => /E\\d{4} /.test(line) && console.log(line))`;
const LOAD = `const { load } = require(${JSON.stringify(createRequire(import.meta.url).resolve('js-yaml'))});
  for (const file of fs.readdirSync('.')) load(fs.readFileSync(file, 'utf8'))`;

/** Gives `bench` a folder that holds `files`, as functions that run Node or the command in it. */
function inFolder(files, bench) {
  const cwd = mkdtempSync(join(tmpdir(), 'kubeparse-bench-'));
  const node =
    (...args) =>
    ({ isChecked = false } = {}) =>
      execFileSync(process.execPath, args, {
        cwd,
        stdio: ['ignore', isChecked ? 'pipe' : 'ignore', 'ignore'],
        maxBuffer: Infinity,
      });
  try {
    for (const [name, text] of files) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    bench(node, (...args) => node(join(ROOT, 'dist/bin.js'), ...args));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Checks that the output has at least a line for each header that `text` has of these severities. */
function printsAll(text, severities) {
  const header = new RegExp(`^(?:[^\\s"]+ ){0,6}[${severities}]\\d{4} [\\d:.]{15} `, 'gm');
  const count = text.match(header)?.length ?? 0;
  return (output) => assert.ok(output.toString().split('\n').length > count, 'records are missing');
}

export function benchLogCommands(text, goals) {
  inFolder([['node.log', text]], (node, kubeparse) =>
    compare('The command on a log', text.length, [
      { name: 'readline and one regex', run: node('-e', GREP) },
      {
        name: 'logs --severity error',
        run: kubeparse('logs', '-s', 'error', 'node.log'),
        check: printsAll(text, 'E'),
        goal: goals.errors,
      },
      {
        name: 'logs',
        run: kubeparse('logs', 'node.log'),
        check: printsAll(text, 'IWEF'),
        goal: goals.print,
      },
      { name: 'report', run: kubeparse('report', 'node.log'), goal: goals.report },
    ]),
  );
}

/** The journals of many nodes over the same hours, so that each record is from another file. */
export function benchMerge(journal, count = 200) {
  const parts = Array.from({ length: count }, (_, node) => [
    `${node}.log`,
    journal.replaceAll(' node-1 ', ` node-${node} `),
  ]);
  const records = parts.map(([, text]) => text.split(/^(?=.*: [IWEF]\d{4} )/m));
  const text = records[0].flatMap((_, index) => records.map((own) => own[index])).join('');
  inFolder([['all.log', text], ...parts], (_, kubeparse) =>
    compare(`Merging ${count} logs`, text.length, [
      { name: 'logs, the same records in one file', run: kubeparse('logs', 'all.log') },
      {
        name: 'logs',
        run: kubeparse('logs', ...parts.map(([name]) => name)),
        check: printsAll(text, 'IWEF'),
        goal: GOALS.merge,
      },
    ]),
  );
}

/** A folder with the journals of some nodes, against the baseline on one file of the same records. */
export function benchBundle(journal, count = 10) {
  const files = Array.from({ length: count }, (_, node) => [
    `bundle/node-${node}/kubelet.log`,
    journal.replaceAll(' node-1 ', ` node-${node} `),
  ]);
  const text = files.map(([, own]) => own).join('');
  inFolder([['node.log', text], ...files], (node, kubeparse) =>
    compare(`A support bundle of ${count} logs`, text.length, [
      { name: 'readline and one regex', run: node('-e', GREP) },
      {
        name: 'report --json',
        run: kubeparse('report', '--json', 'bundle'),
        check: (output) =>
          assert.deepEqual(
            JSON.parse(output).files.map(({ readAs }) => readAs),
            Array(count).fill('log'),
          ),
        goal: GOALS.bundle,
      },
    ]),
  );
}

export function benchValidate(count = 3000) {
  const texts = validManifests('workloads/workloads.jsonl');
  const files = Array.from({ length: count }, (_, at) => [`${at}.yaml`, texts[at % texts.length]]);
  const size = files.reduce((sum, [, text]) => sum + text.length, 0);
  inFolder(files, (node, kubeparse) =>
    compare(`The command on ${count} manifest files`, size, [
      { name: 'readFileSync and js-yaml, untyped', run: node('-e', LOAD) },
      {
        name: 'validate',
        run: kubeparse('validate', '--warn', ...files.map(([name]) => name)),
        goal: GOALS.validate,
      },
    ]),
  );
}
