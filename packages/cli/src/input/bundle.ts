// Tells a support bundle from plain logs: a folder, or an input that holds objects.
import type { BundleFile, FileOutcome } from '@kubeparse/bundle';
import { decodeText } from '@kubeparse/core';
import type { Command } from 'commander';
import type { Context } from '../context.js';
import { filesIn, isFolder } from './folder.js';
import { type Input, readChunks } from './inputs.js';

/** The inputs, which can still be read from their start, and their files if they are a bundle. */
export interface Sorted {
  inputs: Input[];
  bundle: BundleFile[] | undefined;
}

/** `isBundle` is given the start of each input that may hold objects, and says whether that makes a bundle. */
export async function sortInputs(
  given: readonly Input[],
  command: Command,
  context: Context,
  isBundle: (start: Uint8Array) => boolean = () => true,
): Promise<Sorted> {
  const peeked = [];
  for (const input of given) peeked.push(await peek(input, context));
  const inputs = peeked.map(({ input }) => input);
  const candidates = peeked.filter(
    ({ isFolder, start }) => isFolder || (OBJECT_FIELD.test(textOf(start)) && isBundle(start)),
  );
  // The package for bundles brings all the others along, which a plain log should not wait for.
  if (candidates.length === 0) return { inputs, bundle: undefined };
  const { classifyFile } = await import('@kubeparse/bundle');
  const holdsObjects = ({ start }: Peeked): boolean => classifyFile('', start).readAs === 'objects';
  if (!candidates.some((one) => one.isFolder || holdsObjects(one)))
    return { inputs, bundle: undefined };
  if (peeked.some((one) => one.input.isLive() && !holdsObjects(one))) {
    command.error('error: a piped log cannot be read together with a bundle; save it to a file');
  }
  const bundle = peeked.flatMap(({ input, isFolder }) =>
    isFolder
      ? filesIn(input.name, context.progress)
      : { path: input.name, read: () => readChunks(input, context) },
  );
  return { inputs, bundle };
}

/** `kubectl cluster-info dump` starts with the Nodes, which have no kind of their own there. */
export function isDump(start: Uint8Array): boolean {
  const text = textOf(start);
  return (
    /^==== START logs for |\bkind"?: ?"?NodeList\b/m.test(text) ||
    (/\bdaemonEndpoints"?:/.test(text) && !/\bkind"?: ?"?Node\b/.test(text))
  );
}

/** In a folder, a file that cannot be read is no error, unless none can. */
export function failIfUnread(
  files: readonly FileOutcome[],
  name: string | undefined,
  context: Context,
): void {
  if (context.errorCount > 0 || files.some(({ readAs }) => readAs !== 'nothing')) return;
  const [first] = files;
  const example = first ? ` (${first.path}: ${first.reason ?? ''})` : '';
  context.fail('cli/no-records', `no file holds a log, a Pod, an Event or a Node${example}`, name);
}

const textOf = (start: Uint8Array): string => decodeText(start.subarray(0, 65_536));

/** Must match every start in which `classifyFile` finds objects. */
const OBJECT_FIELD = /(?:metadata|[Ii]tems)"?:/;
const SAMPLE_SIZE = 4096;
/** A followed log must not wait for more than its first line. Indented JSON and YAML are no such log. */
const MAY_GO_ON = /^\s*[^\n]*$|^\s*(?:\{\s*\n|apiVersion:|items:|kind:)/;

interface Peeked {
  input: Input;
  isFolder: boolean;
  start: Uint8Array;
}

async function peek(input: Input, context: Context): Promise<Peeked> {
  const nothing = new Uint8Array();
  if (!input.isLive() && isFolder(input.name)) return { input, isFolder: true, start: nothing };
  // A file is opened again, and what is wrong with it is reported then.
  const chunks = readChunks(
    input,
    input.isLive() ? context : { ...context, fail: () => undefined },
  );
  let start = nothing;
  while (start.length < SAMPLE_SIZE && MAY_GO_ON.test(decodeText(start))) {
    const next = await chunks.next();
    if (next.done) break;
    start = Buffer.concat([start, next.value]);
  }
  if (!input.isLive()) {
    await chunks.return(undefined);
    return { input, isFolder: false, start };
  }
  async function* open(): AsyncGenerator<Uint8Array> {
    try {
      yield start;
      yield* chunks;
    } finally {
      // A reader that leaves at the first piece must still let go of the pipe.
      await chunks.return(undefined);
    }
  }
  return { input: { ...input, open }, isFolder: false, start };
}
