// The answer of `/configz`: the configuration of a running kubelet, without its empty fields.
import { closingQuote, isJsonObject } from '@kubeparse/core/internal';
import { ROOT, fieldTypesOf } from '../config/fields.js';
import { type Part, partOf, partsAt, stringAt } from '../config/part.js';
import { type Excerpt, documentsIn, excerptAfter } from '../config/read/excerpt.js';
import { type Gap, gapOf } from '../gaps.js';
import { type FoundKubelets, joinFound, originAt } from './form.js';

const ANSWER_START = /\{\s*"kubeletconfig"\s*:\s*\{/g;
/** Fields that every kubelet prints, whatever their values. */
const ALWAYS_PRINTED: readonly string[] = ['authentication', 'authorization', 'syncFrequency'];
/** The keys under which people add the node's name. */
const NAME_KEYS: readonly string[] = ['node', 'nodeName', 'name', 'host'];

export const hasAlwaysPrintedFields = (config: Part): boolean =>
  ALWAYS_PRINTED.every((name) => partOf(config, [name]));

/** Each answer in the output of a loop over nodes. The word before an answer is its node's name. */
export function readConfigzAnswers(input: Excerpt): FoundKubelets | undefined {
  const { text } = input;
  const found: FoundKubelets[] = [];
  let [end, lines] = [0, 0];
  for (const { index: start } of text.matchAll(ANSWER_START)) {
    if (start < end) continue;
    const before = text.slice(end, start);
    end = endOfObject(text, start);
    const answer = text.slice(start, end);
    lines += countLines(before);
    const indent = ' '.repeat(Math.min(before.length - before.lastIndexOf('\n') - 1, 200));
    const { documents, diagnostics } = documentsIn(excerptAfter(input, lines, indent + answer));
    lines += countLines(answer);
    const answers = documents.map((object) => readConfigzObject(object, labelIn(before)));
    found.push(joinFound([...answers, { kubelets: [], diagnostics }]));
  }
  return found.length > 0 ? joinFound(found) : undefined;
}

export function readConfigzObject(object: Part, label?: string): FoundKubelets | undefined {
  const [config] = partsAt(object, 'kubeletconfig');
  if (!config || !isJsonObject(config.value)) return undefined;
  return describe(config, hostIn(object) ?? label, []);
}

/** What `jq .kubeletconfig` leaves: JSON with the kubelet's fields, and no header. */
export function readBareConfigz(object: Part): FoundKubelets | undefined {
  if (!isJsonObject(object.value) || 'kind' in object.value) return undefined;
  if (hasAlwaysPrintedFields(object)) return describe(object, undefined, []);
  const names = Object.keys(object.value).filter((name) => !NAME_KEYS.includes(name));
  const isJson = isQuoted(object, names[0]);
  const areFields = names.every((name) => Object.hasOwn(fieldTypesOf(ROOT) ?? {}, name));
  if (!isJson || !areFields || !names.some((name) => /[A-Z]|^auth/.test(name))) return undefined;
  return describe(object, hostIn(object), [
    gapOf('partial-input', 'the input is only a part of what `/configz` gives'),
  ]);
}

/** A key is longer in the text than its name only if it has quotes, as all keys of JSON have. */
function isQuoted(object: Part, name = ''): boolean {
  const { column, endColumn } = object.locate([name], 'key');
  return endColumn - column > name.length;
}

function describe(document: Part, host: string | undefined, gaps: Gap[]): FoundKubelets {
  const origin = { ...originAt(document.locate([], 'value')), ...(host !== undefined && { host }) };
  const config = { document, diagnostics: [] };
  return {
    kubelets: [{ form: 'configz', ...origin, config, gaps, diagnostics: [] }],
    diagnostics: [],
  };
}

const hostIn = (object: Part): string | undefined =>
  NAME_KEYS.map((key) => stringAt(object, key)).find(Boolean);

/** The node in `=== node-a ===`, `"node-a":` or the command that asked it. */
function labelIn(before: string): string | undefined {
  const line = before.trimEnd().slice(-300).split('\n').at(-1) ?? '';
  const asked = /nodes\/([\w.-]+)\/proxy/.exec(line)?.[1];
  return asked ?? /^\W*(?:[Nn]ode\W+)?(\w[\w.-]*)\W*$/.exec(line.replace(/^\W*```\w*/, ''))?.[1];
}

/** The offset after the JSON object that starts at `start`, or the end of a text that was cut. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === '"') at = closingQuote(text, at);
    else if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at + 1;
    if (at === -1) break;
  }
  return text.length;
}

const countLines = (text: string): number => text.split('\n').length - 1;
