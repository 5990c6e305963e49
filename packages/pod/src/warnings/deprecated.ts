// Labels, annotations and fields that Kubernetes has given up.
import { getOwn } from '@kubeparse/core/internal';
import {
  APPARMOR_PREFIX,
  SECCOMP_POD,
  SECCOMP_PREFIX,
  profileOf,
} from '../defaults/profile-annotations.js';
import { select } from '../defaults/select.js';
import type { Site } from '../general-rules/site.js';
import type { Rule } from './rule.js';

/** Each label of a node, with the first release that warns of it, and what replaces it. */
const NODE_LABELS: Readonly<Record<string, readonly [since: number, successor?: string]>> = {
  'beta.kubernetes.io/arch': [22, '`kubernetes.io/arch`'],
  'beta.kubernetes.io/os': [22, '`kubernetes.io/os`'],
  'beta.kubernetes.io/instance-type': [22, '`node.kubernetes.io/instance-type`'],
  'failure-domain.beta.kubernetes.io/region': [22, '`topology.kubernetes.io/region`'],
  'failure-domain.beta.kubernetes.io/zone': [22, '`topology.kubernetes.io/zone`'],
  'node-role.kubernetes.io/master': [31, '`node-role.kubernetes.io/control-plane`'],
  'scheduler.alpha.kubernetes.io/preferAvoidPods': [31, 'taints and tolerations'],
  'app.kubernetes.io/created-by': [31],
};

/** Each annotation that nothing reads any more, with the field that replaces it. */
const ANNOTATIONS = [
  ['scheduler.alpha.kubernetes.io/critical-pod', 'priorityClassName'],
  ['security.alpha.kubernetes.io/sysctls', 'securityContext.sysctls'],
  ['security.alpha.kubernetes.io/unsafe-sysctls', 'securityContext.sysctls'],
] as const;

/** Each type of volume, with the first release that warns of it, and the first that lacks its driver. */
const VOLUME_TYPES = [
  ['photonPersistentDisk', 22, 16],
  ['scaleIO', 22, 22],
  ['flocker', 22, 25],
  ['quobyte', 22, 25],
  ['storageos', 22, 25],
  ['gitRepo', 22, 33],
  ['glusterfs', 25, 26],
  ['cephfs', 28, 31],
  ['rbd', 28, 31],
] as const;

const NODE_EXPRESSIONS = [
  'affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions',
  'affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions',
];

/** An old label of nodes, wherever the Pod chooses nodes by it. */
export const nodeLabels: Rule = ({ pod, spec, release }, warn) => {
  if (!spec.nodeSelector && !spec.affinity && !spec.topologySpreadConstraints) return;
  const check = (site: Site, label: unknown): void => {
    const [since = Infinity, successor] = getOwn(NODE_LABELS, String(label)) ?? [];
    if (release.minor < since) return;
    const advice = successor ? `; use ${successor}` : '';
    warn(site, `the node label \`${String(label)}\` is deprecated${advice}`);
  };
  for (const label in spec.nodeSelector) {
    check(pod.at('spec', 'nodeSelector').entry(label).key(), label);
  }
  for (const selector of NODE_EXPRESSIONS) {
    select(spec, selector, ({ key }, steps) => {
      check(pod.at('spec', ...steps, 'key'), key);
    });
  }
  select(spec, 'topologySpreadConstraints', ({ topologyKey }, steps) => {
    check(pod.at('spec', ...steps, 'topologyKey'), topologyKey);
  });
};

/** An annotation from before its feature had a field. */
export const annotations: Rule = ({ pod, metadata }, warn) => {
  if (!metadata.annotations) return;
  for (const [key, field] of ANNOTATIONS) {
    if (metadata.annotations[key] === undefined) continue;
    warn(annotationAt(pod, key), `Kubernetes ignores this annotation; set \`${field}\``);
  }
};

/** A volume whose driver left Kubernetes. */
export const volumeTypes: Rule = ({ pod, spec, release }, warn) => {
  spec.volumes?.forEach((volume, index) => {
    for (const [type, since, gone] of VOLUME_TYPES) {
      if (!volume[type] || release.minor < since) continue;
      const successor = type === 'gitRepo' ? 'an init container that clones' : 'a CSI driver';
      const message = `from 1.${gone}, nodes do not mount \`${type}\` volumes; use ${successor}`;
      warn(pod.at('spec', 'volumes', index, type).key(), message);
    }
  });
};

/** A seccomp annotation without the field that says the same. */
export const seccompAnnotations: Rule = (subject, warn) => {
  const { pod, metadata, spec, containers, release, isTemplate } = subject;
  // Before 1.27, the server copies a Pod's annotations to the fields first.
  if (!metadata.annotations || (!isTemplate && release.minor < 27)) return;
  const keys = containers.flatMap(([{ name, securityContext }]) =>
    securityContext?.seccompProfile ? [] : SECCOMP_PREFIX + name,
  );
  if (!spec.securityContext?.seccompProfile) keys.push(SECCOMP_POD);
  for (const key of keys) {
    if (metadata.annotations[key] === undefined) continue;
    const message = 'from 1.27, this annotation is ignored; set `securityContext.seccompProfile`';
    warn(annotationAt(pod, key), message);
  }
};

/** An AppArmor annotation that neither its container's field nor the Pod's makes needless. */
export const appArmorAnnotations: Rule = (subject, warn) => {
  const { pod, metadata, spec, containers, isTemplate } = subject;
  if (!metadata.annotations || (!isTemplate && spec.os?.name === 'windows')) return;
  const shared = spec.securityContext?.appArmorProfile;
  for (const [{ name, securityContext }] of containers) {
    const annotation = metadata.annotations[APPARMOR_PREFIX + name];
    if (annotation === undefined || securityContext?.appArmorProfile) continue;
    const own = profileOf(annotation);
    if (own && own.type === shared?.type && own.localhostProfile === shared.localhostProfile)
      continue;
    const message = 'this annotation is deprecated; set `securityContext.appArmorProfile`';
    warn(annotationAt(pod, APPARMOR_PREFIX + name), message);
  }
};

/** A time zone inside a CronJob's schedule, which later releases refuse. */
export const zoneInSchedule: Rule = ({ root, workload }, warn) => {
  if (workload?.kind !== 'CronJob' || !workload.spec.schedule.includes('TZ')) return;
  const message = 'from 1.29, a new schedule cannot name a time zone; set `timeZone`';
  warn(root.at('spec', 'schedule'), message);
};

function annotationAt(pod: Site, key: string): Site {
  return pod.at('metadata', 'annotations').entry(key).key();
}
