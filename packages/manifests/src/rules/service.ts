// Follows `ValidateServiceCreate` in upstream's pkg/apis/core/validation, after the defaults.
import { getOwn } from '@kubeparse/core/internal';
import {
  DNS_LABEL,
  DNS_SUBDOMAIN,
  PORT_NAME,
  QUALIFIED_NAME,
  type Site,
  checkChoice,
  checkFormat,
  checkLabels,
  checkRange,
  checkRequired,
  checkUnique,
} from '@kubeparse/pod/internal';
import { checkAddresses } from './service-addresses.js';
import type { Service, ServicePort, ServiceSpec } from './types.js';

const TYPES = ['ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName'];
const POLICIES = ['Cluster', 'Local'];
const TOPOLOGY_MODE = 'service.kubernetes.io/topology-mode';
const TOPOLOGY_HINTS = 'service.kubernetes.io/topology-aware-hints';
const MAX_PORT = 65535;
const KUBELET_PORT = 10250;
const MAX_AFFINITY_SECONDS = 86400;
const [FIRST_NODE_PORT, LAST_NODE_PORT] = [30000, 32767];

/** Fields that a release drops until their feature gate is on by default, with that release. */
const GATED = {
  allocateLoadBalancerNodePorts: 22,
  internalTrafficPolicy: 22,
  ipFamilies: 21,
  ipFamilyPolicy: 21,
  loadBalancerClass: 22,
  trafficDistribution: 31,
};

/** Applies the rules of the release 1.`minor` to a Service. */
export function checkService(root: Site, service: Service, minor: number): void {
  const site = root.at('spec');
  const kept = Object.entries(service.spec ?? {}).filter(
    ([name]) => minor >= (getOwn(GATED, name) ?? 0),
  );
  const spec: ServiceSpec = Object.fromEntries(kept);
  const type = typeOf(spec);
  const annotations = service.metadata?.annotations ?? {};

  checkChoice(site.at('type'), type, TYPES);
  if (type === 'ExternalName') {
    checkRequired(site.at('externalName'), spec.externalName?.replace(/\.$/, ''), DNS_SUBDOMAIN);
  }
  checkLabels(site.at('selector'), spec.selector);
  checkPorts(site.at('ports'), spec, minor);
  checkAddresses(root, { ...spec, type }, annotations, minor);
  checkLoadBalancer(site, spec, minor);
  checkTraffic(site, spec, minor);

  const [mode, hints] = [annotations[TOPOLOGY_MODE], annotations[TOPOLOGY_HINTS]];
  if (minor >= 27 && mode !== undefined && hints !== undefined && mode !== hints) {
    const entry = root.at('metadata', 'annotations').entry(TOPOLOGY_MODE);
    entry.invalid(`this differs from \`${TOPOLOGY_HINTS}\`, its older name; remove that one`);
  }
}

/** Reports the node ports outside the default range. A dry run does not, but a real request does. */
export function checkNodePortRange(root: Site, { spec = {} }: Service): void {
  if (!hasNodePorts(spec)) return;
  const check = (site: Site, port = 0): void => {
    if (port === 0 || (port >= FIRST_NODE_PORT && port <= LAST_NODE_PORT)) return;
    site.invalid(
      `${port} is outside the default range of node ports, ${FIRST_NODE_PORT} to ${LAST_NODE_PORT} (the server's \`--service-node-port-range\`)`,
    );
  };
  for (const [{ nodePort }, item] of root.at('spec', 'ports').each(spec.ports)) {
    check(item.at('nodePort'), nodePort);
  }
  if (hasHealthCheck(spec)) check(root.at('spec', 'healthCheckNodePort'), spec.healthCheckNodePort);
}

/** Reports the changes that the server refuses once the Service exists. */
export function checkServiceUpdate(root: Site, before: Service, after: Service): void {
  const [old, spec] = [before.spec ?? {}, after.spec ?? {}];
  const refuse = (name: string): void => {
    root.at('spec', name).invalid('this cannot change; delete the Service and create it again');
  };
  if (old.type === 'ExternalName' || spec.type === 'ExternalName') return;
  // An address that the manifest leaves to the server could be any, but is never `None`.
  const isKnown = Boolean(old.clusterIP) || spec.clusterIP === 'None';
  if (spec.clusterIP && isKnown && spec.clusterIP !== old.clusterIP) refuse('clusterIP');
  if (old.clusterIP === 'None' && !spec.clusterIP && hasNodePorts(spec)) refuse('type');
  if (old.type !== 'LoadBalancer' || spec.type !== 'LoadBalancer') return;
  if (old.loadBalancerClass !== spec.loadBalancerClass) refuse('loadBalancerClass');
  const [oldPort, port] = [old.healthCheckNodePort, spec.healthCheckNodePort];
  if (oldPort && port && oldPort !== port) refuse('healthCheckNodePort');
}

const orDefault = (text: string | undefined, usual: string): string =>
  (text ?? '') === '' ? usual : String(text);
const typeOf = ({ type }: ServiceSpec): string => orDefault(type, 'ClusterIP');
const protocolOf = ({ protocol }: ServicePort): string => orDefault(protocol, 'TCP');
const hasNodePorts = ({ type }: ServiceSpec): boolean =>
  type === 'NodePort' || type === 'LoadBalancer';
const hasHealthCheck = ({ type, externalTrafficPolicy }: ServiceSpec): boolean =>
  type === 'LoadBalancer' && externalTrafficPolicy === 'Local';

