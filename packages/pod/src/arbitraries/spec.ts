import * as fc from 'fast-check';
import type { Container, PodSpec, Volume } from '../generated/types.js';
import { MAX_SLEEP_SECONDS, longLivedContainer, shortLivedContainer } from './container.js';
import { podResources } from './resources.js';
import { scheduling } from './scheduling.js';
import { dnsLabel, dnsSubdomain, few, ipAddress, merged, range, struct } from './values.js';
import { volumes } from './volumes.js';

/** A container, and whether it mounts the Pod's first, second... volume. */
type ContainerPlan = [container: Container, mounts: ('none' | 'read' | 'write')[]];

/**
 * A valid spec. Its parts are drawn independently and fitted together afterwards, which lets
 * fast-check shrink each of them alone.
 */
export function podSpec(): fc.Arbitrary<PodSpec> {
  const mounts = fc.array(fc.constantFrom('none', 'read', 'write'), { maxLength: 4 });
  const sidecar = merged(longLivedContainer(), struct({ restartPolicy: fc.constant('Always') }));
  const init = fc.oneof(shortLivedContainer(), sidecar);
  return fc
    .tuple(
      few(fc.tuple(longLivedContainer(), mounts)),
      fc.array(fc.tuple(init, mounts), { maxLength: 3 }),
      merged(settings(), scheduling()),
      fc.oneof({ arbitrary: struct({}), weight: 5 }, struct({ resources: podResources() })),
    )
    .map(([regularDrafts, initDrafts, rest, budget]) => {
      const all = withDistinctNames(
        [...regularDrafts, ...initDrafts].map((draft) => withMounts(draft, rest.volumes ?? [])),
      );
      const initContainers = all.slice(regularDrafts.length);
      return {
        ...(initContainers.length > 0 && { initContainers }),
        containers: all.slice(0, regularDrafts.length),
        ...rest,
        ...budget,
      };
    });
}

function settings(): fc.Arbitrary<Partial<PodSpec>> {
  const id = range(0, 65_535);
  const resolver = {
    searches: few(dnsSubdomain()),
    options: few(struct({ name: fc.constant('ndots'), value: range(1, 5).map(String) }), 1),
  };
  return struct(
    {},
    {
      volumes: volumes(),
      restartPolicy: fc.constantFrom('Always', 'OnFailure', 'Never'),
      terminationGracePeriodSeconds: range(MAX_SLEEP_SECONDS, 600),
      activeDeadlineSeconds: range(1, 86_400),
      serviceAccountName: dnsSubdomain(),
      automountServiceAccountToken: fc.boolean(),
      imagePullSecrets: few(struct({ name: dnsSubdomain() }), 2),
      securityContext: struct({}, { runAsUser: id, fsGroup: id, supplementalGroups: few(id) }),
      hostname: dnsLabel(),
      hostAliases: few(struct({ ip: ipAddress(), hostnames: few(dnsSubdomain(), 2) }), 2),
      dnsPolicy: fc.constantFrom('ClusterFirst', 'ClusterFirstWithHostNet', 'Default'),
      dnsConfig: struct({ nameservers: few(ipAddress()) }, resolver),
    },
  );
}

function withMounts([container, mounts]: ContainerPlan, available: readonly Volume[]): Container {
  const volumeMounts = available.flatMap(({ name }, index) => {
    const access = mounts[index] ?? 'none';
    if (access === 'none') return [];
    return { name, mountPath: `/mnt/${name}`, ...(access === 'read' && { readOnly: true }) };
  });
  return volumeMounts.length > 0 ? { ...container, volumeMounts } : container;
}

function withDistinctNames(containers: readonly Container[]): Container[] {
  const names = containers.map(({ name }) => name);
  // No drawn name is this long before its hyphen.
  return containers.map((container, index) =>
    names.indexOf(container.name) === index
      ? container
      : { ...container, name: `container-${index}` },
  );
}
