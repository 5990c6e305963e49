// Runs the libraries and the built command on other runtimes, which it installs from the npm registry.
// usage: engines.mjs [NAME@VERSION...]
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, execute, outerEnv, runChecks } from '../support/commands.mjs';
import { compareWithNode } from './compare.mjs';

const RUNTIMES = ['node@22', 'node@24', 'bun@1', 'deno@2'];
/** What a runtime needs before the name of a script. */
const ARGUMENTS = { deno: ['run', '--no-lock', '--allow-read', '--allow-env'] };
const COMMANDS = [
  ['logs', 'kubelet.log'],
  ['report', 'outage.log'],
  ['kubelet', 'kubelet.log'],
  ['pods', 'cluster.yaml'],
  ['validate', 'cluster.yaml'],
].map(([command, file]) => [join(ROOT, 'dist/bin.js'), command, `packages/cli/examples/${file}`]);

async function check(spec) {
  const [name, version] = spec.split('@');
  const cwd = join(ROOT, '.cache/runtimes', `${name}-${version}`);
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  execute('npm', ['install', '--no-save', spec], { cwd, env: outerEnv });

  const program = join(cwd, 'node_modules/.bin', name);
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
  const run = (...args) => execute(program, [...(ARGUMENTS[name] ?? []), ...args], { env });
  await compareWithNode((script) => {
    const file = join(cwd, 'workload.mjs');
    writeFileSync(file, `console.log(await (0, eval)(${JSON.stringify(script)}));`);
    return run(file);
  });
  for (const args of COMMANDS) assert.equal(run(...args), execute(process.execPath, args));
  return execute(program, ['--version'], { env }).split('\n')[0];
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : RUNTIMES;
await runChecks(wanted.map((spec) => [`on ${spec}`, () => check(spec)]));
