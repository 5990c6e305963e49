import type { Diagnostic } from '@kubeparse/core';
import { errorOf, excerpt, isJsonObject, warningOf } from '@kubeparse/core/internal';
import type { SourceValue } from '@kubeparse/yaml/internal';
import { defaultOf, defaultSettings, withDefaults } from '../defaults.js';
import { notationAt } from '../fields.js';
import { type Authorship, type History, emptyHistory, isSame, addLayer } from '../history.js';
import { cleanPath, isAbsolute, joinPath } from '../paths.js';
import { decodeDocument } from '../read/decode.js';
import { readKubeletFile } from '../read/kubelet-file.js';
import { type Settings, canonical, flatten } from '../settings.js';
import type { ConfigCode } from '../types.js';
import { type Gates, type Run, attribute, gatesIn, refusals } from './run.js';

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

/** Loads `--config` into a new configuration. Gives nothing if the file cannot be read at all. */
export function loadMainFile(run: Run, file: string, flagGates: Gates): History | undefined {
  const { minor } = run;
  const text = run.files.get(cleanPath(file));
  if (text === undefined) {
    const message = `\`--config\` names ${excerpt(file)}, which was not supplied`;
    run.report([errorOf('config/missing-file', message, { file })]);
    return undefined;
  }
  const { source, diagnostics } = readKubeletFile(text, file, true);
  run.report(diagnostics);
  if (!source) return undefined;
  const decoded = decodeDocument(source, { minor, unknownFields: 'drop' });
  run.report(decoded.diagnostics);

  const written = toSettings(decoded.value);
  for (const path of PATH_FIELDS) {
    const value = written.get(path);
    if (typeof value !== 'string' || value === '' || isAbsolute(value)) continue;
    written.set(path, joinPath(joinPath(file, '..'), value));
  }
  const gates = run.applyGates({ ...flagGates, ...gatesIn(written) });
  const settings = withDefaults(written, minor, gates.gate);
  const [thresholds, own] = [defaultOf('evictionHard', minor), written.get('evictionHard')];
  if (!isJsonObject(own)) settings.set('evictionHard', thresholds);
  else if (settings.get('mergeDefaultEvictionSettings') && isJsonObject(thresholds)) {
    settings.set('evictionHard', { ...thresholds, ...own });
  }

  const defaults = addLayer(emptyHistory(), defaultSettings(minor, true, gates.gate));
  const history = addLayer(
    defaults,
    settings,
    authorsIn({ kind: 'file', file, source, written }, settings),
  );
  if (minor >= GATES_AT_DEFAULTING) {
    run.report(refusals(gates.diagnostics).map((refusal) => attribute(refusal, history)));
  }
  run.report(ignoredZeros(source, written, settings));
  return history;
}

/** The settings of a decoded document, spelt as the kubelet would print them. */
export function toSettings(decoded: Parameters<typeof flatten>[0]): Settings {
  const settings = flatten(decoded);
  for (const [path, value] of settings) settings.set(path, canonical(value, notationAt(path)));
  return settings;
}

/** A file and what it sets. */
export interface Layer {
  kind: 'file' | 'drop-in';
  file: string;
  source: SourceValue;
  written: Settings;
}

/** Credits a file with those of its values that are in `settings`. */
export function authorsIn({ kind, file, source, written }: Layer, settings: Settings): Authorship {
  return (path, key) => {
    const value = written.get(path);
    const isKept = isJsonObject(value)
      ? key === undefined || Object.hasOwn(value, key)
      : value !== undefined && isSame(value, settings.get(path));
    if (!isKept) return undefined;
    const steps = path.split('.').concat(key ?? []);
    const { line } = source.locate(steps, 'key');
    return { source: { kind, name: file, line }, place: source.locate(steps, 'value') };
  };
}

/** kubeadm fills its files with `0s` to ask for defaults, so only counts and ports are reported. */
export function ignoredZeros(
  source: SourceValue,
  written: Settings,
  settings: Settings,
): Diagnostic<ConfigCode>[] {
  return [...written]
    .filter(
      ([path, value]) => value === 0 && settings.get(path) && notationAt(path).startsWith('int'),
    )
    .map(([path]) => {
      const message = `0 in a file means the default, so \`${path}\` is ${JSON.stringify(settings.get(path))}`;
      const place = { path, ...source.locate(path.split('.'), 'value') };
      return warningOf('config/ignored-zero', message, place);
    });
}
