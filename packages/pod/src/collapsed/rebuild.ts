// Runs the stages, starts again after damaged text, and says what was lost or guessed.
import { type Diagnostic, type JsonValue, decodeText } from '@kubeparse/core';
import { errorOf, isJsonObject, warningOf } from '@kubeparse/core/internal';
import {
  type Objects,
  type Source,
  type SourceValue,
  type Steps,
  type YamlCode,
  createSource,
  createSpans,
  flattenDocuments,
  formatPath,
  locatorOf,
} from '@kubeparse/yaml/internal';
import { podStruct } from '../decode/struct.js';
import type { Mark } from './advance.js';
import { type Document, build } from './build.js';
import { type Frame, placeNext, rootFrame } from './frames.js';
import { search } from './search.js';
import { splitWords } from './words.js';

const SIGN_OF_PODS = / kind: Pod| items: (?:\[\]|- metadata:)/;
/** How often the whole text may be read again after values that never end. */
const MAX_REREADINGS = 8;
const REBUILT =
  'the line breaks of this YAML were lost, so it was rebuilt; line breaks and runs of spaces in text cannot come back, and `managedFields` is left out';
const AMBIGUOUS = 'without its line breaks this can be read in two ways; the likelier was taken';

/** Rebuilds the Pods of `kubectl get -o yaml` output whose whitespace was collapsed, if it has any. */
export function rebuildCollapsed(
  input: string | Uint8Array,
  file: string | undefined,
  strict: boolean,
): Objects | undefined {
  return rebuildSource(createSource(decodeText(input), file), strict);
}

/** Like {@link rebuildCollapsed}, for a text that may be one document of a stream. */
export function rebuildSource(source: Source, strict: boolean): Objects | undefined {
  if (!SIGN_OF_PODS.test(source.text)) return undefined;
  const split = splitWords(source.text);
  const { words, offsets } = split;
  const rangeOf = (index: number): Partial<Diagnostic<YamlCode>> => {
    const start = offsets[index] ?? 0;
    return source.range(start, start + (words[index]?.length ?? 0));
  };
  const root = rootFrame(podStruct());
  const spans = createSpans();
  const documents: SourceValue[] = [];
  const diagnostics: Diagnostic<YamlCode>[] = [
    (strict ? errorOf : warningOf)('yaml/collapsed', REBUILT, rangeOf(0)),
  ];
  const doubts = new Map<JsonValue | undefined, Steps[]>();

  let wordsToReread = MAX_REREADINGS * words.length;
  let start: Mark | undefined = startAt(words[0] === '---' ? 1 : 0, root);
  while (start) {
    const outcome = search(words, root, start);
    const built = build(outcome, split, spans);
    const { isComplete, end, marks } = outcome;
    const last = built.at(-1)?.value;
    const isCut = !isComplete || (last?.kind === 'Pod' && !last.spec);
    if (isCut) {
      dropUnfinished(built);
      const word = words[end];
      const cause = word ? 'kubectl would not write this word here' : 'the text breaks off';
      const message = `${cause}; an unfinished Pod is left out`;
      diagnostics.push(errorOf('yaml/syntax', message, rangeOf(word ? end : end - 1)));
    }
    for (const document of built) {
      const { value, span } = document;
      const locator = locatorOf(source, (steps) => spans.find(value, span, steps));
      documents.push({ value, format: 'yaml', findings: [], isPartial: isCut, ...locator });
      shareOutDoubts(document, doubts);
    }
    // An unclosed quote may have run over the start of the next Pod.
    const from = Math.max((marks.at(-1)?.index ?? end) - 3, start.index + 3);
    wordsToReread -= end - from;
    start = isCut
      ? findNextPod(words, wordsToReread < 0 ? Math.max(from, end) : from, root)
      : undefined;
  }

  const read = flattenDocuments({ documents, diagnostics });
  read.objects.forEach((object, objectIndex) => {
    if ((object.value.kind ?? 'Pod') !== 'Pod') return;
    for (const steps of doubts.get(object.value.metadata) ?? []) {
      const path = formatPath(podStruct(), steps);
      const place = { path, steps: [...steps], objectIndex, ...object.locate(steps, 'value') };
      read.diagnostics.push(warningOf('yaml/ambiguous', AMBIGUOUS, place));
    }
  });
  return read;
}

/** The mark before a document whose first word is at `index`. */
function startAt(index: number, root: Frame): Mark {
  return { previous: undefined, index: index - 1, frame: root };
}

/** The mark before the next Pod: that of a document, or the `items` of a list. */
function findNextPod(words: readonly string[], from: number, root: Frame): Mark | undefined {
  for (let index = from; index < words.length; index++) {
    const ahead = words.slice(index, index + 5).join(' ');
    if (/^apiVersion: v1 (?:items:|kind: Pod metadata:)/.test(ahead)) return startAt(index, root);
    if (!/^- (?:apiVersion: v1 kind: Pod$|metadata:)/.test(ahead)) continue;
    let mark = startAt(index - 1, root);
    placeNext(root, 'items', (frame) => (mark = { previous: mark, index: index - 1, frame }));
    return mark;
  }
  return undefined;
}

/** Removes the Pod in which reading stopped, unless it got as far as the last field of all. */
function dropUnfinished(documents: Document[]): void {
  const { value } = documents.at(-1) ?? {};
  const items = Array.isArray(value?.items) ? value.items : undefined;
  const pod = items ? items.at(-1) : value;
  const time = isJsonObject(pod) && isJsonObject(pod.status) && pod.status.startTime;
  const isFinished = typeof time === 'string' && /^\d\S+Z$/.test(time);
  if (!isFinished && !(items && value?.kind)) (items ?? documents).pop();
}

/** Files each doubt under its Pod's `metadata`, which stays the same when a list is flattened. */
function shareOutDoubts(
  { value, doubts }: Document,
  byPod: Map<JsonValue | undefined, Steps[]>,
): void {
  const { items } = value;
  for (const steps of doubts) {
    const pod = Array.isArray(items) ? items[Number(steps[1])] : value;
    if (!isJsonObject(pod) || !pod.metadata) continue;
    const own = byPod.get(pod.metadata) ?? [];
    byPod.set(pod.metadata, own);
    own.push(steps.slice(pod === value ? 0 : 2));
  }
}
