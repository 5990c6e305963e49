import type { StatefulSet } from '../generated/workload-types.js';
import { changesIn, describeChange } from './changes.js';
import type { Update } from './update.js';

const ADVICE =
  'delete the StatefulSet with `--cascade=orphan`, which keeps its Pods, and create it again';

/** The rules for an update of a StatefulSet; see `ValidateStatefulSetUpdate` upstream. */
export function checkStatefulSetUpdate(update: Update<StatefulSet>): void {
  const changes = changesIn(update, ({ spec }) => ({
    spec: {
      selector: spec.selector,
      serviceName: spec.serviceName,
      podManagementPolicy: spec.podManagementPolicy,
      // The server does not keep the header of a claim.
      volumeClaimTemplates: spec.volumeClaimTemplates?.map((claim) => ({
        ...claim,
        apiVersion: undefined,
        kind: undefined,
      })),
      revisionHistoryLimit: update.release.minor < 33 ? spec.revisionHistoryLimit : undefined,
    },
  }));
  for (const change of changes) {
    const message = `${describeChange(change, 'StatefulSet')}; ${ADVICE}`;
    change.site.namedAs(update.site.at('spec')).add('pod/forbidden', message);
  }
}
