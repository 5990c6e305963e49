// The rules that people most often break, for kinds of which not every rule is checked.
import { getOwn } from '@kubeparse/core/internal';
import type { Release, Site } from '@kubeparse/pod/internal';
import { checkAutoscaler } from './autoscaler.js';
import { checkBudget } from './budget.js';
import { checkIngressClass, checkNetworkPolicy } from './network.js';
import { bindingRule, checkClusterRole, checkRole } from './rbac.js';
import { checkClaim, checkStorageClass, checkVolume } from './storage.js';

const COMMON_RULES: Readonly<
  Record<string, (root: Site, object: object, release: Release) => void>
> = {
  ClusterRole: checkClusterRole,
  ClusterRoleBinding: /* @__PURE__ */ bindingRule('ClusterRole'),
  HorizontalPodAutoscaler: checkAutoscaler,
  IngressClass: checkIngressClass,
  NetworkPolicy: checkNetworkPolicy,
  PersistentVolume: checkVolume,
  PersistentVolumeClaim: checkClaim,
  PodDisruptionBudget: checkBudget,
  Role: checkRole,
  RoleBinding: /* @__PURE__ */ bindingRule('Role', 'ClusterRole'),
  StorageClass: checkStorageClass,
};

/** Applies the rules of a decoded object's kind. Alpha and beta APIs had other fields and defaults. */
export function checkCommonRules(
  root: Site,
  object: object,
  { apiVersion, kind }: { apiVersion: string; kind: string },
  release: Release,
): void {
  if (!/alpha|beta/.test(apiVersion)) getOwn(COMMON_RULES, kind)?.(root, object, release);
}
