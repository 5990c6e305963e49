import type { Diagnostic, JsonObject, Result } from '@kubeparse/core';
import { isJsonObject, resultOf } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';
import { type Steps, partAt } from '../source/path.js';
import type { SourceValue } from '../source/source-value.js';
import { type DecodeProblem, explain } from './explain.js';
import { formatPath } from './path.js';
import { createQuotable, withoutSecretKeys } from './quotable.js';
import type { StructType } from './schema.js';
import { suggestKey, suggestQuotes } from './suggest.js';
import { type Mismatch, type Walk, walkValue } from './walk.js';

/** The codes that decoding gives in an area, such as `pod/wrong-type`. */
export type DecodeCode<Area extends string> = `${Area}/${DecodeProblem}`;

/** What every decoding needs to know. */
export interface DecodeOptions<Area extends string> {
  /** The part of each code before the slash. */
  area: Area;
  /** Makes unknown and duplicate fields errors. */
  strict?: boolean | undefined;
  /** Whether unknown fields stay in the value; they are reported either way. Default: `keep`. */
  unknownFields?: 'keep' | 'drop' | undefined;
}

/** How to decode a caller's value. */
export interface DecodeValueOptions<Area extends string> extends DecodeOptions<Area> {
  /** How many maps and lists may lie inside one another. Default: 100. */
  maxDepth?: number | undefined;
}

/** How to decode what the reader built. */
export interface DecodeSourceOptions<Area extends string> extends DecodeOptions<Area> {
  /** Decodes only the part at these steps. Paths still start at the whole value. */
  at?: Steps | undefined;
  /** Copied to each diagnostic. */
  objectIndex?: number | undefined;
}

const DEFAULT_MAX_DEPTH = 100;
const REFUSED_IF_STRICT: readonly YamlCode[] = ['yaml/duplicate-key', 'yaml/merge-override'];

/**
 * Decodes any value as Go decodes JSON into a struct. The result has the schema's shape even when
 * it is not ok: what was refused is left out, or is the zero value where it must be present. Only a
 * value that is no map gives nothing. Parts that needed no change are shared with the argument.
 */
export function decodeValue<Area extends string>(
  value: unknown,
  struct: StructType,
  options: DecodeValueOptions<Area>,
): Result<JsonObject, DecodeCode<Area>> {
  const walk = startWalk(options, options.maxDepth ?? DEFAULT_MAX_DEPTH, undefined);
  const decoded = walkRoot(value, struct, walk);
  const isQuotable = createQuotable(value);
  const diagnostics = walk.mismatches.map(
    (mismatch) => diagnosticOf(mismatch, struct, walk, options, isQuotable).diagnostic,
  );
  return decoded ? resultOf(decoded, diagnostics) : { ok: false, diagnostics };
}

/**
 * Like `decodeValue`, for a value with its text. Every diagnostic has a range, and the reader's
 * findings are among them, judged as strictly as the API server would.
 */
export function decodeSource<Area extends string>(
  source: Pick<SourceValue, 'value' | 'findings' | 'locate' | 'written'>,
  struct: StructType,
  options: DecodeSourceOptions<Area>,
): Result<JsonObject, DecodeCode<Area> | YamlCode> {
  const { at = [], strict = false, objectIndex } = options;
  const inObject = objectIndex === undefined ? {} : { objectIndex };
  const walk = startWalk(options, undefined, (steps) => source.written([...at, ...steps]));
  const decoded = walkRoot(partAt(source.value, at) ?? null, struct, walk);

  // Where two files are joined, this object may have the data of a Secret before it.
  const isJoined = source.findings.some(({ steps }) => steps.length === 1 && steps[0] === 'kind');
  const isQuotable = isJoined ? () => false : createQuotable(source.value);
  const diagnostics = walk.mismatches.map((mismatch): Diagnostic<DecodeCode<Area> | YamlCode> => {
    const part = mismatch.fault.problem === 'unknown-field' ? 'key' : 'value';
    const steps = [...at, ...mismatch.steps];
    const { diagnostic, meant } = diagnosticOf(mismatch, struct, walk, options, isQuotable);
    let suggestion: string | undefined;
    if (meant) suggestion = suggestKey(source, steps, mismatch, meant);
    else if (part === 'value' && isQuotable())
      suggestion = suggestQuotes(mismatch, source.written(steps));
    return {
      ...diagnostic,
      ...inObject,
      ...source.locate(steps, part),
      ...(suggestion && { suggestion }),
    };
  });
  for (const { steps, diagnostic } of source.findings) {
    if (at.some((step, index) => steps[index] !== step)) continue;
    if (diagnostic.code === 'yaml/merge-override' && !strict) continue;
    diagnostics.push({
      ...diagnostic,
      severity: strict && REFUSED_IF_STRICT.includes(diagnostic.code) ? 'error' : 'warning',
      ...fieldOf(struct, steps.slice(at.length), at),
      ...inObject,
    });
  }
  return decoded ? resultOf(decoded, diagnostics) : { ok: false, diagnostics };
}

function startWalk(
  { unknownFields }: DecodeOptions<string>,
  maxDepth: Walk['maxDepth'],
  written: Walk['written'],
): Walk {
  return { keepUnknown: unknownFields !== 'drop', maxDepth, written, steps: [], mismatches: [] };
}

function walkRoot(value: unknown, struct: StructType, walk: Walk): JsonObject | undefined {
  if (value === null || value === undefined) {
    walk.mismatches.push({ fault: { problem: 'wrong-type', expected: 'a map' }, steps: [], value });
  }
  const decoded = walkValue(value, struct, walk);
  return isJsonObject(decoded) ? decoded : undefined;
}

function diagnosticOf<Area extends string>(
  found: Mismatch,
  struct: StructType,
  walk: Walk,
  { area, strict, at }: DecodeSourceOptions<Area>,
  isQuotable: () => boolean,
): { diagnostic: Diagnostic<DecodeCode<Area>>; meant: string | undefined } {
  const mismatch = withoutSecretKeys(found, isQuotable);
  const [problem, message, meant] = explain(mismatch, struct, walk, isQuotable);
  const severity = problem === 'unknown-field' && !strict ? 'warning' : 'error';
  const field = fieldOf(struct, mismatch.steps, at);
  return { diagnostic: { severity, code: `${area}/${problem}`, message, ...field }, meant };
}

function fieldOf(
  struct: StructType,
  steps: Steps,
  at: Steps = [],
): Pick<Diagnostic, 'path' | 'steps'> {
  if (steps.length + at.length === 0) return {};
  return { path: formatPath(struct, steps, at), steps: [...at, ...steps] };
}
