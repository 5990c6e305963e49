// Checks an object of a built-in kind that holds no Pod.
import type { JsonObject } from '@kubeparse/core';
import { warningOf } from '@kubeparse/core/internal';
import { decodeSource, decodeValue } from '@kubeparse/yaml/internal';
import { lifetimeOf, structOf } from '../api/structs.js';
import type { ResourceApi } from '../api/versions.js';
import { checkCommonRules } from '../rules/common/index.js';
import { checkMetadataOf, rulesOf } from '../rules/kinds.js';
import { checkRequiredFields } from '../rules/required-fields.js';
import { type Outcome, type Subject, applyRules } from './subject.js';
import type { ManifestDiagnostic } from './types.js';

/** Decodes the object by the schema of its API, and applies the rules that there are for it. */
export function checkResource(
  subject: Subject,
  api: ResourceApi,
  old: JsonObject | undefined,
): Outcome {
  const { source, objectIndex, settings } = subject;
  const { minor } = settings.release;
  const struct = structOf(api.struct, settings.releases);
  const options = { area: 'manifests', unknownFields: 'drop' } as const;
  const decoded = decodeSource(source, struct, { ...options, strict: true, objectIndex });
  const decoding = decoded.diagnostics.map((found) =>
    withLifetime(withSecretAdvice(found, api), api, minor),
  );
  const object = decoded.value ?? {};

  const rules = rulesOf(api);
  const before = old && rules.update && decodeValue(old, struct, options).value;
  const ofRules = applyRules(subject, decoding, (root) => {
    checkMetadataOf(root, object, api, minor);
    checkRequiredFields(root, object, api);
    checkCommonRules(root, object, api, settings.release);
    rules.create?.(root, object, minor);
    if (before) rules.update(root, before, object);
  });
  const ofSettings = applyRules(subject, decoding, (root) =>
    rules.settings?.(root, object, settings.release),
  );
  return {
    checked: rules.create ? 'rules' : 'schema',
    ...(before && { compared: true }),
    diagnostics: [
      ...decoding,
      ...ofRules,
      ...ofSettings.map((found) => ({
        ...found,
        ...warningOf('manifests/cluster-setting', found.message),
      })),
    ],
  };
}

function withSecretAdvice(found: ManifestDiagnostic, { kind }: ResourceApi): ManifestDiagnostic {
  const isPlainText = found.code === 'manifests/malformed-value' && found.steps?.[0] === 'data';
  if (kind !== 'Secret' || !isPlainText) return found;
  return { ...found, message: `${found.message}, or move the plain text to \`stringData\`` };
}

/** Says so where an unknown field is one that other releases have. */
function withLifetime(
  found: ManifestDiagnostic,
  api: ResourceApi,
  minor: number,
): ManifestDiagnostic {
  const isUnknown = found.code === 'manifests/unknown-field';
  const field = isUnknown ? lifetimeOf(api.struct, found.steps ?? []) : undefined;
  if (!field) return found;
  const message =
    field.first > minor
      ? `1.${minor} does not have this field, which came in 1.${field.first}`
      : `this field was removed in 1.${field.last + 1}`;
  return { ...found, message };
}
