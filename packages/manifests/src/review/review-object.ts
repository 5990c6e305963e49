import type { Diagnostic } from '@kubeparse/core';
import { checkObject as checkUntyped } from '@kubeparse/yaml/internal';
import { readHeader } from '../api/header.js';
import { checkResource } from './check-resource.js';
import { checkWorkload } from './check-workload.js';
import { checkApply } from './kubectl.js';
import { findOldObject } from './old-objects.js';
import { type Outcome, type Subject, located } from './subject.js';

/** Checks one object as far as its kind allows. */
export function reviewObject(subject: Subject): Outcome {
  const { source, settings } = subject;
  const { api, faults } = readHeader(source.value, settings.releases);
  const check = api?.struct === '' ? checkWorkload : checkResource;
  const outcome = api
    ? check(subject, api, findOldObject(settings.old, source.value))
    : checkUnknown(subject, faults.length > 0);
  const ofHeader = faults.map((fault) => located(subject, { ...fault, steps: [fault.path] }));
  const ofApply = settings.validation === 'kubectl' ? checkApply(subject, api?.kind) : [];
  return { ...outcome, diagnostics: [...ofHeader, ...outcome.diagnostics, ...ofApply] };
}

/** Without a schema there is still what the reader found, and the little that kubectl asks. */
function checkUnknown(
  { source, objectIndex, settings }: Subject,
  isHeaderReported: boolean,
): Outcome {
  const isAboutHeader = ({ code, path }: Diagnostic): boolean =>
    code !== 'yaml/duplicate-key' &&
    code !== 'yaml/missing-separator' &&
    (path === 'kind' || path === 'apiVersion');
  const diagnostics = checkUntyped(source, objectIndex)
    .filter((found) => !(isHeaderReported && isAboutHeader(found)))
    .map((found): Diagnostic => {
      const isRefused = found.code === 'yaml/duplicate-key' && settings.validation === 'strict';
      return isRefused ? { ...found, severity: 'error' } : found;
    });
  return { checked: 'none', diagnostics };
}
