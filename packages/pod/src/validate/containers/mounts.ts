import { excerpt } from '@kubeparse/core/internal';
import type { Container, VolumeMount } from '../../generated/types.js';
import {
  checkChoice,
  checkIfSet,
  checkUnique,
  need,
  reportMissing,
} from '../../general-rules/checks.js';
import { NO_BACKSTEPS, RELATIVE_PATH } from '../../general-rules/formats.js';
import type { Site } from '../../general-rules/site.js';
import type { Volumes } from '../volumes/types.js';

/** Checks how a container uses volumes, as directories and as block devices. */
export function checkMounts(site: Site, container: Container, volumes: Volumes): void {
  if (!container.volumeMounts && !container.volumeDevices) return;
  const mounts = site.at('volumeMounts').each(container.volumeMounts);
  const devices = site.at('volumeDevices').each(container.volumeDevices);
  // As on the server, only the last use of each volume counts in the comparison of the two lists.
  const mounted = new Map(mounts.map(([{ name, mountPath }]) => [name, mountPath]));
  const attached = new Map(devices.map(([{ name, devicePath }]) => [name, devicePath]));
  const mountPaths = new Set(mounted.values());
  const devicePaths = new Set(attached.values());

  const paths = new Set<string>();
  for (const [mount, item] of mounts) {
    need(item, mount, 'name', 'mountPath');
    checkReference(item.at('name'), mount.name, volumes);
    checkUnique(item.at('mountPath'), mount.mountPath, paths, 'pod/invalid');
    if (attached.has(mount.name)) reportOverlap(item.at('name'), mount.name);
    if (devicePaths.has(mount.mountPath)) reportOverlap(item.at('mountPath'), mount.mountPath);
    checkSubPath(item, mount);
    checkPropagation(item, mount, container);
    checkBindOptions(item.at('bindMountOptions'), mount, volumes);
  }

  const names = new Set<string>();
  paths.clear();
  for (const [device, item] of devices) {
    const { name, devicePath } = device;
    need(item, device, 'name', 'devicePath');
    checkReference(item.at('name'), name, volumes);
    checkUnique(item.at('name'), name, names, 'pod/invalid');
    const volume = volumes.usable.get(name);
    if (volume && !volume.persistentVolumeClaim && !volume.ephemeral) {
      item.at('name').invalid('a device needs a `persistentVolumeClaim` or `ephemeral` volume');
    }
    checkIfSet(item.at('devicePath'), devicePath, NO_BACKSTEPS);
    checkUnique(item.at('devicePath'), devicePath, paths, 'pod/invalid');
    if (mounted.has(name)) reportOverlap(item.at('name'), name);
    if (mountPaths.has(devicePath)) reportOverlap(item.at('devicePath'), devicePath);
  }
}

function checkBindOptions(
  site: Site,
  { name, bindMountOptions = [] }: VolumeMount,
  volumes: Volumes,
): void {
  if (bindMountOptions.length === 0) return;
  const seen = new Set<string>();
  for (const [option, item] of site.each(bindMountOptions)) {
    checkChoice(item, option, ['nodev', 'noexec', 'nosuid']);
    checkUnique(item, option, seen);
  }
  if (volumes.usable.get(name)?.image) site.invalid('an image volume takes no `bindMountOptions`');
}

function checkReference(site: Site, name: string, volumes: Volumes): void {
  if (volumes.usable.has(name)) return;
  if (!volumes.declared.has(name)) reportMissing(site, name, 'volumes', volumes.names);
  else
    site.add(
      'pod/not-found',
      `the volume ${excerpt(name)} cannot be used until its own errors are fixed`,
    );
}

function reportOverlap(site: Site, value: string): void {
  site.invalid(`${excerpt(value)} is in both \`volumeMounts\` and \`volumeDevices\`; keep one`);
}

function checkSubPath(site: Site, { subPath, subPathExpr }: VolumeMount): void {
  checkIfSet(site.at('subPath'), subPath, RELATIVE_PATH);
  checkIfSet(site.at('subPathExpr'), subPathExpr, RELATIVE_PATH);
  if (subPath && subPathExpr) {
    site
      .at('subPathExpr')
      .invalid('a mount cannot have both `subPath` and `subPathExpr`; keep one');
  }
}

function checkPropagation(site: Site, mount: VolumeMount, { securityContext }: Container): void {
  const { mountPropagation = 'None', recursiveReadOnly } = mount;
  const propagation = site.at('mountPropagation');
  checkChoice(propagation, mountPropagation, ['None', 'HostToContainer', 'Bidirectional']);
  if (mountPropagation === 'Bidirectional' && !securityContext?.privileged) {
    propagation.forbidden('`Bidirectional` needs a container with `privileged: true`');
  }
  const recursive = site.at('recursiveReadOnly');
  checkChoice(recursive, recursiveReadOnly, ['Disabled', 'IfPossible', 'Enabled']);
  if (recursiveReadOnly !== 'Enabled' && recursiveReadOnly !== 'IfPossible') return;
  if (!mount.readOnly) recursive.forbidden('`recursiveReadOnly` needs `readOnly: true`');
  if (mountPropagation !== 'None')
    recursive.forbidden('`recursiveReadOnly` needs `mountPropagation: None`');
}
