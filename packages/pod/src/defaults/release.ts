import type { Diagnostic } from '@kubeparse/core';
import { nearestMinor } from '@kubeparse/core/internal';

const OLDEST = 20;
const NEWEST = 36;
/** The release whose rules apply when the caller names none. */
const REFERENCE = 34;

/**
 * For each feature gate that bears on a Pod: the 1.x release that added it, and the first one that
 * turns it on by default, if there is one yet. 20 also stands for earlier releases.
 */
const GATES = {
  AppArmorFields: [30, 30],
  ClusterTrustBundleProjection: [29],
  ContainerRestartRules: [34, 35],
  ContainerStopSignals: [33],
  DownwardAPIHugePages: [20, 23],
  DynamicResourceAllocation: [26, 34],
  EnvFiles: [34, 35],
  EphemeralContainers: [20, 23],
  ExpandedDNSConfig: [22, 26],
  GenericEphemeralVolume: [20, 21],
  GenericWorkload: [35],
  GRPCContainerProbe: [23, 24],
  HostnameOverride: [34, 35],
  IdentifyPodOS: [23, 24],
  ImageVolume: [31, 35],
  InPlacePodVerticalScaling: [27, 33],
  MatchLabelKeysInPodAffinity: [29, 31],
  MatchLabelKeysInPodTopologySpread: [25, 27],
  MatchLabelKeysInPodTopologySpreadSelectorMerge: [34, 34],
  MinDomainsInPodTopologySpread: [24, 27],
  NodeInclusionPolicyInPodTopologySpread: [25, 26],
  PodAffinityNamespaceSelector: [21, 22],
  PodCertificateRequest: [34],
  PodDeletionCost: [21, 22],
  PodHostIPs: [28, 29],
  PodLevelResources: [32, 34],
  PodLifecycleSleepAction: [29, 30],
  PodLifecycleSleepActionAllowZero: [32, 33],
  PodSchedulingReadiness: [26, 27],
  ProbeTerminationGracePeriod: [21, 25],
  ProcMountType: [20, 33],
  ReadWriteOncePod: [22, 27],
  RecursiveReadOnlyMounts: [30, 31],
  RelaxedDNSSearchValidation: [32, 33],
  RelaxedEnvironmentVariableValidation: [30, 32],
  RestartAllContainersOnContainerExits: [35, 36],
  SELinuxChangePolicy: [32, 33],
  SELinuxMount: [30],
  SidecarContainers: [28, 29],
  SupplementalGroupsPolicy: [31, 33],
  TaintTolerationComparisonOperators: [35],
  UserNamespacesSupport: [25, 33],
  VolumeAttributesClass: [29, 34],
  WindowsHostProcessContainers: [22, 23],
} as const;

/** A feature gate that decides what a Pod may hold. */
export type Gate = keyof typeof GATES;

/** The API server whose answer is wanted. */
export interface Release {
  /** The 34 of 1.34, for the few rules that changed without a gate. */
  readonly minor: number;
  /** Whether it has the fields of a gate at all. */
  knows(gate: Gate): boolean;
  /** Whether the gate is on. */
  enables(gate: Gate): boolean;
  /** Whether it is the given 1.x release or a later one. Without a version, it always is. */
  reached(minor: number | undefined): boolean;
}

/** What can be wrong with the option `version`. */
export type VersionCode = 'version/invalid' | 'version/unverified';

/** Without a usable version every gate counts as on, so that nothing is dropped. */
export function releaseOf(version: string | undefined): {
  release: Release;
  diagnostics: Diagnostic<VersionCode>[];
} {
  const covered = Array.from({ length: NEWEST - OLDEST + 1 }, (_, index) => OLDEST + index);
  const found = version === undefined ? undefined : nearestMinor(version, covered, 'Pod rules');
  const minor = found?.value;
  const reached = (first = Infinity): boolean => minor === undefined || minor >= first;
  return {
    release: {
      minor: minor ?? REFERENCE,
      knows: (gate) => reached(GATES[gate][0]),
      enables: (gate) => reached(GATES[gate][1]),
      reached,
    },
    diagnostics: found?.diagnostics ?? [],
  };
}

/** The first release that has a gate on by default, if there is one yet. */
export function firstEnabling(gate: Gate): number | undefined {
  return GATES[gate][1];
}
