import type { Diagnostic, JsonObject, JsonValue } from '@kubeparse/core';
import { errorOf, isJsonObject, warningOf } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';
import type { ReadOptions } from '../options.js';
import { type PageCollector, createPageCollector } from '../pages.js';
import { locatorAt } from '../source/locator.js';
import { type Steps, fieldAt } from '../source/path.js';
import type { Finding, SourceValue } from '../source/source-value.js';
import { startOf } from '../source/source.js';
import { findFailure, pageOf } from './answers.js';
import { type Documents, readDocuments } from './documents.js';

/** A Kubernetes object together with the text that it was read from. */
export interface SourceObject extends SourceValue<JsonObject> {
  /** Whether it was an item of a list, and not a document of its own. */
  isItem: boolean;
}

/** The Kubernetes objects of an input. */
export interface Objects {
  /** An object's place here is its `objectIndex`. Steps and findings start at the object. */
  objects: SourceObject[];
  /** What could not be read, and warnings that concern no one object. */
  diagnostics: Diagnostic<YamlCode>[];
}

/** The objects so far, and the lists of which more pages must come. */
interface Flattening extends Objects {
  pages: PageCollector;
}

const NO_LIST_KIND = 'this list has no kind; add `kind: List`';
const CUT_SHORT =
  'this list ends without its `kind`, which kubectl writes after the items, so it was probably cut short and its last item may be incomplete; if it is whole, add `kind: List`';

/**
 * Reads an input and flattens its lists. Items of a `PodList` and its like get their `kind` and
 * `apiVersion`; whether other objects have them is left to the caller, as are the findings.
 * An input without objects gives the warning `yaml/empty`, unless it holds an empty list.
 */
export function readObjects(input: string | Uint8Array, options: ReadOptions = {}): Objects {
  const read = readDocuments(input, options);
  if (read.documents.length + read.diagnostics.length === 0) {
    return { objects: [], diagnostics: [emptyWarning(options.file)] };
  }
  return options.pages ? flattenPart(read, options.pages) : flattenDocuments(read);
}

/** The warning for an input without any document. */
export function emptyWarning(file: string | undefined): Diagnostic<YamlCode> {
  return warningOf('yaml/empty', 'the input is empty: it has no objects', startOf(file));
}

/** The second stage of {@link readObjects}, for documents from any source. */
export function flattenDocuments(read: Documents): Objects {
  const pages = createPageCollector();
  const { objects, diagnostics } = flattenPart(read, pages);
  return { objects, diagnostics: [...diagnostics, ...pages.result()] };
}

/** The objects of some documents, after which more pages of a list may follow. */
export function flattenPart({ documents, diagnostics }: Documents, pages: PageCollector): Objects {
  const result: Flattening = { objects: [], diagnostics: diagnostics.slice(), pages };
  for (const document of documents) flatten(document, false, result);
  return { objects: result.objects, diagnostics: result.diagnostics };
}

/**
 * The objects of items that were cut out of a list with these `fields`, and read as a list of their
 * own. Only the first items of a bare list get the warning for being one.
 */
export function flattenItems(
  read: Documents,
  fields: JsonObject | undefined,
  isBare: boolean,
  pages: PageCollector,
): Objects {
  if (isBare) return flattenPart(read, pages);
  const result: Flattening = { objects: [], diagnostics: read.diagnostics.slice(), pages };
  for (const list of read.documents) {
    if (Array.isArray(list.value)) addItems(list, [], list.value, fields, result);
    else flatten(list, false, result);
  }
  return result;
}

/** Names the type of a value, for a message. */
export function typeName(value: JsonValue): string {
  if (value === null) return 'null';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map';
  return `a ${typeof value}`;
}

