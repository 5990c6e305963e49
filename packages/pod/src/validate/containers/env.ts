import { excerpt } from '@kubeparse/core/internal';
import type { Container, EnvVar, FileKeySelector } from '../../generated/types.js';
import {
  alternatives,
  checkFormat,
  checkIfSet,
  checkRequired,
  given,
  reportMissing,
} from '../../general-rules/checks.js';
import { checkFieldRef, checkResourceFieldRef } from '../downward-api.js';
import {
  DATA_KEY,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  type Format,
  NO_BACKSTEPS,
  asPrefix,
} from '../../general-rules/formats.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';
import type { Volumes } from '../volumes/types.js';

const SOURCES = [
  'fieldRef',
  'resourceFieldRef',
  'configMapKeyRef',
  'secretKeyRef',
  'fileKeyRef',
] as const;

const NAME: Format = {
  test: (text) => /^[ -<>-~]+$/.test(text),
  expected: 'a variable name: use printable ASCII characters other than `=`',
};

const STRICT_NAME: Format = {
  test: (text) => /^(?!\d|\.$|\.\.)[\w.-]+$/.test(text),
  expected: 'a variable name: use letters, digits, `_`, `-` and `.`, not starting with a digit',
};

/** Checks `env` and `envFrom` of a container. */
export function checkEnv(site: Site, container: Container, scope: Scope, volumes: Volumes): void {
  if (!container.env && !container.envFrom) return;
  const format = scope.release.enables('RelaxedEnvironmentVariableValidation') ? NAME : STRICT_NAME;
  for (const [variable, item] of site.at('env').each(container.env)) {
    checkRequired(item.at('name'), variable.name, format);
    checkValueFrom(item.at('valueFrom'), variable, scope, volumes);
  }
  const list = site.at('envFrom');
  for (const [source, item] of list.each(container.envFrom)) {
    checkIfSet(item.at('prefix'), source.prefix, format);
    const references = given(source, ['configMapRef', 'secretRef']);
    for (const name of references) {
      checkRequired(item.at(name, 'name'), source[name]?.name, asPrefix(DNS_SUBDOMAIN));
    }
    if (references.length !== 1) {
      item.namedAs(list).invalid('each entry needs exactly one of `configMapRef` and `secretRef`');
    }
  }
}

function checkValueFrom(
  site: Site,
  { value, valueFrom }: EnvVar,
  { release }: Scope,
  volumes: Volumes,
): void {
  if (!valueFrom) return;
  const { fieldRef, resourceFieldRef, fileKeyRef } = valueFrom;
  if (fieldRef) checkFieldRef(site.at('fieldRef'), fieldRef, 'env', release);
  if (resourceFieldRef)
    checkResourceFieldRef(site.at('resourceFieldRef'), resourceFieldRef, 'env', release);
  if (fileKeyRef) checkFileKeyRef(site.at('fileKeyRef'), fileKeyRef, volumes);
  for (const name of given(valueFrom, ['configMapKeyRef', 'secretKeyRef'])) {
    checkFormat(site.at(name, 'name'), valueFrom[name]?.name ?? '', DNS_SUBDOMAIN);
    checkRequired(site.at(name, 'key'), valueFrom[name]?.key, DATA_KEY);
  }
  if (given(valueFrom, SOURCES).length !== 1) {
    const offered = release.enables('EnvFiles') ? SOURCES : SOURCES.slice(0, -1);
    site.key().invalid(`\`valueFrom\` needs exactly one of ${alternatives(offered)}`);
  } else if (value) {
    site.key().invalid('a variable cannot have both `value` and `valueFrom`; keep one');
  }
}

function checkFileKeyRef(
  site: Site,
  { key, path, volumeName }: FileKeySelector,
  volumes: Volumes,
): void {
  checkRequired(site.at('key'), key, NAME);
  checkRequired(site.at('path'), path, NO_BACKSTEPS);
  checkRequired(site.at('volumeName'), volumeName, DNS_LABEL);
  const volume = volumes.declared.get(volumeName);
  if (!volume) reportMissing(site.at('volumeName'), volumeName, 'volumes', volumes.names);
  else if (!volume.emptyDir)
    site.at('volumeName').invalid(`the volume ${excerpt(volumeName)} must be an \`emptyDir\``);
}
