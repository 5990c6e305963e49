import { excerpt, isSysctlName, sysctlNamespace } from '@kubeparse/core/internal';
import type { Release } from '../../defaults/release.js';
import type { PodSpec } from '../../generated/types.js';
import { checkRequired, checkUnique } from '../../general-rules/checks.js';
import type { Format } from '../../general-rules/formats.js';
import type { Site } from '../../general-rules/site.js';

const NAME: Format = {
  test: isSysctlName,
  expected:
    'a sysctl: use up to 253 lower-case letters, digits, `_` and `-`, in parts joined by `.` or `/`',
};

/** Checks the kernel settings of a Pod, none of which may reach a namespace of the node. */
export function checkSysctls(site: Site, spec: PodSpec, release: Release): void {
  const seen = new Set<string>();
  for (const [{ name }, item] of site.each(spec.securityContext?.sysctls)) {
    const field = item.at('name');
    if (NAME.test(name)) checkUnique(field, name, seen);
    else checkRequired(field, name, NAME);

    const namespace = sysctlNamespace(name, release.minor);
    const shared = namespace === 'net' ? 'hostNetwork' : namespace === 'ipc' && 'hostIPC';
    // `validateSysctls` looks at the host's namespaces from 1.29.
    if (shared && spec[shared] && release.minor >= 29) {
      field.invalid(
        `with \`${shared}\`, ${excerpt(name)} would change the node; remove one of them`,
      );
    }
  }
}
