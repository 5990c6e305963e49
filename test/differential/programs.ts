import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** The only address on which a program may listen. */
export const HOST = '127.0.0.1';

export type Flags = Record<string, string | number | boolean>;

/** Programs from PATH, which share a temporary folder. */
export interface Programs {
  /** The path of a file in the folder, which is written if there is content. */
  file: (name: string, content?: string) => string;
  /** Starts a program. Each start adds to the same log. */
  launch: (program: string, flags: Flags) => Promise<ChildProcess>;
  /** All that a launched program has written so far. */
  log: (program: string) => string;
  /** Runs a program in the folder to its end, and gives its output. */
  run: (program: string, ...argv: string[]) => Promise<string>;
}

/** The folder, and each program that `use` launches, live only as long as it does. */
export async function withPrograms<T>(use: (programs: Programs) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'kubeparse-server-'));
  const children: ChildProcess[] = [];
  const stop = () => {
    // Nothing that they hold is worth a clean shutdown.
    for (const child of children) child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const leave = () => process.exit(130);
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  process.once('exit', stop);
  for (const signal of signals) process.once(signal, leave);
  try {
    return await use(programsIn(folder, children));
  } finally {
    stop();
    process.off('exit', stop);
    for (const signal of signals) process.off(signal, leave);
  }
}

function programsIn(folder: string, children: ChildProcess[]): Programs {
  // Without the user's environment, no program finds a proxy or a real cluster.
  const options = { cwd: folder, env: { PATH: process.env.PATH } };
  const file = (name: string, content?: string) => {
    if (content !== undefined) writeFileSync(join(folder, name), content, { mode: 0o600 });
    return join(folder, name);
  };
  const explain = (error: NodeJS.ErrnoException): never => {
    if (error.code !== 'ENOENT') throw error;
    throw new Error(`${error.path} is not on PATH; docs/contributing.md says where to get it`);
  };
  return {
    file,
    async launch(program, flags) {
      const log = openSync(file(`${program}.log`), 'a');
      const argv = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
      const child = spawn(program, argv, { ...options, stdio: ['ignore', log, log] });
      closeSync(log);
      children.push(child);
      await once(child, 'spawn').catch(explain);
      return child;
    },
    log: (program) => readFileSync(file(`${program}.log`), 'utf8'),
    run: (program, ...argv) =>
      promisify(execFile)(program, argv, options).then(({ stdout }) => stdout, explain),
  };
}

/** Ports of {@link HOST} on which nothing listens now. */
export async function freePorts(count: number): Promise<number[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(listeners.map((listener) => once(listener, 'listening')));
  const ports = listeners.map((listener) => (listener.address() as AddressInfo).port);
  await Promise.all(listeners.map((listener) => once(listener.close(), 'close')));
  return ports;
}
