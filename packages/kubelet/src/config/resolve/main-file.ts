import type { Diagnostic } from '@kubeparse/core';
import { type Place, isJsonObject, warningOf } from '@kubeparse/core/internal';
import { defaultOf, defaultSettings, withDefaults } from '../defaults.js';
import { notationAt } from '../fields.js';
import { type Authorship, type History, addLayer, emptyHistory, isSame } from '../history.js';
import type { Part } from '../part.js';
import { isAbsolute, joinPath } from '../paths.js';
import { decodeDocument } from '../read/decode.js';
import { type Settings, canonical, flatten } from '../settings.js';
import type { ConfigCode } from '../types.js';
import { type Gates, type Run, type Step, attribute, gatesIn, refusals } from './run.js';

/** The fields that name a file or a directory. */
export const PATH_FIELDS: readonly string[] = [
  'authentication.x509.clientCAFile',
  'podLogsDir',
  'resolvConf',
  'staticPodPath',
  'tlsCertFile',
  'tlsPrivateKeyFile',
  'volumePluginDir',
];
/** From this release on, defaults depend on gates, and a file's gates are judged before any flag's. */
const GATES_AT_DEFAULTING = 32;

/** A config file or a drop-in, with what was wrong with its text. */
export interface ConfigFile {
  /** Where it is on the node. A configuration inside another document has no path. */
  readonly path?: string | undefined;
  /** Absent if the file could not be read. */
  readonly document?: Part | undefined;
  readonly diagnostics: Step;
}

/** Loads `--config` into a new configuration. */
export function loadMainFile(run: Run, file: ConfigFile, flagGates: Gates): History {
  const { minor } = run;
  const { document } = file;
  run.report(file.diagnostics);
  const decoded = document && decodeDocument(document, { minor, unknownFields: 'drop' });
  run.report(decoded?.diagnostics ?? []);

  const written = toSettings(decoded?.value ?? {});
  for (const path of PATH_FIELDS) {
    const value = written.get(path);
    if (!file.path || typeof value !== 'string' || value === '' || isAbsolute(value)) continue;
    written.set(path, joinPath(joinPath(file.path, '..'), value));
  }
  const gates = run.applyGates({ ...flagGates, ...gatesIn(written) });
  const settings = withDefaults(written, minor, gates.gate);
  const [thresholds, own] = [defaultOf('evictionHard', minor), written.get('evictionHard')];
  if (!isJsonObject(own)) settings.set('evictionHard', thresholds);
  else if (settings.get('mergeDefaultEvictionSettings') && isJsonObject(thresholds)) {
    settings.set('evictionHard', { ...thresholds, ...own });
  }

  const defaults = addLayer(emptyHistory(), defaultSettings(minor, true, gates.gate));
  if (!document) return addLayer(defaults, settings);
  const history = addLayer(defaults, settings, authorsIn('file', document, written, settings));
  if (minor >= GATES_AT_DEFAULTING) {
    run.report(refusals(gates.diagnostics).map((refusal) => attribute(refusal, history)));
  }
  run.report(ignoredZeros(document, written, settings));
  return history;
}

/** The settings of a decoded document, spelt as the kubelet would print them. */
export function toSettings(decoded: Parameters<typeof flatten>[0]): Settings {
  const settings = flatten(decoded);
  for (const [path, value] of settings) settings.set(path, canonical(value, notationAt(path)));
  return settings;
}

/** Credits a file with those of the values `written` in it that are in `settings`. */
export function authorsIn(
  kind: 'file' | 'drop-in',
  source: Part,
  written: Settings,
  settings: Settings,
): Authorship {
  return (path, key) => {
    const value = written.get(path);
    const isKept = isJsonObject(value)
      ? key === undefined || Object.hasOwn(value, key)
      : value !== undefined && isSame(value, settings.get(path));
    if (!isKept) return undefined;
    const steps = path.split('.').concat(key ?? []);
    const { file, line } = source.locate(steps, 'key');
    const name = file !== undefined && { name: file };
    return { source: { kind, ...name, line }, place: source.locate(steps, 'value') };
  };
}

export function placeOfField(source: Part, path: string): Place {
  const steps = path.split('.');
  return { path, steps, ...source.locate(steps, 'value') };
}

/** kubeadm fills its files with `0s` to ask for defaults, so only counts and ports are reported. */
export function ignoredZeros(
  source: Part,
  written: Settings,
  settings: Settings,
): Diagnostic<ConfigCode>[] {
  return [...written]
    .filter(
      ([path, value]) => value === 0 && settings.get(path) && notationAt(path).startsWith('int'),
    )
    .map(([path]) => {
      const message = `0 in a file means the default, so \`${path}\` is ${JSON.stringify(settings.get(path))}`;
      return warningOf('config/ignored-zero', message, placeOfField(source, path));
    });
}
