import type { JsonValue } from '@kubeparse/core';
import type { Spans } from '../source/spans.js';
import { readJson } from './json.js';
import { type Reader, type Settings, createReader } from './reader.js';
import { prepareYaml, readYaml } from './yaml.js';

/** `json` only for a text that `JSON.parse` accepts. */
export type Format = 'yaml' | 'json';

/** Makes one pass over the text of a document. The reader holds what was wrong with it. */
export function readText(
  text: string,
  format: Format,
  settings: Settings,
  aliasNodes: number,
  spans?: Spans,
): { value: JsonValue | undefined; reader: Reader } {
  const prepared = format === 'json' ? text : prepareYaml(text);
  const reader = createReader(prepared, settings, aliasNodes, spans);
  return { value: format === 'json' ? readJson(reader) : readYaml(reader), reader };
}
