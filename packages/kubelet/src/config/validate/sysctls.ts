import { excerpt, isSysctlName, normalizeSysctl, sysctlNamespace } from '@kubeparse/core/internal';
import {
  type Findings,
  type Problem,
  type Subject,
  type Where,
  needsGate,
  problem,
} from './rule.js';

/** The sysctls that every Pod gets, from 1.37. */
export function* defaultSysctls(subject: Subject): Findings {
  const names = Object.keys(subject.config.defaultPodSysctls ?? {});
  const refusal = needsGate(subject, 'defaultPodSysctls', names.length > 0, 'DefaultPodSysctls');
  yield refusal;
  if (refusal) return;
  const seen = new Set<string>();
  for (const name of names) {
    const where = ['defaultPodSysctls', name];
    const normalized = normalizeSysctl(name);
    yield checkSysctl(where, name, isSysctlName(name), subject);
    if (seen.has(normalized)) yield problem('conflict', where, `sets ${excerpt(normalized)} twice`);
    seen.add(normalized);
  }
}

/** The sysctls that Pods may ask for. A `*` may stand for the end of a name (`NewAllowlist`). */
export function* allowedSysctls(subject: Subject): Findings {
  for (const [index, pattern] of (subject.config.allowedUnsafeSysctls ?? []).entries()) {
    const isWellFormed = isSysctlName(pattern.replace(/\*$/, 'a'));
    yield checkSysctl(['allowedUnsafeSysctls', index], pattern, isWellFormed, subject);
  }
}

function checkSysctl(
  where: Where,
  name: string,
  isWellFormed: boolean,
  { minor }: Subject,
): Problem | undefined {
  if (!isWellFormed) return problem('invalid', where, 'is not the name of a sysctl');
  if (sysctlNamespace(name, minor)) return undefined;
  const why = 'is not a namespaced sysctl, such as those under `net.`, so a Pod cannot have it';
  return problem('not-supported', where, why);
}
