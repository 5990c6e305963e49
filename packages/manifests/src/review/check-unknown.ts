// Checks an object for which there is no schema: a custom resource, or one with a wrong header.
import { DNS_SUBDOMAIN, checkMetadata } from '@kubeparse/pod/internal';
import { decodeSource } from '@kubeparse/yaml/internal';
import { ANY_OBJECT, structOf } from '../api/structs.js';
import { groupOf } from '../api/versions.js';
import { PATH_SEGMENT } from '../rules/names.js';
import type { Resource } from '../rules/types.js';
import { identityOf } from './identity.js';
import { type Outcome, type Subject, applyRules } from './subject.js';

/** These groups have a server of their own, which takes names such as `system:deployer`. */
const AGGREGATED_GROUP =
  /^(?:apps|authorization|build|image|oauth|security|template|user)\.openshift\.io$/;

/** Decodes the header and the metadata. A custom resource also gets the rules for metadata. */
export function checkUnknown(subject: Subject, isCustom: boolean): Outcome {
  const { source, objectIndex, settings } = subject;
  const struct = structOf(ANY_OBJECT, settings.releases);
  const common = Object.entries(source.value).filter(([field]) => struct.fields.has(field));
  const { value, diagnostics } = decodeSource(
    { ...source, value: Object.fromEntries(common) },
    struct,
    { area: 'manifests', unknownFields: 'drop', strict: true, objectIndex },
  );
  if (!isCustom) return { checked: 'none', diagnostics };

  const { metadata = {} }: Resource = value ?? {};
  const group = groupOf(identityOf(source.value).apiVersion ?? '');
  const nameFormat = AGGREGATED_GROUP.test(group) ? PATH_SEGMENT : DNS_SUBDOMAIN;
  const ofRules = applyRules(subject, diagnostics, (root) => {
    checkMetadata(root.at('metadata'), metadata, nameFormat, { anyFinalizer: true });
  });
  return { checked: 'none', diagnostics: [...diagnostics, ...ofRules] };
}
