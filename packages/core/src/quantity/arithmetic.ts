import { type Quantity, quantityOf, scaledTo } from './quantity.js';

/**
 * The exact sum. As in Kubernetes it takes the format of `a`, or that of `b` if `a` is zero.
 *
 * @example
 * ```ts
 * import { addQuantities, formatQuantity, parseQuantity } from 'kubeparse/core';
 *
 * const [a, b] = [parseQuantity('100m'), parseQuantity('200m')];
 * if (a.ok && b.ok) console.log(formatQuantity(addQuantities(a.value, b.value))); // 300m
 * ```
 * @category Add up quantities
 */
export function addQuantities(a: Quantity, b: Quantity): Quantity {
  return combine(a, b, 1n);
}

/**
 * The exact difference `a - b`, which may be negative. Its format is chosen as in
 * {@link addQuantities}.
 *
 * @example
 * ```ts
 * import { formatQuantity, parseQuantity, subtractQuantities } from 'kubeparse/core';
 *
 * const [a, b] = [parseQuantity('1Gi'), parseQuantity('24Mi')];
 * if (a.ok && b.ok) console.log(formatQuantity(subtractQuantities(a.value, b.value))); // 1000Mi
 * ```
 * @category Add up quantities
 */
export function subtractQuantities(a: Quantity, b: Quantity): Quantity {
  return combine(a, b, -1n);
}

/**
 * Gives -1, 0 or 1 as `a` is less than, equal to or more than `b`, whatever their formats.
 *
 * @example
 * ```ts
 * import { compareQuantities, parseQuantity } from 'kubeparse/core';
 *
 * const [a, b] = [parseQuantity('1G'), parseQuantity('1Gi')];
 * if (a.ok && b.ok) console.log(compareQuantities(a.value, b.value)); // -1
 * ```
 * @category Add up quantities
 */
export function compareQuantities(a: Quantity, b: Quantity): number {
  return Math.sign(Number(subtractQuantities(a, b).coefficient));
}

/** Rounds away from zero to a multiple of `10^exponent`, and forgets an echoed spelling if it must. */
export function roundQuantityUp(quantity: Quantity, exponent: number): Quantity {
  if (quantity.exponent >= exponent) return quantity;
  return quantityOf(scaledTo(quantity, exponent), exponent, quantity.format);
}

function combine(a: Quantity, b: Quantity, signOfB: bigint): Quantity {
  const exponent = Math.min(a.exponent, b.exponent);
  const total = scaledTo(a, exponent) + signOfB * scaledTo(b, exponent);
  return quantityOf(total, exponent, a.coefficient === '0' ? b.format : a.format);
}