function flatten(node: SourceValue, isItem: boolean, result: Flattening): void {
  const { value } = node;
  const { objects, diagnostics } = result;
  const refuse = (code: YamlCode, message: string, steps: Steps): void => {
    diagnostics.push(errorOf(code, message, node.locate(steps, 'key')));
  };
  const tolerate = (message: string): void => {
    diagnostics.push(warningOf('yaml/nonstandard', message, node.locate([], 'key')));
  };

  const failure = isJsonObject(value) ? findFailure(node, value) : undefined;
  if (failure) diagnostics.push(failure);

  if (Array.isArray(value) && !isItem) {
    tolerate('kubectl refuses a bare list; put it under the `items` of a `kind: List`');
    addItems(node, [], value, undefined, result);
  } else if (!isJsonObject(value)) {
    refuse('yaml/not-an-object', `this is ${typeName(value)}, not an object with a kind`, []);
  } else if (value.items === undefined || hasStrayItems(value)) {
    if (!failure) objects.push({ isItem, ...node, value });
  } else if (value.items === null || Array.isArray(value.items)) {
    if (isItem) tolerate('kubectl refuses a list inside a list; move its items up');
    if (!node.isPartial && !isFilled(value.kind)) {
      refuse('yaml/missing-kind', endsInItems(node, value) ? CUT_SHORT : NO_LIST_KIND, []);
    }
    if (value.spec !== undefined) diagnostics.push(readAsList(node));
    result.pages.push(pageOf(node, value));
    addItems(node, ['items'], value.items ?? [], value, result);
  } else {
    refuse('yaml/invalid-header', `\`items\` must be a list, but is ${typeName(value.items)}`, [
      'items',
    ]);
  }
}

/** JSON that was cut is not valid, but YAML that was cut between two values is. */
function endsInItems({ format }: SourceValue, list: JsonObject): boolean {
  return format === 'yaml' && (Object.keys(list).at(-1) === 'items' || list.kind === null);
}

/** Whether an object has empty `items` but is no list, so that flattening would leave no trace. */
export function hasStrayItems({ kind, items }: JsonObject): boolean {
  const isEmpty = items === null || (Array.isArray(items) && items.length === 0);
  return isEmpty && isFilled(kind) && !kind.endsWith('List');
}

/** The warning for an object that is lost because it has `items`. */
export function readAsList(node: SourceValue): Diagnostic<YamlCode> {
  const message =
    'kubectl takes any object with `items` for a list, and ignores the rest of it; remove `items`';
  return warningOf('yaml/ignored-text', message, node.locate(['items'], 'key'));
}

function addItems(
  parent: SourceValue,
  prefix: Steps,
  items: readonly JsonValue[],
  list: JsonObject | undefined,
  result: Flattening,
): void {
  const findings = shareOutFindings(parent.findings, prefix, items.length, result);
  items.forEach((item, index) => {
    const value = list ? withInheritedKind(item, list) : item;
    const locator = locatorAt(parent, [...prefix, index]);
    flatten(
      { value, format: parent.format, findings: findings.get(index) ?? [], ...locator },
      true,
      result,
    );
  });
}

/** Gives each item the findings inside it. Those on the list itself become plain diagnostics. */
function shareOutFindings(
  findings: readonly Finding[],
  prefix: Steps,
  itemCount: number,
  { diagnostics }: Objects,
): Map<number, Finding[]> {
  const byItem = new Map<number, Finding[]>();
  for (const finding of findings) {
    const { steps, diagnostic } = finding;
    const index = steps[prefix.length];
    const isInItem =
      typeof index === 'number' &&
      index < itemCount &&
      prefix.every((step, at) => steps[at] === step);
    if (isInItem) {
      const own = byItem.get(index) ?? [];
      byItem.set(index, own);
      own.push(findingInside(finding, prefix.length + 1));
    } else if (diagnostic.code !== 'yaml/merge-override') {
      diagnostics.push(diagnostic);
    }
  }
  return byItem;
}

/** A finding as seen from the part of the value that lies `depth` steps down. */
export function findingInside({ steps, diagnostic }: Finding, depth: number): Finding {
  const inner = steps.slice(depth);
  const { path, steps: outer, ...rest } = diagnostic;
  return { steps: inner, diagnostic: { ...rest, ...fieldAt(inner) } };
}

/** Whether an item needs nothing from its list: it has a header, or cannot be given one. */
export function hasHeader(item: JsonValue): boolean {
  if (!isJsonObject(item)) return item !== null;
  return isFilled(item.kind) || isFilled(item.apiVersion);
}

/** The API server leaves the kind out of the items of a typed list. */
function withInheritedKind(item: JsonValue, { apiVersion, kind: listKind }: JsonObject): JsonValue {
  const kind = isFilled(listKind) ? listKind.replace(/List$/, '') : '';
  const object = item ?? {};
  if (kind === '' || !isJsonObject(object) || hasHeader(object)) return item;
  const header = isFilled(apiVersion) ? { apiVersion, kind } : { kind };
  // Twice: first in the order of keys, and last to win over empty ones.
  return { ...header, ...object, ...header };
}

/** Whether a field is a string that is not empty. */
export function isFilled(value: JsonValue | undefined): value is string {
  return typeof value === 'string' && value !== '';
}
