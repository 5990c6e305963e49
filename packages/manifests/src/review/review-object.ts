import type { JsonObject } from '@kubeparse/core';
import { warningOf } from '@kubeparse/core/internal';
import { findApplyFaults, locateHeader, readHeader } from '@kubeparse/pod/internal';
import { fieldAt } from '@kubeparse/yaml/internal';
import { findApiNotice } from '../api/kind-table.js';
import type { Api } from '../api/versions.js';
import { checkResource } from './check-resource.js';
import { checkUnknown } from './check-unknown.js';
import { checkWorkload } from './check-workload.js';
import { findOldObjects } from './old-objects.js';
import { type Outcome, type Subject, located } from './subject.js';
import type { ManifestDiagnostic } from './types.js';

/** Checks one object as far as its kind allows. */
export function reviewObject(subject: Subject): Outcome {
  const { source, objectIndex, settings } = subject;
  const header = readHeader(source.value, settings.kinds);
  const { faults } = header;
  const isServed = !faults.some(({ code }) => code.endsWith('/wrong-api-version'));
  // All API versions of a workload have the same template, so it is worth checking under any.
  const api = isServed || header.api?.schema === 'pod' ? header.api : undefined;
  const old = api ? findOldObjects(settings.old, source.value) : [];
  const outcome =
    (api && checkBuiltIn(subject, api, old.length === 1 ? old[0] : undefined)) ??
    checkUnknown(subject, faults.length === 0);

  const others: ManifestDiagnostic[] = [];
  if (old.length > 1) {
    const message = `the update was not checked, because ${old.length} namespaces have an old object of this name; add a \`namespace\``;
    others.push(warningOf('manifests/not-compared', message, fieldAt(['metadata', 'name'])));
  }
  if (settings.validation === 'kubectl') {
    others.push(...findApplyFaults(source.value, api?.kind === 'Pod', 'manifests/forbidden'));
  }
  const notice =
    api && isServed && source.value.apiVersion ? findApiNotice(api, settings.releases) : undefined;
  if (notice) others.push(notice);
  return {
    ...outcome,
    diagnostics: [
      ...locateHeader(header, source, objectIndex),
      ...outcome.diagnostics,
      ...others.map((found) => located(subject, found)),
    ],
  };
}

function checkBuiltIn(
  subject: Subject,
  api: Api,
  old: JsonObject | undefined,
): Outcome | undefined {
  if (api.schema === 'table') return checkResource(subject, api, old);
  return api.schema === 'pod' ? checkWorkload(subject, api, old) : undefined;
}
