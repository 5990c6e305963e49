import type { Diagnostic, JsonObject, Result } from '@kubeparse/core';
import { errorOf, excerpt, resultOf } from '@kubeparse/core/internal';
import { type Schema, type StructType, compileSchema, decodeValue } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import type { PodInput } from '../pod-input.js';

/** What network plugins noted on a Pod. Fields have the names that they have in the JSON. */
export interface PodNetworks {
  /** From `k8s.v1.cni.cncf.io/network-status`: one entry for each attached interface. */
  multus?: MultusNetwork[];
  /** From `k8s.ovn.org/pod-networks`, by network: `default`, or `namespace/name`. */
  ovn?: Record<string, OvnNetwork>;
}

/** One interface that Multus attached. */
export interface MultusNetwork {
  /** The cluster network's name, or the `namespace/name` of an attachment definition. */
  name: string;
  /** Its name inside the Pod, such as `eth0` or `net1`. */
  interface?: string;
  /** Addresses, without a prefix length. */
  ips?: string[];
  /** The hardware address. */
  mac?: string;
  /** The largest packet, in bytes. */
  mtu?: number;
  /** Whether this is the cluster network, which gives the Pod its `podIP`. */
  default?: boolean;
  /** The resolver settings that the plugin returned. */
  dns?: { nameservers?: string[]; domain?: string; search?: string[]; options?: string[] };
  /** Where the Pod's default route leads, if it was moved to this interface. */
  gateway?: string[];
  /** The device behind it, such as the PCI address of an SR-IOV function. */
  'device-info'?: JsonObject;
}

/** What OVN-Kubernetes assigned to a Pod in one network. */
export interface OvnNetwork {
  /** Addresses with their prefix lengths, such as `10.244.1.7/24`. */
  ip_addresses?: string[];
  /** The hardware address. */
  mac_address?: string;
  /** The default gateways, at most one for each address family. */
  gateway_ips?: string[];
  /** Further routes: to the range `dest`, through the address `nextHop`. */
  routes?: { dest: string; nextHop: string }[];
  /** The older form of `ip_addresses`, written only where there is one address. */
  ip_address?: string;
  /** The older form of `gateway_ips`. */
  gateway_ip?: string;
  /** The port's key in tunnels between zones. */
  tunnel_id?: number;
  /** `infrastructure-locked` is a default network that a user-defined one has displaced. */
  role?: 'primary' | 'secondary' | 'infrastructure-locked' | (string & {});
}

/** The names of each plugin's annotation, today's first. */
const ANNOTATIONS = {
  multus: ['k8s.v1.cni.cncf.io/network-status', 'k8s.v1.cni.cncf.io/networks-status'],
  ovn: ['k8s.ovn.org/pod-networks'],
};

const SCHEMA: Schema = {
  PodNetworks: { multus: '[]MultusNetwork', ovn: '{}OvnNetwork' },
  MultusNetwork: {
    name: 'string!',
    interface: 'string',
    ips: '[]string',
    mac: 'string',
    mtu: 'int64',
    default: 'bool',
    dns: 'Dns',
    gateway: '[]string',
    'device-info': '{}json',
  },
  Dns: { nameservers: '[]string', domain: 'string', search: '[]string', options: '[]string' },
  OvnNetwork: {
    ip_addresses: '[]string',
    mac_address: 'string',
    gateway_ips: '[]string',
    routes: '[]Route',
    ip_address: 'string',
    gateway_ip: 'string',
    tunnel_id: 'int64',
    role: 'string',
  },
  Route: { dest: 'string!', nextHop: 'string!' },
};

let compiled: StructType | undefined;

/**
 * Reads the JSON that Multus and OVN-Kubernetes keep in a Pod's annotations. A Pod without them
 * gives `{}`. When one is malformed, `value` still holds the other, and all that could be read.
 *
 * @example
 * ```ts
 * import { podNetworks } from 'kubeparse/pod';
 *
 * const annotations = { 'k8s.v1.cni.cncf.io/network-status': '[{"name":"shop/vlan7","ips":["192.0.2.8"]}]' };
 * const networks = podNetworks({ metadata: { annotations } });
 * console.log(networks.value?.multus?.[0]?.ips?.[0]); // 192.0.2.8
 * ```
 * @category Ask about a Pod
 */
export function podNetworks(pod: PodInput): Result<PodNetworks, PodCode> {
  const annotations = pod.metadata?.annotations ?? {};
  const results = Object.entries(ANNOTATIONS).flatMap(([plugin, keys]) => {
    const key = keys.find((candidate) => annotations[candidate] !== undefined);
    return key === undefined ? [] : readAnnotation(plugin, key, annotations[key] ?? '');
  });
  return resultOf(
    results.reduce<PodNetworks>((networks, { value }) => ({ ...networks, ...value }), {}),
    results.flatMap(({ diagnostics }) => diagnostics),
  );
}

function readAnnotation(
  plugin: string,
  key: string,
  text: string,
): { value: JsonObject | undefined; diagnostics: Diagnostic<PodCode>[] } {
  const place = { path: `metadata.annotations[${key}]` };
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    const message = `expected JSON, but found ${excerpt(text)}`;
    return { value: undefined, diagnostics: [errorOf('pod/malformed-value', message, place)] };
  }
  compiled ??= compileSchema(SCHEMA, 'PodNetworks');
  const { value, diagnostics } = decodeValue({ [plugin]: json }, compiled, { area: 'pod' });
  return {
    value,
    diagnostics: diagnostics
      // The plugins add new fields from time to time; those are kept without a diagnostic.
      .filter(({ code }) => code !== 'pod/unknown-field')
      .map(({ code, message, path = '' }) => {
        const inside = path.slice(plugin.length);
        return errorOf(
          code,
          inside ? `at ${excerpt(inside)} in the JSON: ${message}` : message,
          place,
        );
      }),
  };
}
