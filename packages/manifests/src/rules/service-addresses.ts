// The IP addresses of a Service. Whether the cluster's own network has them cannot be known here.
import { excerpt, isMappedIpv4, parseIp } from '@kubeparse/core/internal';
import {
  type Format,
  IP_ADDRESS,
  STRICT_IP_ADDRESS,
  type Site,
  checkChoice,
  checkFormat,
  checkUnique,
} from '@kubeparse/pod/internal';
import type { ServiceSpec } from './types.js';

const SOURCE_RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const FAMILY_POLICIES = ['SingleStack', 'PreferDualStack', 'RequireDualStack'];
/** The first release that refuses addresses which programs read in different ways. */
const STRICT_ADDRESSES = 36;
/** Unspecified, loopback and link-local addresses, as hexadecimal bytes. */
const SPECIAL_V4 = /^(?:0{8}|7f|a9fe|e00000)/;
const SPECIAL_V6 = /^(?:0{31}[01]|fe[89ab]|ff.2)/;

/** Checks every field of a Service that holds an address or a range. */
export function checkAddresses(
  root: Site,
  spec: ServiceSpec,
  annotations: Readonly<Record<string, string>>,
  minor: number,
): void {
  const site = root.at('spec');
  const address = addressOf(minor);
  if (spec.type === 'ExternalName') checkWithoutAddress(site, spec);
  else checkClusterIPs(site, spec, address);

  for (const [ip, item] of site.at('externalIPs').each(spec.externalIPs)) {
    checkFormat(item, ip, address);
    if (
      address.test(ip) &&
      (familyOf(ip) === 'IPv4' ? SPECIAL_V4 : SPECIAL_V6).test(digitsOf(ip, 16))
    ) {
      item.invalid(`${excerpt(ip)} is an unspecified, loopback or link-local address`);
    }
  }

  const { loadBalancerSourceRanges: ranges = [] } = spec;
  const annotation = annotations[SOURCE_RANGES]?.trim();
  if (ranges.length === 0 && annotation === undefined) return;
  const field =
    ranges.length > 0
      ? site.at('loadBalancerSourceRanges')
      : root.at('metadata', 'annotations').entry(SOURCE_RANGES).opaque();
  if (spec.type !== 'LoadBalancer') field.forbidden('this needs `type: LoadBalancer`');
  for (const [range, item] of field.each(
    ranges.length > 0 || !annotation ? ranges : annotation.split(','),
  )) {
    checkFormat(item, range.trim(), rangeOf(minor));
  }
}

function checkWithoutAddress(site: Site, spec: ServiceSpec): void {
  const message = 'an ExternalName Service has no address of its own; remove this';
  const list = site.at('clusterIPs');
  if (spec.clusterIPs?.length) list.forbidden(message);
  else if (spec.clusterIP) site.at('clusterIP').namedAs(list).forbidden(message);
  if (spec.ipFamilies?.length) site.at('ipFamilies').forbidden(message);
  if (spec.ipFamilyPolicy !== undefined) site.at('ipFamilyPolicy').forbidden(message);
}

function checkClusterIPs(site: Site, spec: ServiceSpec, address: Format): void {
  const { clusterIP = '', clusterIPs = [], ipFamilies = [] } = spec;
  const list = site.at('clusterIPs');
  // The server fills an empty list from `clusterIP`, and then speaks only of the list.
  const addresses: [string, Site][] =
    clusterIP && clusterIPs.length === 0
      ? [[clusterIP, site.at('clusterIP').namedAs(list.at(0))]]
      : list.each(clusterIPs);
  if (clusterIPs.length > 0 && (clusterIPs[0] !== clusterIP || clusterIP === '')) {
    list.invalid('`clusterIP` must be set too, to the first of these');
  }
  for (const [index, [ip, item]] of addresses.entries()) {
    const family = ipFamilies[index];
    if (index === 0 && ip === 'None') {
      if (addresses.length > 1) list.invalid('`None` cannot be combined with an address');
      else if (spec.type === 'NodePort' || spec.type === 'LoadBalancer') {
        item.invalid(`a ${spec.type} Service cannot be headless; remove \`None\``);
      }
    } else if (!address.test(ip)) {
      checkFormat(item, ip, { ...address, expected: `\`None\` or ${address.expected}` });
    } else if ((family === 'IPv4' || family === 'IPv6') && family !== familyOf(ip)) {
      item.invalid(`\`ipFamilies\` asks for an ${family} address here`);
    }
  }
  const families = clusterIPs.filter(address.test).map(familyOf);
  if (clusterIPs.length > 2 || new Set(families).size < families.length) {
    list.invalid('a Service has at most one IPv4 address and one IPv6 address');
  }
  checkFamilies(site, spec);
}

