// Hands an input to the library, and fetches the files that the library asks for.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { type Diagnostic, decodeText } from '@kubeparse/core';
import { parseLogStream } from '@kubeparse/klog';
import {
  type KubeletCollector,
  type KubeletInput,
  type KubeletSnapshot,
  type ParseKubeletsOptions,
  createKubeletCollector,
  kubeletCgroupPaths,
  kubeletUnitPaths,
  parseKubelets,
} from '@kubeparse/kubelet';
import type { Context } from '../context.js';
import { type Input, readChunks, reportEmpty } from './inputs.js';
import type { NodeDisk, ReadFiles } from './kubelet-files.js';
import { readLog } from './log.js';

/** The kubelets of one input, and what is wrong with it. */
export interface Kubelets {
  value?: KubeletSnapshot[];
  diagnostics: Diagnostic[];
  /** For a log, which may have lines of a node whose start is in another input, or in none. */
  missingStarts?: KubeletCollector['missingStarts'];
}

/** What every input is read with. */
export interface Node {
  disk: NodeDisk;
  /** Whether the disk is known to be the node's. Otherwise it says nothing about cgroups. */
  hasRoot: boolean;
  options: ParseKubeletsOptions;
}

/** A larger input is a log, and is never held whole. */
const MAX_HELD_BYTES = 16 * 2 ** 20;
const MISSING_CODES = ['unit/missing-file', 'config/missing-file', 'config/missing-directory'];
/** `systemctl cat` names each file that it prints. */
const CAT_HEADING = /^# \/\S+\.(?:service|conf)\s*$/m;

export const isMissingFile = ({ code }: Diagnostic): boolean => MISSING_CODES.includes(code);

export async function readKubelets(input: Input, node: Node, context: Context): Promise<Kubelets> {
  const { errorCount } = context;
  const { chunks, isWhole, all } = await peek(input, context);
  if (!isWhole) return streamLog(all, node, context);
  const head = Buffer.concat(chunks);
  if (head.length === 0) {
    if (context.errorCount === errorCount) reportEmpty(input, context);
    return { diagnostics: [] };
  }
  const found = parseOnNode(head, input.name, node);
  if (found.diagnostics.some(({ code }) => code === 'input/no-startup')) {
    const collector = createKubeletCollector({ file: input.name });
    for await (const entry of parseLogStream(chunks)) collector.push(entry);
    return { ...found, missingStarts: (kubelets) => collector.missingStarts(kubelets) };
  }
  // A unit's own file has drop-ins beside it.
  const isUnitFile =
    input.name.endsWith('.service') &&
    existsSync(input.name) &&
    !found.diagnostics.some(({ code }) => code === 'input/template') &&
    !CAT_HEADING.test(decodeText(head));
  return isUnitFile ? readUnit(node.disk.nodePathOf(input.name), node) : found;
}

/** The kubelet that a unit starts, given its name or path. */
export function readUnit(unit: string, node: Node): Kubelets {
  return parseOnNode({ unit }, undefined, node, kubeletUnitPaths(unit));
}

export function parseOnNode(
  input: KubeletInput,
  file: string | undefined,
  node: Node,
  paths: readonly string[] = [],
): Kubelets {
  return withFiles(node, paths, (read) => parseKubelets(input, { ...node.options, ...read, file }));
}

async function streamLog(input: Input, node: Node, context: Context): Promise<Kubelets> {
  const collector = createKubeletCollector({ ...node.options, file: input.name });
  const { hasOnlyText } = await readLog({ ...input, label: undefined }, context, (entry) => {
    collector.push(entry);
  });
  const found = withFiles(node, [], (read) => {
    const value = collector.result(read);
    return { value, diagnostics: value.flatMap(({ diagnostics }) => diagnostics) };
  });
  if (hasOnlyText && !found.value?.length) {
    const message = `the input is not a log, and is larger than ${MAX_HELD_BYTES / 2 ** 20} MiB; split it`;
    context.fail('cli/too-large', message, input.name);
    return found;
  }
  return { ...found, missingStarts: (kubelets) => collector.missingStarts(kubelets) };
}

/** Calls the library, and again with the files that it asked for, until it asks for no new ones. */
function withFiles(
  { disk, hasRoot }: Node,
  paths: readonly string[],
  call: (read: ReadFiles) => Kubelets,
): Kubelets {
  const read: ReadFiles = { files: {}, unreadableFiles: [] };
  for (const path of paths) disk.read(path, read);
  for (const path of hasRoot ? kubeletCgroupPaths() : []) {
    if (disk.exists(path)) read.files[path] = '';
  }
  const tried = new Set<string>();
  for (;;) {
    const result = call(read);
    const known = Object.keys(read.files).length;
    for (const { code, file } of result.diagnostics.filter(isMissingFile)) {
      if (file === undefined || tried.has(file)) continue;
      tried.add(file);
      if (code === 'config/missing-directory') disk.read(file.replace(/\/?$/, '/'), read);
      else disk.read(file.includes('*') ? `${posix.dirname(file)}/` : file, read);
    }
    if (Object.keys(read.files).length === known) return result;
  }
}

/** Reads the start of an input, and gives an input that has all of it still to come. */
async function peek(
  input: Input,
  context: Context,
): Promise<{ chunks: Uint8Array[]; isWhole: boolean; all: Input }> {
  const chunks = readChunks(input, context);
  const first: Uint8Array[] = [];
  let size = 0;
  while (size <= MAX_HELD_BYTES) {
    const next = await chunks.next();
    if (next.done) break;
    first.push(next.value);
    size += next.value.length;
  }
  async function* open(): AsyncGenerator<Uint8Array> {
    yield* first.splice(0);
    yield* chunks;
  }
  const isWhole = size <= MAX_HELD_BYTES;
  return { chunks: first, isWhole, all: { ...input, open } };
}
