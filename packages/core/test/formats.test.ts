import { isIP } from 'node:net';
import {
  isLabelKey,
  isLabelValue,
  isMappedIpv4,
  isSysctlName,
  parseIp,
  sysctlNamespace,
} from '@kubeparse/core/internal';
import fc from 'fast-check';
import { expect, it } from 'vitest';

it.each([
  ['010.0.0.1', [10, 0, 0, 1]],
  ['::', [0, 0, 0, 0, 0, 0, 0, 0]],
  ['fd00::0000a', [0xfd00, 0, 0, 0, 0, 0, 0, 10]],
  ['::ffff:1.2.3.4', [0, 0, 0, 0, 0, 0xffff, 0x102, 0x304]],
  ['1.2.3.4.5', undefined],
  ['1.2.3.256', undefined],
  ['1:2:3:4::5:6:7:8', undefined],
  ['fe80::1%eth0', undefined],
])('reads the address %s', (text, numbers) => {
  expect(parseIp(text)).toEqual(numbers);
});

it('agrees with Node on addresses without leading zeros', () => {
  const part = fc.constantFrom('1', 'f', 'ffff', '1.2.3.4', '');
  const nearMiss = fc.array(part, { maxLength: 9 }).map((parts) => parts.join(':'));
  fc.assert(
    fc.property(fc.oneof(fc.ipV4(), fc.ipV6(), nearMiss), (text) => {
      expect(parseIp(text) !== undefined).toBe(isIP(text) !== 0);
    }),
  );
});

it('tells an IPv4 address in IPv6 form', () => {
  expect(['::ffff:102:304', '::1'].map((text) => isMappedIpv4(parseIp(text)))).toEqual([
    true,
    false,
  ]);
});

it('checks label keys and values', () => {
  const keys = ['a', 'example.com/A_b', '', 'a/', '/a', 'Example.com/a', 'a/b/c', 'a'.repeat(64)];
  expect(keys.filter(isLabelKey)).toEqual(['a', 'example.com/A_b']);
  expect(['', 'v1.2', '-a', 'a b'].filter(isLabelValue)).toEqual(['', 'v1.2']);
});

it('checks the names of sysctls', () => {
  expect(['net/ipv4/conf/a.1/x', 'net..a', 'Net.a'].filter(isSysctlName)).toHaveLength(1);
});

it.each([
  ['net/core/somaxconn', 34, 'net'],
  ['kernel.shm*', 34, 'ipc'],
  ['vm.swappiness', 37, undefined],
  ['user.max_user_namespaces', 36, undefined],
  ['user.max_user_namespaces', 37, 'user'],
  ['kernel.domainname', 37, 'uts'],
])('finds the namespace of %s in 1.%i', (name, minor, namespace) => {
  expect(sysctlNamespace(name, minor)).toBe(namespace);
});
