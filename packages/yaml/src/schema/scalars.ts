import { parseDuration, parseQuantity } from '@kubeparse/core';
import { excerpt } from '@kubeparse/core/internal';
import { isTimestamp } from './timestamp.js';

/** Why a value is not a scalar of some type. */
export type Refusal =
  | { readonly problem: 'wrong-type' }
  | { readonly problem: 'malformed-value'; readonly message: string }
  | { readonly problem: 'out-of-range'; readonly min: bigint; readonly max: bigint };

/** The rule by which Go decodes one kind of scalar. */
export interface Scalar {
  /** What is accepted, to follow "expected". */
  readonly expected: string;
  /** Go's zero value, as it is written. Where that is `null`, a written `null` is kept. */
  readonly zero: string | number | boolean | null;
  /** The exact bounds of an integer. */
  readonly range?: { readonly min: bigint; readonly max: bigint };
  /** Gives nothing for a value that Go accepts. */
  readonly check: (value: unknown) => Refusal | undefined;
}

const WRONG_TYPE: Refusal = { problem: 'wrong-type' };
const EVERYDAY_QUANTITY = /^\d{1,15}(?:[mkMGT]|[KMGT]i)?$/;
/** Whitespace that JavaScript trims and the server does not, since it trims before it unescapes. */
const UNTRIMMED_BLANK = /[\t-\r\u2028\u2029\ufeff]/;

/** What the scalar `bytes` expects. */
export const BASE64 = 'a base64 string';

const INT32 = /* @__PURE__ */ integer(-0x8000_0000n, 0x7fff_ffffn);
const INT64 = /* @__PURE__ */ integer(-0x8000_0000_0000_0000n, 0x7fff_ffff_ffff_ffffn);

/** The scalars that a Pod has. */
export const SCALARS = {
  string: {
    expected: 'a string',
    zero: '',
    check: (value) => (typeof value === 'string' ? undefined : WRONG_TYPE),
  },
  bool: {
    expected: '`true` or `false`',
    zero: false,
    check: (value) => (typeof value === 'boolean' ? undefined : WRONG_TYPE),
  },
  int32: INT32,
  int64: INT64,
  intOrString: {
    expected: 'an integer or a string',
    zero: 0,
    check: (value) => (typeof value === 'string' ? undefined : INT32.check(value)),
  },
  quantity: { expected: 'a quantity such as `500m` or `1Gi`', zero: '0', check: checkQuantity },
  time: { expected: 'a time such as `2025-01-31T09:30:00Z`', zero: null, check: checkTime },
} satisfies Record<string, Scalar>;

/** The other scalars that a schema can name. They stand apart, so that a bundle for Pods lacks them. */
export const RARE_SCALARS = {
  uint32: /* @__PURE__ */ integer(0n, 0xffff_ffffn),
  uint64: /* @__PURE__ */ integer(0n, 0xffff_ffff_ffff_ffffn),
  float: {
    expected: 'a number',
    zero: 0,
    check: (value) => (Number.isFinite(value) ? undefined : WRONG_TYPE),
  },
  microTime: {
    expected: 'a time such as `2025-01-31T09:30:00.000000Z`',
    zero: null,
    check: checkMicroTime,
  },
  bytes: { expected: BASE64, zero: '', check: checkBytes },
  duration: { expected: 'a duration such as `1m30s`', zero: '0s', check: checkDuration },
  durationOrNanoseconds: {
    expected: 'a duration such as `1m30s`, or whole nanoseconds',
    zero: 0,
    check: (value) => (typeof value === 'string' ? checkDuration(value) : INT64.check(value)),
  },
} satisfies Record<string, Scalar>;

function integer(min: bigint, max: bigint): Scalar {
  // A 64-bit bound rounds up here, just as it does when it is read, so the bound itself passes.
  const lowest = Number(min);
  const highest = Number(max);
  return {
    expected: 'an integer',
    zero: 0,
    range: { min, max },
    check(value) {
      if (typeof value !== 'number' || !Number.isInteger(value)) return WRONG_TYPE;
      return value >= lowest && value <= highest
        ? undefined
        : { problem: 'out-of-range', min, max };
    },
  };
}

function checkQuantity(value: unknown): Refusal | undefined {
  if (typeof value !== 'string') return Number.isFinite(value) ? undefined : WRONG_TYPE;
  if (EVERYDAY_QUANTITY.test(value)) return undefined;
  return malformed(
    UNTRIMMED_BLANK.test(value)
      ? `${excerpt(value)} is not a quantity; remove the tab, line break or byte order mark`
      : parseQuantity(value).diagnostics[0]?.message,
  );
}

function checkTime(value: unknown): Refusal | undefined {
  if (typeof value !== 'string') return WRONG_TYPE;
  if (isTimestamp(value)) return undefined;
  return malformed(`${excerpt(value)} is not an RFC 3339 time such as \`2025-01-31T09:30:00Z\``);
}

function checkMicroTime(value: unknown): Refusal | undefined {
  if (typeof value !== 'string') return WRONG_TYPE;
  if (isTimestamp(value) && /[.,]\d{6}\D/.test(value)) return undefined;
  return malformed(`${excerpt(value)} is not an RFC 3339 time with six digits after the seconds`);
}

/** Go also takes a list of byte values. The message omits the value, which is often a secret. */
function checkBytes(value: unknown): Refusal | undefined {
  if (Array.isArray(value)) {
    return value.every((item) => typeof item === 'number' && item === (item & 0xff))
      ? undefined
      : WRONG_TYPE;
  }
  if (typeof value !== 'string') return WRONG_TYPE;
  const text = value.replace(/[\r\n]/g, '');
  if (text.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(text)) return undefined;
  return malformed('this is not base64; encode it with `=` padding and without spaces');
}

function checkDuration(value: unknown): Refusal | undefined {
  if (typeof value !== 'string') return WRONG_TYPE;
  return malformed(parseDuration(value).diagnostics[0]?.message);
}

function malformed(message: string | undefined): Refusal | undefined {
  return message === undefined ? undefined : { problem: 'malformed-value', message };
}
