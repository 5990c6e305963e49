import { parseQuantity } from './parse.js';
import { type Quantity, quantityOf, scaledTo } from './quantity.js';

/** A parsed quantity, or one as a Pod holds it: `'500m'`, `'1Gi'` or `2`. */
export type QuantityInput = Quantity | string | number;

/**
 * The exact sum. As in Kubernetes it takes the format of `a`, or that of `b` if `a` is zero.
 *
 * @throws RangeError if a string or a number is not a quantity.
 * @example
 * ```ts
 * import { addQuantities, formatQuantity } from 'kubeparse/core';
 *
 * console.log(formatQuantity(addQuantities('100m', '200m'))); // 300m
 * ```
 * @category Add up quantities
 */
export function addQuantities(a: QuantityInput, b: QuantityInput): Quantity {
  return combine(a, b, 1n);
}

/**
 * The exact difference `a - b`, which may be negative. Its format is chosen as in
 * {@link addQuantities}.
 *
 * @throws RangeError if a string or a number is not a quantity.
 * @example
 * ```ts
 * import { formatQuantity, subtractQuantities } from 'kubeparse/core';
 *
 * console.log(formatQuantity(subtractQuantities('1Gi', '24Mi'))); // 1000Mi
 * ```
 * @category Add up quantities
 */
export function subtractQuantities(a: QuantityInput, b: QuantityInput): Quantity {
  return combine(a, b, -1n);
}

/**
 * Gives -1, 0 or 1 as `a` is less than, equal to or more than `b`, whatever their formats.
 *
 * @throws RangeError if a string or a number is not a quantity.
 * @example
 * ```ts
 * import { compareQuantities } from 'kubeparse/core';
 *
 * console.log(compareQuantities('1G', '1Gi')); // -1
 * ```
 * @category Add up quantities
 */
export function compareQuantities(a: QuantityInput, b: QuantityInput): number {
  return Math.sign(Number(combine(a, b, -1n).coefficient));
}

/**
 * The nearest number in base units (cores, bytes), for charts and ratios. To add or compare without
 * rounding, use {@link addQuantities} and {@link compareQuantities}.
 *
 * @throws RangeError if a string or a number is not a quantity.
 * @example
 * ```ts
 * import { quantityToNumber } from 'kubeparse/core';
 *
 * console.log(quantityToNumber('500m')); // 0.5
 * ```
 * @category Add up quantities
 */
export function quantityToNumber(quantity: QuantityInput): number {
  const { coefficient, exponent } = parsed(quantity);
  return Number(`${coefficient}e${exponent}`);
}

function parsed(input: QuantityInput): Quantity {
  if (typeof input === 'object') return input;
  const { value, diagnostics } = parseQuantity(input);
  if (!value) throw new RangeError(diagnostics[0]?.message);
  return value;
}

function combine(left: QuantityInput, right: QuantityInput, signOfB: bigint): Quantity {
  const a = parsed(left);
  const b = parsed(right);
  const exponent = Math.min(a.exponent, b.exponent);
  const total = scaledTo(a, exponent) + signOfB * scaledTo(b, exponent);
  return quantityOf(total, exponent, a.coefficient === '0' ? b.format : a.format);
}
