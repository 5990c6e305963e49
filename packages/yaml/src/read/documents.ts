import { type Diagnostic, decodeText } from '@kubeparse/core';
import { errorOf, isJsonObject } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';
import type { ReadOptions } from '../options.js';
import type { SourceValue } from '../source/source-value.js';
import { createSource, startOf } from '../source/source.js';
import { readJsonStream } from './json-stream.js';
import { type ReadState, settingsOf, sizeLimitOf, createReadState } from './read-state.js';
import { findCollapsed, findUnmarkedUtf16, findWrongInput } from './wrong-input.js';
import { readYamlStream } from './yaml-stream.js';

/** The documents of an input. */
export interface Documents {
  /** Those that could be read, without the empty ones. Of a broken list, the items without a fault. */
  documents: SourceValue[];
  /** Why the others could not, and warnings that concern no one value. */
  diagnostics: Diagnostic<YamlCode>[];
}

const MAX_INPUT_SIZE = 256 * 1024 * 1024;

/** Reads each YAML document or JSON value of an input, whatever it holds. */
export function readDocuments(input: string | Uint8Array, options: ReadOptions = {}): Documents {
  const { file } = options;
  const maxInputSize = sizeLimitOf(options, MAX_INPUT_SIZE);
  if (input.length > maxInputSize) {
    const message = `the input has a size of ${input.length}, more than ${maxInputSize} (the option maxInputSize); read a long list as a stream`;
    return { documents: [], diagnostics: [errorOf('yaml/too-large', message, startOf(file))] };
  }

  const source = createSource(decodeText(input), file);
  const collapsed = findCollapsed(source.text, startOf(file));
  if (collapsed) return { documents: [], diagnostics: [collapsed] };

  const state = createReadState(source, { settings: settingsOf(options), aliasNodes: 0 });
  readWhole(state);

  const { documents, diagnostics } = state;
  const isDoubtful = documents.length + diagnostics.length > 0 && !documents.some(hasManifest);
  const wrong = isDoubtful ? findWrongInput(source.text, startOf(file)) : undefined;
  if (wrong) return { documents: [], diagnostics: [wrong] };
  const unmarked = documents.length > 0 ? findUnmarkedUtf16(input, startOf(file)) : undefined;
  return { documents, diagnostics: unmarked ? [unmarked, ...diagnostics] : diagnostics };
}

/** Reads all of a source: as JSON for as long as it is JSON, and then as YAML. */
export function readWhole(state: ReadState): void {
  readYamlStream(state, readJsonStream(state));
}

/** Whether a document looks like an object, a list of objects or a watch event. */
export function hasManifest({ value }: SourceValue): boolean {
  const first = Array.isArray(value) ? value[0] : value;
  if (!isJsonObject(first)) return false;
  const { kind, items, object } = first;
  return (
    kind !== undefined || items !== undefined || (isJsonObject(object) && 'apiVersion' in object)
  );
}
