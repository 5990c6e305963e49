// The option `unrendered`: what becomes of the findings that a variable or an encrypted value causes.
import type { JsonObject } from '@kubeparse/core';
import { warningOf } from '@kubeparse/core/internal';
import type { Objects } from '@kubeparse/yaml/internal';
import type { ManifestDiagnostic } from '../review/types.js';
import { createDoubt } from './doubts.js';
import { isEncrypted, maskVariables, maskYttValues } from './unknown-values.js';

const ADVICE = '; if a tool fills in or decrypts this first, use `--unrendered unknown`';
const OF_SOPS = 'SOPS encrypted values in this file, so they were not checked; the rest was';
const OF_VARIABLES =
  'the values that Flux, envsubst or ytt fills in were not checked in this file; the rest was';

/** Reads a text again if YAML hides its variables: ytt's as comments, and others as syntax errors. */
export function readPastVariables(
  asWritten: Objects,
  text: string,
  read: (text: string) => Objects,
): Objects {
  const errorsIn = ({ diagnostics }: Objects): number =>
    diagnostics.filter(({ severity }) => severity === 'error').length;
  const isMaskable = text.includes('#@ ') || (errorsIn(asWritten) > 0 && text.includes('${'));
  if (!isMaskable) return asWritten;
  const masked = read(maskVariables(maskYttValues(text)));
  return errorsIn(masked) === 0 || errorsIn(masked) < errorsIn(asWritten) ? masked : asWritten;
}

/**
 * With `'unknown'`, one warning takes the place of the findings that depend on a value which is not
 * rendered yet. With `'error'` they stay, and the errors among them name the option.
 */
export function withUnrendered(
  findings: readonly ManifestDiagnostic[],
  objects: readonly JsonObject[],
  mode: 'unknown' | 'error',
): ManifestDiagnostic[] {
  const doubts: ((found: ManifestDiagnostic) => boolean)[] = [];
  const isInDoubt = (found: ManifestDiagnostic): boolean => {
    const { objectIndex = -1 } = found;
    const object = objects[objectIndex];
    return object !== undefined && (doubts[objectIndex] ??= createDoubt(object))(found);
  };
  if (mode === 'error') {
    return findings.map((found) =>
      found.severity === 'error' && isInDoubt(found)
        ? { ...found, message: found.message + ADVICE }
        : found,
    );
  }
  const first = findings.find(isInDoubt);
  if (!first) return [...findings];
  const { severity, code, message, suggestion, ...place } = first;
  const text = objects.some(isEncrypted) ? OF_SOPS : OF_VARIABLES;
  const warning = warningOf('manifests/unrendered', text, place);
  return findings.flatMap((found) => (found === first ? warning : isInDoubt(found) ? [] : found));
}
