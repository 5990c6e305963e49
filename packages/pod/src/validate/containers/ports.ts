import { plannedContainers } from '../../defaults/containers.js';
import type { Container, ContainerPort, PodSpec } from '../../generated/types.js';
import type { IntOrString } from '../../scalars.js';
import {
  checkChoice,
  checkFormat,
  checkIfSet,
  checkRange,
  checkUnique,
} from '../../general-rules/checks.js';
import { PORT_NAME } from '../../general-rules/formats.js';
import type { Site } from '../../general-rules/site.js';

/** Checks a port's number, or its name. */
export function checkPort(site: Site, port: IntOrString): void {
  if (typeof port === 'number') checkRange(site, port, 1, 65535);
  else if (/^\d+$/.test(port))
    site.invalid('a port in quotes is read as a name; remove the quotes');
  else checkFormat(site, port, PORT_NAME);
}

/** Checks the ports of one container. */
export function checkPorts(site: Site, ports: ContainerPort[] | undefined): void {
  if (!ports) return;
  const names = new Set<string>();
  for (const [{ name = '', containerPort, hostPort, protocol }, item] of site.each(ports)) {
    if (PORT_NAME.test(name)) checkUnique(item.at('name'), name, names);
    else checkIfSet(item.at('name'), name, PORT_NAME);
    if (containerPort) checkPort(item.at('containerPort'), containerPort);
    else
      item
        .at('containerPort')
        .required('`containerPort` is required; use a number from 1 to 65535');
    if (hostPort) checkPort(item.at('hostPort'), hostPort);
    checkChoice(item.at('protocol'), protocol, ['TCP', 'UDP', 'SCTP']);
  }
}

/** Checks that containers which run together do not ask for the same port of the node. */
export function checkHostPorts(site: Site, spec: PodSpec): void {
  if (!plannedContainers(spec).some(({ ports }) => ports)) return;
  const taken = new Set<string>();
  for (const [container, item] of site.at('containers').each(spec.containers)) {
    take(item, container, taken);
    if (!spec.hostNetwork) continue;
    for (const [{ hostPort, containerPort }, port] of item.at('ports').each(container.ports)) {
      if (!hostPort || hostPort === containerPort) continue;
      port
        .at('hostPort')
        .invalid(`with \`hostNetwork\`, this must equal \`containerPort\`, ${containerPort}`);
    }
  }
  // The server checks init containers one at a time, and so calls each of them the first.
  const init = site.at('initContainers');
  for (const [container, item] of init.each(spec.initContainers)) {
    take(item.namedAs(init.at(0)), container, new Set());
  }
}

function take(site: Site, { ports }: Container, taken: Set<string>): void {
  for (const [{ hostIP = '', hostPort, protocol = '' }, item] of site.at('ports').each(ports)) {
    if (hostPort) checkUnique(item.at('hostPort'), `${hostIP}:${hostPort}/${protocol}`, taken);
  }
}
