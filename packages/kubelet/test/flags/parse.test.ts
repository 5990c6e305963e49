import { describeKubeletFlag, parseFlagDump, parseKubeletFlags } from '@kubeparse/kubelet';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { corpusFiles, corpusJson } from '../../../../test/support/corpus.js';
import { codesOf, valueOf } from '../../../../test/support/results.js';
import { FLAG_ERAS } from '../../src/generated/flag-table.js';

const parse = (line: string, version = '1.34') => parseKubeletFlags(line.split(' '), { version });
const notable = (result) => result.diagnostics.filter(({ code }) => code !== 'flag/deprecated');

describe('values', () => {
  it.each([
    ['-v2', { v: 2 }],
    ['-v 3 -h', { v: 3, help: true }],
    ['-hv=4', { v: 4 }],
    ['-h=false --version', { help: false, version: 'true' }],
    ['--max_pods=-0b1_1', { 'max-pods': -3 }],
    ['--pod-max-pids=0o17', { 'pod-max-pids': 15 }],
    ['--address=::ffff:010.0.0.1 --address=', { address: '::ffff:010.0.0.1' }],
    ['--cluster-dns="a""b",,c\r\nd', { 'cluster-dns': ['a"b', '', 'c'] }],
    ['--node-labels=a,b=1 --node-labels=b=2', { 'node-labels': { a: '', b: '2' } }],
    ['--log-json-info-buffer-size=1024Ki', { 'log-json-info-buffer-size': '1Mi' }],
    [
      '--manifest-url-header=A:1:2 --manifest-url-header=A:3',
      { 'manifest-url-header': { A: ['1:2', '3'] } },
    ],
    ['--register-with-taints=a-,b=1:NoExecute-', { 'register-with-taints': [] }],
    [
      '--reserved-memory=0:memory=1Gi --reserved-memory=1:hugepages-2Mi=4Mi',
      {
        'reserved-memory': [
          { numaNode: 0, limits: { memory: '1Gi' } },
          { numaNode: 1, limits: { 'hugepages-2Mi': '4Mi' } },
        ],
      },
    ],
  ])('%j', (line, flags) => {
    expect(valueOf(parse(line))).toEqual(flags);
  });

  it('reads the types that only old releases have', () => {
    const flags = valueOf(parse('--chaos-chance=.5 --log-file-max-size=7', '1.20'));
    expect(flags).toEqual({ 'chaos-chance': 0.5, 'log-file-max-size': 7 });
    expect(
      codesOf({ diagnostics: notable(parse('--chaos-chance=x --log-file-max-size=+7', '1.20')) }),
    ).toEqual(['flag/invalid-value', 'flag/invalid-value']);
  });

  it('keeps `__proto__` as a key', () => {
    const map = valueOf(parse('--kube-reserved=__proto__=1 --kube-reserved=constructor=2'))[
      'kube-reserved'
    ];
    expect(Object.entries(map)).toEqual([
      ['__proto__', '1'],
      ['constructor', '2'],
    ]);
  });

  it.each([
    '--max-pods=08',
    '--max-pods=1__0',
    '--max-pods=',
    '-v=-1',
    '-v=',
    '--version=maybe',
    '--address=1.2.3',
    '--address=1::2::3',
    '--address=1:2:3:4:5:6:7',
    '--address=::g',
    '--cluster-dns="a',
    '--cluster-dns=a"b',
    '--cluster-dns="a"b',
    '--kube-reserved=cpu',
    '--eviction-hard=memory.available=1Gi',
    '--cpu-manager-policy-options=',
    '--vmodule=a',
    '--vmodule==1',
    '--log-json-info-buffer-size=1GB',
    '--register-with-taints=a',
    '--register-with-taints=a=b=c:NoSchedule',
    '--register-with-taints=a/b/c:NoSchedule',
    '--register-with-taints=a=-:NoSchedule',
    '--register-with-taints=a:NoSchedule,a=1:NoSchedule',
    '--reserved-memory=0:memory=1Gi,1:memory=1Gi',
    '--reserved-memory=0:cpu=1',
    '--reserved-memory=0:memory=x',
  ])('refuses %s', (word) => {
    expect(parse(word)).toMatchObject({ ok: false, diagnostics: [{ code: 'flag/invalid-value' }] });
  });

  it('does not quote a broken header', () => {
    expect(JSON.stringify(parse('--manifest-url-header=s3cret'))).not.toContain('s3cret');
  });
});

