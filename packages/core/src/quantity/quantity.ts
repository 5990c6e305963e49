/** The family of suffixes that a quantity is printed with: `500m`, `512Mi` or `5e3`. */
export type QuantityFormat = 'decimal-si' | 'binary-si' | 'decimal-exponent';

/** An exact amount, `coefficient × 10^exponent`, as plain data. Get one from `parseQuantity`. */
export interface Quantity {
  /** A signed integer without trailing zeros, as a string because it may pass 2^53. */
  readonly coefficient: string;
  /** The power of ten; at least -9, since Kubernetes rounds up to billionths. */
  readonly exponent: number;
  /** How it was written, which decides how it is printed. */
  readonly format: QuantityFormat;
  /** The input, where the API server would echo it although it is not canonical (`+5`, `1.234M`). */
  readonly spelling?: string;
}

/** Suffixes by power of 1000, from 10^-9. */
export const DECIMAL_SUFFIXES: readonly string[] = [
  'n',
  'u',
  'm',
  '',
  'k',
  'M',
  'G',
  'T',
  'P',
  'E',
];
/** Suffixes by power of 1024. */
export const BINARY_SUFFIXES: readonly string[] = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
/** The exponent of the smallest amount that Kubernetes keeps. */
export const NANO = -9;

/** Builds the one form that each amount has, so that equal amounts are deeply equal. */
export function quantityOf(
  coefficient: bigint,
  exponent: number,
  format: QuantityFormat,
): Quantity {
  if (coefficient === 0n) return { coefficient: '0', exponent: 0, format };
  const digits = coefficient.toString();
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return { coefficient: digits.slice(0, end), exponent: exponent + digits.length - end, format };
}

/** The amount in units of `10^exponent`, any remainder rounded away from zero. */
export function scaledTo(quantity: Quantity, exponent: number): bigint {
  const coefficient = BigInt(quantity.coefficient);
  const shift = quantity.exponent - exponent;
  if (shift >= 0) return coefficient * 10n ** BigInt(shift);
  // A coefficient never ends in 0, so there always is a remainder.
  const away = coefficient > 0n ? 1n : coefficient < 0n ? -1n : 0n;
  return coefficient / 10n ** BigInt(-shift) + away;
}

/** Rounds away from zero to a multiple of `10^exponent`, and forgets an echoed spelling if it must. */
export function roundQuantityUp(quantity: Quantity, exponent: number): Quantity {
  if (quantity.exponent >= exponent) return quantity;
  return quantityOf(scaledTo(quantity, exponent), exponent, quantity.format);
}
