import type { JsonObject, Result } from '@kubeparse/core';
import { resultOf } from '@kubeparse/core/internal';
import type { YamlCode } from './codes.js';
import type { ParseObjectsOptions } from './options.js';
import { readCheckedObjects } from './read/checked-objects.js';
import { rangeAt, stepsAt } from './source/navigate.js';
import type { SourceRange } from './source/source.js';

/** An object of an input, and the places of its fields in the text. */
export interface ParsedDocument {
  /** The object, as {@link parseObjects} gives it. Changing it does not change any position. */
  value: JsonObject;
  /**
   * The whole range of the value at `steps`, quotes included, or the range of its key. An empty
   * value has an empty range after its colon. A value that an alias or a merge brings in is found
   * at its anchor.
   *
   * @param steps - Keys and list indexes from the object down, as in a diagnostic's `steps`.
   * @returns `undefined` if the text does not have this field, or the field has no key.
   */
  locate(steps: readonly (string | number)[], part?: 'key' | 'value'): SourceRange | undefined;
  /**
   * The steps of the innermost field whose key or value holds a position. The position just after
   * a value counts too, because a cursor is often there. Lines and columns count from 1.
   *
   * @returns `undefined` if the position is outside this object.
   */
  stepsAt(line: number, column: number): (string | number)[] | undefined;
}

/**
 * Reads objects like {@link parseObjects}, for editors and codemods: each object can also give the
 * range of a field, and the field at a position. Each item of a list is an object of its own.
 *
 * @category Read and write objects
 * @example
 * ```ts
 * import { parseDocuments } from 'kubeparse/yaml';
 *
 * const [service] = parseDocuments(`apiVersion: v1
 * kind: Service
 * spec:
 *   ports:
 *     - port: 80
 * `).value ?? [];
 * console.log(service?.locate(['spec', 'ports', 0, 'port'])?.column); // 13
 * console.log(service?.stepsAt(5, 8)?.join('/')); // spec/ports/0/port
 * ```
 */
export function parseDocuments(
  input: string | Uint8Array,
  options?: ParseObjectsOptions,
): Result<ParsedDocument[], YamlCode> {
  const { objects, diagnostics } = readCheckedObjects(input, options);
  const documents = objects.map((object): ParsedDocument => ({
    value: object.value,
    locate: (steps, part = 'value') => rangeAt(object, steps, part),
    stepsAt: (line, column) => stepsAt(object, { line, column }),
  }));
  return resultOf(documents, diagnostics);
}
