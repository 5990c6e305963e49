// The schema decoder, with a release's fields and this package's codes.
import type { Diagnostic, JsonObject, JsonValue } from '@kubeparse/core';
import { copyJson, isJsonObject, warningOf } from '@kubeparse/core/internal';
import {
  type DecodeCode,
  type Steps,
  type StructType,
  type YamlCode,
  compileSchema,
  decodeSource,
  decodeValue,
  partAt,
} from '@kubeparse/yaml/internal';
import { LIFETIMES, SCHEMA } from '../../generated/field-table.js';
import { ROOT, hasField } from '../fields.js';
import type { Part } from '../part.js';
import type { ConfigCode } from '../types.js';

/** What could be decoded, and what was wrong with the rest. */
export interface Decoded {
  value: JsonObject;
  diagnostics: Diagnostic<ConfigCode>[];
}

interface DecodeOptions {
  /** Without one, the fields of all releases are known. */
  minor: number | undefined;
  unknownFields: 'keep' | 'drop';
  strict?: boolean | undefined;
  at?: Steps;
}

let compiled: StructType | undefined;
const struct = (): StructType => (compiled ??= compileSchema(SCHEMA, ROOT));

/** Decodes a document, or its part `at`. Fields that the release lacks are left out. */
export function decodeDocument(source: Part, options: DecodeOptions): Decoded {
  const { minor, unknownFields, strict, at = [] } = options;
  const value = copyJson(source.value);
  const unavailable = minor === undefined ? [] : removeUnavailable(partAt(value, at), minor);
  const decoded = decodeSource({ ...source, value }, struct(), {
    area: 'config',
    unknownFields,
    strict,
    at,
  });
  const diagnostics = toConfigDiagnostics(decoded.diagnostics);
  for (const path of unavailable) {
    const message = unavailableMessage(path, minor ?? 0);
    const steps = [...at, ...path.split('.')];
    const place = { path: steps.join('.'), steps, ...source.locate(steps, 'key') };
    const warning = warningOf('config/unavailable-field', message, place);
    diagnostics.push(strict ? { ...warning, severity: 'error' } : warning);
  }
  return { value: decoded.value ?? {}, diagnostics };
}

export function unavailableMessage(path: string, minor: number): string {
  const [since = 0, removed = Infinity] = LIFETIMES[path] ?? [];
  const why = minor >= removed ? `was removed in 1.${removed}` : `is new in 1.${since}`;
  return `\`${path}\` ${why}, so a 1.${minor} kubelet ignores it`;
}

/** Decodes a value that has no text, and may change it. Only errors are reported. */
export function decodeMerged(merged: JsonObject, minor: number): Decoded {
  removeUnavailable(merged, minor);
  const decoded = decodeValue(merged, struct(), { area: 'config', unknownFields: 'drop' });
  const errors = decoded.diagnostics.filter(({ severity }) => severity === 'error');
  return { value: decoded.value ?? {}, diagnostics: toConfigDiagnostics(errors) };
}

/** Whatever is wrong with a config file has the area `config/`, its YAML included. */
export function toConfigDiagnostics(
  diagnostics: readonly Diagnostic<YamlCode | DecodeCode<'config'>>[],
): Diagnostic<ConfigCode>[] {
  return diagnostics.map(recode);
}

function recode(diagnostic: Diagnostic<YamlCode | DecodeCode<'config'>>): Diagnostic<ConfigCode> {
  const { code, severity } = diagnostic;
  switch (code) {
    case 'config/wrong-type':
    case 'config/malformed-value':
    case 'config/out-of-range':
    case 'config/unknown-field':
      return { ...diagnostic, code };
    case 'yaml/duplicate-key':
      return { ...diagnostic, code: 'config/duplicate-field' };
    default:
      return {
        ...diagnostic,
        code: severity === 'error' ? 'config/syntax' : 'config/doubtful-yaml',
      };
  }
}

function removeUnavailable(config: JsonValue | undefined, minor: number): string[] {
  return Object.keys(LIFETIMES).filter((path) => {
    const names = path.split('.');
    const name = names.pop() ?? '';
    const parent = hasField(path, minor) ? undefined : partAt(config, names);
    return isJsonObject(parent) && name in parent && Reflect.deleteProperty(parent, name);
  });
}
