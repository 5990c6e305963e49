import { BINARY_SUFFIXES, DECIMAL_SUFFIXES, NANO, type Quantity, scaledTo } from './quantity.js';

/**
 * Prints a quantity as the API server would: a whole number with the largest suffix of its format
 * that loses nothing. Like the server, it drops a suffix past `E`, so `1000E` prints as `1`.
 *
 * @example
 * ```ts
 * import { formatQuantity, parseQuantity } from 'kubeparse/core';
 *
 * const cpu = parseQuantity(0.25);
 * if (cpu.ok) console.log(formatQuantity(cpu.value)); // 250m
 * ```
 * @category Add up quantities
 */
export function formatQuantity(quantity: Quantity): string {
  if (quantity.spelling !== undefined) return quantity.spelling;
  if (quantity.coefficient === '0') return '0';
  return (quantity.format === 'binary-si' && formatBinary(quantity)) || formatDecimal(quantity);
}

/** Fractions and amounts below 1024 have no binary form. */
function formatBinary(quantity: Quantity): string | false {
  if (quantity.exponent < 0) return false;
  let amount = scaledTo(quantity, 0);
  if (amount > -1024n && amount < 1024n) return false;
  let power = 0;
  for (; amount % 1024n === 0n; power++) amount /= 1024n;
  return amount.toString() + (BINARY_SUFFIXES[power] ?? '');
}

function formatDecimal({ coefficient, exponent, format }: Quantity): string {
  const power = Math.floor(exponent / 3) * 3;
  const digits = coefficient + '0'.repeat(exponent - power);
  if (format === 'decimal-exponent') return power === 0 ? digits : `${digits}e${power}`;
  return digits + (DECIMAL_SUFFIXES[(power - NANO) / 3] ?? '');
}
