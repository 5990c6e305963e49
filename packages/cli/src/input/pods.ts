import { type Diagnostic, decodeText } from '@kubeparse/core';
import {
  type ParsePodStreamOptions,
  type Pod,
  type PodTableInput,
  parsePodStream,
} from '@kubeparse/pod';
import { createPageCollector } from '@kubeparse/yaml';
import type { Context } from '../context.js';
import { isFramed } from './document.js';
import { type Input, readChunks, reportEmpty } from './inputs.js';
import { createDiagnosticDigest } from './pod-diagnostics.js';

/** A Pod, an Event, or what went wrong in place of one. */
export type PodItem = PodTableInput & { value?: Pod | undefined };

/** Code frames are cut from the start of an input, because the rest is not kept. */
const MAX_FRAMED_BYTES = 4 * 2 ** 20;
/** After these no Pod is to be expected, and the input may have no end. */
const HOPELESS: readonly string[] = ['yaml/too-large', 'yaml/binary', 'yaml/log'];

/** All Pods that can be saved from an input. What is wrong with it is reported. */
export async function readPods(input: Input, context: Context): Promise<Pod[]> {
  const pods: Pod[] = [];
  for await (const { value } of streamPods([input], context)) if (value) pods.push(value);
  return pods;
}

/** The Pods of all inputs, one at a time. What is wrong with an input is reported at its end. */
export async function* streamPods(
  inputs: readonly Input[],
  context: Context,
  options?: Pick<ParsePodStreamOptions, 'strict' | 'events'>,
): AsyncGenerator<PodItem> {
  const pages = createPageCollector();
  for (const input of inputs) yield* streamInput(input, context, { ...options, pages });
  for (const diagnostic of pages.result()) context.report(diagnostic);
}

async function* streamInput(
  input: Input,
  context: Context,
  options: ParsePodStreamOptions,
): AsyncGenerator<PodItem> {
  const { errorCount } = context;
  const start: Uint8Array[] = [];
  let size = 0;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of readChunks(input, context)) {
      if (size < MAX_FRAMED_BYTES) start.push(chunk.subarray(0, MAX_FRAMED_BYTES - size));
      size += chunk.length;
      yield chunk;
    }
  }

  const digest = createDiagnosticDigest();
  try {
    for await (const result of parsePodStream(chunks(), { ...options, file: input.name })) {
      if (size > 0)
        for (const diagnostic of result.diagnostics) digest.push(forCommand(diagnostic));
      yield result;
      if (result.diagnostics.some(({ code }) => HOPELESS.includes(code))) break;
    }
  } finally {
    if (size === 0 && context.errorCount === errorCount) reportEmpty(input, context);
    const diagnostics = digest.result();
    const text = diagnostics.length > 0 ? decodeText(Buffer.concat(start)) : '';
    const wholeLines =
      size > MAX_FRAMED_BYTES ? text.slice(0, Math.max(text.lastIndexOf('\n'), 0)) : text;
    for (const [index, diagnostic] of diagnostics.entries()) {
      context.report(
        diagnostic,
        wholeLines && isFramed(diagnostic, index) ? wholeLines : undefined,
      );
    }
  }
}

/** The library's message names an option that the command does not have. */
function forCommand(diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.code !== 'yaml/too-large') return diagnostic;
  const message =
    'the object that starts here is larger than 64 MiB, so the rest of the input is not read';
  return { ...diagnostic, code: 'cli/too-large', message };
}
