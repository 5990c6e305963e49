import { formatQuantity } from '@kubeparse/core';
import { excerpt } from '@kubeparse/core/internal';
import type { Release } from '../defaults/release.js';
import { amountOf } from '../defaults/resources.js';
import type { ObjectFieldSelector, ResourceFieldSelector } from '../generated/types.js';
import { alternatives, checkChoice, checkFormat } from '../general-rules/checks.js';
import { ANNOTATION_KEY, QUALIFIED_NAME } from '../general-rules/formats.js';
import type { Site } from '../general-rules/site.js';

const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const MAPS = ['metadata.labels', 'metadata.annotations'];
const RUNTIME = [
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];
/** Fields that the server can name, but that a container cannot be given. */
const WITHHELD = ['spec.restartPolicy', 'spec.schedulerName', 'status.phase'];
const BYTE_DIVISORS = [
  '1',
  '1k',
  '1M',
  '1G',
  '1T',
  '1P',
  '1E',
  '1Ki',
  '1Mi',
  '1Gi',
  '1Ti',
  '1Pi',
  '1Ei',
];

/** Checks a reference to a field of the Pod, made for a variable or for a file. */
export function checkFieldRef(
  site: Site,
  { apiVersion, fieldPath }: ObjectFieldSelector,
  use: 'env' | 'file',
  release: Release,
): void {
  const pathSite = site.at('fieldPath');
  if (!fieldPath) {
    pathSite.required();
    return;
  }
  if (apiVersion !== 'v1') {
    site
      .at('apiVersion')
      .namedAs(pathSite)
      .invalid('the `apiVersion` of a `fieldRef` must be `v1`');
    return;
  }
  const open = fieldPath.indexOf("['");
  const map = fieldPath.slice(0, open);
  if (MAPS.includes(map) && fieldPath.slice(open + 2).endsWith("']")) {
    const format = map === 'metadata.labels' ? QUALIFIED_NAME : ANNOTATION_KEY;
    checkFormat(pathSite.namedAs(site), fieldPath.slice(open + 2, -2), format);
    return;
  }
  const path = fieldPath === 'spec.host' ? 'spec.nodeName' : fieldPath;
  const runtime = RUNTIME.filter(
    (name) => name !== 'status.hostIPs' || release.enables('PodHostIPs'),
  );
  const offered = [...IDENTITY, ...(use === 'env' ? runtime : MAPS)];
  if (offered.includes(path)) return;
  const choices = alternatives([...offered, ...MAPS.map((name) => `${name}['KEY']`)]);
  const isKnown = [...MAPS, ...runtime, ...WITHHELD].includes(path);
  pathSite.add(
    isKnown ? 'pod/not-supported' : 'pod/invalid',
    `${excerpt(fieldPath)} is not available here; use ${choices}`,
  );
}

/** Checks a reference to a request or limit, made for a variable or for a file. */
export function checkResourceFieldRef(
  site: Site,
  { containerName, resource, divisor = 0 }: ResourceFieldSelector,
  use: 'env' | 'file',
  release: Release,
): void {
  const [, name = ''] =
    /^(?:limits|requests)\.(cpu$|memory$|ephemeral-storage$|hugepages-)/.exec(resource) ?? [];
  if (use === 'file' && !containerName) {
    site.at('containerName').required('a volume must say which container it means');
  } else if (!resource) {
    site.at('resource').required();
  } else if (!name || (name === 'hugepages-' && !release.enables('DownwardAPIHugePages'))) {
    const message = `${excerpt(resource)} is not available; use \`limits.\` or \`requests.\` with \`cpu\`, \`memory\`, \`ephemeral-storage\` or \`hugepages-SIZE\``;
    site.at('resource').add('pod/not-supported', message);
  }
  const amount = amountOf(divisor);
  if (!name || amount.coefficient === '0') return;
  const choices = name === 'cpu' ? ['1m', '1'] : BYTE_DIVISORS;
  checkChoice(site.at('divisor'), formatQuantity(amount), choices, 'pod/invalid');
}