function checkPorts(site: Site, spec: ServiceSpec, minor: number): void {
  const { ports = [], clusterIP, clusterIPs = [] } = spec;
  const isHeadless = clusterIPs.length > 0 ? clusterIPs.join() === 'None' : clusterIP === 'None';
  if (ports.length === 0 && !isHeadless && spec.type !== 'ExternalName') {
    site.required('a Service needs a port, unless it has `clusterIP: None` or is an ExternalName');
  }
  const [names, numbers] = [new Set<string>(), new Set<string>()];
  for (const [entry, item] of site.each(ports)) {
    const { name, port = 0, targetPort, appProtocol } = entry;
    if (name) {
      checkFormat(item.at('name'), name, DNS_LABEL);
      checkUnique(item.at('name'), name, names);
    } else if (ports.length > 1) {
      item.at('name').required('each port needs a `name` when a Service has several');
    }
    if (entry.port === undefined) item.at('port').invalid('`port` is required');
    else checkRange(item.at('port'), port, 1, MAX_PORT);
    checkUnique(item.at('port').namedAs(item), `${port}/${protocolOf(entry)}`, numbers);
    checkChoice(item.at('protocol'), protocolOf(entry), ['TCP', 'UDP', 'SCTP']);
    if (targetPort) checkTargetPort(item.at('targetPort'), targetPort);
    checkFormat(item.at('appProtocol'), appProtocol, QUALIFIED_NAME);
    if (minor < 33 && spec.type === 'LoadBalancer' && port === KUBELET_PORT) {
      item
        .at('port')
        .namedAs(item)
        .invalid(`before 1.33, a load balancer cannot use the kubelet's port`);
    }
  }
  checkNodePorts(site, spec);
}

function checkTargetPort(site: Site, target: number | string): void {
  if (typeof target === 'number') checkRange(site, target, 1, MAX_PORT);
  else if (/^\d{1,5}$/.test(target))
    site.invalid('a quoted number is read as a name; remove the quotes');
  else checkFormat(site, target, PORT_NAME);
}

/** One node port may serve several protocols, but only of one `port`. */
function checkNodePorts(site: Site, spec: ServiceSpec): void {
  const seen = new Set<string>();
  const owners = new Map<number, number | undefined>();
  for (const [entry, item] of site.each(spec.ports)) {
    const { nodePort, port } = entry;
    if (!nodePort) continue;
    const field = item.at('nodePort');
    if (typeOf(spec) === 'ClusterIP') {
      field.forbidden('a `nodePort` needs `type: NodePort` or `type: LoadBalancer`');
    }
    if (hasNodePorts(spec) && owners.has(nodePort) && owners.get(nodePort) !== port) {
      field.invalid(`${nodePort} is already the node port of another \`port\``);
    } else {
      checkUnique(field, `${nodePort}/${protocolOf(entry)}`, seen);
      owners.set(nodePort, port);
    }
  }
}

function checkLoadBalancer(site: Site, spec: ServiceSpec, minor: number): void {
  if (spec.type !== 'LoadBalancer') {
    for (const name of ['allocateLoadBalancerNodePorts', 'loadBalancerClass'] as const) {
      if (spec[name] !== undefined) site.at(name).forbidden('this needs `type: LoadBalancer`');
    }
  } else {
    checkFormat(site.at('loadBalancerClass'), spec.loadBalancerClass, QUALIFIED_NAME);
    if (minor < 24 && new Set(spec.ports?.map(protocolOf)).size > 1) {
      site.at('ports').key().invalid('before 1.24, all ports of a load balancer need one protocol');
    }
  }
  if (!spec.healthCheckNodePort) return;
  const field = site.at('healthCheckNodePort');
  if (!hasHealthCheck(spec)) {
    field.invalid('this needs `type: LoadBalancer` and `externalTrafficPolicy: Local`');
  } else if (spec.ports?.some(({ nodePort }) => nodePort === spec.healthCheckNodePort)) {
    field.invalid(`${spec.healthCheckNodePort} is already the \`nodePort\` of a port`);
  } else {
    checkRange(field, spec.healthCheckNodePort, 1, MAX_PORT);
  }
}

function checkTraffic(site: Site, spec: ServiceSpec, minor: number): void {
  const { externalTrafficPolicy, externalIPs = [], sessionAffinity } = spec;
  const hasExternalIPs = minor >= 29 && typeOf(spec) === 'ClusterIP' && externalIPs.length > 0;
  if (externalTrafficPolicy) {
    const field = site.at('externalTrafficPolicy');
    if (hasNodePorts(spec) || hasExternalIPs) checkChoice(field, externalTrafficPolicy, POLICIES);
    else
      field.invalid(
        'this needs `type: NodePort` or `type: LoadBalancer`, or from 1.29 `externalIPs`',
      );
  }
  checkChoice(site.at('internalTrafficPolicy'), spec.internalTrafficPolicy, POLICIES);
  const distributions = [
    'PreferClose',
    ...(minor < 34 ? [] : ['PreferSameZone', 'PreferSameNode']),
  ];
  checkChoice(site.at('trafficDistribution'), spec.trafficDistribution, distributions);

  if (sessionAffinity)
    checkChoice(site.at('sessionAffinity'), sessionAffinity, ['ClientIP', 'None']);
  if (sessionAffinity !== 'ClientIP') return;
  const timeout = site.at('sessionAffinityConfig', 'clientIP', 'timeoutSeconds');
  checkRange(
    timeout,
    spec.sessionAffinityConfig?.clientIP?.timeoutSeconds,
    1,
    MAX_AFFINITY_SECONDS,
  );
}
