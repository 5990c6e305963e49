import { excerpt } from '../diagnostics/excerpt.js';
import { type Result, failure, resultOf } from '../diagnostics/result.js';

const NANOSECONDS_IN: Readonly<Record<string, bigint>> = {
  ns: 1n,
  us: 1_000n,
  '\u00b5s': 1_000n,
  '\u03bcs': 1_000n,
  ms: 1_000_000n,
  s: 1_000_000_000n,
  m: 60_000_000_000n,
  h: 3_600_000_000_000n,
};
const TERM = /(\d*)(?:\.(\d*))?(ns|[u\u00b5\u03bcm]?s|m|h)/y;
const INT64_BOUND = 0x8000_0000_0000_0000n;
/** No int64 has more digits, so further ones overflow a whole part and cannot affect a fraction. */
const MAX_DIGITS = 19;

/**
 * Reads a duration as Go's `time.ParseDuration` does, and gives its nanoseconds. The number is
 * exact up to 104 days, and for any whole number of seconds up to 146 years.
 *
 * @example
 * ```ts
 * import { parseDuration } from 'kubeparse/core';
 *
 * console.log(parseDuration('1m30s').value); // 90000000000
 * ```
 * @category Read Go values
 */
export function parseDuration(text: string): Result<number, 'duration/invalid'> {
  const negative = text.startsWith('-');
  let position = negative || text.startsWith('+') ? 1 : 0;
  if (text.slice(position) === '0') return resultOf(0);

  let total = 0n;
  do {
    TERM.lastIndex = position;
    const [, whole = '', fraction = '', unit = ''] = TERM.exec(text) ?? [];
    const scale = NANOSECONDS_IN[unit];
    if (scale === undefined || whole + fraction === '') {
      return invalid(text, 'write numbers with the units ns, us, ms, s, m or h, as in `1h30m`');
    }
    const kept = fraction.slice(0, MAX_DIGITS);
    const digits = whole.replace(/^0+/, '').slice(0, MAX_DIGITS + 1) + kept;
    total += (BigInt(digits) * scale) / 10n ** BigInt(kept.length);
    if (total > (negative ? INT64_BOUND : INT64_BOUND - 1n)) {
      return invalid(text, 'the longest is about 292 years');
    }
    position = TERM.lastIndex;
  } while (position < text.length);
  return resultOf(Number(negative ? -total : total));
}

function invalid(text: string, advice: string): Result<never, 'duration/invalid'> {
  return failure('duration/invalid', `${excerpt(text)} is not a duration: ${advice}`);
}

/**
 * Prints nanoseconds as Go prints a `time.Duration`, which is how Kubernetes writes them back.
 *
 * @throws RangeError if the number is not finite.
 * @example
 * ```ts
 * import { formatDuration } from 'kubeparse/core';
 *
 * console.log(formatDuration(90e9)); // 1m30s
 * ```
 * @category Read Go values
 */
export function formatDuration(nanoseconds: number): string {
  const total = BigInt(Math.round(Math.abs(nanoseconds)));
  if (total === 0n) return '0s';
  const sign = nanoseconds < 0 ? '-' : '';
  if (total < 1_000n) return `${sign}${total.toString()}ns`;
  if (total < 1_000_000n) return `${sign}${withDecimals(total, 3)}\u00b5s`;
  if (total < 1_000_000_000n) return `${sign}${withDecimals(total, 6)}ms`;

  const minutes = Number(total / 60_000_000_000n);
  const hoursPart = minutes >= 60 ? `${Math.floor(minutes / 60)}h` : '';
  const minutesPart = minutes > 0 ? `${minutes % 60}m` : '';
  return `${sign}${hoursPart}${minutesPart}${withDecimals(total % 60_000_000_000n, 9)}s`;
}

function withDecimals(value: bigint, decimals: number): string {
  const digits = value.toString().padStart(decimals + 1, '0');
  const fraction = digits.slice(-decimals).replace(/0+$/, '');
  return digits.slice(0, -decimals) + (fraction && `.${fraction}`);
}
