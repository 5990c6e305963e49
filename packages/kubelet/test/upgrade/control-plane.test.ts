import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { renderControlPlane } from '../../scripts/render-control-plane.js';
import { checkUpgrade, parseControlPlane, parseKubelets } from '../../src/index.js';

const read = (input, version = '1.32') => parseControlPlane(input, { version }).value ?? [];
const verdict = (input, from, to) =>
  read(input, from).flatMap((one) =>
    checkUpgrade(one, { to })
      .diagnostics.filter(({ severity }) => severity === 'error')
      .map(({ code }) => code),
  );
const record = (text) => `I0307 09:15:02.000100       1 flags.go:64] ${text}\n`;
const dump = (flags) =>
  Object.entries(flags)
    .map(([name, value]) => record(`FLAG: --${name}="${value}"`))
    .join('');

it('has a flag table that is current', () => {
  const path = new URL('../../src/generated/control-plane-flags.ts', import.meta.url);
  expect(readFileSync(path, 'utf8')).toBe(renderControlPlane());
});

describe('parseControlPlane', () => {
  const GATE = 'feature-gates=MemoryQoS=true';
  const MAP = '{ feature-gates: MemoryQoS=true }';
  const UNIT = `[Service]\nExecStart=/bin/kube-apiserver \\\n  --${GATE}\n`;
  it.each([
    `kind: Pod\nspec:\n  containers:\n  - command: [kube-apiserver]\n    args: [--${GATE}]`,
    `spec: { containers: [{ image: "r/kube-apiserver-amd64:v1.32.1", args: [--${GATE}] }] }`,
    `spec: { containers: [{ command: [/bin/sh, -c, "exec kube-apiserver --${GATE} 2>&1"] }] }`,
    UNIT,
    `# /etc/etcd.service\n[Service]\nExecStart=/bin/etcd\n# /etc/kube-apiserver.service\n${UNIT}`,
    `#!/bin/sh\ncat > a.service <<EOF\n${UNIT}EOF\n`,
    `[Service]\nEnvironment=A=--${GATE}\nExecStart=/bin/kube-apiserver $A`,
    'sudo kube-apiserver --feature_gates MemoryQoS=true',
    `root 81 1 2 09:15 ? 00:12:01 kube-apiserver --${GATE}\nroot 9 1 0 grep kube-apiserver`,
    `kube-apiserver\0--${GATE}\0`,
    `apiServer:\n  extraArgs:\n  - { name: feature-gates, value: MemoryQoS=true }`,
    `data:\n  ClusterConfiguration: |\n    apiServer: { extraArgs: ${MAP} }`,
    `kind: Cluster\nnodes:\n- kubeadmConfigPatches:\n  - |\n    apiServer: { extraArgs: ${MAP} }`,
    'kube-apiserver-arg+: feature-gates+=MemoryQoS=true',
    `k3s server --kube-apiserver-arg ${GATE}`,
    `curl -sfL https://example.com | INSTALL_K3S_EXEC="server --kube-apiserver-arg=${GATE}" sh -`,
    `time="2025-03-07T09:15:02Z" level=info msg="Running kube-apiserver --${GATE}"`,
    `cluster: { apiServer: { extraArgs: ${MAP} } }`,
    `- { op: add, path: /cluster/apiServer/extraArgs, value: ${MAP} }`,
    `spec: { api: { extraArgs: ${MAP} } }`,
    `services: { kube-api: { extra_args: ${MAP} } }`,
    'spec: { kubeAPIServer: { featureGates: { MemoryQoS: "true" } } }',
    `kube_kubeadm_apiserver_extra_args: ${MAP}`,
    'kube_apiserver_feature_gates: [MemoryQoS=true]',
  ])('reads the same from %j', (text) => {
    for (const input of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      expect(read(input).map(({ component, flags }) => [component, flags])).toEqual([
        ['kube-apiserver', { 'feature-gates': 'MemoryQoS=true' }],
      ]);
    }
  });

  it('reads a unit with its drop-ins, and words', () => {
    const files = {
      '/etc/systemd/system/a.service': '[Service]\nExecStart=/bin/kube-scheduler $A',
      '/etc/systemd/system/a.service.d/1.conf': '[Service]\nEnvironment=A=--v=2',
    };
    expect(parseControlPlane({ unit: 'a.service' }, { files }).value?.[0]?.flags).toEqual({
      v: '2',
    });
    expect(read({ argv: ['--etcd-servers=a'] })[0]?.component).toBe('kube-apiserver');
  });

  it("reads kube-proxy's gates from its file", () => {
    const file = 'kind: KubeProxyConfiguration\nfeatureGates: { TopologyManager: true }';
    expect(verdict(file, '1.28', '1.29')).toEqual(['gate/removed']);
    expect(read('kube-proxy --config=a')[0]?.complete).toBe(false);
  });

  it('knows no default behind a variable', () => {
    const [one] = read('kube-scheduler --feature-gates=MemoryQoS=true,$MORE');
    expect([one?.complete, Object.keys(one?.gates ?? {})]).toEqual([false, ['MemoryQoS']]);
  });

  it.each(['kubelet --v=2', 'systemctl status kube-proxy --no-pager', 'kube-proxy --version', ''])(
    'finds nothing in %j',
    (text) => {
      expect(parseControlPlane(text).diagnostics.at(-1)?.code).toBe('input/no-component');
    },
  );

  it('gives the controller manager its own default', () => {
    const enabled = (command) => read(command, '1.34')[0]?.gates.WatchListClient?.enabled;
    expect(enabled('kube-controller-manager --v=2')).toBe(true);
    expect(enabled('kube-scheduler --v=2')).toBe(false);
  });

  it('never throws', () => {
    const piece = fc.constantFrom(
      'kube-proxy',
      ' ',
      '\n',
      '--',
      'feature-gates',
      '=',
      ':',
      '$A',
      '"',
      '[Service]',
      'ExecStart=',
      'spec',
      '{',
      '__proto__',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
        const { ok, diagnostics } = parseControlPlane(pieces.join(''));
        expect(ok).toBe(diagnostics.every(({ severity }) => severity !== 'error'));
      }),
      { seed: 1 },
    );
  });
});

