import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { example, kubeparse, record } from './support.js';

const [LOG, NODE] = [example('kubelet.log'), example('node')];
const CONFIG = join(NODE, 'var/lib/kubelet/config.yaml');
const UNIT = 'usr/lib/systemd/system/kubelet.service';
const HEADER = 'apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n';

const scratch = mkdtempSync(join(tmpdir(), 'kubeparse-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function nodeWith(files) {
  const root = mkdtempSync(join(scratch, 'node-'));
  cpSync(NODE, root, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}
const kubelet = (args, input) => kubeparse(['kubelet', ...args], input);
const jsonOf = async (args, input) =>
  JSON.parse((await kubelet(['--json', ...args], input)).stdout);

describe('settings', () => {
  it("shows a bundle's, with their sources", async () => {
    const { code, stdout } = await kubelet(['--root', NODE]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Kubelet 1.34 \(assumed/);
    expect(stdout).toMatch(
      /cgroupDriver +systemd\s+\/var\/lib\/kubelet\/config.yaml:3; default cgroupfs/,
    );
    expect(stdout).toMatch(/maxPods +58\s+--max-pods; overrides 250 from\s/);
    expect(stdout).toMatch(/MemoryQoS +true\s+\S+:9; alpha, default false/);
    expect(stdout).not.toContain('syncFrequency');
  });

  it.each([
    [[], `${HEADER}maxPods: 58`],
    [[], gzipSync(`${HEADER}maxPods: 58`)],
    [[], '{"kubeletconfig":{"maxPods":58}}'],
    [
      [],
      `kind: ConfigMap\napiVersion: v1\ndata:\n  kubelet: ${JSON.stringify(`${HEADER}maxPods: 58`)}`,
    ],
    [[], 'root 812 1 2 09:15 ? 00:00:01 kubelet --max-pods=58'],
    [[], '/usr/bin/kubelet\0--max-pods=58\0'],
    [[], 'level=info msg="Running kubelet --max-pods=58"'],
    [['--', '--max-pods', '58'], ''],
    [['--', 'sudo', 'kubelet', '--max-pods=58'], ''],
    [[LOG], ''],
    [['--root', NODE, join(NODE, UNIT)], ''],
    [['--root', NODE, '-'], readFileSync(join(NODE, `${UNIT}.d/10-node.conf`))],
  ])('reads %j %s', async (args, input) => {
    expect(await jsonOf(args, input)).toMatchObject([{ config: { maxPods: 58 } }]);
  });

  it('takes /configz for the outcome, and not for a file', async () => {
    const shown = { streamingConnectionIdleTimeout: '0s', failCgroupV1: false, maxPods: 58 };
    const configz = JSON.stringify({ kubeletconfig: shown });
    const { stdout } = await kubelet([], configz);
    expect(stdout).toMatch(/streamingConnectionIdleTimeout +0s/);
    expect(stdout).toMatch(/evictionHard\[memory.available\] +\(not set\)/);
    const [{ diagnostics }] = await jsonOf(
      ['--kubernetes-version=1.34', '--upgrade-to=1.35'],
      configz,
    );
    expect(diagnostics[0].code).toBe('upgrade/cgroup-v1');
  });

  it('tells each problem of a ConfigMap once, at the string that holds it', async () => {
    const text = JSON.stringify(`${HEADER}maxPod: 1\nport: 70000`);
    const { stderr } = await kubelet([], `kind: ConfigMap\ndata:\n  kubelet: ${text}`);
    expect(stderr).toMatch(
      /^<stdin>:3:.*unknown-field\]\n<stdin>:3:12: error: .*out-of-range\]\n$/,
    );
  });

  it("lets a vendor's flags and gates pass on request", async () => {
    const argv = ['--', '--pod-sysctls=a=1', '--feature-gates=AcmeTurbo=true'];
    expect((await kubelet(argv)).code).toBe(1);
    expect(await kubelet(['--vendor-build', ...argv])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/AcmeTurbo +true .*unknown upstream/),
    });
  });

  it('says what upstream knows of the gates in a log', async () => {
    expect((await kubelet([LOG])).stdout).toMatch(/ImageVolume +true +beta, default false/);
  });

  it('says that a unit is shown without the environment file that it needs', async () => {
    const unit = '[Service]\nEnvironmentFile=/env\nExecStart=/usr/bin/kubelet $ARGS';
    expect(await jsonOf(['--root', scratch, '-'], unit)).toMatchObject([
      { missingFiles: ['/env'] },
    ]);
  });

  it('streams a log that is too large to hold', async () => {
    const chunks = [
      ...Array(17).fill(record('a'.repeat(2 ** 16)).repeat(16)),
      readFileSync(LOG, 'utf8'),
    ];
    expect(await jsonOf([], chunks)).toMatchObject([{ version: 'v1.33.4', line: 274 }]);
  });

  it('lists every known gate on request, and always in JSON', async () => {
    const args = ['--', '--feature-gates=AllAlpha=true', '--config=/var/lib/kubelet/config.yaml'];
    expect((await kubelet(['--root', NODE, ...args])).stdout).not.toContain('NodeSwap');
    expect((await kubelet(['--root', NODE, '--gates', ...args])).stdout).toMatch(
      /true +from AllAlpha; alpha[^]*NodeSwap +true/,
    );
    expect(await jsonOf(['--root', NODE])).toMatchObject([
      { gates: { NodeSwap: { enabled: true } }, diagnostics: expect.any(Array) },
    ]);
  });

  it('resolves an absolute link inside the root, and says if a link is broken', async () => {
    const root = nodeWith({
      'opt/a.conf': '[Service]\nExecStart=\nExecStart=kubelet --max-pods=7',
    });
    symlinkSync('/../opt/a.conf', join(root, `${UNIT}.d/20-a.conf`));
    expect(await jsonOf(['--root', root])).toMatchObject([
      { complete: true, config: { maxPods: 7 } },
    ]);
    symlinkSync('30-loop.conf', join(root, `${UNIT}.d/30-loop.conf`));
    expect(await jsonOf(['--root', root])).toMatchObject([
      { complete: false, gaps: [`/${UNIT}.d/30-loop.conf could not be read`] },
    ]);
  });

  it('reads drop-ins of both kinds, and wildcards', async () => {
    const root = nodeWith({
      'etc/systemd/system/kubelet.service.d/20-more.conf': '[Service]\nEnvironmentFile=/env/*.env',
      'env/a.env': 'EXTRA_ARGS=--config-dir=/etc/kubelet.d',
      'etc/kubelet.d/sub/a.conf': `${HEADER}maxPods: 7`,
    });
    const [{ sources }] = await jsonOf(['--root', root]);
    expect(sources.maxPods).toMatchObject({ kind: 'drop-in', name: '/etc/kubelet.d/sub/a.conf' });
  });

  it('takes a copy of a unit with the drop-ins beside it', async () => {
    const [{ config }] = await jsonOf(['--root', NODE, join(nodeWith({}), UNIT)]);
    expect(config.maxPods).toBe(58);
  });

  it('still shows the flags where the files are out of reach', async () => {
    const args = ['--root', scratch, '--', '--config=/c.yaml', '--config-dir=/d', '--max-pods=58'];
    const { code, stdout } = await kubelet(args);
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/c.yaml could not be read[^]*maxPods +58/),
    ]);
    const upgrade = await kubelet(['--kubernetes-version=1.32', '--upgrade-to=1.34', ...args]);
    expect(upgrade.stdout).toMatch(/Not certain[^]*c.yaml could not be read/);
    expect(await jsonOf(args)).toMatchObject([{ missingFiles: ['/c.yaml', '/d/'] }]);
    expect(await jsonOf(['--diff', CONFIG, ...args])).toEqual([
      { path: 'maxPods', before: 250, after: 58 },
    ]);
  });

  it('honours a masked drop-in, and follows no other link out of the bundle', async () => {
    const masked = nodeWith({ 'etc/systemd/system/kubelet.service.d/keep': '' });
    symlinkSync('/dev/null', join(masked, 'etc/systemd/system/kubelet.service.d/10-node.conf'));
    expect(await jsonOf(['--root', masked])).toMatchObject([{ config: { maxPods: 110 } }]);

    const linked = nodeWith({});
    symlinkSync(CONFIG, join(linked, 'out.yaml'));
    const { code, stderr } = await kubelet(['--root', linked, '--', '--config=/out.yaml']);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^\/out.yaml: error: .*--root/)]);
  });

  it.each([
    [['--diff', LOG], '', 2, 'two inputs'],
    [['--upgrade-to', 'next', LOG], '', 2, 'like 1.34'],
    [['--root', LOG], '', 2, 'no such directory'],
    [['--root', join(LOG, 'node')], '', 2, 'no such directory'],
    [[], '', 1, 'cli/empty'],
    [['--upgrade-to', '1.45', LOG], '', 1, 'cannot be checked'],
    [['--root', scratch], '', 1, 'unit/not-found'],
    [['--', '--max-pod=5'], '', 1, 'flag/unknown'],
    [['--upgrade-to', '1.35', CONFIG], '', 1, '--kubernetes-version'],
    [['--diff', LOG, '-'], record('later'), 1, '<stdin>: error: no kubelet starts'],
    [[], 'apiVersion: v1\nkind: Pod', 1, 'config/wrong-kind'],
    [[], 'Dear all', 1, 'not a log'],
  ])('explains what is wrong with %j %s', async (args, input, code, words) => {
    expect(await kubelet(args, input)).toMatchObject({
      code,
      stderr: expect.stringContaining(words),
    });
  });
});

