import { compareVersions, parseVersion } from '@kubeparse/core';
import { nearestMinor } from '@kubeparse/core/internal';
import { describe, expect, it } from 'vitest';
import { codesOf, valueOf } from '../../../test/support/results.js';

describe('versions', () => {
  it.each([
    ['1.34', { major: 1, minor: 34 }],
    [' v1.33.0\n', { major: 1, minor: 33, patch: 0 }],
    ['1.29+', { major: 1, minor: 29, suffix: '+' }],
    ['v1.29.4-eks-036c24b', { major: 1, minor: 29, patch: 4, suffix: '-eks-036c24b' }],
    ['v1.31.2+k3s1', { major: 1, minor: 31, patch: 2, suffix: '+k3s1' }],
  ])('reads %j', (text, version) => {
    expect(valueOf(parseVersion(text))).toStrictEqual(version);
  });

  it.each(['', '1', 'latest', '1.x', '1.2.3.4', '1.30 beta'])('refuses %j', (text) => {
    expect(codesOf(parseVersion(text))).toEqual(['version/invalid']);
  });

  it.each([
    ['1.9', '1.30', -1],
    ['2.0', '1.99', 1],
    ['1.30.10', '1.30.9', 1],
    ['1.30', 'v1.30.0-rc.1', 0],
  ])('orders %s and %s', (a, b, order) => {
    expect(compareVersions(valueOf(parseVersion(a)), valueOf(parseVersion(b)))).toBe(order);
  });

  it('does not call two strings equal', () => {
    expect(() => compareVersions('1.29', '1.30')).toThrow(TypeError);
  });

  it.each([
    ['v1.25.3', 25, []],
    ['1.27', 25, ['version/unverified']],
    ['1.28', 29, ['version/unverified']],
    ['0.99', 20, ['version/unverified']],
    ['2.20', 29, ['version/unverified']],
    ['soon', undefined, ['version/invalid']],
  ])('finds the table nearest to %s', (text, minor, codes) => {
    const result = nearestMinor(text, [29, 20, 25], 'flags');
    expect([result.value, codesOf(result)]).toEqual([minor, codes]);
  });
});
