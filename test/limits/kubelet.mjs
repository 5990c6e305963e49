import assert from 'node:assert/strict';
import {
  parseControlPlane,
  parseKubeletCommands,
  parseKubeletConfig,
  parseKubelets,
  resolveConfig,
  resolveKubeletUnit,
} from 'kubeparse/kubelet';

const HEAD = 'apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n';
const UNIT = '/etc/systemd/system/kubelet.service';

const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index));
const assertSays = ({ diagnostics }, words) =>
  assert.ok(
    diagnostics.some(({ message }) => message.includes(words)),
    diagnostics[0]?.message,
  );

/** The limit is named whether the input is read alone, as the config file or as a drop-in. */
const refusedFor = (limit, input) => () => {
  const files = { '/d/a.conf': input() };
  assertSays(parseKubeletConfig(files['/d/a.conf']), limit);
  for (const flag of ['--config=/d/a.conf', '--config-dir=/d']) {
    assertSays(resolveConfig({ version: '1.34', argv: [flag], files }), limit);
  }
};

export const cases = Object.entries({
  'a kubelet config of 1 GiB': refusedFor('maxInputSize', () => Buffer.alloc(2 ** 30, HEAD)),
  'a kubelet config nested 1,000,000 deep': refusedFor(
    'maxDepth',
    () => `${HEAD}x: ${'['.repeat(1e6)}`,
  ),
  'a kubelet config with an alias bomb': refusedFor(
    'maxAliasNodes',
    () =>
      `${HEAD}a0: &a0 x\n${times(30, (at) => `a${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]\n`).join('')}`,
  ),
  'a control plane input of 1 GiB'() {
    assertSays(parseControlPlane(Buffer.alloc(2 ** 30, 'a')), '64 MiB');
  },
  'a control plane of 100,000 components'() {
    assertSays(parseControlPlane('kube-proxy --v=2\n'.repeat(1e5)), '5000');
  },
  'a control plane component with 100,000 flags'() {
    const { value } = parseControlPlane(`kube-proxy ${times(1e5, (at) => `--a${at}`).join(' ')}`);
    assert.equal(value[0].givenFlags.length, 1e5);
  },
  'a kubelet config with 20,000 gates'() {
    const files = { '/c': `${HEAD}featureGates: {${times(20_000, (index) => `G${index}: true`)}}` };
    const { diagnostics } = resolveConfig({ version: '1.34', argv: ['--config=/c'], files });
    assert.equal(diagnostics.filter(({ code }) => code === 'gate/unknown').length, 20_000);
  },
  '1,000 drop-ins'() {
    const files = Object.fromEntries(
      times(1000, (index) => [`/d/${1000 + index}.conf`, `${HEAD}maxPods: ${index}`]),
    );
    assert.equal(
      resolveConfig({ version: '1.34', argv: ['--config-dir=/d'], files }).value.config.maxPods,
      999,
    );
  },
  '200,000 flags'() {
    const argv = times(200_000, (index) => `--cluster-dns=${index}`);
    assert.equal(resolveConfig({ version: '1.34', argv }).value.config.clusterDNS.length, 200_000);
  },
  'the /configz of 5,000 nodes'() {
    const answer = (index) =>
      JSON.stringify({ kubeletconfig: { maxPods: 58, providerID: `n${index}` } });
    assert.equal(parseKubelets(times(5000, answer).join('\n')).value.length, 5000);
  },
  'a script that starts 100,000 kubelets'() {
    assertSays(parseKubelets('kubelet --v=2\n'.repeat(100_000)), 'more than 5000');
  },
  'a Talos patch of 20,000 operations'() {
    const operation = (index) => ({
      op: 'add',
      path: `/machine/kubelet/extraConfig/kubeReserved/r${index}`,
      value: '1',
    });
    const [{ config }] = parseKubelets(JSON.stringify(times(20_000, operation)), {
      version: '1.34',
    }).value;
    assert.equal(Object.keys(config.kubeReserved).length, 20_000);
  },
  'here-documents nested 10,000 deep'() {
    const ends = times(10_000, (index) => `E${index}\n`);
    const script = ends.map((end) => `sh <<${end}`).join('') + ends.toReversed().join('');
    assertSays(parseKubelets(script), 'known form');
  },
  'a script that writes 100,000 files'() {
    const script = times(100_000, (index) => `echo a > /f${index}\n`).join('');
    assertSays(parseKubelets(script), 'more than 1000 files');
  },
  'a script whose file doubles 100 times'() {
    const script = `echo a > /c\n${'cat /c >> /c\n'.repeat(100)}kubelet --config=/c`;
    assertSays(parseKubelets(script), 'not followed');
  },
  'a script that adds 50,000 lines to a file'() {
    const script = 'echo KUBELET_ARGS=--max-pods=58 >> /e\n'.repeat(50_000);
    assert.equal(parseKubelets(script).value[0].config.maxPods, 58);
  },
  'a script whose variable doubles 100 times'() {
    assertSays(
      parseKubeletCommands(`A=a\n${'A=$A$A\n'.repeat(100)}kubelet --v=$A`),
      'is not known',
    );
  },
  'a unit that uses a 1 MB variable 10,000 times'() {
    const unit = `[Service]\nEnvironment=A=${'a'.repeat(1e6)}\nExecStart=kubelet${' ${A}'.repeat(10_000)}`;
    assertSays(resolveKubeletUnit({ files: { [UNIT]: unit } }), '16 MiB');
  },
  'a unit of 200,000 continued lines'() {
    const unit = `[Service]\nExecStart=kubelet${' \\\n--v=2'.repeat(200_000)}`;
    assert.equal(resolveKubeletUnit({ files: { [UNIT]: unit } }).value.argv.length, 200_000);
  },
  'a unit that names a long environment file 50,000 times'() {
    const unit = `[Service]\nExecStart=kubelet $A\n${'EnvironmentFile=/e\n'.repeat(50_000)}`;
    const files = { [UNIT]: unit, '/e': 'A=--v=2\n'.repeat(50_000) };
    assert.deepEqual(resolveKubeletUnit({ files }).value.argv, ['--v=2']);
  },
}).map(([name, run]) => ({ name, heapMb: 256, seconds: 60, run }));
