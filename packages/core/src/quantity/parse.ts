import { excerpt } from '../diagnostics/excerpt.js';
import { type Result, failure, resultOf } from '../diagnostics/result.js';
import { formatQuantity } from './format.js';
import {
  BINARY_SUFFIXES,
  DECIMAL_SUFFIXES,
  NANO,
  type Quantity,
  type QuantityFormat,
  quantityOf,
  roundQuantityUp,
  scaledTo,
} from './quantity.js';

/** The bounds that keep arithmetic on a hostile quantity cheap. */
export interface ParseQuantityOptions {
  /** The most digits that the number may have. Default: 1000. */
  maxDigits?: number | undefined;
  /** The largest exponent after `e`, of either sign. Default: 1000. */
  maxExponent?: number | undefined;
}

/** Why a quantity was refused. */
export type QuantityCode = 'quantity/invalid' | 'quantity/limit';

interface Scale {
  format: QuantityFormat;
  /** A power of 2 for `binary-si`, otherwise of 10. */
  power: number;
}

const NUMBER = /^([+-]?)(\d*)(?:\.(\d*))?/;
const MAX_INT64 = 0x7fff_ffff_ffff_ffffn;

/**
 * Reads a quantity exactly as the API server does, oddities included: amounts round up to
 * billionths, and binary ones stop at 2^63-1.
 *
 * @example
 * ```ts
 * import { formatQuantity, parseQuantity } from 'kubeparse/core';
 *
 * const memory = parseQuantity('1.5Gi');
 * if (memory.ok) console.log(formatQuantity(memory.value)); // 1536Mi
 * ```
 * @category Add up quantities
 */
export function parseQuantity(
  input: string | number,
  { maxDigits = 1000, maxExponent = 1000 }: ParseQuantityOptions = {},
): Result<Quantity, QuantityCode> {
  const text = String(input).trim();
  const [number = '', sign = '', whole = '', fraction = ''] = NUMBER.exec(text) ?? [];
  const suffix = text.slice(number.length);
  const scale = text === '' ? undefined : scaleOf(suffix);
  if (!scale) return invalid(text, number === '' ? '' : suffix);
  if (whole.length + fraction.length > maxDigits) {
    const message = `${excerpt(text)} has more than ${maxDigits} digits (the limit \`maxDigits\`)`;
    return failure('quantity/limit', message);
  }
  if (scale.format === 'decimal-exponent' && Math.abs(scale.power) > maxExponent) {
    const message = `the exponent of ${excerpt(text)} is beyond ${maxExponent} (the limit \`maxExponent\`)`;
    return failure('quantity/limit', message);
  }

  const significant = whole.replace(/^0+/, '') || '0';
  const small = fitsInt64(significant, fraction, scale);
  // Go reads a missing number as 0, but only on its int64 path.
  if (!small && whole + fraction === '') return invalid(text, '');
  const quantity = amountOf(BigInt(sign + significant + fraction), fraction.length, scale);
  const echoed = small && looksCanonical(significant, fraction, scale);
  return resultOf(
    echoed && formatQuantity(quantity) !== text ? { ...quantity, spelling: text } : quantity,
  );
}

function scaleOf(suffix: string): Scale | undefined {
  const decimal = DECIMAL_SUFFIXES.indexOf(suffix);
  if (decimal !== -1) return { format: 'decimal-si', power: NANO + 3 * decimal };
  const binary = BINARY_SUFFIXES.indexOf(suffix);
  if (binary !== -1) return { format: 'binary-si', power: 10 * binary };
  if (!/^[eE][+-]?\d+$/.test(suffix)) return undefined;
  return { format: 'decimal-exponent', power: Number(suffix.slice(1)) };
}

function amountOf(digits: bigint, decimals: number, { format, power }: Scale): Quantity {
  if (format !== 'binary-si') {
    return roundQuantityUp(quantityOf(digits, power - decimals, format), NANO);
  }
  const magnitude = digits < 0n ? -digits : digits;
  const size = roundQuantityUp(quantityOf(magnitude << BigInt(power), -decimals, format), NANO);
  if (scaledTo(size, 0) > MAX_INT64) {
    return quantityOf(digits < 0n ? -MAX_INT64 : MAX_INT64, 0, format);
  }
  const belowOne = size.coefficient.length + size.exponent <= 0;
  return {
    coefficient: digits < 0n ? `-${size.coefficient}` : size.coefficient,
    exponent: size.exponent,
    format: belowOne ? 'decimal-si' : format,
  };
}

/** Whether the server, judging by digit counts, holds the amount in an int64. */
function fitsInt64(whole: string, fraction: string, { format, power }: Scale): boolean {
  if (format === 'binary-si') return fraction === '' && whole.length + (power / 10) * 3 <= 14;
  return whole.length + fraction.length <= 18 && power - fraction.length >= NANO;
}

/** The server's quick guess that an input needs no rewriting, which `007` and `+5` also pass. */
function looksCanonical(whole: string, fraction: string, { format, power }: Scale): boolean {
  if (format === 'binary-si') return Number(whole) % 8 !== 0;
  const digits = whole + fraction;
  return (power - fraction.length) % 3 === 0 && !digits.endsWith('000') && whole !== '0';
}

function invalid(text: string, suffix: string): Result<never, 'quantity/invalid'> {
  const [, prefix, binary] = /^ ?([kmgtpe])(i?)b?$/i.exec(suffix) ?? [];
  let advice = 'write a number with an optional suffix, such as `500m`, `2` or `1.5Gi`';
  if (prefix) {
    const letter = prefix.toUpperCase();
    const decimal = binary ? '' : ` or \`${letter === 'K' ? 'k' : letter}\``;
    advice = `did you mean the suffix \`${letter}i\`${decimal}, right after the number?`;
  }
  return failure('quantity/invalid', `${excerpt(text)} is not a quantity; ${advice}`);
}
