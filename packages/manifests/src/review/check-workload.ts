// Checks a Pod, or an object that holds the template of one. The rules are the pod package's.
import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { checkPodSecurity, validateUpdate } from '@kubeparse/pod';
import { checkBody, withoutVersion } from '@kubeparse/pod/internal';
import type { Api } from '../api/versions.js';
import { type Outcome, type Subject, located } from './subject.js';
import type { ManifestDiagnostic } from './types.js';

/** Applies the rules for creation and, where the options ask for them, Pod Security and updates. */
export function checkWorkload(subject: Subject, api: Api, old: JsonObject | undefined): Outcome {
  const { source, objectIndex, settings } = subject;
  const { release, validation, security, version } = settings;
  const admitted = validation === 'kubectl';
  const diagnostics: ManifestDiagnostic[] = checkBody(source, api.kind, {
    release,
    objectIndex,
    admitted,
  });

  if (security) {
    const policy = { level: security, version: version ?? `1.${release.minor}` };
    for (const found of checkPodSecurity(withoutVersion(source.value), policy)) {
      if (found.code.startsWith('security/')) diagnostics.push(located(subject, found));
    }
  }
  if (!old) return { checked: 'rules', diagnostics };

  const known = new Set(diagnostics.map(keyOf));
  const [before, after] = [withoutVersion(old), withoutVersion(subject.manifest)];
  for (const found of validateUpdate(before, after, { version, method: 'apply', strict: false })) {
    const isNew =
      found.severity === 'error' && found.code.startsWith('pod/') && !known.has(keyOf(found));
    if (isNew) diagnostics.push(located(subject, found));
  }
  return { checked: 'rules', compared: true, diagnostics };
}

function keyOf({ code, steps }: Diagnostic): string {
  return JSON.stringify([code, steps]);
}
