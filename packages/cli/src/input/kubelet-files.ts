// Reads a node's files from this machine, or from a directory that stands for the node's `/`.
import {
  lstatSync,
  readFileSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { Diagnostic } from '@kubeparse/core';
import { type ParseKubeletsOptions, kubeletCgroupPaths } from '@kubeparse/kubelet';
import type { Context } from '../context.js';

/** What was read so far, by the paths that the files have on the node. */
export interface ReadFiles {
  files: Record<string, string | Uint8Array>;
  unreadableFiles: string[];
}

/** Reads the files that an input names. */
export interface NodeDisk {
  /** Adds a file, or all that a directory holds if the path ends in `/`. Skips what is not there. */
  read(path: string, into: ReadFiles): void;
  exists(path: string): boolean;
  /** The path on the node of a file that the user named, which may lie under the root. */
  nodePathOf(file: string): string;
}

/** What every input is read with. */
export interface Node {
  disk: NodeDisk;
  /** Whether the disk is known to be the node's. Otherwise it says nothing about cgroups. */
  hasRoot: boolean;
  /** Whether the control plane and kube-proxy are wanted too. */
  readsComponents: boolean;
  options: ParseKubeletsOptions;
}

const MISSING_CODES = ['unit/missing-file', 'config/missing-file', 'config/missing-directory'];
/** Units, environment files and configurations are small, but a path may name anything. */
const MAX_FILE_MIB = 16;
const MAX_DEPTH = 8;
/** Linux gives up on a path after this many links. */
const MAX_LINKS = 40;
/** A link to this is how systemd masks a unit or a drop-in. */
const MASK = '/dev/null';

/** @param root The directory that stands for the node's `/`; without it, this machine is the node. */
export function createNodeDisk(root: string | undefined, context: Context): NodeDisk {
  const realRoot = root === undefined ? undefined : realpathSync(root);
  /** The user's own paths, which are not under the root. */
  const named = new Set<string>();

  function locate(path: string): string {
    const isNamed = [...named].some((file) => path === file || path.startsWith(`${file}.d/`));
    return realRoot === undefined || isNamed ? realpathSync(path) : resolveIn(realRoot, path);
  }

  function read(path: string, into: ReadFiles, depth = 0): void {
    const wasRead = succeeds(() => {
      const local = locate(path);
      if (local === MASK) {
        into.files[path] = '';
        return true;
      }
      const stats = statSync(local);
      if (stats.isDirectory() && (path.endsWith('/') || depth > 0) && depth <= MAX_DEPTH) {
        const directory = path.endsWith('/') ? path : `${path}/`;
        const names = readdirSync(local);
        into.files[directory] = '';
        for (const name of names) read(directory + name, into, depth + 1);
        return true;
      }
      if (!stats.isFile()) return false;
      if (stats.size > MAX_FILE_MIB * 2 ** 20) {
        const message = `the file is larger than ${MAX_FILE_MIB} MiB, so it was not read`;
        context.report({ severity: 'warning', code: 'cli/too-large', message, file: path });
        return false;
      }
      into.files[path] = readFileSync(local);
      return true;
    });
    const isListed = (): boolean =>
      succeeds(() => Boolean(lstatSync(join(locate(posix.dirname(path)), posix.basename(path)))));
    if (!wasRead && isListed()) into.unreadableFiles.push(path);
  }

  return {
    read,
    exists: (path) => succeeds(() => Boolean(statSync(locate(path)))),
    nodePathOf(file) {
      const inside = root === undefined ? undefined : within(resolve(root), resolve(file));
      if (inside !== undefined) return `/${inside.split(sep).join('/')}`;
      const path = file.includes('/') ? file : `./${file}`;
      named.add(path);
      return path;
    },
  };
}

export const isMissingFile = ({ code }: Diagnostic): boolean => MISSING_CODES.includes(code);

/**
 * Calls the library, and again with the files that it asked for, until it asks for no new ones.
 *
 * @param optionalIn The files that matter to a result if they exist under the root.
 */
export function withFiles<Found extends { diagnostics: Diagnostic[] }>(
  { disk, hasRoot }: Node,
  paths: readonly string[],
  call: (read: ReadFiles) => Found,
  optionalIn: (result: Found) => readonly string[] = () => [],
): Found {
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
    for (const path of hasRoot ? optionalIn(result) : []) {
      if (!tried.has(path)) disk.read(path, read);
      tried.add(path);
    }
    if (Object.keys(read.files).length === known) return result;
  }
}

/** Follows links as the node would: an absolute one starts at the root, and none leads out of it. */
function resolveIn(root: string, path: string): string {
  const done: string[] = [];
  const todo = path.split('/').reverse();
  for (let links = 0, name = todo.pop(); name !== undefined; name = todo.pop()) {
    if (name === '..') done.pop();
    if (name === '' || name === '.' || name === '..') continue;
    const local = join(root, ...done, name);
    if (within(root, local) === undefined) throw systemError('ENOENT');
    if (!lstatSync(local).isSymbolicLink()) {
      done.push(name);
      continue;
    }
    if (++links > MAX_LINKS) throw systemError('ELOOP');
    const target = readlinkSync(local);
    if (target === MASK) return MASK;
    if (isAbsolute(target)) done.length = 0;
    // A link that was made on this machine may name the root itself.
    const onNode = (isAbsolute(target) ? within(root, target) : undefined) ?? target;
    todo.push(...onNode.split(sep).join('/').split('/').reverse());
  }
  return join(root, ...done);
}

const systemError = (code: string): Error => Object.assign(new Error(code), { code });

/** A file that cannot be read is not an error here: the library reports it, if it matters. */
function succeeds(action: () => boolean): boolean {
  try {
    return action();
  } catch (error) {
    if (error instanceof Error && 'code' in error) return false;
    throw error;
  }
}

function within(directory: string, path: string): string | undefined {
  const rest = relative(directory, path);
  return rest.split(sep)[0] === '..' || isAbsolute(rest) ? undefined : rest;
}
