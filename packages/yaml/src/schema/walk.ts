import { setOwn } from '@kubeparse/core/internal';
import type { Steps } from '../source/path.js';
import { type Flaw, findFlaw, isPlain, isRecord } from './plain-data.js';
import { type Refusal, SCALARS, type Scalar } from './scalars.js';
import { type SchemaType, type StructType, zeroOf } from './schema.js';

/** What is wrong at one place. */
export type Fault =
  | Exclude<Refusal, { problem: 'wrong-type' }>
  | { readonly problem: 'wrong-type'; readonly expected: string }
  | { readonly problem: 'unknown-field'; readonly struct: StructType }
  | { readonly problem: Flaw };

/** A fault with its place. Paths, ranges and messages are worked out from it afterwards. */
export interface Mismatch {
  readonly fault: Fault;
  readonly steps: Steps;
  readonly value: unknown;
}

/** The settings and the state of one walk over a value. */
export interface Walk {
  readonly keepUnknown: boolean;
  /** Absent for what the reader built, which is known to be JSON within its limits. */
  readonly maxDepth: number | undefined;
  /** The scalar at `steps` as its text has it, where there is a text. */
  readonly written: ((steps: Steps) => string | undefined) | undefined;
  /** The way to the value in hand. */
  readonly steps: (string | number)[];
  readonly mismatches: Mismatch[];
}

/**
 * Gives the decoded form of a value, or `undefined` where that is "absent". A part that needs no
 * change is given back as it is, so a well-formed value is only read and never copied.
 */
export function walkValue(value: unknown, type: SchemaType, walk: Walk): unknown {
  if (value === null || value === undefined) {
    return type.kind === 'scalar' && type.scalar.zero === null ? value : undefined;
  }
  if (type.kind === 'scalar') return isScalar(value, type.scalar, walk) ? value : undefined;
  if (type.kind === 'json') return isKeepable(value, walk) ? value : undefined;

  if (walk.maxDepth !== undefined && walk.steps.length >= walk.maxDepth) {
    report({ problem: 'too-deep' }, value, walk);
  } else if (type.kind === 'list') {
    if (Array.isArray(value)) return walkList(value, type.element, walk);
    report({ problem: 'wrong-type', expected: 'a list' }, value, walk);
  } else {
    const object = plainMapOf(value, walk);
    if (object && type.kind === 'struct') return walkStruct(object, type, walk);
    if (object && type.kind === 'map') return walkMap(object, type.element, walk);
    report({ problem: 'wrong-type', expected: 'a map' }, value, walk);
  }
  return undefined;
}

/** The value as a plain object, if it has named fields. Those of the reader need no check. */
function plainMapOf(value: unknown, walk: Walk): Record<string, unknown> | undefined {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  if (walk.maxDepth === undefined || isPlain(value)) return value as Record<string, unknown>;
  return isRecord(value) ? { ...value } : undefined;
}

/** The shortcut for most of a manifest: a string that its type accepts. */
function isValidString(value: unknown, type: SchemaType): boolean {
  if (typeof value !== 'string' || type.kind !== 'scalar') return false;
  return type.scalar === SCALARS.string || !type.scalar.check(value);
}

function walkStruct(object: Record<string, unknown>, struct: StructType, walk: Walk): object {
  let result = object;
  let missing = struct.required.length;
  // Engines read fields much faster under for-in than by a list of keys.
  for (const key in object) {
    if (!Object.prototype.hasOwnProperty.call(object, key)) continue;
    const child = object[key];
    const field = struct.fields.get(key);
    if (field && isValidString(child, field.type)) {
      if (field.required) missing--;
      continue;
    }
    walk.steps.push(key);
    const decoded = field ? walkValue(child, field.type, walk) : walkUnknown(child, struct, walk);
    walk.steps.pop();
    if (decoded !== undefined && field?.required) missing--;
    if (decoded !== undefined && decoded === child) continue;
    if (result === object) result = { ...object };
    if (decoded === undefined) Reflect.deleteProperty(result, key);
    else result[key] = decoded;
  }
  if (missing === 0) return result;
  // V8 makes a new shape whenever a field is added to the result of a spread.
  result = Object.fromEntries(Object.entries(result));
  for (const { name, type } of struct.required) result[name] ??= zeroOf(type);
  return result;
}

function walkMap(object: Record<string, unknown>, element: SchemaType, walk: Walk): object {
  let result = object;
  for (const key of Object.keys(object)) {
    const child = object[key];
    const decoded = walkElement(child, key, element, walk);
    if (decoded === child) continue;
    if (result === object) result = { ...object };
    // As in JSON.stringify, a key whose value is undefined is no key.
    if (child === undefined) Reflect.deleteProperty(result, key);
    else setOwn(result, key, decoded);
  }
  return result;
}

function walkList(list: unknown[], element: SchemaType, walk: Walk): unknown[] {
  let result = list;
  for (let index = 0; index < list.length; index++) {
    const item = list[index];
    const decoded = walkElement(item, index, element, walk);
    if (decoded === item) continue;
    if (result === list) result = [...list];
    result[index] = decoded;
  }
  return result;
}

/** An element that is null or refused becomes the zero value, so the others keep their places. */
function walkElement(value: unknown, step: string | number, type: SchemaType, walk: Walk): unknown {
  if (isValidString(value, type)) return value;
  walk.steps.push(step);
  const decoded = walkValue(value, type, walk);
  walk.steps.pop();
  return decoded ?? zeroOf(type);
}

function walkUnknown(value: unknown, struct: StructType, walk: Walk): unknown {
  if (value === undefined) return undefined;
  report({ problem: 'unknown-field', struct }, value, walk);
  return walk.keepUnknown && isKeepable(value, walk) ? value : undefined;
}

function isScalar(value: unknown, scalar: Scalar, walk: Walk): boolean {
  const refusal = scalar.check(value) ?? checkRounded(value, scalar, walk);
  if (!refusal) return true;
  const wrongType = refusal.problem === 'wrong-type';
  report(wrongType ? { ...refusal, expected: scalar.expected } : refusal, value, walk);
  return false;
}

/** Integers on both sides of a 64-bit bound are read as one number; only the text tells which. */
function checkRounded(value: unknown, { range }: Scalar, walk: Walk): Refusal | undefined {
  if (!range || typeof value !== 'number' || Number.isSafeInteger(value)) return undefined;
  const text = walk.written?.(walk.steps);
  if (text === undefined || !/^-?[1-9]\d*$/.test(text)) return undefined;
  const exact = BigInt(text);
  return exact < range.min || exact > range.max ? { problem: 'out-of-range', ...range } : undefined;
}

function isKeepable(value: unknown, walk: Walk): boolean {
  if (walk.maxDepth === undefined) return true;
  const flaw = findFlaw(value, walk.maxDepth - walk.steps.length);
  if (flaw) report({ problem: flaw }, value, walk);
  return !flaw;
}

function report(fault: Fault, value: unknown, walk: Walk): void {
  walk.mismatches.push({ fault, steps: [...walk.steps], value });
}
