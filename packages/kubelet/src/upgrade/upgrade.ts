import type { ConfigDifference } from '../config/diff.js';
import type { GateStage } from '../gates/gate.js';
import type { KubeletCode } from '../snapshot/snapshot.js';

/** What an upgrade can run into. Later releases may add codes. */
export type UpgradeCode =
  | KubeletCode
  | 'upgrade/no-version'
  | 'upgrade/unknown-version'
  | 'upgrade/incomplete'
  | 'upgrade/failed-start'
  | 'upgrade/changed-meaning'
  | 'upgrade/cgroup-v1'
  | 'upgrade/old-runtime';

/** A gate that nothing sets by name, and whose value the upgrade changes. */
export interface GateChange {
  /** Its name. */
  gate: string;
  /** Its value now; absent if it is new. A new gate is listed only if it comes turned on. */
  before?: boolean;
  /** Its value after the upgrade. */
  after: boolean;
  /** Its stage after the upgrade. `removed` is a feature that became GA and lost its gate. */
  stage: GateStage | 'removed';
}

/** What an upgrade changes in a kubelet whose flags and files stay as they are. */
export interface UpgradeChanges {
  /** The version that it runs, as given or logged. */
  from: string;
  /** The version that it is to run, as given. */
  to: string;
  /** By name. */
  gates: GateChange[];
  /** The settings left at a default that changes; `before` is absent for a new one. */
  settings: ConfigDifference[];
}
