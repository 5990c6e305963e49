import type { Release } from '../../defaults/release.js';
import type { Deployment, DeploymentStrategy } from '../../generated/workload-types.js';
import { checkChoice } from '../../general-rules/checks.js';
import type { Site } from '../../general-rules/site.js';
import { checkNotNegative, checkNumberAnnotation, checkPodCount, isNoPods } from './counts.js';
import { checkReplicaSet } from './replicas.js';

const ROLLBACK = 'deprecated.deployment.rollback.to';

/** Checks a Deployment beyond the metadata that every object has. */
export function checkDeployment(root: Site, deployment: Deployment, release: Release): void {
  const { metadata, spec } = deployment;
  const site = root.at('spec');
  if (metadata.annotations?.[ROLLBACK]) checkNumberAnnotation(root, metadata, ROLLBACK, 0);
  checkReplicaSet(site, deployment, release);
  checkStrategy(site.at('strategy'), spec.strategy ?? {});
  checkNotNegative(site, spec, 'revisionHistoryLimit', 'progressDeadlineSeconds');

  const { progressDeadlineSeconds: deadline = Infinity, minReadySeconds = 0 } = spec;
  if (deadline >= 0 && deadline <= minReadySeconds) {
    const message = `\`progressDeadlineSeconds\` (${deadline}) must be more than \`minReadySeconds\` (${minReadySeconds})`;
    site.at('progressDeadlineSeconds').invalid(message);
  }
}

function checkStrategy(site: Site, { type, rollingUpdate }: DeploymentStrategy): void {
  checkChoice(site.at('type').namedAs(site), type, ['RollingUpdate', 'Recreate']);
  if (!rollingUpdate) return;
  const rolling = site.at('rollingUpdate');
  if (type === 'Recreate') rolling.forbidden('`rollingUpdate` needs `type: RollingUpdate`');
  if (type !== 'RollingUpdate') return;
  const { maxUnavailable, maxSurge } = rollingUpdate;
  checkPodCount(rolling.at('maxUnavailable'), maxUnavailable);
  checkPodCount(rolling.at('maxSurge'), maxSurge, Infinity);
  if (isNoPods(maxUnavailable) && isNoPods(maxSurge)) {
    rolling.at('maxUnavailable').invalid('`maxUnavailable` and `maxSurge` cannot both be 0');
  }
}
