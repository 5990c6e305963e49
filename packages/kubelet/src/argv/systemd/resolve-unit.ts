import { type Diagnostic, type Result, decodeText } from '@kubeparse/core';
import { excerpt, failure, getOwn, resultOf } from '@kubeparse/core/internal';
import type { NodeFiles } from '../../options.js';
import {
  type CommandCode,
  type FoundCommand,
  type KubeletCommand,
  type Report,
  noCommand,
  toPublicCommand,
} from '../command.js';
import { findInvocation } from '../program.js';
import { readService } from './service.js';
import { readSettings } from './unit-file.js';

/** The node whose service {@link resolveKubeletUnit} reads. */
export interface ResolveKubeletUnitInput {
  /** Its files: those at {@link kubeletUnitPaths}, and the environment files. */
  files: NodeFiles;
  /** The unit's name, or the path of its file. Default: `kubelet.service`. */
  unit?: string | undefined;
}

const DEFAULT_UNIT = 'kubelet.service';
/** Where systemd looks for system units, strongest first. */
const DIRECTORIES: readonly string[] = [
  '/etc/systemd/system.control/',
  '/run/systemd/system.control/',
  '/run/systemd/transient/',
  '/run/systemd/generator.early/',
  '/etc/systemd/system/',
  '/etc/systemd/system.attached/',
  '/run/systemd/system/',
  '/run/systemd/system.attached/',
  '/run/systemd/generator/',
  '/usr/local/lib/systemd/system/',
  '/lib/systemd/system/',
  '/usr/lib/systemd/system/',
  '/run/systemd/generator.late/',
];

/**
 * The paths to read for {@link resolveKubeletUnit}, strongest first: where the unit's file may be,
 * then the directories of its drop-ins, which end in `/`. Most do not exist on any one node. A
 * `unit` that is a path outside systemd's directories has only itself and the `.d` beside it.
 *
 * @example
 * ```ts
 * import { kubeletUnitPaths } from 'kubeparse/kubelet';
 *
 * console.log(kubeletUnitPaths().includes('/etc/systemd/system/kubelet.service.d/')); // true
 * ```
 * @category Find a command line
 */
export function kubeletUnitPaths(unit: string = DEFAULT_UNIT): string[] {
  const directory = unit.slice(0, unit.lastIndexOf('/') + 1);
  const name = unit.slice(directory.length);
  const isInstalled = directory === '' || DIRECTORIES.includes(directory);
  if (!isInstalled) return [unit, `${unit}.d/`];
  const stem = name.replace(/\.service$/, '');
  // `kube-kubelet.service` also takes the drop-ins of `kube-.service`.
  const prefixes = Array.from(stem.matchAll(/-(?=.)/g), ({ index }) => stem.slice(0, index + 1));
  const shared = prefixes.reverse().map((prefix) => `${prefix}.service.d/`);
  return [name, `${name}.d/`, ...shared, 'service.d/'].flatMap((entry) =>
    DIRECTORIES.map((parent) => parent + entry),
  );
}

/**
 * Works out the command line that systemd gives the kubelet, from a node's files: picks the unit
 * and its drop-ins as systemd does, then expands their variables. An environment file that `files`
 * lacks is a `unit/missing-file` whose `file` is its path; add it and call again.
 *
 * @example
 * ```ts
 * import { resolveKubeletUnit } from 'kubeparse/kubelet';
 *
 * const files = {
 *   '/usr/lib/systemd/system/kubelet.service': '[Service]\nExecStart=/usr/bin/kubelet $ARGS',
 *   '/etc/systemd/system/kubelet.service.d/20-pods.conf': '[Service]\nEnvironment=ARGS=--max-pods=58',
 * };
 * console.log(resolveKubeletUnit({ files }).value?.argv.join(' ')); // --max-pods=58
 * ```
 * @category Find a command line
 */
export function resolveKubeletUnit(
  input: ResolveKubeletUnitInput,
): Result<KubeletCommand, CommandCode> {
  const { value, diagnostics } = readUnit(input);
  if (value && !value.tool) return resultOf(toPublicCommand(value), diagnostics);
  return { ok: false, diagnostics: value ? [...diagnostics, noCommand(true)] : diagnostics };
}

export function readUnit(
  { files, unit = DEFAULT_UNIT }: ResolveKubeletUnitInput,
  find = findInvocation,
): Result<FoundCommand, CommandCode> {
  const paths = kubeletUnitPaths(unit);
  const main = paths.find((path) => !path.endsWith('/') && getOwn(files, path) !== undefined);
  if (main === undefined) {
    return failure('unit/not-found', `${excerpt(unit)} is in none of systemd's directories`);
  }
  const diagnostics: Diagnostic<CommandCode>[] = [];
  const report: Report = (diagnostic) => diagnostics.push(diagnostic);
  const settings = [main, ...dropIns(paths, Object.keys(files))].flatMap((path) =>
    readSettings(decodeText(files[path] ?? ''), report, { file: path, isExact: true }),
  );
  const command = readService(settings, files, report, true, find);
  return command ? resultOf(command, diagnostics) : { ok: false, diagnostics };
}

/** Drop-ins apply in the order of their names; of two with one name, the stronger hides the other. */
function dropIns(paths: readonly string[], supplied: readonly string[]): string[] {
  const byName = new Map<string, string>();
  for (const directory of paths.filter((path) => path.endsWith('/'))) {
    for (const path of supplied.filter((other) => other.startsWith(directory))) {
      const name = path.slice(directory.length);
      if (/^[^./][^/]*\.conf$/.test(name) && !byName.has(name)) byName.set(name, path);
    }
  }
  return [...byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, path]) => path);
}
