import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The environment without what npm passes to scripts, which would point an inner npm back here. */
export const outerEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache))/.test(name)),
);

/** Runs a program and gives its standard output; a failure throws with all that it printed. */
export function execute(command, args, options) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd: ROOT,
    encoding: 'utf8',
    maxBuffer: Infinity,
    ...options,
  });
  if (status === 0) return stdout;
  throw new Error(`${command} ${args.join(' ')} failed\n${error?.message ?? stdout + stderr}`);
}

/** Runs the named checks in turn, prints a line for each and a tally, and sets the exit code. */
export async function runChecks(checks) {
  let failed = 0;
  for (const [name, check] of checks) {
    try {
      const detail = await check();
      console.log(`ok      ${name}${detail ? `: ${detail}` : ''}`);
    } catch (error) {
      failed++;
      console.log(`FAILED  ${name}\n${error.message}`);
    }
  }
  console.log(`${checks.length - failed} passed, ${failed} failed`);
  process.exitCode = failed > 0 || checks.length === 0 ? 1 : 0;
}
