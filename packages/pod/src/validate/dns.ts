import { isWord } from '@kubeparse/core/internal';
import { checkChoice, checkFormat, checkIfSet, checkLength } from '../general-rules/checks.js';
import { DNS_LABEL, DNS_SUBDOMAIN, type Format, byteLength } from '../general-rules/formats.js';
import { IP_ADDRESS, STRICT_IP_ADDRESS } from '../general-rules/ip-address.js';
import type { Scope } from './scope.js';
import type { Site } from '../general-rules/site.js';

const POLICIES = ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'];
const MAX_NAMESERVERS = 3;
const MAX_HOSTNAME_OVERRIDE = 64;

const withoutRoot = (domain: string): string => domain.replace(/\.$/, '');

const SEARCH_DOMAIN: Format = {
  test: (text) => DNS_SUBDOMAIN.test(withoutRoot(text)),
  expected: 'a search domain: use up to 253 lower-case letters, digits, `-` and `.`',
};

const RELAXED_SEARCH_DOMAIN: Format = {
  test(text) {
    const domain = withoutRoot(text);
    const isPart = (part: string): boolean => isWord(part.replace(/^_/, ''), /^[a-z\d_-]+$/);
    return text === '.' || (domain.length <= 253 && domain.split('.').every(isPart));
  },
  expected: 'a search domain: use up to 253 lower-case letters, digits, `-`, `_` and `.`',
};

/** Checks how a Pod is named on the network and how it resolves other names. */
export function checkDns(site: Site, scope: Scope): void {
  const { spec, release } = scope;
  // `IsValidIPForLegacyField` is strict from 1.36.
  const address = release.minor >= 36 ? STRICT_IP_ADDRESS : IP_ADDRESS;
  checkChoice(site.at('dnsPolicy'), spec.dnsPolicy, POLICIES);
  checkResolver(site.at('dnsConfig'), scope, address);
  checkIfSet(site.at('hostname'), spec.hostname, DNS_LABEL);
  checkIfSet(site.at('subdomain'), spec.subdomain, DNS_LABEL);
  checkHostnameOverride(site.at('hostnameOverride'), scope);
  for (const [{ ip, hostnames }, alias] of site.at('hostAliases').each(spec.hostAliases)) {
    checkFormat(alias.at('ip'), ip, address);
    for (const [name, item] of alias.at('hostnames').each(hostnames)) {
      checkFormat(item, name, DNS_SUBDOMAIN);
    }
  }
}

function checkResolver(site: Site, { spec, release }: Scope, address: Format): void {
  if (!spec.dnsConfig && spec.dnsPolicy !== 'None') return;
  const { nameservers = [], searches = [], options } = spec.dnsConfig ?? {};
  if (spec.dnsPolicy === 'None' && nameservers.length === 0) {
    const missing = spec.dnsConfig ? site.at('nameservers') : site;
    missing.required('`dnsPolicy: None` needs at least one address in `dnsConfig.nameservers`');
    return;
  }
  if (nameservers.length > MAX_NAMESERVERS) {
    site.at('nameservers').invalid(`at most ${MAX_NAMESERVERS} name servers are allowed`);
  }
  for (const [ip, item] of site.at('nameservers').each(nameservers)) checkFormat(item, ip, address);

  const [maxCount, maxBytes] = release.enables('ExpandedDNSConfig') ? [32, 2048] : [6, 256];
  if (searches.length > maxCount || byteLength(searches.join(' ')) > maxBytes) {
    const message = `at most ${maxCount} search domains are allowed, of ${maxBytes} characters in all`;
    site.at('searches').invalid(message);
  }
  const format = release.enables('RelaxedDNSSearchValidation')
    ? RELAXED_SEARCH_DOMAIN
    : SEARCH_DOMAIN;
  for (const [domain, item] of site.at('searches').each(searches))
    checkFormat(item, domain, format);

  for (const [{ name }, item] of site.at('options').each(options)) {
    if (!name) item.required('a resolver option needs a `name`');
  }
}

function checkHostnameOverride(site: Site, { spec }: Scope): void {
  if (spec.hostnameOverride === undefined) return;
  for (const rival of ['setHostnameAsFQDN', 'hostNetwork'] as const) {
    if (spec[rival]) site.forbidden(`\`hostnameOverride\` cannot be combined with \`${rival}\``);
  }
  checkLength(site, spec.hostnameOverride, MAX_HOSTNAME_OVERRIDE);
  checkFormat(site, spec.hostnameOverride, DNS_SUBDOMAIN);
}