describe('secrets', () => {
  const header = '--manifest-url-header=Authorization:hunter2';
  const dump = [
    'address="0.0.0.0"',
    'config=""',
    'manifest-url-header="Authorization:hunter2"',
    'storage-driver-password="hunter2"',
    'volume-stats-agg-period="1m0s"',
  ];

  it.each([
    [['--', header, '--storage-driver-password=hunter2'], ''],
    [[], `${HEADER}staticPodURLHeader: {Authorization: [hunter2]}\nmaxPod: 1`],
    [['--flags'], dump.map((flag) => record(`FLAG: --${flag}`)).join('')],
    [['--diff', '-', '--', header], 'kubelet --manifest-url-header=Authorization:hunter22'],
  ])('are masked in %j unless asked for', async (args, input) => {
    for (const form of [[], ['--json']]) {
      const { stdout, stderr } = await kubelet([...form, ...args], input);
      expect(stdout).toContain('<masked>');
      expect(stdout + stderr).not.toContain('hunter2');
      expect((await kubelet(['--show-secrets', ...form, ...args], input)).stdout).toContain(
        'hunter2',
      );
    }
  });
});

describe('--upgrade-to', () => {
  it('exits with 1 and names what blocks', async () => {
    const { code, stdout } = await kubelet(['--upgrade-to', '1.35', LOG]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/Stops the kubelet \(1\)\n.*--pod-infra-container-image/);
    expect(stdout).toMatch(/failCgroupV1 +true +was false[^]*Turned on[^]*Not certain/);
  });

  it('exits with 0 if nothing does', async () => {
    const args = ['--kubernetes-version', '1.32', '--upgrade-to', '1.34', CONFIG];
    expect(await kubelet(args)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Nothing'),
    });
    expect(await jsonOf(args)).toMatchObject([
      { ok: true, diagnostics: [{ code: 'upgrade/incomplete' }] },
    ]);
  });

  it("takes the cgroup version from the node's files", async () => {
    const root = nodeWith({ 'sys/fs/cgroup/memory/tasks': '' });
    const { stdout } = await kubelet([
      '--root',
      root,
      '--kubernetes-version=1.34',
      '--upgrade-to=1.35',
    ]);
    expect(stdout).toMatch(/Stops the kubelet \(2\)[^]*has\s+cgroup\s+v1/);
  });

  it('checks only the last start of a node', async () => {
    const log = readFileSync(LOG, 'utf8');
    const upgrades = await jsonOf(
      ['--upgrade-to', '1.34'],
      log + log.replaceAll('1.33.4', '1.33.5'),
    );
    expect(upgrades).toMatchObject([{ value: { from: 'v1.33.5' } }]);
  });
});

