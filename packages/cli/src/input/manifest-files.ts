import { readFileSync } from 'node:fs';
import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { type ManifestFile, reviewFiles } from '@kubeparse/manifests';
import { type PageCollector, createPageCollector, parseObjects } from '@kubeparse/yaml';
import type { Command } from 'commander';
import type { Context } from '../context.js';
import { readDocument } from './document.js';
import type { Ignoring } from './ignore.js';
import { inputsOf } from './inputs.js';
import { type FoundFile, findFiles } from './search.js';

/** Up to this size, opening a stream costs more than reading the file. */
const SMALL_FILE = 2 ** 20;
const GZIP_FIRST_BYTE = 0x1f;
/** An object without a usable kind, and one that the next has overwritten. */
const HIDING: readonly string[] = [
  'manifests/missing-kind',
  'pod/other-kind',
  'yaml/missing-separator',
];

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
      try {
        const content = readAtOnce(found) ?? (await readDocument(input, context));
        if (content) files.push({ file: input.name, content, skippable: found.isSearched });
      } catch {
        const message = 'this file was not read, because of a fault in kubeparse; please report it';
        context.fail('cli/internal', message, input.name);
      }
    }
  }
  return files;
}

/**
 * The objects that `--against` names. Text that cannot be read is an error, as it may hide one, and
 * so is an argument without any object.
 */
export async function readOldObjects(
  args: readonly string[],
  ignoring: Ignoring,
  command: Command,
  context: Context,
): Promise<JsonObject[]> {
  const pages = createPageCollector();
  const found: JsonObject[][] = [];
  for (const arg of args) {
    const { errorCount } = context;
    const objects = objectsOf(
      await readManifestFiles([arg], ignoring, command, context),
      pages,
      context,
    );
    if (objects.length === 0 && context.errorCount === errorCount) {
      context.fail(
        'cli/empty',
        '--against finds no object to compare with',
        arg === '-' ? '<stdin>' : arg,
      );
    }
    found.push(objects);
  }
  for (const unfinished of pages.result()) context.report(unfinished);
  return found.flat();
}

function objectsOf(
  files: readonly ManifestFile[],
  pages: PageCollector,
  context: Context,
): JsonObject[] {
  const reviews = reviewFiles(files, { validation: 'strict', unrendered: 'error' });
  return files.flatMap(({ file, content }, index) => {
    const { skipped, diagnostics = [] } = reviews[index] ?? {};
    const faults = diagnostics.filter(hidesAnObject);
    if (skipped && content.length === 0) {
      // A `kubectl get` that failed leaves such a file.
      const message = 'this file is empty, so nothing is compared with it';
      context.report({ severity: 'warning', code: 'cli/not-compared', message, file });
    }
    for (const fault of faults) context.report({ ...fault, severity: 'error' });
    return skipped || faults.length > 0 ? [] : (parseObjects(content, { file, pages }).value ?? []);
  });
}

/** An old object may break any rule, as long as it was read and can be told from others. */
function hidesAnObject({ severity, code, objectIndex }: Diagnostic): boolean {
  // The next page may be in another argument.
  if (code === 'yaml/partial-list') return false;
  return HIDING.includes(code) || (severity === 'error' && objectIndex === undefined);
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