describe('checkUpgrade on a component', () => {
  const LOCKED = '--feature-gates=SidecarContainers=false';
  it.each([
    ['kube-scheduler --lock-object-name=a', '1.27', []],
    ['kube-scheduler --lock-object-name=a', '1.28', ['flag/removed']],
    ['kube-proxy --udp-timeout=1s', '1.27', []],
    ['kube-proxy --udp-timeout=1s', '1.29', ['flag/removed']],
    ['kube-apiserver --tls-curve-preferences=23', '1.35', ['flag/too-new']],
    ['kube-controller-manager --concurrent-service-syncs=1', '1.37', ['flag/removed']],
    ['kube-apiserver --feature-gates=DynamicKubeletConfig=true', '1.25', []],
    ['kube-apiserver --of-a-vendor', '1.34', []],
    ['kube-apiserver --feature-gates=kube:MemoryQoS=true', '1.31', []],
    ['kube-apiserver --feature-gates=kube:MemoryQoS=true', '1.30', ['gate/syntax']],
    ['kube-apiserver --feature-gates=kube:MemoryQoS=true,NodeSwap=true', '1.32', ['gate/syntax']],
    [`kube-apiserver ${LOCKED} --feature-gates=MemoryQoS=true`, '1.34', ['gate/locked']],
    [`kube-apiserver ${LOCKED} --emulated-version=kube=1.32`, '1.34', []],
    [
      'kube-apiserver --feature-gates=CPUManager=true --emulated-version=1.32',
      '1.34',
      ['gate/removed'],
    ],
    ['kube-apiserver --emulated-version=1.31', '1.35', ['gate/emulation']],
    ['kube-apiserver --v=2', '1.99', ['upgrade/unknown-version']],
  ])('%s in %s', (command, to, codes) => {
    expect(verdict(command, '1.25', to)).toEqual(codes);
  });

  it('does not take the defaults in a dump for choices', () => {
    const flags = {
      'cloud-provider': '',
      'feature-gates': ':MemoryQoS=true',
      'kubelet-client-key': '',
      vmodule: '',
    };
    const log = dump(flags) + record('Version: v1.32.3');
    expect(read(log, '1.20')[0]).toMatchObject({ version: 'v1.32.3', complete: true });
    expect(verdict(log, '1.32', '1.33')).toEqual([]);
    const restarted = log + dump({ ...flags, 'cloud-provider': 'external' });
    expect(verdict(restarted, '1.32', '1.33')).toEqual(['flag/removed']);
  });
});

describe('a kubelet', () => {
  const GATE = 'kubernetes_feature_enabled{name="WatchListClient",stage="BETA"} 1\n';
  it.each([
    '--etcd-servers=https://192.0.2.9:2379\n--authorization-mode=Node,RBAC\n',
    '--leader-elect=true\n--v=2\n',
    'KUBE_API_ARGS="--etcd-servers=a --anonymous-auth=false"\n',
    `${GATE}leader_election_master_status{name="kube-controller-manager"} 1\n`,
    GATE.replace('{', '{job="kube-scheduler",'),
  ])('is not read from %j', (text) => {
    expect(parseKubelets(text, { version: '1.34' }).value).toBeUndefined();
  });

  it("is not read from another component's words", () => {
    expect(parseKubelets({ argv: ['--etcd-servers=a'] }).value).toBeUndefined();
  });

  it('is told what `eventRecordQPS: 0` comes to mean', () => {
    const codes = (from, to) =>
      checkUpgrade({ config: { eventRecordQPS: 0 } }, { from, to }).diagnostics.map(
        ({ code }) => code,
      );
    expect(codes('1.36', '1.37')).toContain('upgrade/changed-meaning');
    expect(codes('1.35', '1.36')).not.toContain('upgrade/changed-meaning');
  });

  it('gets a result of its own from each check', () => {
    const check = () => checkUpgrade({ config: {} }, { from: '1.33', to: '1.35' }).value;
    const [first, before] = [check(), JSON.stringify(check())];
    for (const change of [...(first?.gates ?? []), ...(first?.settings ?? [])])
      Reflect.set(change, 'after', 7);
    expect(JSON.stringify(check())).toBe(before);
  });
});
