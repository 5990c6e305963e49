import type { PodSpec, WindowsSecurityContextOptions } from '../../generated/types.js';
import { checkFormat } from '../../general-rules/checks.js';
import { DNS_SUBDOMAIN, type Format, byteLength } from '../../general-rules/formats.js';
import { eachContainer } from '../scope.js';
import type { Site } from '../../general-rules/site.js';

const MAX_CREDENTIAL_SPEC = 64 * 1024;

const USER_NAME: Format = {
  test: isUserName,
  expected:
    'a Windows user: write `USER` or `DOMAIN\\USER`, the user in up to 104 characters without any of `"/:;|=,+*?<>@[]`',
};

/** Checks the `windowsOptions` of a Pod or a container. */
export function checkWindowsOptions(site: Site, options: WindowsSecurityContextOptions): void {
  const { gmsaCredentialSpec: credentials } = options;
  checkFormat(site.at('gmsaCredentialSpecName'), options.gmsaCredentialSpecName, DNS_SUBDOMAIN);
  if (credentials === '' || byteLength(credentials ?? '') > MAX_CREDENTIAL_SPEC) {
    site
      .at('gmsaCredentialSpec')
      .invalid(`a credential spec has from 1 to ${MAX_CREDENTIAL_SPEC} bytes`);
  }
  checkFormat(site.at('runAsUserName'), options.runAsUserName, USER_NAME);
}

/** Checks that a Pod runs either wholly as host processes or not at all. */
export function checkHostProcesses(site: Site, spec: PodSpec): void {
  const shared = spec.securityContext?.windowsOptions?.hostProcess;
  const containers = eachContainer(site, spec);
  let count = 0;
  for (const [{ securityContext }, container] of containers) {
    const own = securityContext?.windowsOptions?.hostProcess;
    if (own ?? shared) count++;
    if (own === undefined || shared === undefined || own === shared) continue;
    const message = `the Pod has \`hostProcess: ${String(shared)}\`, and its containers cannot differ`;
    container.at('securityContext', 'windowsOptions', 'hostProcess').invalid(message);
  }
  if (count === 0) return;
  if (count < containers.length)
    site.key().invalid('if one container has `hostProcess: true`, all of them must');
  if (!spec.hostNetwork) site.at('hostNetwork').invalid('`hostProcess` needs `hostNetwork: true`');
}

function isUserName(text: string): boolean {
  const [user = '', domain, ...rest] = text.split('\\').reverse();
  // Go's class of control characters stops at ASCII.
  const hasControls = /[^ -~\x80-\uffff]/.test(text);
  if (hasControls || rest.length > 0 || (domain !== undefined && !isDomain(domain))) return false;
  return byteLength(user) <= 104 && /[^. ]/.test(user) && !/["/:;|=,+*?<>@[\]]/.test(user);
}

function isDomain(text: string): boolean {
  if (byteLength(text) >= 256) return false;
  const isNetBios = /^(?!\.)[^\\/:*?"<>|]{1,15}$/u.test(text);
  return (
    isNetBios ||
    text.split('.').every((part) => /^(?!-)[a-z\d-]{1,63}$/i.test(part) && !part.endsWith('-'))
  );
}
