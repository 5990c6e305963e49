import { checkUpgrade } from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { HEADER, findingsOf, kubeletOf, logOf, versionLine } from '../snapshot/support.js';

const upgrade = (input, version, to, options = {}) =>
  checkUpgrade(kubeletOf(input, { version, ...options }), { to, vendorBuild: options.vendorBuild });
const errorsOf = (...args) => findingsOf(upgrade(...args)).filter((code) => code.endsWith('!'));
const gapsOf = (...args) =>
  upgrade(...args).diagnostics.flatMap(({ code, message }) =>
    code === 'upgrade/incomplete' ? message : [],
  );

describe('the verdict', () => {
  it.each(['1.19', '1.45', '2.0'])('is never ok for %s, which the tables lack', (to) => {
    expect(errorsOf('kubelet --v=2', '1.34', to)).toEqual(['upgrade/unknown-version!']);
  });

  it('says that a release is provisional', () => {
    const { ok, diagnostics } = upgrade('kubelet --v=2', '1.36', '1.37');
    expect([ok, JSON.stringify(diagnostics)]).toEqual([
      true,
      expect.stringContaining('provisional'),
    ]);
  });

  it.each([
    ['kubelet --network-plugin=cni', 'flag/removed'],
    ['kubelet --max-pod=5', 'flag/unknown'],
    ['kubelet --max-pods=many', 'flag/invalid-value'],
    ['kubelet --feature-gates=Acme=true', 'gate/unknown'],
    ['kubelet --port=70000', 'validation/out-of-range'],
    ['kubelet --cgroups-per-qos=false', 'validation/conflict'],
    ['kubelet --cgroup-driver=acme', 'validation/fails-later'],
    [`${HEADER}maxPods: "5"`, 'config/wrong-type'],
    ['[Service]\nExecStart=kubelet --provider-id=a%2Fb', 'unit/unknown-specifier'],
  ])('is not ok for %j, which both releases refuse', (input, code) => {
    expect(errorsOf(input, '1.33', '1.34')).toEqual([`${code}!`]);
  });

  it.each([
    ['kubelet --fail-cgroupv1=false', '1.30'],
    ['812 kubelet --acme=1 --feature-gates=Acme=true', '1.33'],
    ['{"kubeletconfig": {"cgroupsPerQOS": false}}', '1.33'],
    ['kubelet-arg: cgroups-per-qos=false', '1.33'],
    ['kubelet --max-pods=0 --cgroups-per-qos=false --enforce-node-allocatable=', '1.33'],
  ])('is ok for %j, which the target accepts or may accept', (input, from) => {
    expect(errorsOf(input, from, '1.34')).toEqual([]);
  });

  it.each([
    ['812 kubelet --v=2 --kubeconf', '1.33', 'cut off'],
    ['kubelet --config=/c.yaml', '1.33', '/c.yaml'],
    ['kubelet-arg: v=2', '1.33', 'k3s'],
    ['kubelet --v=2', '1.19', '1.19'],
    [`${HEADER}failCgroupV1: true`, '1.30', 'ignores `failCgroupV1`'],
    ['kubernetes_build_info{git_version="v1.33.1"} 1', undefined, 'metrics'],
  ])('has the gap of %j', (input, from, words) => {
    expect(gapsOf(input, from, '1.34').join()).toContain(words);
  });

  it('needs a version that was not only assumed', () => {
    expect(errorsOf('kubelet --v=2', undefined, '1.35')).toEqual(['upgrade/no-version!']);
  });
});

describe('a start that failed', () => {
  const failed = (error) => logOf([`"command failed" err=${JSON.stringify(error)}`]);

  it.each([
    ['failed to parse kubelet flag: unknown flag: --pod-infra-container-image', true],
    ['failed to parse kubelet flag: unknown flag: --acme', false],
    [
      'failed to set feature gates from initial flags-based config: unrecognized feature gate: PodIndexLabel',
      true,
    ],
    [
      'failed to validate kubelet configuration: kubelet is configured to not run on a host using cgroup v1',
      true,
    ],
    ['failed to run Kubelet: running with swap on is not supported', false],
  ])('with %j starts after a rollback: %s', (error, ok) => {
    expect(errorsOf(failed(error), '1.35', '1.34')).toEqual(ok ? [] : ['upgrade/failed-start!']);
  });
});

describe('the node', () => {
  const cgroupsOf = (...args) =>
    findingsOf(upgrade(...args)).filter((code) => code.includes('cgroup'));
  const [v1, v2] = ['memory/tasks', 'cgroup.controllers'].map((name) => ({
    files: { [`/sys/fs/cgroup/${name}`]: '' },
  }));
  const warning = '"Cgroup v1 support is in maintenance mode, please migrate to Cgroup v2."';

  it.each([
    ['kubelet --v=2', {}, ['upgrade/cgroup-v1']],
    ['kubelet --v=2', v1, ['upgrade/cgroup-v1!']],
    ['kubelet --v=2', v2, []],
    ['kubelet --fail-cgroupv1=false', v1, []],
    ['kubelet.exe --v=2', {}, []],
    [
      `${HEADER}failCgroupV1: false\nmemorySwap: {swapBehavior: LimitedSwap}`,
      v1,
      ['upgrade/cgroup-v1!'],
    ],
    [logOf([versionLine('v1.34.1'), warning]), {}, ['upgrade/cgroup-v1!']],
    [logOf([versionLine('v1.35.1'), warning]), {}, []],
  ])('decides on cgroups for %j with %j', (input, options, codes) => {
    expect(cgroupsOf(input, '1.34', '1.35', options)).toEqual(codes);
  });

  it('has a runtime that is too old only for 1.38', () => {
    const log = logOf([
      versionLine('v1.36.1'),
      '"CRI implementation should be updated to support RuntimeConfig."',
    ]);
    const isOld = (to) => findingsOf(upgrade(log, undefined, to)).includes('upgrade/old-runtime');
    expect([isOld('1.37'), isOld('1.38')]).toEqual([false, true]);
  });
});
