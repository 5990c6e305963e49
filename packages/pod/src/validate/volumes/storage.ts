import type {
  AzureDiskVolumeSource,
  FCVolumeSource,
  ISCSIVolumeSource,
  QuobyteVolumeSource,
} from '../../generated/types.js';
import {
  checkChoice,
  checkFormat,
  checkIfSet,
  checkLength,
  checkRange,
  checkRequired,
  isEmpty,
  need,
} from '../../general-rules/checks.js';
import { DNS_LABEL, DNS_SUBDOMAIN, type Format, byteLength } from '../../general-rules/formats.js';
import type { Site } from '../../general-rules/site.js';
import type { SourceChecks } from './types.js';

const ISCSI_NAME: Format = {
  test(text) {
    if (!text.startsWith('iqn'))
      return /^(?:eui[^\n][a-zA-Z\d]{16}|naa[^\n][a-zA-Z\d]{32})$/u.test(text);
    // The server's pattern is anchored only at the end, so `iqn.` may follow any invalid character.
    const tail = text.split(/[,;*&$|\t\n\f\r ]/).at(-1) ?? '';
    return tail.split(':').some((part, index, parts) => {
      const isFollowed =
        index < parts.length - 2 || (index === parts.length - 2 && parts.at(-1) !== '');
      const name = part.split(/[^a-zA-Z\d.-]/).at(-1) ?? '';
      return isFollowed && /iqn\.\d{4}-\d\d\../.test(name);
    });
  },
  expected:
    'an iSCSI name such as `iqn.2001-04.com.example:disk`, or one that starts with `eui.` or `naa.`',
};

const DRIVER_NAME: Format = {
  test: (text) => DNS_SUBDOMAIN.test(text.toLowerCase()),
  expected: 'a driver name such as `disk.csi.example.com`',
};

/** The sources that attach storage from outside the node, most of them legacy in-tree drivers. */
export const STORAGE_SOURCES: SourceChecks = {
  awsElasticBlockStore(site, source) {
    need(site, source, 'volumeID');
    checkRange(site.at('partition'), source.partition, 0, 255);
  },
  azureDisk: checkAzureDisk,
  azureFile(site, source) {
    need(site, source, 'secretName', 'shareName');
  },
  cephfs(site, source) {
    need(site, source, 'monitors');
  },
  cinder(site, source) {
    need(site, source, 'volumeID');
    if (source.secretRef) need(site.at('secretRef'), source.secretRef, 'name');
  },
  csi(site, { driver, nodePublishSecretRef: secret }) {
    if (!driver) site.at('driver').required();
    checkFormat(site.at('driver'), driver, DRIVER_NAME);
    checkLength(site.at('driver'), driver, 63);
    if (secret) checkRequired(site.at('nodePublishSecretRef', 'name'), secret.name, DNS_SUBDOMAIN);
  },
  fc: checkFibreChannel,
  flexVolume(site, source) {
    need(site, source, 'driver');
    for (const key of Object.keys(source.options ?? {})) {
      if (!/^(?:[^/]*\.)?(?:kubernetes|k8s)\.io(?:\/|$)/i.test(key)) continue;
      site
        .at('options')
        .entry(key)
        .key()
        .invalid('options under `kubernetes.io` and `k8s.io` are reserved');
    }
  },
  flocker(site, { datasetName, datasetUUID }) {
    const choice = 'a Flocker volume needs exactly one of `datasetName` and `datasetUUID`';
    if (!datasetName && !datasetUUID) site.required(choice);
    if (datasetName && datasetUUID) site.invalid(choice);
    if (datasetName?.includes('/')) site.at('datasetName').invalid('write the name without `/`');
  },
  gcePersistentDisk(site, source) {
    need(site, source, 'pdName');
    checkRange(site.at('partition'), source.partition, 0, 255);
  },
  glusterfs(site, source) {
    need(site, source, 'endpoints', 'path');
  },
  iscsi: checkIscsi,
  nfs(site, source) {
    need(site, source, 'server', 'path');
    if (!source.path.startsWith('/'))
      site.at('path').invalid('the exported path must start with `/`');
  },
  photonPersistentDisk(site, source) {
    need(site, source, 'pdID');
  },
  portworxVolume(site, source) {
    need(site, source, 'volumeID');
  },
  quobyte: checkQuobyte,
  rbd(site, source) {
    need(site, source, 'monitors', 'image');
  },
  scaleIO(site, source) {
    need(site, source, 'gateway', 'system', 'volumeName');
  },
  storageos(site, source) {
    checkRequired(site.at('volumeName'), source.volumeName, DNS_LABEL);
    checkIfSet(site.at('volumeNamespace'), source.volumeNamespace, DNS_LABEL);
    if (source.secretRef) need(site.at('secretRef'), source.secretRef, 'name');
  },
  vsphereVolume(site, source) {
    need(site, source, 'volumePath');
  },
};

function checkAzureDisk(site: Site, source: AzureDiskVolumeSource): void {
  need(site, source, 'diskName', 'diskURI');
  checkChoice(site.at('cachingMode'), source.cachingMode, ['None', 'ReadOnly', 'ReadWrite']);
  checkChoice(site.at('kind'), source.kind, ['Shared', 'Dedicated', 'Managed']);
  const start = source.kind === 'Managed' ? '/subscriptions/' : 'https://';
  if (!source.diskURI.startsWith(start)) {
    site
      .at('diskURI')
      .add('pod/not-supported', `the URI of this kind of disk starts with \`${start}\``);
  }
}

function checkFibreChannel(site: Site, { targetWWNs, wwids, lun }: FCVolumeSource): void {
  const targets = site.at('targetWWNs');
  const choice = 'a Fibre Channel volume needs exactly one of `targetWWNs` and `wwids`';
  if (isEmpty(targetWWNs)) {
    if (isEmpty(wwids)) targets.required(choice);
    return;
  }
  if (!isEmpty(wwids)) targets.invalid(choice);
  if (lun === undefined) site.at('lun').required('`targetWWNs` needs a `lun`');
  checkRange(site.at('lun'), lun, 0, 255);
}

function checkIscsi(site: Site, source: ISCSIVolumeSource): void {
  need(site, source, 'targetPortal');
  checkRequired(site.at('iqn'), source.iqn, ISCSI_NAME);
  checkFormat(site.at('initiatorName'), source.initiatorName, ISCSI_NAME);
  checkRange(site.at('lun'), source.lun, 0, 255);
  if ((source.chapAuthDiscovery || source.chapAuthSession) && !source.secretRef) {
    site.at('secretRef').required('CHAP authentication needs a `secretRef`');
  }
}

function checkQuobyte(site: Site, source: QuobyteVolumeSource): void {
  const { registry, tenant = '' } = source;
  need(site, source, 'registry', 'volume');
  if (!registry) return;
  if (byteLength(tenant) > 64) site.at('tenant').required('a tenant has at most 64 characters');
  else if (!registry.split(',').every((pair) => /^(?:\[[^[\]]*\]|[^:[\]]*):[^:[\]]*$/.test(pair))) {
    site
      .at('registry')
      .invalid('write the registry as `HOST:PORT`, or several of those joined by commas');
  }
}
