import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { errorOf, excerpt, isJsonObject } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';
import { type Objects, type SourceObject, findingInside, isFilled } from '../read/objects.js';
import { locatorAt } from '../source/locator.js';

/** What happened to the object of a watch event. */
export type WatchEventType = 'ADDED' | 'MODIFIED' | 'DELETED';

/** An object, and the type of the watch event that held it. */
export interface WatchedObject extends SourceObject {
  event?: WatchEventType;
}

/** Replaces each watch event with its object. A bookmark has none, and an error ends a watch. */
export function unwrapEvents(read: Objects): {
  objects: WatchedObject[];
  diagnostics: Diagnostic<YamlCode>[];
} {
  const objects: WatchedObject[] = [];
  const diagnostics = [...read.diagnostics];
  for (const outer of read.objects) {
    const { kind = 'WatchEvent', type, object: value } = outer.value;
    if (kind !== 'WatchEvent' || !isJsonObject(value)) objects.push(outer);
    else if (type === 'ERROR') diagnostics.push(watchError(outer, value));
    else if (type === 'ADDED' || type === 'MODIFIED' || type === 'DELETED') {
      const findings = outer.findings.flatMap((finding) => {
        if (finding.steps[0] === 'object' && finding.steps.length > 1)
          return findingInside(finding, 1);
        diagnostics.push(finding.diagnostic);
        return [];
      });
      objects.push({ ...outer, ...locatorAt(outer, ['object']), value, findings, event: type });
    } else if (type !== 'BOOKMARK') objects.push(outer);
  }
  return { objects, diagnostics };
}

function watchError(event: SourceObject, { message }: JsonObject): Diagnostic<YamlCode> {
  const cause = isFilled(message) ? `: ${excerpt(message)}` : '';
  return errorOf(
    'yaml/watch-error',
    `the server ended the watch, so later changes are missing${cause}`,
    event.locate(['object', 'message'], 'value'),
  );
}
