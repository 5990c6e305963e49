// Turns a command line, and the files that it names, into values for the resolver.
import { errorOf, excerpt, warningOf } from '@kubeparse/core/internal';
import { type ReadArgv, readArgv, toKubeletFlags } from '../../flags/parse.js';
import type { NodeFiles } from '../../options.js';
import { cleanPath, compareInWalk, isAbsolute } from '../paths.js';
import { readKubeletFile } from '../read/kubelet-file.js';
import type { DropIns } from './drop-ins.js';
import { readArgvAgain } from './flag-layer.js';
import type { ConfigFile } from './main-file.js';
import type { Start } from './resolver.js';

/** A start whose flags were read from words. */
export interface ReadStart extends Start {
  readonly commandLine: ReadArgv;
  /** The files and directories that were not supplied, or hold no configuration. */
  readonly unread: readonly string[];
}

/** By clean path. A directory has no content. */
type Files = ReadonlyMap<string, string | Uint8Array | undefined>;

/** @param unknownWords The words of `argv` that hold a variable whose value is not known. */
export function readStart(
  argv: readonly string[],
  minor: number,
  nodeFiles: NodeFiles = {},
  unknownWords?: ReadonlySet<string>,
): ReadStart {
  const commandLine = readArgv(argv, minor, { unknownWords });
  const { config: path, 'config-dir': directory } = toKubeletFlags(commandLine.flags);
  const files: Files = new Map(
    Object.entries(nodeFiles).map(([name, content]) => [
      cleanPath(name),
      name.endsWith('/') ? undefined : content,
    ]),
  );
  const file = path ? readMainFile(files, path) : undefined;
  const dropIns = directory ? readDirectory(files, directory) : undefined;
  const unread = [file ?? [], dropIns?.files ?? []]
    .flat()
    .filter(({ document, diagnostics }) => !document && diagnostics.some(isError))
    .flatMap((unusable) => unusable.path ?? []);
  const secondReading = (file ?? dropIns) && readArgvAgain(argv, minor, unknownWords);
  return { commandLine, hasAllFlags: true, secondReading, file, dropIns, unread };
}

const isError = ({ severity }: { severity: string }): boolean => severity === 'error';

function readMainFile(files: Files, path: string): ConfigFile {
  const content = files.get(cleanPath(path));
  if (content !== undefined) return { path, ...readKubeletFile(content, path, true) };
  const message = `\`--config\` names ${excerpt(path)}, which was not supplied`;
  return { path, diagnostics: [errorOf('config/missing-file', message, { file: path })] };
}

function readDirectory(files: Files, directory: string): DropIns {
  const root = cleanPath(directory);
  const prefix = root === '.' ? '' : root.replace(/\/?$/, '/');
  const paths = [...files.keys()].filter(
    (path) => path === root || (path.startsWith(prefix) && isAbsolute(path) === isAbsolute(root)),
  );
  if (paths.length === 0) {
    const path = `${root}/`;
    const message = `\`--config-dir\` names ${excerpt(directory)}, and nothing in it was supplied; if it is empty, supply its path with a \`/\` at the end`;
    const diagnostics = [errorOf('config/missing-directory', message, { file: path })];
    return { directory, files: [{ path, diagnostics }] };
  }
  const read = paths.sort(compareInWalk).flatMap((path): ConfigFile | [] => {
    const content = files.get(path);
    if (content === undefined) return [];
    if (path.endsWith('.conf')) return { path, ...readKubeletFile(content, path, false) };
    const message = 'the kubelet skips a drop-in whose name does not end in `.conf`';
    return { path, diagnostics: [warningOf('config/ignored-file', message, { file: path })] };
  });
  return { directory, files: read };
}
