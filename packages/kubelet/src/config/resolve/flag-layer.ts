import { type Diagnostic, type JsonValue, parseDuration } from '@kubeparse/core';
import { errorOf, excerpt, isJsonObject, warningOf } from '@kubeparse/core/internal';
import { at } from '../../flags/explain.js';
import { type GivenFlag, readArgv } from '../../flags/parse.js';
import { isLibraryBoolean, scanArgv } from '../../flags/scan.js';
import { isIgnored } from '../../flags/values/read.js';
import { meansSame } from '../diff.js';
import { type History, addLayer } from '../history.js';
import type { ResolveCode } from './run.js';

/** Lays the flags that have a field over a configuration. */
export function applyFlags(history: History, flags: readonly GivenFlag[]): History {
  const settings = new Map(history.settings);
  const applied = new Map<string, GivenFlag>();
  for (const flag of flags) {
    const { field } = flag.spec;
    if (field === undefined || isIgnored(flag.spec, flag.value)) continue;
    settings.set(field, combine(settings.get(field), flag));
    applied.set(field, flag);
  }
  return addLayer(history, settings, (path, key) => {
    const { spec, value } = applied.get(path) ?? {};
    const isOwn = key === undefined || (isJsonObject(value) && Object.hasOwn(value, key));
    return spec && isOwn ? { source: { kind: 'flag', name: spec.name } } : undefined;
  });
}

function combine(current: JsonValue | undefined, { spec: { type }, value }: GivenFlag): JsonValue {
  if (type === 'gates' && isJsonObject(current) && isJsonObject(value))
    return { ...current, ...value };
  if (type === 'vmodule' && Array.isArray(current)) return current.concat(value);
  // `logging.flushFrequency` keeps the form that it had.
  const isNanoseconds =
    type === 'duration' && typeof current === 'number' && typeof value === 'string';
  return isNanoseconds ? (parseDuration(value).value ?? value) : value;
}

/**
 * After its files the kubelet reads its argv again, with stand-ins for the flags of its libraries.
 * All stand-ins need a value, so a boolean among them that has no `=` takes the word after it.
 */
export function readArgvAgain(
  argv: readonly string[],
  minor: number,
  unknownWords: ReadonlySet<string> | undefined,
): { flags: GivenFlag[]; diagnostics: Diagnostic<ResolveCode>[] } {
  const diagnostics = scanArgv(argv, minor, true).flatMap((found): Diagnostic<ResolveCode>[] => {
    const { name = '' } = found;
    if (!isLibraryBoolean(name)) return [];
    const fix = `write \`--${name}=true\``;
    if ('problem' in found) {
      const { code } = found.problem;
      const message = `with a config file, \`--${name}\` cannot be the last word; ${fix}`;
      return code === 'flag/missing-value' ? [errorOf(code, message, at(name))] : [];
    }
    const [eaten = ''] = found.text.split('=', 1);
    const message = `with a config file, \`--${name}\` swallows ${excerpt(eaten)} after it; ${fix}`;
    return found.isNextWord ? [warningOf('flag/swallowed', message, at(name))] : [];
  });
  const { flags } = readArgv(argv, minor, { isSecondReading: true, unknownWords });
  return { flags, diagnostics };
}

/** The values in files that have no effect, because a flag says otherwise. */
export function overridden({ entries }: History): Diagnostic<ResolveCode>[] {
  return [...entries].flatMap(([path, { source, value, earlier, field, key }]) => {
    // These two flags add to what a file has; gates are compared one by one.
    const adds = path === 'featureGates' || path === 'logging.vmodule';
    const counts = !adds && (key === undefined || field === 'featureGates');
    if (!counts || source.kind !== 'flag' || !earlier?.place) return [];
    if (meansSame(path, value, earlier.value)) return [];
    const message = `${excerpt(path)} has no effect here, because \`--${source.name ?? ''}\` replaces it`;
    return warningOf('config/overridden', message, {
      path,
      steps: field.split('.').concat(key ?? []),
      ...earlier.place,
    });
  });
}
