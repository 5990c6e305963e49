import type { JsonValue, Result } from '@kubeparse/core';
import { getOwn, resultOf, warningOf } from '@kubeparse/core/internal';
import { resolveFeatureGates } from '../gates/resolve.js';
import type { KubeletConfiguration } from '../generated/configuration.js';
import {
  DEFAULTS,
  DEFAULT_HISTORY,
  FLAGS_ONLY_DEFAULTS,
  OBSERVED_DEFAULT_MINORS,
} from '../generated/default-table.js';
import { defaultVersion, releaseOf } from '../releases.js';
import { API_VERSION, ROOT, hasField, keepsZero, notationAt } from './fields.js';
import { joinPath } from './paths.js';
import { type Settings, asConfig, isZero, unflatten } from './settings.js';

/** The kubelet whose defaults are wanted. */
export interface DefaultConfigOptions {
  /** Such as `1.34` or `v1.33.5`. Default: the newest release whose defaults are verified. */
  version?: string | undefined;
  /**
   * Whether it has `--config`. Without one it lets anonymous requests in, authorizes them all, opens
   * the read-only port and, from 1.26, has no eviction thresholds. Default: true.
   */
  hasConfigFile?: boolean | undefined;
}

/** A gate's value; `undefined` if the release does not have the gate. */
export type GateLookup = (name: string) => boolean | undefined;

/** From this release on, the default thresholds are given to a config file alone. */
const THRESHOLDS_NEED_FILE = 26;
export const DEFAULT_CERT_DIR = '/var/lib/kubelet/pki';

/**
 * The configuration of a kubelet on Linux with no settings of its own. Empty strings, lists and maps are
 * left out. A release whose defaults no binary has confirmed gets the warning `version/unverified`.
 *
 * @category Read a kubelet's settings
 * @example
 * ```ts
 * import { defaultConfig } from 'kubeparse/kubelet';
 *
 * console.log(defaultConfig({ version: '1.34' }).value?.readOnlyPort); // 0
 * console.log(defaultConfig({ version: '1.34', hasConfigFile: false }).value?.readOnlyPort); // 10255
 * ```
 */
export function defaultConfig({
  version = defaultVersion(),
  hasConfigFile = true,
}: DefaultConfigOptions = {}): Result<
  KubeletConfiguration,
  'version/invalid' | 'version/unverified'
> {
  const release = configRelease(version);
  if (!release.ok) return { ok: false, diagnostics: release.diagnostics };
  const gates = resolveFeatureGates({}, { version }).value ?? {};
  const settings = defaultSettings(release.value, hasConfigFile, (name) => gates[name]?.enabled);
  for (const [path, file] of servingFiles(settings, DEFAULT_CERT_DIR)) settings.set(path, file);
  return resultOf(toConfig(settings), release.diagnostics);
}

/** The minor release whose fields and defaults serve a version. */
export function configRelease(
  version: string,
): Result<number, 'version/invalid' | 'version/unverified'> {
  const release = releaseOf(version, 'kubelet settings');
  const isCovered = release.ok && release.diagnostics.length === 0;
  if (isCovered && !OBSERVED_DEFAULT_MINORS.includes(release.value)) {
    const message = `the kubelet defaults of 1.${release.value} come from its flags and from source, not from a running kubelet`;
    release.diagnostics.push(warningOf('version/unverified', message));
  }
  return release;
}

export function toConfig(settings: Settings): KubeletConfiguration {
  return asConfig({ apiVersion: API_VERSION, kind: ROOT, ...unflatten(settings) });
}

export function defaultSettings(minor: number, hasFile: boolean, gate: GateLookup): Settings {
  const settings = withDefaults(new Map(), minor, gate);
  if (hasFile) settings.set('evictionHard', defaultOf('evictionHard', minor));
  else for (const [path, value] of Object.entries(FLAGS_ONLY_DEFAULTS)) settings.set(path, value);
  return settings;
}

/** Adds defaults for what a file does not set, as `SetDefaults_KubeletConfiguration` does. */
export function withDefaults(written: Settings, minor: number, gate: GateLookup): Settings {
  const settings = new Map(written);
  const isUnset = (path: string): boolean => {
    const value = settings.get(path);
    return value === undefined || (isZero(value, notationAt(path)) && !keepsZero(path, minor));
  };
  const fill = (path: string, value: JsonValue = null): void => {
    if (value !== null && hasField(path, minor) && isUnset(path)) settings.set(path, value);
  };

  if (!isUnset('nodeStatusUpdateFrequency')) {
    fill('nodeStatusReportFrequency', settings.get('nodeStatusUpdateFrequency'));
  }
  if (Number(settings.get('maxParallelImagePulls')) > 1) fill('serializeImagePulls', false);
  if (Number(settings.get('podPidsLimit')) < 0) settings.set('podPidsLimit', -1);
  if (gate('KubeletCrashLoopBackOffMax'))
    fill('crashLoopBackOff.maxContainerRestartPeriod', '5m0s');
  if (gate('KubeletEnsureSecretPulledImages')) {
    fill('imagePullCredentialsVerificationPolicy', 'NeverVerifyPreloadedImages');
  }
  for (const path of Object.keys({ ...DEFAULTS, ...DEFAULT_HISTORY })) {
    if (path !== 'evictionHard' || minor < THRESHOLDS_NEED_FILE) fill(path, defaultOf(path, minor));
  }
  return settings;
}

/** The default of a field in a release; `null` if it has none. */
export function defaultOf(path: string, minor: number): JsonValue {
  const change = getOwn(DEFAULT_HISTORY, path)?.findLast(([since]) => since <= minor);
  return change ? change[1] : (getOwn(DEFAULTS, path) ?? null);
}

/** The certificate and key that a kubelet makes for itself if it has no other way to get them. */
export function servingFiles(
  settings: Settings,
  directory: string,
): [path: string, file: string][] {
  const others = ['serverTLSBootstrap', 'tlsCertFile', 'tlsPrivateKeyFile'];
  if (others.some((path) => settings.get(path))) return [];
  return [
    ['tlsCertFile', joinPath(directory, 'kubelet.crt')],
    ['tlsPrivateKeyFile', joinPath(directory, 'kubelet.key')],
  ];
}
