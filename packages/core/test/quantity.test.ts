import {
  addQuantities,
  compareQuantities,
  formatQuantity,
  parseQuantity,
  quantityToNumber,
  subtractQuantities,
} from '@kubeparse/core';
import { roundQuantityUp } from '@kubeparse/core/internal';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { corpusRows } from '../../../test/support/corpus.js';
import { codesOf, valueOf } from '../../../test/support/results.js';

const q = (input: string | number) => valueOf(parseQuantity(input));

/** Each suffix in billionths, as an oracle that shares nothing with the code. */
const UNITS = {
  n: 1n,
  m: 10n ** 6n,
  '': 10n ** 9n,
  M: 10n ** 15n,
  e2: 10n ** 11n,
  Ki: 1024n * 10n ** 9n,
  Gi: 1024n ** 3n * 10n ** 9n,
};
const amounts = fc
  .tuple(fc.integer(), fc.constantFrom(...Object.entries(UNITS)))
  .map(([count, [suffix, unit]]) => ({
    quantity: q(`${count}${suffix}`),
    nanos: BigInt(count) * unit,
  }));
const nanosOf = ({ coefficient, exponent }) => BigInt(coefficient) * 10n ** BigInt(exponent + 9);

describe('parseQuantity', () => {
  it.each(corpusRows('pod/quantity.jsonl'))('agrees with the server on $id $input', (want) => {
    const result = parseQuantity(want.input);
    expect(result.ok && formatQuantity(result.value)).toBe(want.valid && want.canonical);
  });

  it.each([
    ['1GB', '`Gi` or `G`'],
    ['1K', '`Ki` or `k`'],
    ['1 MiB', '`Mi`,'],
    ['lots', 'optional suffix'],
  ])('advises on %s', (input, advice) => {
    expect(parseQuantity(input).diagnostics).toMatchObject([
      { code: 'quantity/invalid', message: expect.stringContaining(advice) },
    ]);
  });

  it('has limits that can be raised', () => {
    expect(codesOf(parseQuantity('1'.repeat(1001)))).toEqual(['quantity/limit']);
    expect(codesOf(parseQuantity('1e-1001'))).toEqual(['quantity/limit']);
    expect(parseQuantity('1'.repeat(1001), { maxDigits: 1001 }).ok).toBe(true);
    expect(parseQuantity('1e1001', { maxExponent: 1001 }).ok).toBe(true);
  });

  it('refuses numbers that are not finite', () => {
    expect([NaN, Infinity].map((input) => parseQuantity(input).ok)).toEqual([false, false]);
  });

  it('gives plain data or a diagnostic for any text', () => {
    const texts = fc.string({ unit: fc.constantFrom(...'0019.+-eEiKMmn '), maxLength: 6 });
    fc.assert(
      fc.property(texts, (text) => {
        const result = parseQuantity(text);
        expect(JSON.parse(JSON.stringify(result))).toEqual(result);
        expect(result.diagnostics).toHaveLength(result.ok ? 0 : 1);
      }),
    );
  });

  it('reads back what formatQuantity prints', () => {
    fc.assert(
      fc.property(amounts, ({ quantity, nanos }) => {
        expect(nanosOf(q(formatQuantity(quantity)))).toBe(nanos);
      }),
    );
  });
});

describe('arithmetic', () => {
  it('agrees with whole numbers of billionths', () => {
    fc.assert(
      fc.property(amounts, amounts, (a, b) => {
        expect(nanosOf(addQuantities(a.quantity, b.quantity))).toBe(a.nanos + b.nanos);
        expect(nanosOf(subtractQuantities(a.quantity, b.quantity))).toBe(a.nanos - b.nanos);
        expect(compareQuantities(a.quantity, b.quantity)).toBe(
          Math.sign(Number(a.nanos - b.nanos)),
        );
      }),
    );
  });

  it.each([
    ['0.1', '0.2', '300m'],
    ['1Gi', '512Mi', '1536Mi'],
    ['1Gi', '1M', '1074741824'],
    ['0', '1Ki', '1Ki'],
    ['1Ki', '500m', '1024500m'],
    ['1', '-1000m', '0'],
  ])('%s + %s is %s', (a, b, sum) => {
    expect(formatQuantity(addQuantities(q(a), q(b)))).toBe(sum);
  });

  it('rounds away from zero', () => {
    const rounded = ['1001u', '-1001u', '2m'].map((text) => roundQuantityUp(q(text), -3));
    expect(rounded.map(formatQuantity)).toEqual(['2m', '-2m', '2m']);
  });

  it('converts to base units', () => {
    expect(['500m', '1Ki', '-2e3', 0.25].map(q).map(quantityToNumber)).toEqual([
      0.5, 1024, -2000, 0.25,
    ]);
  });
});

it('calculates with quantities as a Pod holds them', () => {
  expect(formatQuantity(addQuantities('500m', 2))).toBe('2500m');
  expect(formatQuantity(subtractQuantities(addQuantities('1Gi', 0), '24Mi'))).toBe('1000Mi');
  expect(compareQuantities('1G', '1Gi')).toBe(-1);
  expect(quantityToNumber('500m')).toBe(0.5);
  expect(() => addQuantities('1Gi', '1GB')).toThrow(/`1GB` is not a quantity/);
});
