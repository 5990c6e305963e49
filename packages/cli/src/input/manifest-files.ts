import { readFileSync } from 'node:fs';
import type { JsonObject } from '@kubeparse/core';
import { type ManifestFile, reviewFiles } from '@kubeparse/manifests';
import { parseObjects } from '@kubeparse/yaml';
import type { Command } from 'commander';
import type { Context } from '../context.js';
import { readDocument } from './document.js';
import type { Ignoring } from './ignore.js';
import { inputsOf } from './inputs.js';
import { type FoundFile, findFiles } from './search.js';

/** Up to this size, opening a stream costs more than reading the file. */
const SMALL_FILE = 2 ** 20;
const GZIP_FIRST_BYTE = 0x1f;

/** Reads the files, folders and globs of a command line. What cannot be read is reported. */
export async function readManifestFiles(
  args: readonly string[],
  ignoring: Ignoring,
  command: Command,
  context: Context,
): Promise<ManifestFile[]> {
  // Refuses a terminal as input, and standard input twice.
  inputsOf(args, command, context);
  const files: ManifestFile[] = [];
  for (const found of findFiles(args.length > 0 ? args : ['-'], ignoring, context)) {
    for (const input of inputsOf([found.path], command, context)) {
      const content = readAtOnce(found) ?? (await readDocument(input, context));
      if (content) files.push({ file: input.name, content, skippable: found.isSearched });
    }
  }
  return files;
}

/** The objects that `--against` names. Text that cannot be read is an error, as it may hide one. */
export function objectsOf(files: readonly ManifestFile[], context: Context): JsonObject[] {
  const reviews = reviewFiles(files, { validation: 'warn' });
  return files.flatMap(({ file, content }, index) => {
    const { skipped, diagnostics = [] } = reviews[index] ?? {};
    if (skipped) return [];
    for (const found of diagnostics) {
      if (found.severity === 'error' && found.objectIndex === undefined) context.report(found);
    }
    return parseObjects(content, { file }).value ?? [];
  });
}

/** Gives nothing where `readDocument` has more to do, or a failure to explain. */
function readAtOnce({ path, size, isSearched }: FoundFile): Uint8Array | undefined {
  if (size === undefined || size > SMALL_FILE || (size === 0 && !isSearched)) return undefined;
  try {
    const bytes = readFileSync(path);
    return bytes[0] === GZIP_FIRST_BYTE ? undefined : bytes;
  } catch {
    return undefined;
  }
}