describe('--diff', () => {
  it('compares settings by meaning, and flags', async () => {
    const other = ['--', '--sync-frequency=60s', '--max-pods=9', '--node-ip=192.0.2.1'];
    expect(await jsonOf(['--diff', '-', ...other], 'kubelet --sync-frequency=1m')).toEqual([
      { path: 'maxPods', before: 110, after: 9 },
      { path: '--node-ip', after: '192.0.2.1' },
    ]);
  });

  it('leaves out what a log does not show', async () => {
    const { stdout } = await kubelet(['--diff', LOG, CONFIG]);
    expect(stdout).toMatch(/maxPods\n +- 58\n +\+ 250\n[^]*Not compared/);
    expect(stdout).not.toContain('cgroupDriver');
  });
});

describe('the control plane', () => {
  const POD = JSON.stringify({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'kube-apiserver-a', namespace: 'kube-system' },
    spec: {
      containers: [
        {
          name: 'a',
          image: 'r/kube-apiserver:v1.32.3',
          command: ['kube-apiserver', '--cloud-provider=external'],
        },
      ],
    },
  });
  const verdicts = async (args) =>
    (await jsonOf(['--upgrade-to', '1.34', ...args])).map(({ component, ok }) => [component, ok]);

  it('is judged without a kubelet, and the rest is named', async () => {
    const { code, stdout, stderr } = await kubelet(['--upgrade-to', '1.33'], POD);
    expect([code, stdout]).toEqual([1, expect.stringContaining('Stops the kube-apiserver')]);
    expect(stderr).toContain('kubelet, kube-controller-manager, kube-scheduler, kube-proxy');
    expect(stderr).not.toContain('wrong-kind');
  });

  it('is not shown as a kubelet', async () => {
    expect(await jsonOf([], POD)).toEqual([]);
  });

  it('is found under --root', async () => {
    const root = nodeWith({ 'etc/kubernetes/manifests/a.json': POD });
    expect(await verdicts(['--kubernetes-version', '1.33', '--root', root])).toEqual([
      ['kubelet', true],
      ['kube-apiserver', false],
    ]);
  });

  it("is found once in a bundle's folder, beside its kubelets", async () => {
    const folder = mkdtempSync(join(scratch, 'bundle-'));
    writeFileSync(join(folder, 'pods.json'), `{"kind":"PodList","items":[${POD}]}`);
    writeFileSync(join(folder, 'kube-apiserver.yaml'), POD);
    writeFileSync(join(folder, 'kubelet-notes.txt'), 'nothing');
    cpSync(LOG, join(folder, 'kubelet.log'));
    expect(await verdicts([folder])).toEqual([
      ['kubelet', true],
      ['kube-apiserver', false],
    ]);
  });
});
