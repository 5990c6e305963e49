/**
 * What a kubelet runs with, from its log or from its command line and files: flags, feature gates
 * and the effective configuration. Also what an upgrade would break, and the events in its log.
 *
 * @module kubeparse/kubelet
 */

// Any input
export { type KubeletCollector, createKubeletCollector } from './snapshot/collector.js';
export {
  type ChangedSetting,
  type KubeletComparison,
  diffKubelets,
  findChangedSettings,
} from './snapshot/diff.js';
export { findLatestKubelets } from './snapshot/latest.js';
export { kubeletCgroupPaths } from './snapshot/node.js';
export { type KubeletInput, parseKubelets } from './snapshot/parse-kubelets.js';
export type {
  KubeletCode,
  KubeletForm,
  KubeletSnapshot,
  LogSnapshot,
  NodeFilesOptions,
  ParseKubeletsOptions,
  SettingsSnapshot,
  SnapshotBase,
} from './snapshot/snapshot.js';
export type { GapCode } from './gaps.js';

// Starts in a log
export {
  type StartupCollectorOptions,
  createStartupCollector,
  extractStartups,
} from './startup/collector.js';
export { type DumpedFlag, toDumpedFlag } from './startup/lines/flags.js';
export { toFeatureGates } from './startup/lines/gates.js';
export type {
  DeprecatedFlag,
  GateWarning,
  KubeletStartup,
  NodeFacts,
  StartupCode,
} from './startup/startup.js';

// Command lines
export type { CommandCode, KubeletCommand } from './argv/command.js';
export { toKubeletCommand } from './argv/log-line.js';
export { type ParseKubeletCommandsOptions, parseKubeletCommands } from './argv/parse-commands.js';
export {
  type ResolveKubeletUnitInput,
  kubeletUnitPaths,
  resolveKubeletUnit,
} from './argv/systemd/resolve-unit.js';

// Flags
export { formatKubeletFlags } from './flags/format.js';
export { parseFlagDump, parseKubeletFlags } from './flags/parse.js';
export { type KubeletFlagFacts, describeKubeletFlag } from './flags/table.js';
export type { FlagCode, FlagType } from './flags/types.js';
export type { KubeletFlags } from './generated/kubelet-flags.js';
export type { NodeFiles, VersionOptions } from './options.js';

// Configuration
export { type DefaultConfigOptions, defaultConfig } from './config/defaults.js';
export { type ConfigDifference, diffConfigs } from './config/diff.js';
export { type ParseKubeletConfigOptions, parseKubeletConfig } from './config/read/parse.js';
export {
  type ResolveConfigInput,
  type ResolvedConfig,
  resolveConfig,
} from './config/resolve/resolve.js';
export type { ResolveCode } from './config/resolve/run.js';
export type { ConfigCode, SettingSource, ValidationCode } from './config/types.js';
export type {
  FileVerbosity,
  KubeletConfiguration,
  MemoryReservation,
  NodeTaint,
  PriorityGracePeriod,
} from './generated/configuration.js';

// Feature gates
export type { EffectiveGate, FeatureGateFacts, GateCode, GateStage } from './gates/gate.js';
export { type ResolveFeatureGatesOptions, resolveFeatureGates } from './gates/resolve.js';
export { formatFeatureGates, parseFeatureGates } from './gates/syntax.js';
export { describeFeatureGate } from './gates/table.js';

// The control plane
export type { ComponentName, ComponentSnapshot } from './control-plane/component.js';
export {
  type ParseControlPlaneOptions,
  parseControlPlane,
} from './control-plane/parse-control-plane.js';

// Upgrades
export { type CheckUpgradeOptions, checkUpgrade } from './upgrade/check-upgrade.js';
export type { KubeletSettings } from './upgrade/choices.js';
export type { GateChange, UpgradeChanges, UpgradeCode } from './upgrade/upgrade.js';

// Events
export type {
  EventBase,
  EventPlace,
  KubeletEvent,
  KubeletEventMap,
  PodChange,
  ProbeKind,
} from './events/event.js';
export type { RecognizedEvent, Recognizer } from './events/recognizer.js';
export { createEventReader, toEvent } from './events/to-event.js';

// Findings
export {
  type CrashLoop,
  type FindCrashLoopsOptions,
  createCrashLoopCollector,
  findCrashLoops,
} from './findings/crash-loops.js';
export type { Finding } from './findings/finding.js';
export {
  type FindOutagesOptions,
  type Outage,
  createOutageCollector,
  findOutages,
} from './findings/outages.js';
export type { ContainerStatusLike, PodLike } from './findings/pod-names.js';
export {
  type FindPodTimelinesOptions,
  type PodTimeline,
  createPodTimelineCollector,
  findPodTimelines,
} from './findings/pod-timelines.js';
export {
  type FindSlowPodStartsOptions,
  createSlowPodStartCollector,
  findSlowPodStarts,
} from './findings/slow-pod-starts.js';
export { maskSecrets } from '@kubeparse/core';
export { kubeletStatePaths } from './snapshot/state-files.js';
