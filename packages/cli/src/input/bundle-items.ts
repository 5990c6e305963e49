// The logs or the Pods of a bundle, for the commands that print them and have no section on coverage.
import {
  type BundleFile,
  type BundleItem,
  type FileOutcome,
  type ParseBundleOptions,
  parseBundle,
  wasMissed,
} from '@kubeparse/bundle';
import type { LogEntry } from '@kubeparse/klog';
import type { Context } from '../context.js';
import { failIfUnread } from './bundle.js';
import type { PodItem } from './pods.js';

const OBJECT_FILE = /\.(?:json|ya?ml)(?:\.gz)?$/;
const MAX_WARNINGS = 5;

/** The entries of a bundle's logs, file after file. `name` is what the user called the bundle. */
export async function* bundleEntries(
  files: readonly BundleFile[],
  name: string | undefined,
  options: ParseBundleOptions,
  context: Context,
): AsyncGenerator<LogEntry[]> {
  const isOneFile = files.length === 1 && files[0]?.path === name;
  let hasLogs = false;
  for await (const item of itemsOf(files, name, options, context)) {
    if (item.kind !== 'entries') continue;
    hasLogs = true;
    if (isOneFile) for (const entry of item.entries) delete entry.source;
    yield item.entries;
  }
  if (!hasLogs && context.errorCount === 0)
    context.fail('cli/no-records', 'the input holds no log', name);
}

/** The Pods and Events of a bundle. */
export async function* bundlePods(
  files: readonly BundleFile[],
  name: string | undefined,
  context: Context,
): AsyncGenerator<PodItem> {
  for await (const item of itemsOf(files, name, { logs: false }, context)) {
    if (item.kind === 'Pod') yield { value: item.object };
    else if (item.kind === 'Event') yield { clusterEvent: item.object };
    else if (item.kind === 'file' && wasMissed(item) && mayHoldObjects(item)) {
      // The error marks the table as incomplete. The user gets it as a warning.
      const message = item.reason ?? '';
      yield { diagnostics: [{ severity: 'error', code: 'cli/unreadable', message }] };
    }
  }
}

/** Warns at the end of the files that could not be read, and fails if that is all of them. */
async function* itemsOf(
  files: readonly BundleFile[],
  name: string | undefined,
  options: ParseBundleOptions,
  context: Context,
): AsyncGenerator<BundleItem> {
  const outcomes: FileOutcome[] = [];
  for await (const item of parseBundle(files, options)) {
    if (item.kind === 'file') outcomes.push(item);
    yield item;
  }
  context.progress.clear();
  failIfUnread(outcomes, name, context);
  if (outcomes.every(({ readAs }) => readAs === 'nothing')) return;
  const lost = outcomes.filter(
    (file) => wasMissed(file) && (options.logs !== false || mayHoldObjects(file)),
  );
  for (const { path, reason = '' } of lost.slice(0, MAX_WARNINGS))
    context.report({ severity: 'warning', code: 'cli/unreadable', message: reason, file: path });
  if (lost.length <= MAX_WARNINGS) return;
  const message = `${lost.length - MAX_WARNINGS} more not shown; \`kubeparse report --json\` lists every file`;
  context.report({ severity: 'warning', code: 'cli/more-diagnostics', message });
}

const mayHoldObjects = ({ path, readAs }: FileOutcome): boolean =>
  readAs === 'objects' || OBJECT_FILE.test(path);
