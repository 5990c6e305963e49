// Network policies and ingress classes, after upstream's pkg/apis/networking/validation.
import {
  DNS_LABEL,
  DNS_SUBDOMAIN,
  type Format,
  PORT_NAME,
  type Release,
  type Site,
  checkChoice,
  checkFormat,
  checkIfSet,
  checkLength,
  checkRange,
  checkRequired,
} from '@kubeparse/pod/internal';
import { PATH_SEGMENT } from '../names.js';
import { isInside, rangeOf } from '../service-addresses.js';
import { type Selector, checkLabelSelector } from './selector.js';

interface Peer {
  ipBlock?: { cidr?: string; except?: string[] };
  namespaceSelector?: Selector;
  podSelector?: Selector;
}

interface Port {
  endPort?: number;
  port?: number | string;
  protocol?: string;
}

interface Rule {
  from?: Peer[];
  ports?: Port[];
  to?: Peer[];
}

interface NetworkPolicy {
  spec?: { egress?: Rule[]; ingress?: Rule[]; podSelector?: Selector; policyTypes?: string[] };
}

interface IngressClass {
  spec?: {
    controller?: string;
    parameters?: Partial<Record<'apiGroup' | 'kind' | 'name' | 'namespace' | 'scope', string>>;
  };
}

const MAX_PORT = 65535;
const PEERS_OF = [
  ['ingress', 'from'],
  ['egress', 'to'],
] as const;

const CONTROLLER: Format = {
  test: (text) => DNS_SUBDOMAIN.test(/^([^/]+)\/[\w/.~%!$&'()*+,;=:-]+$/.exec(text)?.[1] ?? ''),
  expected: 'the name of a controller: use a domain and a path, as in `k8s.io/ingress-nginx`',
};

/** Checks a NetworkPolicy. */
export function checkNetworkPolicy(
  root: Site,
  { spec = {} }: NetworkPolicy,
  { minor }: Release,
): void {
  const site = root.at('spec');
  checkLabelSelector(site.at('podSelector'), spec.podSelector, minor);
  for (const [direction, peers] of PEERS_OF) {
    for (const [rule, item] of site.at(direction).each(spec[direction])) {
      for (const [port, at] of item.at('ports').each(rule.ports)) checkPort(at, port, minor);
      for (const [peer, at] of item.at(peers).each(rule[peers])) checkPeer(at, peer, minor);
    }
  }
  const { policyTypes = [] } = spec;
  const types = site.at('policyTypes');
  if (policyTypes.length > 2) types.key().invalid('give `Ingress`, `Egress` or both, once each');
  for (const [type, item] of types.each(policyTypes))
    checkChoice(item, type, ['Ingress', 'Egress']);
}

function checkPort(site: Site, { port, endPort, protocol }: Port, minor: number): void {
  checkChoice(site.at('protocol'), protocol, ['TCP', 'UDP', 'SCTP']);
  if (typeof port === 'string') checkFormat(site.at('port'), port, PORT_NAME);
  else checkRange(site.at('port'), port, 1, MAX_PORT);
  if (endPort === undefined || minor < 22) return;
  if (typeof port === 'number') checkRange(site.at('endPort'), endPort, port, MAX_PORT);
  else site.at('endPort').invalid('`endPort` needs a `port` that is a number');
}

function checkPeer(site: Site, peer: Peer, minor: number): void {
  const { ipBlock, namespaceSelector, podSelector } = peer;
  checkLabelSelector(site.at('podSelector'), podSelector, minor);
  checkLabelSelector(site.at('namespaceSelector'), namespaceSelector, minor);
  const hasSelector = Boolean(podSelector ?? namespaceSelector);
  if (!ipBlock) {
    if (!hasSelector) site.required('give a `podSelector`, a `namespaceSelector` or an `ipBlock`');
    return;
  }
  if (hasSelector) site.forbidden('an `ipBlock` and a selector must be separate items of the list');
  const { cidr = '', except } = ipBlock;
  const range = rangeOf(minor);
  checkRequired(site.at('ipBlock', 'cidr'), cidr, range);
  for (const [part, item] of site.at('ipBlock', 'except').each(except)) {
    checkFormat(item, part, range);
    if (range.test(cidr) && range.test(part) && !isInside(part, cidr)) {
      item.invalid('an exception must be a smaller range inside `cidr`');
    }
  }
}

/** Checks the controller of an IngressClass, and the reference to its parameters. */
export function checkIngressClass(root: Site, { spec = {} }: IngressClass, release: Release): void {
  checkIfSet(root.at('spec', 'controller'), spec.controller, CONTROLLER);
  checkLength(root.at('spec', 'controller'), spec.controller, 250);
  if (!spec.parameters) return;
  const site = root.at('spec', 'parameters');
  const { apiGroup, kind, name, namespace, scope = 'Cluster' } = spec.parameters;
  checkFormat(site.at('apiGroup'), apiGroup, DNS_SUBDOMAIN);
  checkRequired(site.at('kind'), kind, PATH_SEGMENT);
  checkRequired(site.at('name'), name, PATH_SEGMENT);
  if (release.minor < 22) return;
  checkChoice(site.at('scope'), scope, ['Cluster', 'Namespace']);
  if (scope === 'Namespace') checkRequired(site.at('namespace'), namespace, DNS_LABEL);
  else if (namespace !== undefined) site.at('namespace').forbidden('this needs `scope: Namespace`');
}