function checkFamilies(site: Site, spec: ServiceSpec): void {
  const { clusterIPs = [], ipFamilies = [], ipFamilyPolicy, selector = {} } = spec;
  const seen = new Set<string>();
  for (const [family, item] of site.at('ipFamilies').each(ipFamilies)) {
    checkChoice(item, family, ['IPv4', 'IPv6']);
    checkUnique(item, family, seen);
  }
  const policy = site.at('ipFamilyPolicy');
  checkChoice(policy, ipFamilyPolicy, FAMILY_POLICIES);
  const isDualByDefault = spec.clusterIP === 'None' && Object.keys(selector).length === 0;
  const isSingle =
    ipFamilyPolicy === undefined ? !isDualByDefault : ipFamilyPolicy === 'SingleStack';
  if (isSingle && (clusterIPs.length === 2 || ipFamilies.length === 2)) {
    policy.invalid('two IP families need `ipFamilyPolicy: PreferDualStack` or `RequireDualStack`');
  }
}

const addressOf = (minor: number): Format =>
  minor < STRICT_ADDRESSES ? IP_ADDRESS : STRICT_IP_ADDRESS;

/** Whether one well-formed range lies inside another, and is smaller. */
export function isInside(inner: string, outer: string): boolean {
  const [[innerIp = '', innerSize], [outerIp = '', outerSize]] = [
    inner.split('/'),
    outer.split('/'),
  ];
  const prefix = digitsOf(outerIp, 2).slice(0, Number(outerSize));
  return (
    familyOf(innerIp) === familyOf(outerIp) &&
    Number(innerSize) > Number(outerSize) &&
    digitsOf(innerIp, 2).startsWith(prefix)
  );
}

/** How the release 1.`minor` wants a range of addresses to be written. */
export function rangeOf(minor: number): Format {
  const address = addressOf(minor);
  const isStrict = address === STRICT_IP_ADDRESS;
  return {
    test(text) {
      const [, ip = '', prefix = ''] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
      if (!address.test(ip) || Number(prefix) > (ip.includes(':') ? 128 : 32)) return false;
      return !isStrict || !(/^0\d/.test(prefix) || digitsOf(ip, 2).includes('1', Number(prefix)));
    },
    expected: `an address range such as \`10.0.0.0/24\`${isStrict ? ', without leading zeros or bits set after the prefix' : ''}`,
  };
}

const familyOf = (ip: string): string => (bytesOf(ip).length === 4 ? 'IPv4' : 'IPv6');

/** The bytes of an address. Go takes `::ffff:10.0.0.1` for an IPv4 address. */
function bytesOf(ip: string): number[] {
  const numbers = parseIp(ip) ?? [];
  if (numbers.length === 4) return numbers;
  const bytes = numbers.flatMap((group) => [group >> 8, group & 0xff]);
  return isMappedIpv4(numbers) ? bytes.slice(-4) : bytes;
}

function digitsOf(ip: string, radix: 2 | 16): string {
  return bytesOf(ip)
    .map((byte) => byte.toString(radix).padStart(radix === 2 ? 8 : 2, '0'))
    .join('');
}
