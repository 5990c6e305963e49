import { parseLog } from '@kubeparse/klog';
import { checkUpgrade, extractStartups, resolveConfig } from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { corpusFiles, corpusJson, corpusText } from '../../../../test/support/corpus.js';
import { codesOf, valueOf } from '../../../../test/support/results.js';

const HEADER = 'apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n';

function upgrade(from, to, argv = [], yaml = '', dropIn = '') {
  const files = { '/c.yaml': HEADER + yaml, '/d/a.conf': HEADER + dropIn };
  const all = ['--config=/c.yaml', ...(dropIn ? ['--config-dir=/d'] : []), ...argv];
  return checkUpgrade(valueOf(resolveConfig({ version: from, argv: all, files })), { from, to });
}
const blockersOf = ({ diagnostics }) =>
  diagnostics.filter(({ severity }) => severity === 'error').map((d) => `${d.code} ${d.path}`);
const gapsOf = ({ diagnostics }) =>
  diagnostics.filter(({ code }) => code === 'upgrade/incomplete').map(({ message }) => message);
const startupOf = (...bodies) =>
  extractStartups(
    parseLog(bodies.map((body) => `I0307 09:15:02.000100 812 server.go:64] ${body}\n`).join('')),
  )[0];
const version = (name) => `"Kubelet version" kubeletVersion="${name}"`;

describe('what stops the kubelet', () => {
  it('is nothing for a plain kubelet between verified releases', () => {
    expect(upgrade('1.32', '1.34')).toMatchObject({ ok: true, diagnostics: [] });
  });

  it.each([
    [
      '1.34',
      '1.35',
      ['--pod-infra-container-image=a'],
      '',
      'flag/removed --pod-infra-container-image',
    ],
    ['1.34', '1.30', ['--fail-cgroupv1=false'], '', 'flag/too-new --fail-cgroupv1'],
    [
      '1.32',
      '1.33',
      ['--feature-gates=CPUManager=true'],
      '',
      'gate/removed featureGates[CPUManager]',
    ],
    [
      '1.32',
      '1.33',
      [],
      'featureGates: {SidecarContainers: false}',
      'gate/locked featureGates[SidecarContainers]',
    ],
    [
      '1.34',
      '1.35',
      [],
      'featureGates: {ClusterTrustBundleProjection: true}',
      'gate/dependency featureGates[ClusterTrustBundleProjection]',
    ],
    ['1.32', '1.29', [], 'imageMaximumGCAge: 5h', 'validation/needs-gate imageMaximumGCAge'],
  ])('is found from %s to %s in %j %s', (from, to, argv, yaml, blocker) => {
    const result = upgrade(from, to, argv, yaml);
    expect([result.ok, blockersOf(result)]).toEqual([false, [blocker]]);
  });

  it('is told from what only deserves a warning', () => {
    expect(codesOf(upgrade('1.25', '1.29', ['--container-runtime-endpoint=unix:///a']))).toContain(
      'flag/deprecated',
    );
    expect(codesOf(upgrade('1.34', '1.32', [], 'mergeDefaultEvictionSettings: true'))).toEqual([
      'config/unavailable-field',
    ]);
    const vendor = { config: { featureGates: { Acme: true } }, flags: { 'acme-mode': 'on' } };
    const result = checkUpgrade(vendor, { from: '1.32', to: '1.34' });
    expect([result.ok, codesOf(result)]).toEqual([true, ['flag/unknown', 'gate/unknown']]);
  });
});

describe('the defaults that change', () => {
  const pathsOf = (result) => result.value.settings.map(({ path }) => path);
  const gateOf = (result, name) => result.value.gates.find(({ gate }) => gate === name);

  it('leave out the settings that are chosen, even at the old default', () => {
    expect(upgrade('1.25', '1.30').value.settings).toContainEqual({
      path: 'kubeAPIQPS',
      before: 5,
      after: 50,
    });
    expect(pathsOf(upgrade('1.25', '1.30', ['--kube-api-qps=5']))).not.toContain('kubeAPIQPS');
  });

  it('reach into a map only if it keeps its defaults', () => {
    const [key, own] = ['evictionHard[imagefs.inodesFree]', { 'memory.available': '1Gi' }];
    const yaml = `evictionHard: ${JSON.stringify(own)}`;
    expect(pathsOf(upgrade('1.29', '1.30'))).toContain(key);
    expect(pathsOf(upgrade('1.29', '1.30', [], yaml))).not.toContain(key);
    expect(pathsOf(upgrade('1.30', '1.29', [], '', yaml))).toContain(key);
    const bare = checkUpgrade({ config: { evictionHard: own } }, { from: '1.29', to: '1.30' });
    expect(pathsOf(bare)).not.toContain(key);
  });

  it('warn of cgroup v1 unless the setting is chosen', () => {
    expect(codesOf(upgrade('1.34', '1.35'))).toContain('upgrade/cgroup-v1');
    expect(codesOf(upgrade('1.34', '1.35', [], 'failCgroupV1: false'))).not.toContain(
      'upgrade/cgroup-v1',
    );
  });

  it('list the gates that nothing names', () => {
    const gate = 'UserNamespacesSupport';
    expect(gateOf(upgrade('1.32', '1.33'), gate)).toEqual({
      gate,
      before: false,
      after: true,
      stage: 'beta',
    });
    expect(
      gateOf(upgrade('1.32', '1.33', [`--feature-gates=${gate}=false`]), gate),
    ).toBeUndefined();
    expect(gateOf(upgrade('1.22', '1.30'), 'EphemeralContainers')).toMatchObject({
      before: false,
      after: true,
      stage: 'removed',
    });
  });
});

