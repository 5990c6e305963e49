import { decodeText } from '@kubeparse/core';
import { createChunkDecoder } from '@kubeparse/core/internal';
import type { ParseLogOptions } from '@kubeparse/klog';
import { UNHEALTHY_TEXT } from '@kubeparse/report/internal';
import { SAMPLE_SIZE, classifyFile, reasonOfText } from './classify.js';
import { createCopyFinder } from './copies.js';
import { createDumpSplitter, lineBreaksOf, hasTextBeforeObjects } from './dump.js';
import { COLLECTOR_LOG, type Place, TIME_FILES, createLayouts } from './layouts.js';
import { type OpenFile, openFile, sampleOf } from './open.js';
import { type LogReader, createLogReader } from './read-log.js';
import { createObjectReader, mayHoldObjects } from './read-objects.js';
import { HARMLESS, FAULT_AS_TEXT } from './reasons.js';
import type { BundleFile, BundleItem, FileOutcome } from './types.js';

/** What to read of a bundle, and how to read its logs. */
export interface ParseBundleOptions extends Omit<ParseLogOptions, 'source' | 'resume' | 'lines'> {
  /** `false` leaves the logs unread. Default: `true`. */
  logs?: boolean | undefined;
}

/** The items of one chunk. They are parsed as they are taken, and must all be taken before the next batch. */
type Batch = Iterable<BundleItem>;
type Reading = AsyncGenerator<Batch, FileOutcome | undefined>;

const LOG_NAME = /\.log(?:\.\d+)?(?:\.gz)?$|\/logs?\.txt$|_logs_/;
/** A file of objects up to this size is not parsed if a search shows that it has none of ours. */
const SEARCHED_SIZE = 2 ** 20;

/**
 * Reads the files of a support bundle, one at a time: its Pods, Events, Nodes and faulty conditions,
 * and then its logs. What stands in two files is given once. It never throws for a file: the item
 * `file` says why one was not read.
 *
 * @example
 * ```ts
 * import { parseBundle } from 'kubeparse/bundle';
 *
 * const pods = '{"items":[{"metadata":{"name":"a"},"spec":{"containers":[]},"status":{"phase":"Pending"}}]}';
 * for await (const item of parseBundle([{ path: 'shop/pods.json', read: () => pods }])) {
 *   if (item.kind === 'Pod') console.log(item.object.status?.phase, item.file); // Pending shop/pods.json
 * }
 * ```
 * @category Explain a support bundle
 */
export async function* parseBundle(
  files: Iterable<BundleFile>,
  options?: ParseBundleOptions,
): AsyncGenerator<BundleItem, void, undefined> {
  for await (const batch of batchesOf(files, options)) for (const item of batch) yield item;
}

