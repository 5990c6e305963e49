/** What can be wrong with feature gates. Later releases may add codes. `gate/maybe-locked` is not given, since every lock is known. */
export type GateCode =
  | 'gate/syntax'
  | 'gate/unknown'
  | 'gate/removed'
  | 'gate/not-yet-added'
  | 'gate/locked'
  | 'gate/maybe-locked'
  | 'gate/dependency'
  | 'gate/emulation'
  | 'gate/ga'
  | 'gate/deprecated'
  | 'version/invalid'
  | 'version/unverified';

/** The maturity of a feature. A later release removes a `ga` or `deprecated` gate. */
export type GateStage = 'alpha' | 'beta' | 'ga' | 'deprecated';

/**
 * What the tables say about one gate in one release. Test `stage` or `default` to learn whether the
 * release has the gate; one that it lacks stops an upstream kubelet if it is set.
 */
export type FeatureGateFacts = {
  /** The first release that has it, like `1.34`; absent if 1.20, where the tables start, already did. */
  addedIn?: string;
  /** The first release that refuses its name; absent if the newest known release has it. */
  removedIn?: string;
  /** Whether all of this was seen in a kubelet of the release, and not just in source or docs. */
  verified: boolean;
  /** Present if the facts come from source code that may differ from the release. */
  provisional?: true;
} & (
  | {
      /** Decides whether `AllAlpha` or `AllBeta` sets it. */
      stage: GateStage;
      /** Its value when nothing sets it. */
      default: boolean;
      /** Whether the other value stops the kubelet. Always present. */
      locked?: boolean;
      /** The gates that must be on while it is. Kubernetes enforces this from 1.35. */
      dependsOn: string[];
    }
  | {
      /** `unknown` is a name that no known upstream release has: a vendor's gate, or a misspelling. */
      stage: 'removed' | 'not-yet-added' | 'unknown';
      /** It has none, which does not mean that the feature is off. */
      default?: undefined;
    }
);

/** The value of one gate in a kubelet, with the facts about it. */
export type EffectiveGate = FeatureGateFacts & {
  /** For a gate that the release does not have, this is what was asked for. */
  enabled: boolean;
  /** What decided: its own entry, one of the two gates that set a whole stage, or nothing. */
  setBy: 'explicit' | 'AllAlpha' | 'AllBeta' | 'default';
};
