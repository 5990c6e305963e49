import { podNetworks } from '@kubeparse/pod';
import fc from 'fast-check';
import { expect, it } from 'vitest';

const [MULTUS, OVN] = ['k8s.v1.cni.cncf.io/network-status', 'k8s.ovn.org/pod-networks'];
const networksOf = (annotations) => podNetworks({ metadata: { annotations } });

const multus = [
  { name: 'bridge', interface: 'eth0', ips: ['192.0.2.9'], default: true, dns: {} },
  { name: 'lab/fast', 'device-info': { pci: { 'pci-address': '0000:3b:02.1' } }, newer: [1] },
];
const ovn = {
  'lab/blue': {
    ip_addresses: ['192.0.2.9/24', '2001:db8::9/64'],
    routes: [{ dest: '198.51.100.0/24', nextHop: '192.0.2.1' }],
    tunnel_id: 4,
  },
};

it('reads both annotations, and keeps members that it does not know', () => {
  const annotations = { [MULTUS]: JSON.stringify(multus, null, 4), [OVN]: JSON.stringify(ovn) };
  expect(networksOf(annotations)).toStrictEqual({
    ok: true,
    value: { multus, ovn },
    diagnostics: [],
  });
});

it('finds nothing in a Pod without them', () => {
  expect(podNetworks({})).toStrictEqual({ ok: true, value: {}, diagnostics: [] });
});

it("reads Multus' old annotation only in the absence of the new one", () => {
  const old = { 'k8s.v1.cni.cncf.io/networks-status': '[{"name":"old"}]' };
  expect(networksOf(old).value).toEqual({ multus: [{ name: 'old' }] });
  expect(networksOf({ ...old, [MULTUS]: '[]' }).value).toEqual({ multus: [] });
});

it('reports one that is not JSON, and keeps the other', () => {
  expect(networksOf({ [MULTUS]: '[{"name":', [OVN]: JSON.stringify(ovn) })).toMatchObject({
    ok: false,
    value: { ovn },
    diagnostics: [{ code: 'pod/malformed-value', path: `metadata.annotations[${MULTUS}]` }],
  });
});

it('names the place of a wrong type inside the JSON', () => {
  const { value, diagnostics } = networksOf({ [MULTUS]: '[{"name":"a","mtu":"9k"}]', [OVN]: '[]' });
  expect(value).toStrictEqual({ multus: [{ name: 'a' }] });
  expect(diagnostics).toMatchObject([
    { code: 'pod/wrong-type', message: expect.stringMatching(/^at `\[0\]\.mtu` in the JSON: /) },
    { path: `metadata.annotations[${OVN}]`, message: 'expected a map, but found a list' },
  ]);
});

it('refuses nesting without end', () => {
  const deep = `[{"name":"a","x":${'['.repeat(50_000)}${']'.repeat(50_000)}}]`;
  expect(networksOf({ [MULTUS]: deep }).diagnostics).toMatchObject([{ code: 'pod/too-deep' }]);
});

it('gives a list and a map, or nothing, whatever the text', () => {
  fc.assert(
    fc.property(fc.oneof(fc.json(), fc.string()), (text) => {
      const { multus = [], ovn = {} } = networksOf({ [MULTUS]: text, [OVN]: text }).value;
      expect(multus.every(({ name }) => typeof name === 'string')).toBe(true);
      expect(Object.getPrototypeOf(ovn)).toBe(Object.prototype);
    }),
  );
});