/** {@link parseBundle} with one wait for each chunk, and none for each item. */
export async function* batchesOf(
  files: Iterable<BundleFile>,
  { logs = true, ...options }: ParseBundleOptions = {},
): AsyncGenerator<Batch> {
  const layouts = createLayouts();
  const findCopies = createCopyFinder();
  const seen = new Set<string>();
  /** Logs wait for the objects, whose names tell whose logs they are. */
  const waiting: { file: BundleFile; outcome: FileOutcome }[] = [];

  function logReaderOf(path: string, place: Place, sample: string): LogReader {
    const isCopy = findCopies(sample, place.pod);
    return createLogReader(path, place, { options, layouts, isCopy });
  }

  async function* survey(file: BundleFile, open: OpenFile): Reading {
    const { path } = file;
    for (const [name, time, format] of TIME_FILES) {
      const stated = name.test(path) ? time.exec(sampleOf(open, SAMPLE_SIZE))?.[0] : undefined;
      if (stated) yield [{ kind: 'taken', at: stated.replace(time, format) }];
      if (stated) return { path, readAs: 'nothing', reason: HARMLESS.onlyTime };
    }
    const outcome = classifyFile(path, open.start);
    if (outcome.readAs === 'objects') return yield* readObjects(path, open);
    // `classifyFile` has searched the start of an unknown text, and nothing of settings.
    const isUnsearched =
      outcome.readAs === 'settings' || (outcome.reason === HARMLESS.unknown && !open.isWhole);
    if (isUnsearched && (await showsFault(open))) outcome.reason = FAULT_AS_TEXT;
    const isText = outcome.reason === HARMLESS.unknown || outcome.reason === FAULT_AS_TEXT;
    if (outcome.readAs !== 'log' && !isText) return outcome;
    if (COLLECTOR_LOG.test(path)) return { path, readAs: 'nothing', reason: HARMLESS.collectorLog };
    if (!logs || (open.damage() !== undefined && outcome.readAs !== 'log')) return outcome;
    waiting.push({ file, outcome });
    return undefined;
  }

  async function* readObjects(path: string, opened: OpenFile): Reading {
    const open = await opened.readAhead(SEARCHED_SIZE);
    if (open.isWhole && !mayHoldObjects(decodeText(open.start)))
      return { path, readAs: 'nothing', reason: HARMLESS.otherKinds };
    const sample = sampleOf(open, SAMPLE_SIZE);
    const [decoder, split, objects] = [
      createChunkDecoder(),
      createDumpSplitter(hasTextBeforeObjects(sample)),
      createObjectReader(path, seen),
    ];
    let log: LogReader | undefined;
    let skipped = '';
    let missed: string | undefined;
    function* noted(text: string | undefined): Generator<BundleItem> {
      for (const found of objects.push(text)) {
        if (found.kind !== 'condition') layouts.note(found);
        yield found;
      }
    }
    function* take(piece: string | undefined): Generator<BundleItem> {
      for (const { section, text } of split(piece)) {
        const isLog = section !== 'objects';
        if (section === 'text') missed ??= reasonOfText(text);
        yield* noted(isLog ? lineBreaksOf(text) : text);
        if (!isLog && logs) skipped += lineBreaksOf(text);
        if (!isLog || !logs) continue;
        yield* (log ??= logReaderOf(path, { isPrevious: false }, sample)).push(skipped + text);
        skipped = '';
      }
    }
    for await (const chunk of open.chunks()) yield take(decoder.push(chunk));
    yield take(decoder.end());
    yield take(undefined);
    yield noted(undefined);
    if (log) yield log.push(undefined);
    const outcome = { ...objects.outcome(), ...(missed && { reason: missed }) };
    if (!log || outcome.readAs !== 'nothing') return { path, ...outcome };
    const { reason = HARMLESS.otherKinds } = outcome;
    return { path, ...log.outcome(), ...(reason !== HARMLESS.otherKinds && { reason }) };
  }

  async function* readLog(path: string, place: Place, open: OpenFile): Reading {
    const log = logReaderOf(path, place, sampleOf(open, SAMPLE_SIZE));
    for await (const chunk of open.chunks()) yield log.push(chunk);
    yield log.push(undefined);
    return { path, ...log.outcome() };
  }

  for (const file of files) yield* withFile(file, (open) => survey(file, open));
  const placed = waiting.map((one) => ({ ...one, place: layouts.placeOf(one.file.path) }));
  // A copy that names no Pod gives way to one that does, and a container's runs are read in order.
  const rankOf = ({ pod, isPrevious }: Place): number => (pod ? Number(!isPrevious) : 2);
  for (const { file, outcome, place } of placed.sort((a, b) => rankOf(a.place) - rankOf(b.place))) {
    // A container may write any text.
    const isLog = outcome.readAs === 'log' || (place.pod && LOG_NAME.test(file.path));
    if (isLog) yield* withFile(file, (open) => readLog(file.path, place, open));
    else yield [{ kind: 'file', ...outcome }];
  }
}

/** A failing Pod may stand anywhere in a text, not only in the start that a file is classified by. */
async function showsFault(open: OpenFile): Promise<boolean> {
  if (sampleOf(open, SAMPLE_SIZE).includes('\0')) return false;
  const decoder = createChunkDecoder();
  let text = '';
  for await (const chunk of open.chunks()) {
    text = text.slice(text.lastIndexOf('\n') + 1).slice(0, SAMPLE_SIZE) + decoder.push(chunk);
    if (UNHEALTHY_TEXT.test(text)) return true;
  }
  return false;
}

/** Reads one file, and ends with its outcome, unless it is put off. */
async function* withFile(
  file: BundleFile,
  read: (open: OpenFile) => Reading,
): AsyncGenerator<Batch> {
  const open = await openFile(file, SAMPLE_SIZE);
  try {
    const outcome = yield* read(open);
    const reason = open.damage();
    if (outcome) yield [{ kind: 'file', ...outcome, ...(reason !== undefined && { reason }) }];
  } finally {
    await open.close();
  }
}