describe('diagnostics', () => {
  it.each([
    ['--max-pod=1', 'flag/unknown', 'did you mean `--max-pods`'],
    ['-max-pods=1', 'flag/unknown', 'two dashes'],
    ['--network-plugin cni', 'flag/removed', 'removed in 1.24'],
    ['--iptables-drop-bit=1', 'flag/removed', '`iptablesDropBit`'],
    ['--max-pods', 'flag/missing-value', 'needs a value'],
    ['--fail-swap-on false', 'flag/positional', '`--fail-swap-on=false`'],
    ['–max-pods=1', 'flag/positional', 'typographic'],
    ['--max-pods=1 --max-pods=2', 'flag/repeated', 'last value'],
    ['--node-ip --v=2', 'flag/suspicious-value', 'flag after it'],
    ['--node-ip="::1"', 'flag/suspicious-value', 'quotes'],
    ['--cpu-manager-policy-options=a=1,b=2', 'flag/suspicious-value', 'commas'],
    ['--max-pods=0110', 'flag/suspicious-value', 'octal'],
  ])('%s', (line, code, words) => {
    expect(notable(parse(line))).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  });

  it('dates a deprecation and names the field', () => {
    expect(parse('--register-node').diagnostics).toEqual([
      {
        severity: 'warning',
        code: 'flag/deprecated',
        path: '--register-node',
        steps: ['--register-node'],
        message:
          '`--register-node` is deprecated since 1.23; set `registerNode` in the config file',
      },
    ]);
    expect(parse('--pod-infra-container-image=x').diagnostics[0].message).toContain(
      '1.35 refuses it',
    );
  });

  it('goes by the release', () => {
    expect(codesOf(parse('--config-dir=/a', '1.25'))).toEqual(['flag/too-new']);
    expect(codesOf(parse('--config-dir=/a', '1.28'))).toEqual(['version/unverified']);
    expect(codesOf(parse('--config-dir=/a', '1.40'))).toEqual(['version/unverified']);
    expect(codesOf(parse('-v2', 'latest'))).toEqual(['version/invalid']);
  });

  it('never throws', () => {
    const flag = fc.tuple(
      fc.constantFrom(...Object.keys(FLAG_ERAS)),
      fc.string({ unit: fc.constantFrom(...'01a=:,;<"-. x') }),
    );
    const word = fc.oneof(
      fc.string(),
      flag.map(([name, text]) => `--${name}=${text}`),
    );
    fc.assert(
      fc.property(fc.array(word), (argv) => {
        const { ok, diagnostics } = parseKubeletFlags(argv);
        expect(ok).toBe(diagnostics.every(({ severity }) => severity === 'warning'));
      }),
    );
  });
});

describe('describeKubeletFlag', () => {
  it('gives the whole life of a flag', () => {
    expect(describeKubeletFlag('--network_plugin', { version: 'v1.22.1' })).toEqual({
      name: 'network-plugin',
      status: 'deprecated',
      type: 'string',
      default: '',
      deprecatedIn: '1.21',
      removedIn: '1.24',
      verified: true,
    });
    expect(describeKubeletFlag('config-dir', { version: '1.27' })).toEqual({
      name: 'config-dir',
      status: 'too-new',
      type: 'string',
      addedIn: '1.28',
      verified: false,
    });
    expect(describeKubeletFlag('pod-infra-container-image', { version: '1.35' })).toMatchObject({
      status: 'removed',
      verified: false,
    });
    expect(describeKubeletFlag('provider-id')).toEqual({
      name: 'provider-id',
      status: 'current',
      type: 'string',
      default: '',
      field: 'providerID',
      verified: true,
    });
  });

  it('knows no vendor flag, and throws for no version', () => {
    expect(describeKubeletFlag('constructor')).toBeUndefined();
    expect(() => describeKubeletFlag('v', { version: 'x' })).toThrow(RangeError);
  });
});

describe('parseFlagDump', () => {
  const dumps = corpusFiles('kubelet/startup')
    .filter((file) => file.endsWith('.json'))
    .map((file) => ({ file, ...corpusJson(`kubelet/startup/${file}`) }))
    .filter(({ flags }) => Object.keys(flags).length > 0);

  it.each(dumps)('gives the values of the argv of $file', ({ flags, argv, version }) => {
    const dumped = parseFlagDump(flags, { version });
    expect(dumped.diagnostics).toEqual([]);
    for (const [name, value] of Object.entries(valueOf(parseKubeletFlags(argv, { version })))) {
      expect([name, dumped.value[name]]).toEqual([name, value]);
    }
  });

  it('warns of a vendor flag and refuses a broken value', () => {
    const result = parseFlagDump({
      'pod-sysctls': 'a',
      'cluster-dns': 'a',
      'cpu-manager-policy-options': 'a=1,b=2',
    });
    expect(result.diagnostics.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
      'warning flag/unknown',
      'error flag/invalid-value',
    ]);
    expect(result.value).toEqual({ 'cpu-manager-policy-options': { a: '1', b: '2' } });
    expect(codesOf(parseFlagDump({}, { version: 'x' }))).toEqual(['version/invalid']);
  });
});
