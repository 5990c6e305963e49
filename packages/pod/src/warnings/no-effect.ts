// What the server stores, although it can do nothing.
import { excerpt, isLabelValue } from '@kubeparse/core/internal';
import { select } from '../defaults/select.js';
import type { Rule } from './rule.js';

const SELECTOR_HOLDERS = [
  'topologySpreadConstraints',
  'affinity.podAffinity|podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution',
  'affinity.podAffinity|podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm',
];
const PREFERENCES =
  'affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions';

/** A pull secret without a name, as a chart writes it for an empty value. */
export const namelessPullSecrets: Rule = ({ pod, spec }, warn) => {
  spec.imagePullSecrets?.forEach(({ name }, index) => {
    if (name) return;
    const message = 'this item names no Secret; give it a `name`, or remove it';
    warn(pod.at('spec', 'imagePullSecrets', index, 'name'), message);
  });
};

/** A spread constraint or an affinity to Pods that does not say which Pods. */
export const missingSelectors: Rule = ({ pod, spec }, warn) => {
  if (!spec.affinity && !spec.topologySpreadConstraints) return;
  for (const selector of SELECTOR_HOLDERS) {
    select(spec, selector, ({ labelSelector }, steps) => {
      if (labelSelector) return;
      const message = 'without a `labelSelector`, this rule counts no Pod at all';
      warn(pod.at('spec', ...steps, 'labelSelector'), message);
    });
  }
};

/** An address on the host for a port that is not published there. */
export const hostIpsWithoutPort: Rule = ({ containers, spec, isTemplate }, warn) => {
  // On the host's network, each port of a Pod gets a `hostPort` by default.
  if (spec.hostNetwork && !isTemplate) return;
  for (const [{ ports }, container] of containers) {
    ports?.forEach(({ hostIP, hostPort }, index) => {
      if (!hostIP || hostPort) return;
      const item = container.at('ports', index);
      warn(item.at('hostIP').namedAs(item), '`hostIP` does nothing without a `hostPort`');
    });
  }
};

/** An item of a projected volume's `sources` that holds none. */
export const emptyProjections: Rule = ({ pod, spec }, warn) => {
  if (!spec.volumes) return;
  select(spec, 'volumes.projected.sources', (source, steps) => {
    if (Object.keys(source).length > 0) return;
    warn(pod.at('spec', ...steps), 'this source is empty, so it adds no file to the volume');
  });
};

/** A preference for nodes with a label value that no node can have. */
export const impossiblePreferences: Rule = ({ pod, spec }, warn) => {
  if (!spec.affinity) return;
  select(spec, PREFERENCES, ({ values }, steps) => {
    if (!Array.isArray(values)) return;
    values.forEach((value, index) => {
      if (typeof value !== 'string' || isLabelValue(value)) return;
      const message = `${excerpt(value)} is not a label value, so no node can have it`;
      warn(pod.at('spec', ...steps, 'values', index), message);
    });
  });
};
