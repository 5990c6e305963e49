// Follows `ValidateIngressCreate` in upstream's pkg/apis/networking/validation.
import { excerpt } from '@kubeparse/core/internal';
import {
  DNS_SUBDOMAIN,
  type Format,
  IP_ADDRESS,
  PORT_NAME,
  type Site,
  checkFormat,
  checkIfSet,
  checkRange,
  checkRequired,
  checkRequiredChoice,
} from '@kubeparse/pod/internal';
import { PATH_SEGMENT, serviceName } from './names.js';
import type { Ingress, IngressBackend, IngressPath } from './types.js';

const CLASS_ANNOTATION = 'kubernetes.io/ingress.class';
const PATH_TYPES = ['Exact', 'Prefix', 'ImplementationSpecific'];
/** What an `Exact` or `Prefix` path cannot hold, because a proxy would rewrite it. */
const UNCLEAN_PATH = /\/\/|\/\.\.?(?:\/|$)|%2f/i;

const HOST: Format = {
  test: (text) => text.length <= 253 && DNS_SUBDOMAIN.test(text.replace(/^\*\./, '')),
  expected:
    'a host: use a lower-case DNS name without a scheme, port or path; `*.` may stand before it',
};

/** Applies the rules of the release 1.`minor` to an Ingress of `networking.k8s.io/v1`. */
export function checkIngress(root: Site, { metadata, spec = {} }: Ingress, minor: number): void {
  const site = root.at('spec');
  const { defaultBackend, ingressClassName, rules = [] } = spec;
  if (defaultBackend) checkBackend(site.at('defaultBackend'), defaultBackend, minor);
  else if (rules.length === 0) site.key().invalid('an Ingress needs `rules` or a `defaultBackend`');

  for (const [{ host = '', http }, rule] of site.at('rules').each(rules)) {
    if (IP_ADDRESS.test(host)) rule.at('host').invalid('a host is a DNS name, not an IP address');
    else checkIfSet(rule.at('host'), host, HOST);
    const paths = rule.at('http', 'paths');
    if (http && !http.paths?.length) paths.required();
    for (const [path, item] of paths.each(http?.paths)) checkPath(item, path, minor);
  }
  for (const [{ hosts, secretName }, tls] of site.at('tls').each(spec.tls)) {
    for (const [host, item] of tls.at('hosts').each(hosts)) checkFormat(item, host, HOST);
    checkIfSet(tls.at('secretName'), secretName, DNS_SUBDOMAIN);
  }

  checkFormat(site.at('ingressClassName'), ingressClassName, DNS_SUBDOMAIN);
  const annotated = metadata?.annotations?.[CLASS_ANNOTATION];
  if (annotated === undefined || ingressClassName === undefined) return;
  // From 1.27, both may be given if they agree.
  if (minor < 27 || annotated !== ingressClassName) {
    const entry = root.at('metadata', 'annotations').entry(CLASS_ANNOTATION);
    entry.invalid('`spec.ingressClassName` names the class too; remove this annotation');
  }
}

function checkPath(site: Site, { path = '', pathType, backend }: IngressPath, minor: number): void {
  if (pathType === '') site.at('pathType').add('pod/not-supported', '`pathType` cannot be empty');
  else checkRequiredChoice(site.at('pathType'), pathType, PATH_TYPES);

  const isMatched = pathType === 'Exact' || pathType === 'Prefix';
  const unclean = isMatched ? UNCLEAN_PATH.exec(path)?.[0] : undefined;
  if (!path.startsWith('/') && (isMatched || path !== '')) {
    site.at('path').invalid('a `path` must start with `/`');
  } else if (unclean !== undefined) {
    site
      .at('path')
      .invalid(`a path of the type ${String(pathType)} cannot have ${excerpt(unclean)}`);
  }
  checkBackend(site.at('backend'), backend ?? {}, minor);
}

function checkBackend(site: Site, { service, resource }: IngressBackend, minor: number): void {
  if (!service === !resource) {
    site.key().invalid('a backend needs either a `service` or a `resource`');
  } else if (resource) {
    checkFormat(site.at('resource', 'apiGroup'), resource.apiGroup, DNS_SUBDOMAIN);
    checkRequired(site.at('resource', 'kind'), resource.kind, PATH_SEGMENT);
    checkRequired(site.at('resource', 'name'), resource.name, PATH_SEGMENT);
  } else {
    checkRequired(site.at('service', 'name'), service?.name, serviceName(minor));
    const { name, number } = service?.port ?? {};
    const port = site.at('service', 'port');
    if (name && number) port.key().namedAs(site).invalid('give a `name` or a `number`, not both');
    else if (name) checkFormat(port.at('name'), name, PORT_NAME);
    else if (number) checkRange(port.at('number'), number, 1, 65535);
    else port.key().namedAs(site).required('the `port` of a backend needs a `number` or a `name`');
  }
}
