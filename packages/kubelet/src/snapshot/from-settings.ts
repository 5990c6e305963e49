// The snapshot of a kubelet that is described by its arguments and its configuration.
import type { Diagnostic } from '@kubeparse/core';
import { configRelease, toConfig } from '../config/defaults.js';
import { type Entry, keepSettings, sourcesOf } from '../config/history.js';
import { mergeParts } from '../config/part.js';
import type { ConfigFile } from '../config/resolve/main-file.js';
import { resolveStart } from '../config/resolve/resolver.js';
import { type SettingsDescription, originOf } from '../forms/form.js';
import { gapOf, listGaps } from '../gaps.js';
import { readServed, shapeOf } from './from-configz.js';
import { knownGates } from './gates.js';
import { findKubeadmFlags } from './kubeadm-flags.js';
import { nodeFacts } from './node.js';
import { placeInInput, readOpenStart } from './open-values.js';
import type { SnapshotOptions } from './options.js';
import { type KubeletCode, type KubeletSnapshot, isRunning } from './snapshot.js';
import { checkStateFiles } from './state-files.js';
import { findUnseen, isMissingFile, withDoubt } from './unseen.js';
import {
  type Attempt,
  type Inference,
  dependsOnRelease,
  inferVersion,
  isInTables,
} from './version.js';

/** The fields whose default on Windows is not the one in the tables. */
const PLATFORM_FIELD =
  /^(?:cgroupDriver|cgroupsPerQOS|containerRuntimeEndpoint|enforceNodeAllocatable|evictionHard|failCgroupV1|podLogsDir|resolvConf|tlsCertFile|tlsPrivateKeyFile|volumePluginDir)$/;
const WINDOWS_GAP = /* @__PURE__ */ gapOf(
  'unknown-defaults',
  'the defaults that differ on Windows are not known',
);

export function snapshotOfSettings(
  kubelet: SettingsDescription,
  options: SnapshotOptions,
): KubeletSnapshot {
  const stated = options.version ?? kubelet.version;
  const inferred = stated === undefined ? inferFor(kubelet, options) : undefined;
  const { mismatches, ...snapshot } = resolveAs(
    kubelet,
    stated ?? inferred?.version ?? '',
    stated,
    options,
  );

  function isOnlyWarning(found: Diagnostic): boolean {
    // A log is whole without the node's files, and a kubelet that failed is not bad input.
    if (kubelet.form === 'k3s-log') return true;
    // A manifest is read far from the node whose files it names.
    if (isMissingFile(found)) return !/^(?:command|process|unit)$/.test(kubelet.form);
    if (stated !== undefined) return !isInTables(stated) && dependsOnRelease(found.code);
    // The kubelet runs, so what the assumed release refuses only shows that it is another one.
    const isServed = kubelet.form === 'configz' && found.code.startsWith('validation/');
    return isServed || (isRunning(kubelet) && dependsOnRelease(found.code));
  }
  const diagnostics = [
    ...(inferred?.diagnostics ?? []),
    ...snapshot.diagnostics,
    ...checkStateFiles(snapshot, options.files),
  ].map((found): Diagnostic<KubeletCode> => ({
    ...(found.file === undefined && found.line === undefined && placeOf(kubelet, found)),
    ...placeInInput(found, kubelet.written),
    ...(isOnlyWarning(found) && { severity: 'warning' }),
  }));
  return { ...snapshot, diagnostics };
}

/** The answers of a whole cluster have few shapes, so the release of each shape is sought once. */
function inferFor(kubelet: SettingsDescription, options: SnapshotOptions): Inference {
  const shape = kubelet.form === 'configz' ? shapeOf(kubelet) : undefined;
  const known = shape === undefined ? undefined : options.releasesByShape.get(shape);
  const inference =
    known ?? inferVersion((version) => resolveAs(kubelet, version, undefined, options));
  if (shape !== undefined) options.releasesByShape.set(shape, inference);
  return inference;
}

