import type { Diagnostic } from '@kubeparse/core';
import { type Place, errorOf, warningOf } from '@kubeparse/core/internal';
import { findApplyFaults } from '@kubeparse/pod/internal';
import { checkObject as checkUntyped, partAt } from '@kubeparse/yaml/internal';
import { readHeader } from '../api/header.js';
import { checkResource } from './check-resource.js';
import { checkWorkload } from './check-workload.js';
import { findOldObjects } from './old-objects.js';
import { type Outcome, type Subject, located } from './subject.js';

const atName = (): Place => ({ path: 'metadata.name', steps: ['metadata', 'name'] });

/** Checks one object as far as its kind allows. */
export function reviewObject(subject: Subject): Outcome {
  const { source, settings } = subject;
  const { api, faults } = readHeader(source.value, settings.releases);
  const check = api?.struct === '' ? checkWorkload : checkResource;
  const old = api ? findOldObjects(settings.old, source.value) : [];
  const outcome = api
    ? check(subject, api, old.length === 1 ? old[0] : undefined)
    : checkUnknown(subject, faults.length > 0);
  if (old.length > 1) {
    const message = `the update was not checked, because ${old.length} namespaces have an old object of this name; add a \`namespace\``;
    outcome.diagnostics.push(
      located(subject, warningOf('manifests/not-compared', message, atName())),
    );
  }
  const ofHeader = faults.map((fault) => located(subject, { ...fault, steps: [fault.path] }));
  const ofApply =
    settings.validation === 'kubectl'
      ? findApplyFaults(source.value, api?.kind === 'Pod', 'manifests/forbidden').map((fault) =>
          located(subject, fault),
        )
      : [];
  return { ...outcome, diagnostics: [...ofHeader, ...outcome.diagnostics, ...ofApply] };
}

/** Without a schema there is still what the reader found, and the little that kubectl asks. */
function checkUnknown(subject: Subject, isHeaderReported: boolean): Outcome {
  const { source, objectIndex, settings } = subject;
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
  const isNamed = ['name', 'generateName'].some(
    (field) => (partAt(source.value, ['metadata', field]) ?? '') !== '',
  );
  if (!isNamed && !isHeaderReported && !diagnostics.some(({ path }) => path === 'metadata')) {
    const message = '`metadata` needs a `name` or a `generateName`';
    diagnostics.push(located(subject, errorOf('manifests/required', message, atName())));
  }
  return { checked: 'none', diagnostics };
}
