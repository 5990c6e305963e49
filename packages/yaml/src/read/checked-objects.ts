// What kubectl makes of objects whose kinds it does not know.
import type { Diagnostic } from '@kubeparse/core';
import type { YamlCode } from '../codes.js';
import type { ParseObjectsOptions } from '../options.js';
import { checkHeader } from './header.js';
import {
  type Objects,
  type SourceObject,
  hasStrayItems,
  readAsList,
  readObjects,
} from './objects.js';

/** The objects of an input, with every diagnostic about it in the order of the text. */
export function readCheckedObjects(
  input: string | Uint8Array,
  options: ParseObjectsOptions | undefined,
): Objects {
  const read = readObjects(input, options);
  const lost = read.objects.filter(({ value }) => hasStrayItems(value));
  const objects = read.objects.filter(({ value }) => !hasStrayItems(value));
  const diagnostics = [
    ...read.diagnostics,
    ...lost.map(readAsList),
    ...objects.flatMap(checkObject),
  ];
  return { objects, diagnostics: diagnostics.sort(inTextOrder) };
}

/** The reader's findings in an object, and what is wrong with its header. */
export function checkObject(object: SourceObject, objectIndex: number): Diagnostic<YamlCode>[] {
  const findings = object.findings
    .map(({ diagnostic }) => diagnostic)
    // Overriding is what merges are for, and kubectl accepts it.
    .filter(({ code }) => code !== 'yaml/merge-override');
  return [...findings, ...checkHeader(object)].map((diagnostic) => ({
    ...diagnostic,
    objectIndex,
  }));
}

/** Sorts diagnostics by line and column. Those without a place come first. */
export function inTextOrder(a: Diagnostic, b: Diagnostic): number {
  return (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}
