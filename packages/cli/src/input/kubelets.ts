// Hands an input to the library, and fetches the files that the library asks for.
import { existsSync } from 'node:fs';
import { type Diagnostic, decodeText } from '@kubeparse/core';
import { parseLogStream } from '@kubeparse/klog';
import {
  type ComponentSnapshot,
  type KubeletCollector,
  type KubeletInput,
  type KubeletSnapshot,
  createKubeletCollector,
  kubeletStatePaths,
  kubeletUnitPaths,
  parseKubelets,
} from '@kubeparse/kubelet';
import type { Context } from '../context.js';
import { type Components, parseComponents } from './components.js';
import { type Input, readChunks, reportEmpty } from './inputs.js';
import { type Node, withFiles } from './kubelet-files.js';
import { readLog } from './log.js';

/** The kubelets of one input, and what is wrong with it. */
export interface Kubelets {
  value?: KubeletSnapshot[];
  /** The control plane and kube-proxy, if they are wanted. */
  components?: ComponentSnapshot[];
  diagnostics: Diagnostic[];
  /** For a log, which may have lines of a node whose start is in another input, or in none. */
  missingStarts?: KubeletCollector['missingStarts'];
}

export type InputKubelets = Kubelets & { name: string };

/** How the reader of kubelets says that an input holds none. */
const NO_KUBELET = /^(?:input\/unknown-form|config\/wrong-kind|(?:command|unit)\/not-found)$/;
/** A larger input is a log, and is never held whole. */
const MAX_HELD_BYTES = 16 * 2 ** 20;
/** `systemctl cat` names each file that it prints. */
const CAT_HEADING = /^# \/\S+\.(?:service|conf)\s*$/m;

export async function readKubelets(input: Input, node: Node, context: Context): Promise<Kubelets> {
  const { errorCount } = context;
  const { chunks, isWhole, all } = await peek(input, context);
  const head = Buffer.concat(chunks);
  const components = parseComponents(head, input.name, node);
  if (!isWhole) return withComponents(await streamLog(all, node, context), components);
  if (head.length === 0) {
    if (context.errorCount === errorCount) reportEmpty(input, context);
    return { diagnostics: [] };
  }
  // A script may write a drop-in or a variable for the node's own unit.
  const found = parseOnNode(head, input.name, node, node.hasRoot ? kubeletUnitPaths() : []);
  if (found.diagnostics.some(({ code }) => code === 'input/no-startup')) {
    const collector = createKubeletCollector({ file: input.name });
    for await (const entry of parseLogStream(chunks)) collector.push(entry);
    return {
      ...withComponents(found, components),
      missingStarts: (kubelets) => collector.missingStarts(kubelets),
    };
  }
  // A unit's own file has drop-ins beside it.
  const isUnitFile =
    input.name.endsWith('.service') &&
    existsSync(input.name) &&
    !found.diagnostics.some(({ code }) => code === 'input/template') &&
    !CAT_HEADING.test(decodeText(head));
  if (!isUnitFile) return withComponents(found, components);
  const unit = node.disk.nodePathOf(input.name);
  return withComponents(readUnit(unit, node), parseComponents({ unit }, undefined, node));
}

/** An input that holds another component need not hold a kubelet. */
export function withComponents(
  kubelets: Kubelets,
  { value = [], diagnostics }: Components,
): Kubelets {
  const lacksKubelet = value.length > 0 && !kubelets.value?.length;
  const own = kubelets.diagnostics.filter(({ code }) => !(lacksKubelet && NO_KUBELET.test(code)));
  // Both readers see the same broken YAML, or the same missing file.
  const keyOf = ({ code, file, line }: Diagnostic): string => JSON.stringify([code, file, line]);
  const said = new Set(own.map(keyOf));
  const more = diagnostics.filter((found) => !said.has(keyOf(found)));
  return { ...kubelets, components: value, diagnostics: [...own, ...more] };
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
  return withFiles(
    node,
    paths,
    (read) => parseKubelets(input, { ...node.options, ...read, file }),
    ({ value = [] }) => value.flatMap(kubeletStatePaths),
  );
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
  if (hasOnlyText && found.value.length === 0) {
    const message = `the input is not a log, and is larger than ${MAX_HELD_BYTES / 2 ** 20} MiB; split it`;
    context.fail('cli/too-large', message, input.name);
    return found;
  }
  return { ...found, missingStarts: (kubelets) => collector.missingStarts(kubelets) };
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
