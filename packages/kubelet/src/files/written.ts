// The files that an input writes on a node, as they are after its last write.
import { decodeText } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';
import { cleanPath } from '../config/paths.js';
import { type Excerpt, joinExcerpts, wholeInput } from '../config/read/excerpt.js';
import type { NodeFiles } from '../options.js';

/**
 * Why a text may not be the file's: it comes from something that is not followed, it is only what
 * was added to a file that was not supplied, or it depends on how the script runs.
 */
export type Doubt = 'unknown' | 'appended' | 'conditional';

/** A file, whose lines lead back to those of the input. If it is `unknown`, its text is empty. */
export interface WrittenFile extends Excerpt {
  readonly doubt?: Doubt | undefined;
}

export type WrittenFiles = ReadonlyMap<string, WrittenFile>;

/** Takes the writes of an input in their order. */
export interface Disk {
  write(path: string, content: WrittenFile, append?: boolean): void;
  /** The file as it is now, if the input has written it. */
  read(path: string): WrittenFile | undefined;
  result(): WrittenFiles;
}

/** Stands for the file of an edit whose path is not known, and which may be any of them. */
export const ANY_FILE = './*';

/** What {@link markUnknown} gives. */
export const UNKNOWN_MARK = /⟦[\w.]+⟧/;

/**
 * Stands in a file for a value that only the node knows. Unlike `$NAME`, it is plain text to YAML,
 * systemd and a shell, so it ends up in just the setting that it is part of.
 */
export const markUnknown = (expansion: string): string =>
  `⟦${/\w[\w.]{0,80}/.exec(expansion)?.[0] ?? 'value'}⟧`;

export const unknownAt = (place: Excerpt): WrittenFile => ({
  ...place,
  text: '',
  doubt: 'unknown',
});

/** A relative path starts with `./`, as a bare name would be that of an installed unit. */
const normalize = (path: string): string => cleanPath(path).replace(/^(?!\/)/, './');

/** @param before The files that the node has already. */
export function createDisk(before: NodeFiles): Disk {
  const files = new Map<string, { pieces: Excerpt[]; doubt: Doubt | undefined }>();

  function startOf(path: string): { pieces: Excerpt[]; doubt: Doubt | undefined } {
    const content = getOwn(before, path);
    if (content === undefined) return { pieces: [], doubt: 'appended' };
    const own = wholeInput(decodeText(content), path);
    return { pieces: [own], doubt: undefined };
  }

  function read(path: string): WrittenFile | undefined {
    const { pieces = [], doubt } = files.get(normalize(path)) ?? {};
    const joined = joinExcerpts(pieces);
    return joined && (doubt === 'unknown' ? unknownAt(joined) : { ...joined, doubt });
  }

  return {
    write(name, content, append = false) {
      const path = normalize(name);
      const earlier = files.get(path);
      if (append) {
        const file = earlier ?? startOf(path);
        file.pieces.push(content);
        file.doubt = content.doubt === 'unknown' ? 'unknown' : (file.doubt ?? content.doubt);
        files.set(path, file);
      } else {
        // Either text may be the one that stays.
        const isEither = content.doubt === 'conditional' && earlier !== undefined;
        files.set(path, { pieces: [content], doubt: isEither ? 'unknown' : content.doubt });
      }
    },
    read,
    result: () =>
      new Map(
        [...files.keys()].flatMap((path) => {
          const file = read(path);
          return file ? [[path, file] as const] : [];
        }),
      ),
  };
}

/** The node's files after the writes. A file whose text is not known is left out. */
export function filesAfter(before: NodeFiles, written: WrittenFiles): NodeFiles {
  const after = Array.from(written, ([path, { text }]) => [path, text] as const);
  const all = [...Object.entries(before), ...after];
  return Object.fromEntries(all.filter(([path]) => written.get(path)?.doubt !== 'unknown'));
}
