import { excerpt } from '@kubeparse/core/internal';
import { PULL_POLICIES } from '../../defaults/pull-policy.js';
import { amountOf } from '../../defaults/resources.js';
import { type VolumeSource, volumeSources } from '../../defaults/volume-sources.js';
import type { Volume } from '../../generated/types.js';
import {
  checkChoice,
  checkIfSet,
  checkRequired,
  firstOf,
  need,
} from '../../general-rules/checks.js';
import {
  DNS_LABEL,
  DNS_SUBDOMAIN,
  NO_BACKSTEPS,
  RELATIVE_PATH,
  byteLength,
} from '../../general-rules/formats.js';
import { nameOf } from '../../general-rules/metadata.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';
import { checkEphemeralVolume } from './claim-template.js';
import { FILE_SOURCES, checkMode } from './files.js';
import { checkProjected } from './projected.js';
import { STORAGE_SOURCES } from './storage.js';
import type { SourceChecks, Sources, Volumes } from './types.js';

const HOST_PATH_TYPES = [
  'Directory',
  'DirectoryOrCreate',
  'File',
  'FileOrCreate',
  'Socket',
  'CharDevice',
  'BlockDevice',
];

const BASIC_SOURCES: SourceChecks = {
  emptyDir(site, { sizeLimit = 0, mode }) {
    checkMode(site.at('mode'), mode, 0o1777);
    if (amountOf(sizeLimit).coefficient.startsWith('-'))
      site.at('sizeLimit').forbidden('a size cannot be negative');
  },
  hostPath(site, { path, type }) {
    checkRequired(site.at('path'), path, NO_BACKSTEPS);
    if (path && type) checkChoice(site.at('type'), type, HOST_PATH_TYPES);
  },
  gitRepo(site, source) {
    need(site, source, 'repository');
    checkIfSet(site.at('directory'), source.directory, RELATIVE_PATH);
  },
  persistentVolumeClaim(site, source) {
    need(site, source, 'claimName');
  },
  image(site, source, { isTemplate, release }) {
    // `validateImageVolumeSource` allows a template without a reference until 1.37.
    if (!isTemplate || release.minor >= 37) need(site, source, 'reference');
    checkChoice(site.at('pullPolicy'), source.pullPolicy, PULL_POLICIES);
  },
  ephemeral: checkEphemeralVolume,
  projected: checkProjected,
};

/** Checks the volumes of a Pod. */
export function checkVolumes(site: Site, scope: Scope): Volumes {
  const declared = new Map<string, Volume>();
  const usable = new Map<string, Volume>();
  const podName = scope.isTemplate ? '' : nameOf(scope.metadata);
  const ownClaims = new Set(
    scope.spec.volumes?.flatMap(({ name, ephemeral }) =>
      ephemeral && podName ? `${podName}-${name}` : [],
    ),
  );

  for (const [volume, item] of site.each(scope.spec.volumes)) {
    const { name, persistentVolumeClaim } = volume;
    const isUsable = item.passes(() => {
      const source = firstOf(item, volumeSources(volume));
      if (source) checkSource(item.at(source), source, volume, scope);
      else item.required('a volume needs a source, such as `emptyDir: {}`');
      checkRequired(item.at('name'), name, DNS_LABEL);
      if (usable.has(name))
        item.at('name').add('pod/duplicate', `another volume is named ${excerpt(name)}`);
      checkDerivedNames(item.at('name'), volume, source === 'ephemeral' ? podName : '');
    });
    declared.set(name, volume);
    if (isUsable) usable.set(name, volume);
    if (persistentVolumeClaim && ownClaims.has(persistentVolumeClaim.claimName)) {
      const message =
        'this claim is made for an `ephemeral` volume of the same Pod; mount that volume instead';
      item.at('persistentVolumeClaim', 'claimName').invalid(message);
    }
  }
  return { declared, usable, names: new Set(declared.keys()) };
}

/** Some sources make another name out of the volume's, which has rules of its own. */
function checkDerivedNames(site: Site, { name, iscsi }: Volume, claimPrefix: string): void {
  const claim = `${claimPrefix}-${name}`;
  if (claimPrefix && name && !DNS_SUBDOMAIN.test(claim)) {
    site.invalid(
      `the claim would be named ${excerpt(claim)}, which is not ${DNS_SUBDOMAIN.expected}`,
    );
  }
  if (iscsi?.initiatorName !== undefined && byteLength(name + iscsi.targetPortal) > 63) {
    site.invalid(
      'with an `initiatorName`, this name and `targetPortal` have at most 63 characters together',
    );
  }
}

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It pairs a source with its own check.
function checkSource<Source extends VolumeSource>(
  site: Site,
  name: Source,
  volume: Partial<Sources>,
  scope: Scope,
): void {
  const check: SourceChecks[Source] =
    BASIC_SOURCES[name] ?? FILE_SOURCES[name] ?? STORAGE_SOURCES[name];
  const source: Partial<Sources>[Source] = volume[name];
  if (source) check?.(site, source, scope);
}
