import { formatDuration, formatQuantity, parseDuration, parseQuantity } from '@kubeparse/core';
import { excerpt } from '@kubeparse/core/internal';
import { parseGoBoolean } from '../../go-boolean.js';
import type { ValueOrProblem } from '../types.js';

/** Go's integer literals, which is what pflag takes. */
const INTEGER = /^([+-]?)(0x(?:_?[\da-f])+|0b(?:_?[01])+|0o?(?:_?[0-7])+|0|[1-9](?:_?\d)*)$/i;
const FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const MAX_NUMBER_LENGTH = 200;
const RANGES = {
  int32: [-0x8000_0000n, 0x7fff_ffffn],
  int64: [-0x8000_0000_0000_0000n, 0x7fff_ffff_ffff_ffffn],
  uint64: [0n, 0xffff_ffff_ffff_ffffn],
} as const;

export const refuse = (text: string, what: string): ValueOrProblem => ({
  problem: `${excerpt(text)} is not ${what}`,
});

export function readBoolean(text: string): ValueOrProblem {
  const value = parseGoBoolean(text);
  if (value !== undefined) return { value };
  return refuse(text, '`true` or `false`');
}

export function readInteger(text: string, type: keyof typeof RANGES): ValueOrProblem {
  const [min, max] = RANGES[type];
  const [, sign, digits] = INTEGER.exec(text.slice(0, MAX_NUMBER_LENGTH)) ?? [];
  if (digits === undefined) return refuse(text, 'an integer');
  const magnitude = BigInt(digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o'));
  const value = sign === '-' ? -magnitude : magnitude;
  const fits = text.length <= MAX_NUMBER_LENGTH && value >= min && value <= max;
  if (fits && (min < 0n || sign === '')) return { value: Number(value) };
  return refuse(text, `an integer from ${min.toString()} to ${max.toString()}`);
}

export function readVerbosity(text: string): ValueOrProblem {
  const fits = /^\d+$/.test(text) && Number(text) < 2 ** 31;
  return fits ? { value: Number(text) } : refuse(text, 'a verbosity such as `2`');
}

export function readFloat(text: string): ValueOrProblem {
  const fits = FLOAT.test(text) && Number.isFinite(Number(text));
  return fits ? { value: Number(text) } : refuse(text, 'a number');
}

export function readDuration(text: string): ValueOrProblem {
  const { ok, value, diagnostics } = parseDuration(text);
  return ok ? { value: formatDuration(value) } : { problem: diagnostics[0]?.message ?? '' };
}

export function readQuantity(text: string): ValueOrProblem {
  const { ok, value, diagnostics } = parseQuantity(text);
  return ok ? { value: formatQuantity(value) } : { problem: diagnostics[0]?.message ?? '' };
}

export function readVersion(text: string): ValueOrProblem {
  const fits = text === 'raw' || text.startsWith('v') || parseGoBoolean(text) !== undefined;
  return fits ? { value: text } : refuse(text, '`true`, `false`, `raw` or a version');
}
