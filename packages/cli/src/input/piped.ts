import { Readable } from 'node:stream';
import type { Context } from '../context.js';
import { ByteReader } from './byte-reader.js';
import type { Input } from './inputs.js';

/** A CI job may inherit a pipe that nobody writes to or closes. */
const WAIT_SECONDS = 5;

/** Standard input, for a command that can do without it: only if something is piped in. */
export async function findPipedInput(context: Context): Promise<Input | undefined> {
  const { stdin } = context.io;
  if (stdin.isTTY) return undefined;
  const name = '<stdin>';
  const reader = new ByteReader(stdin);
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<'silent'>((resolve) => {
    timer = setTimeout(resolve, WAIT_SECONDS * 1000, 'silent');
  });
  // Reading a closed descriptor fails, and `echo |` gives only a line break.
  const start = await Promise.race([reader.peek(3).catch(() => []), silence]);
  clearTimeout(timer);
  if (start === 'silent') {
    // The pending read would keep the process alive.
    if (stdin instanceof Readable) stdin.destroy();
    const message = `nothing came in ${WAIT_SECONDS} seconds, so it was not read; pass - to wait for it, or add </dev/null`;
    context.report({ severity: 'warning', code: 'cli/empty', message, file: name });
    return undefined;
  }
  if (start.length < 3) return undefined;
  async function* open(): AsyncGenerator<Uint8Array> {
    for (let chunk; (chunk = await reader.read());) yield chunk;
  }
  return { name, label: undefined, isLive: () => true, open };
}
