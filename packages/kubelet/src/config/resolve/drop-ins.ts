import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { isJsonObject, warningOf } from '@kubeparse/core/internal';
import { withDefaults } from '../defaults.js';
import { ROOT, keepsZero, fieldLike, notationAt } from '../fields.js';
import { type History, addLayer } from '../history.js';
import type { Part } from '../part.js';
import { isAbsolute } from '../paths.js';
import { decodeDocument, decodeMerged } from '../read/decode.js';
import { type Settings, isEmpty, unflatten } from '../settings.js';
import type { ConfigCode } from '../types.js';
import {
  type ConfigFile,
  PATH_FIELDS,
  authorsIn,
  ignoredZeros,
  placeOfField,
  toSettings,
} from './main-file.js';
import { foldCase, mergePatch } from './merge.js';
import { type Gates, type Run, attribute, gatesIn, refusals } from './run.js';

type ConfigDiagnostic = Diagnostic<ConfigCode>;

/**
 * From this release on, drop-ins patch the v1beta1 form, which then gets its defaults again. Before,
 * they were decoded over the kubelet's own struct, where `resolvConf` has another name.
 */
const VERSIONED_MERGE = 32;
const STABLE_DROP_INS = 30;

/** The files under `--config-dir`, in the order in which the kubelet reads them. */
export interface DropIns {
  readonly directory: string;
  readonly files: readonly ConfigFile[];
}

/** Merges `--config-dir` over the configuration so far. */
export function loadDropIns(
  run: Run,
  { directory, files }: DropIns,
  base: History,
  flagGates: Gates,
): History {
  const { minor } = run;
  if (minor < STABLE_DROP_INS) {
    const message = `drop-ins are merged here as in 1.${STABLE_DROP_INS}; 1.${minor} needs KUBELET_CONFIG_DROPIN_DIR_ALPHA in its environment, and may reset what a drop-in omits`;
    run.report([warningOf('version/unverified', message)]);
  }
  for (const { diagnostics } of files) run.report(diagnostics);
  const isVersioned = minor >= VERSIONED_MERGE;

  function settle(merged: JsonObject): { settings: Settings; errors: ConfigDiagnostic[] } {
    const { value, diagnostics: errors } = decodeMerged(fold(merged, minor), minor);
    if (!isVersioned)
      return { settings: toSettings(mergePatch(unflatten(base.settings), value)), errors };
    const written = toSettings(value);
    const { gate } = run.applyGates({ ...flagGates, ...gatesIn(written) });
    return { settings: withDefaults(written, minor, gate), errors };
  }

  let merged = isVersioned ? unflatten(withoutEmpty(base.settings, minor)) : {};
  let history = addLayer(base, settle(merged).settings);
  const faults = new Map<string | undefined, ConfigDiagnostic>();
  for (const source of files.flatMap(({ document }) => document ?? [])) {
    const patch = isJsonObject(source.value) ? source.value : {};
    merged = mergePatch(merged, patch);
    const { settings } = settle(merged);
    const written = toSettings(decodeMerged(fold(mergePatch({}, patch), minor), minor).value);
    history = addLayer(history, settings, authorsIn('drop-in', source, written, settings));
    for (const diagnostic of decodeDocument(source, { minor, unknownFields: 'drop' }).diagnostics) {
      if (diagnostic.severity === 'error') faults.set(diagnostic.path, diagnostic);
      else run.report(reword(diagnostic, minor));
    }
    run.report([...ignoredZeros(source, written, settings), ...doubts(source, written, minor)]);
  }

  // Types are checked once, after the merge, so a later drop-in can repair an earlier one.
  run.report(
    settle(merged).errors.map((error) => faults.get(error.path) ?? { ...error, file: directory }),
  );
  if (isVersioned) {
    const { diagnostics } = run.applyGates({ ...flagGates, ...gatesIn(history.settings) });
    run.report(refusals(diagnostics).map((refusal) => attribute(refusal, history)));
  }
  return history;
}

function fold(merged: JsonObject, minor: number): JsonObject {
  const folded = foldCase(merged, ROOT);
  if (minor >= VERSIONED_MERGE) return folded;
  const resolver = Object.keys(merged).find((key) => /^resolverConfig$/i.test(key));
  return { ...folded, resolvConf: resolver === undefined ? null : (merged[resolver] ?? null) };
}

/** What is left of a configuration once Go has written it as JSON. */
function withoutEmpty(settings: Settings, minor: number): Settings {
  return new Map(
    [...settings].filter(([path, value]) => keepsZero(path, minor) || (value && !isEmpty(value))),
  );
}

/** In a drop-in, a name in the wrong case is not an unknown field. */
function reword(diagnostic: ConfigDiagnostic, minor: number): ConfigDiagnostic[] {
  const { code, path, steps = [] } = diagnostic;
  if (code !== 'config/unknown-field') return [diagnostic];
  if (path === 'resolverConfig' && minor < VERSIONED_MERGE) return [];
  const parent = steps.length > 1 ? notationAt(steps.slice(0, -1).join('.')) : ROOT;
  const name = fieldLike(String(steps.at(-1)), parent);
  if (name === undefined) return [diagnostic];
  const message = `write \`${name}\`: in another case, it may lose to a default or another file`;
  return [{ ...diagnostic, code: 'config/wrong-case', message }];
}

function doubts(source: Part, written: Settings, minor: number): ConfigDiagnostic[] {
  const found = PATH_FIELDS.filter((path) => {
    const value = written.get(path);
    return typeof value === 'string' && value !== '' && !isAbsolute(value);
  }).map((path): ConfigDiagnostic => {
    const message = `in a drop-in, \`${path}\` is relative to the kubelet's working directory, not to the file`;
    return warningOf('config/relative-path', message, placeOfField(source, path));
  });
  if (minor < VERSIONED_MERGE && isJsonObject(source.value) && 'resolvConf' in source.value) {
    const message = `before 1.${VERSIONED_MERGE} the kubelet ignores \`resolvConf\` in a drop-in; set it in the main file`;
    found.push(warningOf('config/unavailable-field', message, placeOfField(source, 'resolvConf')));
  }
  return found;
}
