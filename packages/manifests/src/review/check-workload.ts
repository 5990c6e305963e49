// Checks a Pod, or an object that holds the template of one. The rules are the pod package's.
import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { checkPodSecurity, validateUpdate } from '@kubeparse/pod';
import { checkObject } from '@kubeparse/pod/internal';
import type { Api } from '../api/versions.js';
import { type Outcome, type Subject, located } from './subject.js';

/** Applies the rules for creation and, where the options ask for them, Pod Security and updates. */
export function checkWorkload(subject: Subject, api: Api, old: JsonObject | undefined): Outcome {
  const { objectIndex, settings } = subject;
  const { release, validation, security, version } = settings;
  // The header has been judged already, and must not be reported again. An alpha CronJob is a beta one.
  const header = {
    apiVersion: api.apiVersion.replace('v2alpha1', 'v1beta1'),
    kind: api.kind,
  };
  const value = { ...subject.source.value, ...header };
  const diagnostics: Diagnostic[] = checkObject(
    { ...subject.source, value },
    { release, objectIndex, strict: validation !== 'warn', admitted: validation === 'kubectl' },
  );

  if (security) {
    const policy = { level: security, version: version ?? `1.${release.minor}` };
    for (const found of checkPodSecurity(value, policy)) {
      if (found.code.startsWith('security/')) diagnostics.push(located(subject, found));
    }
  }
  if (!old) return { checked: 'rules', diagnostics };

  const known = new Set(diagnostics.map(keyOf));
  const [before, after] = [
    { ...old, ...header },
    { ...subject.manifest, ...header },
  ];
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
