import type { Diagnostic, JsonValue } from '@kubeparse/core';
import { errorOf, getOwn, isJsonObject, warningOf } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';
import { type Steps, fieldAt } from '../source/path.js';
import { type SourceObject, isFilled, typeName } from './objects.js';

const STRING_FIELDS = [
  'name',
  'generateName',
  'namespace',
  'uid',
  'resourceVersion',
  'creationTimestamp',
];
const STRING_MAPS = ['labels', 'annotations'];

/** Checks the little that kubectl asks of an object whose kind it does not know. */
export function checkHeader(object: SourceObject): Diagnostic<YamlCode>[] {
  const { value, isItem } = object;
  const diagnostics: Diagnostic<YamlCode>[] = [];
  const place = (steps: Steps): Partial<Diagnostic<YamlCode>> => ({
    ...fieldAt(steps),
    ...object.locate(steps, 'value'),
  });
  const expect = (type: string, child: JsonValue | undefined, steps: Steps): void => {
    if (child === undefined || child === null || typeName(child) === type) return;
    const advice = type === 'a string' && typeof child !== 'object' ? '; put it in quotes' : '';
    const message = `this must be ${type}, but is ${typeName(child)}${advice}`;
    diagnostics.push(errorOf('yaml/invalid-header', message, place(steps)));
  };

  const { kind, apiVersion, metadata } = value;
  expect('a string', kind, ['kind']);
  expect('a string', apiVersion, ['apiVersion']);
  if ((kind ?? '') === '') {
    diagnostics.push(errorOf('yaml/missing-kind', 'this object has no `kind`', place(['kind'])));
  } else if ((apiVersion ?? '') === '') {
    // kubectl reads such a document, though it cannot send it anywhere; such an item it refuses.
    const make = isItem ? errorOf : warningOf;
    diagnostics.push(
      make('yaml/invalid-header', 'this object has no `apiVersion`', place(['apiVersion'])),
    );
  } else if (isFilled(apiVersion) && apiVersion.indexOf('/') !== apiVersion.lastIndexOf('/')) {
    const message = 'an `apiVersion` has at most one slash, as in `apps/v1`';
    diagnostics.push(errorOf('yaml/invalid-header', message, place(['apiVersion'])));
  }

  // kubectl does not look at the metadata of list items.
  if (isItem) return diagnostics;
  expect('a map', metadata, ['metadata']);
  if (!isJsonObject(metadata)) return diagnostics;
  for (const field of STRING_FIELDS)
    expect('a string', getOwn(metadata, field), ['metadata', field]);
  for (const field of STRING_MAPS) {
    const map = getOwn(metadata, field);
    expect('a map', map, ['metadata', field]);
    if (!isJsonObject(map)) continue;
    for (const [key, child] of Object.entries(map))
      expect('a string', child, ['metadata', field, key]);
  }
  return diagnostics;
}
