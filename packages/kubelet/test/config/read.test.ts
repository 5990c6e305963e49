import { diffConfigs, maskSecrets, parseKubeletConfig } from '@kubeparse/kubelet';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codesOf, valueOf } from '../../../../test/support/results.js';
import { HEADER, resolve, substance } from './support.js';

const BODY = `${HEADER}maxPods: 58\nsyncFrequency: 90s\n`;
const configMap = (text: string) =>
  `kind: ConfigMap\ndata:\n  kubelet: |\n${text.replace(/^(?=.)/gm, '    ')}`;

describe('parseKubeletConfig', () => {
  it.each([
    ['a file', BODY],
    ['UTF-16 with CRLF', Buffer.from(`\ufeff${BODY.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['/configz', '{"kubeletconfig":{"maxPods":58,"syncFrequency":"90s"}}'],
    ['a ConfigMap', configMap(BODY)],
    [
      'a list of ConfigMaps',
      JSON.stringify({
        kind: 'List',
        items: [1, { kind: 'ConfigMap' }, { data: { kubelet: BODY } }],
      }),
    ],
    ["kubeadm's documents", `kind: ClusterConfiguration\n---\n${BODY}`],
  ])('reads %s', (_, input) => {
    const { value, diagnostics } = parseKubeletConfig(input);
    expect([substance(value), diagnostics]).toEqual([{ maxPods: 58, syncFrequency: '90s' }, []]);
  });

  it.each([
    ['# nothing', false, 'config/empty'],
    ['kind: Pod', false, 'config/wrong-kind'],
    ['a: "', false, 'config/syntax'],
    [configMap(configMap(BODY)), false, 'config/wrong-kind'],
    ['maxPods: 1', true, 'config/wrong-kind'],
    [`${BODY}---\n${BODY}`, true, 'config/ignored-document'],
    [`${HEADER}maxPods: "1"`, false, 'config/wrong-type'],
  ])('judges %j', (input, ok, code) => {
    expect(parseKubeletConfig(input, { file: 'f' })).toMatchObject({
      ok,
      diagnostics: [{ code, file: 'f' }],
    });
  });

  it('names a comment above JSON', () => {
    const { diagnostics } = parseKubeletConfig('// node-a\n{"kubeletconfig":{"maxPods":58}}');
    expect(diagnostics[0].message).toContain('JSON has no comments');
  });

  it('places a fault inside a ConfigMap', () => {
    expect(parseKubeletConfig(configMap(`${HEADER}prot: 1`)).diagnostics).toMatchObject([
      { path: 'prot', line: 6 },
    ]);
    const json = JSON.stringify({ data: { kubelet: `${HEADER}prot: 1` } }, null, 1);
    expect(parseKubeletConfig(json).diagnostics).toMatchObject([{ line: 3, column: 14 }]);
  });

  it('keeps unknown fields, and drops those that the release lacks', () => {
    const text = `${HEADER}vendor: 1\nfailCgroupV1: true`;
    expect(substance(valueOf(parseKubeletConfig(text, { version: '1.30' })))).toEqual({
      vendor: 1,
    });
    const strict = parseKubeletConfig(text, { version: '1.30', strict: true });
    expect(strict.diagnostics.map(({ severity }) => severity)).toEqual(['error', 'error']);
    expect(codesOf(parseKubeletConfig(text, { version: 'x' }))).toEqual(['version/invalid']);
  });

  it('never throws', () => {
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.json()), (text) => {
        expect(parseKubeletConfig(configMap(text)).ok).toBe(false);
      }),
    );
  });
});

describe('diffConfigs', () => {
  it.each([
    [{ logging: { flushFrequency: 5e9 } }, { logging: { flushFrequency: '5000ms' } }],
    [{ evictionHard: { a: '1Gi', b: '10%' } }, { evictionHard: { b: '10.0%', a: '1024Mi' } }],
    [{ reservedSystemCPUs: '0-2,4' }, { reservedSystemCPUs: '4,2,0,1' }],
    [{ enforceNodeAllocatable: ['a', 'b'] }, { enforceNodeAllocatable: ['b', 'a'] }],
    [{ registerWithTaints: [{ key: 'a', value: '' }] }, { registerWithTaints: [{ key: 'a' }] }],
    [
      { reservedMemory: [{ limits: { memory: 1000 } }] },
      { reservedMemory: [{ limits: { memory: '1k' } }] },
    ],
    [{ kind: 'KubeletConfiguration', clusterDNS: [], podCIDR: '', kubeReserved: {} }, {}],
  ])('finds %j equal to %j', (a, b) => {
    expect(diffConfigs(a, b)).toEqual([]);
  });

  it('lists what differs, as it was written', () => {
    const before = {
      clusterDNS: ['a', 'b'],
      resolvConf: '',
      featureGates: { A: false },
      vendor: { a: 1 },
    };
    const after = { clusterDNS: ['b', 'a'], tracing: {}, authorization: { mode: 'Webhook' } };
    expect(diffConfigs(before, after)).toStrictEqual([
      { path: 'authorization.mode', after: 'Webhook' },
      { path: 'clusterDNS', before: ['a', 'b'], after: ['b', 'a'] },
      { path: 'featureGates[A]', before: false },
      { path: 'resolvConf', before: '' },
      { path: 'tracing', after: {} },
      { path: 'vendor', before: { a: 1 } },
    ]);
  });
});

describe('maskSecrets', () => {
  it('masks values, overridden values and flags, in a copy', () => {
    const resolved = valueOf(
      resolve({
        file: 'staticPodURLHeader: {Token: [s3cret-a]}\nstaticPodURL: https://me:s3cret-b@example.com/pods',
        argv: [
          '--manifest-url-header=Token:s3cret-c',
          '--storage-driver-password=s3cret-d',
          '--manifest-url=http://example.com:80/a@b',
        ],
      }),
    );
    const before = structuredClone(resolved);
    const masked = maskSecrets(resolved);
    expect(JSON.stringify(masked)).not.toContain('s3cret');
    expect(masked.config).toEqual({
      ...resolved.config,
      staticPodURLHeader: { Token: ['<masked>'] },
    });
    expect(masked.sources.staticPodURL.overrode[0].value).toBe('https://<masked>@example.com/pods');
    expect(resolved).toEqual(before);
  });

  it("masks a token in a URL's user part, and in a kubelet's refusal", () => {
    const error =
      'invalid argument "s3cret" for "--manifest-url-header" flag: malformed pair s3cret';
    expect(maskSecrets({ error, config: { staticPodURL: 'https://s3cret@example.com/' } })).toEqual(
      {
        error: 'invalid argument "<masked>" for "--manifest-url-header" flag',
        config: { staticPodURL: 'https://<masked>@example.com/' },
      },
    );
  });

  it('masks a dump', () => {
    const flags = { 'manifest-url-header': 'A:1,B:2:3', 'storage-driver-password': '', v: '2' };
    expect(maskSecrets({ flags, pid: 1 })).toEqual({
      flags: { ...flags, 'manifest-url-header': 'A:<masked>,B:<masked>' },
      pid: 1,
    });
  });
});

describe('diagnostics', () => {
  it.each([
    'staticPodURLHeader: {Authorization: Bearer s3cret}',
    'staticPodURLHeader: "Authorization: s3cret"',
    'staticPodURLHeader: {Authorization: [*s3cret]}',
    'staticPodURLHeader: {Authorization: ["a" s3cret]}',
    'staticPodURLHeader: {Token: [31415926535897932384]}',
  ])('do not quote the credential in %s', (text) => {
    const results = [
      parseKubeletConfig(configMap(HEADER + text)),
      resolve({ file: text }),
      resolve({ dropIns: { 'a.conf': text } }),
    ];
    for (const { ok, diagnostics } of results) {
      expect([ok, JSON.stringify(diagnostics)]).toEqual([
        false,
        expect.not.stringMatching(/s3cret|31415/),
      ]);
    }
  });

  it('do not quote the half of a header that lost its quotes', () => {
    const { ok, diagnostics } = resolve({
      argv: ['--manifest-url-header=Authorization:Bearer', 's3cret'],
    });
    expect([ok, JSON.stringify(diagnostics)]).toEqual([
      false,
      expect.not.stringContaining('s3cret'),
    ]);
  });
});