describe('a start-up', () => {
  const logs = corpusFiles('kubelet/startup').filter((name) => name.endsWith('.log'));

  it.each(logs)('%s is blocked by nothing that its files are not', (name) => {
    const {
      version: from,
      argv,
      files,
    } = corpusJson(`kubelet/startup/${name.replace('.log', '.expected.json')}`);
    const [startup] = extractStartups(parseLog(corpusText(`kubelet/startup/${name}`)));
    const resolved = resolveConfig({ version: from, argv, files });
    // These kubelets ran without privileges, and so each failed after it had read its settings.
    const fromLog = checkUpgrade({ ...startup, error: undefined }, { from, to: '1.35' });
    expect(fromLog.value).toMatchObject({ from, to: '1.35' });
    if (!resolved.ok) return;
    const fromFiles = blockersOf(checkUpgrade(resolved.value, { from, to: '1.35' }));
    expect(fromFiles).toEqual(expect.arrayContaining(blockersOf(fromLog)));
    const missed = fromFiles.filter(
      (blocker) => !blockersOf(fromLog).includes(blocker) && !blocker.includes('fails-later'),
    );
    if (missed.length > 0) expect(gapsOf(fromLog)).not.toEqual([]);
  });

  it('says what a quiet log hides, and still uses its warnings', () => {
    const startup = startupOf(
      'Setting GA feature gate CPUManager=true. Expect its removal.',
      version('v1.32.3'),
    );
    const result = checkUpgrade(startup, { to: '1.34' });
    expect(blockersOf(result)).toEqual(['gate/removed featureGates[CPUManager]']);
    expect(gapsOf(result).join()).toMatch(/FLAG dump.*feature gates.*config file/);
  });

  it('names the removed flags that leave no notice', () => {
    const result = checkUpgrade(startupOf(version('v1.22.4')), { to: '1.30' });
    expect(gapsOf(result).join()).toContain('--logtostderr');
  });

  it('does not take the expansion of AllAlpha for choices', () => {
    const map = 'feature gates: {map[AllAlpha:true VolumeCapacityPriority:true]}';
    const result = checkUpgrade(startupOf(map, version('v1.32.3')), { to: '1.34' });
    expect([result.ok, gapsOf(result).join()]).toEqual([true, expect.stringContaining('AllAlpha')]);
  });

  it('is not stopped by a removed gate if it ignores unknown ones', () => {
    const lines = ['unrecognized feature gate: Acme', 'feature gates: {map[CPUManager:true]}'];
    const result = checkUpgrade(startupOf(...lines, version('v1.32.3')), { to: '1.34' });
    expect([result.ok, codesOf(result)[0]]).toEqual([true, 'gate/removed']);
  });
});

describe('the values of flags', () => {
  const check = (from, to, ...argv) =>
    blockersOf(checkUpgrade(resolveConfig({ version: from, argv }).value, { from, to }));

  it('are judged by the target', () => {
    expect(check('1.23', '1.24', '--container-runtime=docker')).toEqual([
      'validation/not-supported --container-runtime',
    ]);
    expect(check('1.24', '1.25', '--node-labels=a=b/c')).toEqual([
      'validation/invalid --node-labels',
    ]);
  });

  it('may name a cloud provider that is no longer built in', () => {
    const blocker = 'validation/fails-later --cloud-provider';
    expect(check('1.28', '1.29', '--cloud-provider=gce')).toEqual([blocker]);
    expect(check('1.21', '1.34', '--cloud-provider=gce')).toEqual([blocker]);
    expect(check('1.28', '1.34', '--cloud-provider=external')).toEqual([]);
  });

  it('are taken from a dump', () => {
    const startup = startupOf(
      'FLAG: --node-labels="a=b/c"',
      'feature gates: {map[]}',
      version('v1.24.3'),
    );
    expect(blockersOf(checkUpgrade(startup, { to: '1.25' }))).toEqual([
      'validation/invalid --node-labels',
    ]);
  });

  it('lack an endpoint in 1.26 only if the command line is known to', () => {
    expect(check('1.25', '1.26')).toEqual(['validation/required --container-runtime-endpoint']);
    expect(check('1.25', '1.26', '--container-runtime-endpoint=/run/cri.sock')).toEqual([]);
    expect(checkUpgrade({ config: {} }, { from: '1.25', to: '1.26' }).ok).toBe(true);
  });
});

it("only warns of a removed gate in a vendor's build", () => {
  const kubelet = { config: { featureGates: { CPUManager: true } } };
  const results = [false, true].map((vendorBuild) =>
    checkUpgrade(kubelet, { from: '1.32', to: '1.34', vendorBuild }),
  );
  expect(results.map(({ ok }) => ok)).toEqual([false, true]);
});

describe('versions', () => {
  it.each(['1.27', '1.35', '1.36', '1.40'])('%s is reported as unverified', (to) => {
    const doubts = upgrade('1.34', to).diagnostics.filter(
      ({ code }) => code === 'version/unverified',
    );
    expect(doubts.map(({ message }) => message).join()).toMatch(/flags.*gates/);
  });

  it('must be known and valid', () => {
    expect(codesOf(checkUpgrade({ config: {} }, { to: '1.34' }))).toEqual(['upgrade/no-version']);
    expect(codesOf(checkUpgrade({ config: {} }, { from: '1.33', to: 'next' }))).toEqual([
      'version/invalid',
    ]);
  });
});
