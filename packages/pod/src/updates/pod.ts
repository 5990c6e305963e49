import { excerpt, getOwn } from '@kubeparse/core/internal';
import { APPARMOR_PREFIX } from '../defaults/profile-annotations.js';
import type { Container, Pod } from '../generated/types.js';
import { MIRROR } from '../validate/annotations.js';
import { MAX_INT32 } from '../general-rules/checks.js';
import { type Change, changesIn, describeChange } from './changes.js';
import {
  checkNoNewGates,
  checkNodesNarrowed,
  checkTolerationsKept,
  podAffinityOf,
} from './scheduling.js';
import type { Update } from './update.js';

const RECREATE = 'delete the Pod and create it again';

/** The fields that have a better way out than a new Pod. */
const ADVICE: Readonly<Record<string, string>> = {
  imagePullPolicy: "its default follows the image's tag, so set it to the old value",
  ephemeralContainers: 'only the `ephemeralcontainers` subresource can add them',
};

/** The rules for an update of a Pod; see `ValidatePodUpdate` upstream. */
export function checkPodUpdate(update: Update<Pod>): void {
  checkAnnotations(update);
  // The server stops at a fault of either kind, and so names no other.
  if (!checkContainerCounts(update) || !checkDeadline(update)) return;
  checkTolerationsKept(update);
  checkNoNewGates(update);

  const isGated = (update.before.spec.schedulingGates ?? []).length > 0;
  if (isGated) checkNodesNarrowed(update);
  const nodeAffinityOf = ({ spec }: Pod): object => ({
    spec: { affinity: { nodeAffinity: spec.affinity?.nodeAffinity } },
  });
  const isMoved = isGated && changesIn(update, nodeAffinityOf).length > 0;
  const withoutImage = (container: Container): object => ({ ...container, image: undefined });
  const changes = changesIn(update, ({ spec }) => ({
    spec: {
      ...spec,
      containers: spec.containers.map(withoutImage),
      initContainers: spec.initContainers?.map(withoutImage),
      activeDeadlineSeconds: undefined,
      tolerations: undefined,
      schedulingGates: undefined,
      // An alias of `serviceAccountName`, whose change is reported.
      serviceAccount: undefined,
      ...(isGated && { nodeSelector: undefined }),
      ...(isMoved && { affinity: podAffinityOf(spec) }),
    },
  }));
  for (const change of changes) {
    const message = `${describeChange(change, 'Pod')}; ${adviceFor(change, update)}`;
    change.site.namedAs(update.site.at('spec')).add('pod/forbidden', message);
  }
}

function adviceFor({ site }: Change, { release }: Update<Pod>): string {
  const [, list, , field] = site.steps;
  if (
    list === 'containers' &&
    field === 'resources' &&
    release.enables('InPlacePodVerticalScaling')
  ) {
    return `the \`resize\` subresource can change CPU and memory, or else ${RECREATE}`;
  }
  return getOwn(ADVICE, site.name) ?? RECREATE;
}

function checkAnnotations(update: Update<Pod>): void {
  const changes = changesIn(update, ({ metadata }) => ({
    metadata: { annotations: metadata.annotations },
  }));
  for (const { site } of changes) {
    if (site.name !== MIRROR && !site.name.startsWith(APPARMOR_PREFIX)) continue;
    site.forbidden(
      `the annotation ${excerpt(site.name)} cannot be added, changed or removed in an existing Pod`,
    );
  }
}

function checkContainerCounts({ before, after, site }: Update<Pod>): boolean {
  for (const list of ['containers', 'initContainers'] as const) {
    const count = before.spec[list]?.length ?? 0;
    if (count === (after.spec[list]?.length ?? 0)) continue;
    const message = `an existing Pod cannot gain or lose \`${list}\`, and this one has ${count}; ${RECREATE}`;
    site.at('spec', list).forbidden(message);
    return false;
  }
  return true;
}

/** Tells whether the server goes on to compare the rest of the Pod. */
function checkDeadline({ before, after, site }: Update<Pod>): boolean {
  const at = site.at('spec', 'activeDeadlineSeconds');
  const { activeDeadlineSeconds: limit } = before.spec;
  const { activeDeadlineSeconds: seconds } = after.spec;
  // The rules for every Pod have reported a number out of range.
  if (seconds !== undefined && (seconds < 0 || seconds > MAX_INT32)) return false;
  if (limit === undefined || (seconds !== undefined && seconds <= limit)) return true;
  at.invalid(`the deadline of an existing Pod can only be shortened; use ${limit} or less`);
  return seconds === undefined;
}
