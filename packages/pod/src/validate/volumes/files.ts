import type { DownwardAPIVolumeFile, KeyToPath } from '../../generated/types.js';
import { MAX_INT32, checkRange, checkRequired, need } from '../../general-rules/checks.js';
import { checkFieldRef, checkResourceFieldRef } from '../downward-api.js';
import { PROJECTED_PATH } from '../../general-rules/formats.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';
import type { SourceChecks } from './types.js';

/** The sources whose files the kubelet writes from API objects. */
export const FILE_SOURCES: SourceChecks = {
  secret(site, source) {
    need(site, source, 'secretName');
    checkFileDefaults(site, source);
    checkKeyItems(site, source.items);
  },
  configMap(site, source) {
    need(site, source, 'name');
    checkFileDefaults(site, source);
    checkKeyItems(site, source.items);
  },
  downwardAPI(site, source, scope) {
    checkFileDefaults(site, source);
    checkDownwardItems(site, source.items, scope);
  },
};

/** Checks the mode and the owner that the files of a volume get if they have none. */
export function checkFileDefaults(
  site: Site,
  volume: { defaultMode?: number; defaultUser?: number },
): void {
  checkMode(site.at('defaultMode'), volume.defaultMode);
  checkOwner(site.at('defaultUser'), volume.defaultUser);
}

/** Checks the user ID that owns a file. */
export function checkOwner(site: Site, user: number | undefined): void {
  checkRange(site, user, 0, MAX_INT32);
}

/** Checks the permission bits of a file. */
export function checkMode(site: Site, mode = 0, max = 0o777): void {
  if (mode >= 0 && mode <= max) return;
  site.invalid(
    `${mode} is not a file mode; use 0 to ${max}, or in YAML the octal 0 to 0${max.toString(8)} with its leading zero`,
  );
}

/** Checks the `items` that turn keys of a ConfigMap or Secret into files. */
export function checkKeyItems(site: Site, items: KeyToPath[] | undefined): void {
  for (const [file, item] of site.at('items').each(items)) {
    need(item, file, 'key');
    checkRequired(item.at('path'), file.path, PROJECTED_PATH);
    checkMode(item.at('mode'), file.mode);
    checkOwner(item.at('user'), file.user);
  }
}

/** Checks the `items` that turn facts about the Pod into files. */
export function checkDownwardItems(
  site: Site,
  items: DownwardAPIVolumeFile[] | undefined,
  { release }: Scope,
): void {
  for (const [{ path, mode, user, fieldRef, resourceFieldRef }, item] of site
    .at('items')
    .each(items)) {
    checkRequired(item.at('path'), path, PROJECTED_PATH);
    checkMode(item.at('mode'), mode);
    checkOwner(item.at('user'), user);
    const message = 'each item needs exactly one of `fieldRef` and `resourceFieldRef`';
    if (fieldRef) {
      checkFieldRef(item.at('fieldRef'), fieldRef, 'file', release);
      if (resourceFieldRef) item.namedAs(site).invalid(message);
    } else if (resourceFieldRef) {
      checkResourceFieldRef(item.at('resourceFieldRef'), resourceFieldRef, 'file', release);
    } else {
      item.namedAs(site).required(message);
    }
  }
}
