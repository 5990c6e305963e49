import type { Diagnostic } from '@kubeparse/core';
import type { Context } from '../context.js';
import { type Input, readChunks, reportEmpty } from './inputs.js';

/** The most that a YAML or JSON input may have. Reading stops there, whatever a gzip file holds. */
const MAX_DOCUMENT_MIB = 256;
/** Each code frame costs a pass over the text, and nobody reads more of them. */
const MAX_FRAMES = 20;
/** These are about the whole input, so its first line would explain nothing. */
const UNFRAMED: readonly string[] = ['cli/too-large', 'yaml/empty', 'yaml/binary', 'yaml/log'];

/** All bytes of a document; `undefined`, with the reason reported, if there are none to use. */
export async function readDocument(
  input: Input,
  context: Context,
): Promise<Uint8Array | undefined> {
  const { errorCount } = context;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of readChunks(input, context)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_DOCUMENT_MIB * 2 ** 20) {
      const message = `the input is larger than ${MAX_DOCUMENT_MIB} MiB; split it into several files`;
      context.fail('cli/too-large', message, input.name);
      return undefined;
    }
  }
  if (size > 0) return Buffer.concat(chunks, size);
  if (context.errorCount === errorCount) reportEmpty(input, context);
  return undefined;
}

/** Whether the diagnostic at `index` among those of a document gets a code frame. */
export function isFramed({ code }: Diagnostic, index: number): boolean {
  return index < MAX_FRAMES && !UNFRAMED.includes(code);
}