/** A flag has no place of its own, so its diagnostics point at the kubelet that has it. */
function placeOf({ file, line, form }: SettingsDescription, { code }: Diagnostic): object {
  const hasLine = line !== undefined && form !== 'unit' && !code.startsWith('version/');
  return { ...(file !== undefined && { file }), ...(hasLine && { line }) };
}

function resolveAs(
  kubelet: SettingsDescription,
  version: string,
  stated: string | undefined,
  options: SnapshotOptions,
): KubeletSnapshot & Attempt {
  const minor = configRelease(version).value ?? 0;
  const { start, config, openFields, ...open } = readOpenStart(kubelet, minor, options.files);
  const unseen = findUnseen(kubelet, start, version, options.unreadableFiles);
  const { names: givenFlags } = start.commandLine;
  const node = nodeFacts(kubelet.node, givenFlags, options.files);
  const served =
    kubelet.form === 'configz' ? readServed(kubelet, version, options.resolveGates) : undefined;
  const { hasAllFlags, hidesDefaults, hiddenFields } = unseen;

  const resolution = resolveStart(
    {
      ...start,
      hasAllFlags,
      file: served?.file ?? joinFiles(start.file, config),
      inEffect: served,
      added: kubelet.added,
    },
    {
      version,
      minor,
      vendorBuild: options.vendorBuild ?? kubelet.isVendorBuild,
      platform: node.os,
      resolveGates: options.resolveGates,
    },
  );
  const isOpen = (path: string): boolean =>
    openFields.some((field) => `${field}.`.startsWith(`${path}.`) || path.startsWith(`${field}.`));
  function isKnown(entry: Entry): boolean {
    const { field: path } = entry;
    if (hiddenFields.includes(path) && path !== 'featureGates') return false;
    if (isOpen(path) && path !== 'featureGates' && entry.source.kind !== 'flag') return false;
    if (served) return served.shows(entry);
    if (entry.source.kind !== 'default') return true;
    return !hidesDefaults && !(node.os === 'windows' && PLATFORM_FIELD.test(path));
  }
  const history = keepSettings(resolution.history, isKnown, !hidesDefaults);
  const showsGates =
    !hidesDefaults && !hiddenFields.includes('featureGates') && !isOpen('featureGates');
  const gaps = [
    ...unseen.gaps,
    ...openFields.map((path) => gapOf('unknown-value', `the value of \`${path}\` is not known`)),
    node.os === 'windows' && !hidesDefaults && WINDOWS_GAP,
  ];

  const kubeadmFlags = findKubeadmFlags(kubelet, open.files);
  const found = [...resolution.loading, ...resolution.judging].flat();
  const doubts = found.filter(({ code }) => code !== 'config/eviction-defaults-dropped');
  const diagnostics = [
    ...kubelet.diagnostics,
    ...open.diagnostics,
    ...unseen.diagnostics,
    ...(hidesDefaults || hiddenFields.length + openFields.length > 0
      ? doubts.map(withDoubt)
      : found),
  ];
  return {
    ...originOf(kubelet),
    ...(stated === undefined ? { assumedVersion: version } : { version }),
    config: toConfig(history.settings),
    ...(resolution.assumed.size > 0 && { assumedConfig: toConfig(resolution.assumed) }),
    sources: sourcesOf(history),
    flags: resolution.flags,
    givenFlags,
    ...(kubeadmFlags.length > 0 && { kubeadmFlags }),
    ...knownGates(resolution.gates, showsGates, stated),
    ...listGaps(gaps),
    hasAllFlags,
    missingFiles: diagnostics.filter(isMissingFile).flatMap(({ file }) => file ?? []),
    node,
    diagnostics,
    mismatches: served?.mismatches ?? 0,
  };
}

/** A configuration in the input goes over the file that its flags name. */
function joinFiles(
  named: ConfigFile | undefined,
  own: ConfigFile | undefined,
): ConfigFile | undefined {
  if (!named || !own) return named ?? own;
  const document = mergeParts([named, own].flatMap((file) => file.document ?? []));
  return { path: named.path, document, diagnostics: [...named.diagnostics, ...own.diagnostics] };
}
