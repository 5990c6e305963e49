import { type VolumeSource, volumeSources } from '../defaults/volume-sources.js';
import type { Pod, PodSpec } from '../generated/types.js';
import { alternatives } from '../general-rules/checks.js';
import { checkAddedCapabilities, checkProcMount, checkProfileTypes } from './baseline.js';
import {
  type Control,
  type Refuse,
  allContextsOf,
  containerContextsOf,
  hasUserNamespace,
} from './control.js';

const VOLUME_TYPES: readonly VolumeSource[] = [
  'configMap',
  'csi',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'image',
  'persistentVolumeClaim',
  'projected',
  'secret',
];

const EITHER_CONTEXT = 'in the `securityContext` of the Pod or of this container';

/** The controls that the restricted level adds to those of the baseline. */
export const RESTRICTED: readonly Control[] = [
  { code: 'security/volume-types', replaces: 'security/host-path', check: checkVolumeTypes },
  { code: 'security/privilege-escalation', since: 8, isExempt: isWindows, check: checkEscalation },
  { code: 'security/run-as-non-root', isExempt: hasUserNamespace, check: checkNonRoot },
  { code: 'security/run-as-user', since: 23, isExempt: hasUserNamespace, check: checkUser },
  {
    code: 'security/seccomp',
    since: 19,
    replaces: 'security/seccomp',
    isExempt: isWindows,
    check: checkSeccomp,
  },
  {
    code: 'security/capabilities',
    since: 22,
    replaces: 'security/capabilities',
    isExempt: isWindows,
    check: checkCapabilities,
  },
  // The baseline's rule, without its exemption for user namespaces.
  { code: 'security/proc-mount', replaces: 'security/proc-mount', check: checkProcMount },
];

/** From v1.25, a Windows Pod needs none of the fields that only Linux has. */
function isWindows({ os }: PodSpec, minor: number): boolean {
  return minor >= 25 && os?.name === 'windows';
}

function checkVolumeTypes({ spec }: Pod, refuse: Refuse): void {
  for (const [index, volume] of (spec.volumes ?? []).entries()) {
    for (const source of volumeSources(volume)) {
      if (VOLUME_TYPES.includes(source)) continue;
      const message = `forbids \`${source}\` volumes; use ${alternatives(VOLUME_TYPES)}`;
      refuse(['spec', 'volumes', index, source], message);
    }
  }
}

function checkEscalation({ spec }: Pod, refuse: Refuse): void {
  for (const [{ allowPrivilegeEscalation }, steps] of containerContextsOf(spec)) {
    if (allowPrivilegeEscalation === false) continue;
    const message =
      "requires `allowPrivilegeEscalation: false` in each container's `securityContext`";
    refuse([...steps, 'allowPrivilegeEscalation'], message);
  }
}

function checkNonRoot({ spec }: Pod, refuse: Refuse): void {
  for (const [{ runAsNonRoot }, steps] of allContextsOf(spec)) {
    if (runAsNonRoot !== false) continue;
    refuse([...steps, 'runAsNonRoot'], 'forbids `runAsNonRoot: false`; set it to `true`');
  }
  requireField(spec, refuse, 'runAsNonRoot', '`runAsNonRoot: true`');
}

function checkUser({ spec }: Pod, refuse: Refuse): void {
  for (const [{ runAsUser }, steps] of allContextsOf(spec)) {
    if (runAsUser !== 0) continue;
    refuse([...steps, 'runAsUser'], 'forbids `runAsUser: 0`; remove it or use another user ID');
  }
}

function checkSeccomp({ spec }: Pod, refuse: Refuse): void {
  checkProfileTypes(spec, refuse, 'seccompProfile');
  const wanted = 'a `seccompProfile` of the type `RuntimeDefault` or `Localhost`';
  requireField(spec, refuse, 'seccompProfile', wanted);
}

function checkCapabilities({ spec }: Pod, refuse: Refuse): void {
  for (const [{ capabilities }, steps] of containerContextsOf(spec)) {
    if (capabilities?.drop?.includes('ALL')) continue;
    const message =
      "requires `capabilities: { drop: [ALL] }` in each container's `securityContext`";
    refuse([...steps, 'capabilities', 'drop'], message);
  }
  checkAddedCapabilities(spec, refuse, ['NET_BIND_SERVICE']);
}

/** Refuses each container that neither sets a field nor inherits it from the Pod. */
function requireField(
  spec: PodSpec,
  refuse: Refuse,
  field: 'runAsNonRoot' | 'seccompProfile',
  wanted: string,
): void {
  if (spec.securityContext?.[field] !== undefined) return;
  for (const [context, steps] of containerContextsOf(spec)) {
    if (context[field] !== undefined) continue;
    refuse([...steps, field], `requires ${wanted} ${EITHER_CONTEXT}`);
  }
}
