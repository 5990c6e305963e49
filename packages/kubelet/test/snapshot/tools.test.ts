import { checkUpgrade, parseKubelets } from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { HEADER, findingsOf, kubeletOf, kubeletsOf, mimeOf } from './support.js';

const json = JSON.stringify;
const at134 = { version: '1.34' };
const talos = (extraConfig, extraArgs) =>
  json({ machine: { kubelet: { extraConfig, extraArgs } } });
const nodeConfig = (config, apiVersion = 'node.eks.aws/v1alpha1') =>
  json({ apiVersion, kind: 'NodeConfig', spec: { kubelet: { config } } });
const kind = (rest) => json({ apiVersion: 'kind.x-k8s.io/v1alpha4', kind: 'Cluster', ...rest });
const kubeadm = (version, kubeletExtraArgs) =>
  json({
    apiVersion: `kubeadm.k8s.io/${version}`,
    kind: 'InitConfiguration',
    nodeRegistration: { kubeletExtraArgs },
  });
const running = (flags) => `level=info msg="Running kubelet ${flags}"`;
const podsOf = (text) => kubeletsOf(text, at134).map(({ config }) => config.maxPods);
const STATIC = { cpuManagerPolicy: 'static' };
const BY_PRIORITY = {
  shutdownGracePeriodByPodPriority: [{ priority: 0, shutdownGracePeriodSeconds: 20 }],
};

describe("a tool's rules", () => {
  it.each([
    [talos(STATIC), []],
    [talos({ ...STATIC, systemReserved: { memory: '1Gi' } }), ['validation/fails-later']],
    [nodeConfig({ ...STATIC, kubeReserved: { memory: '1Gi' } }), []],
    [nodeConfig({ ...STATIC, kubeReserved: { cpu: '0' } }), ['validation/fails-later']],
    ["bootstrap.sh a --kubelet-extra-args '--cpu-manager-policy=static'", []],
    [talos(BY_PRIORITY), ['validation/conflict']],
    [
      talos({ ...BY_PRIORITY, shutdownGracePeriod: '0s', shutdownGracePeriodCriticalPods: '0s' }),
      [],
    ],
    [nodeConfig({ reservedSystemCPUs: '0' }), ['validation/conflict']],
    [nodeConfig({ reservedSystemCPUs: '0', kubeReservedCgroup: '', systemReservedCgroup: '' }), []],
    [talos({ port: 1, maxPod: 1 }, { 'cert-dir': '/a' }), Array(3).fill('tool/refused!')],
    [talos({ featureGates: { $patch: 'delete' } }, { v: { $patch: 'delete' } }), []],
    [nodeConfig({}, ''), ['tool/refused!']],
    [kubeadm('v1beta4', { v: '2' }), ['tool/refused!']],
    [kubeadm('v1beta3', [{ name: 'v', value: '2' }]), ['tool/refused!']],
    [`${kubeadm('v1beta4', [])}\n---\n${HEADER.replace('v1beta1', 'v1')}`, ['tool/refused!']],
    [kind({ nodes: [{ labels: { 'node-role.kubernetes.io/a': '' } }] }), ['validation/invalid!']],
    ['kubelet-arg: [node-labels+=a=b, v-=2]', []],
    ['kubelet-arg: [log-file=/a]', ['tool/ignored']],
    ['rke2 server --kubelet-arg=log-file=/a', []],
    ['sudo k3s server --kubelet-arg=log-file=/a', ['flag/removed!']],
    [running('--log-file=/a --log-file-max-size=50 --logtostderr=false'), []],
    ["bootstrap.sh a --kubelet-extra-args '--node-labels=${labels}'", ['command/unexpanded']],
  ])('%s', (text, findings) => {
    expect(findingsOf(kubeletOf(text, at134))).toEqual(findings);
  });

  it('names what the tool sets, and shows it apart from the settings', () => {
    const kubelet = kubeletOf(talos(BY_PRIORITY), at134);
    expect(kubelet.diagnostics[0].message).toContain('Talos sets `shutdownGracePeriod: "30s"`');
    expect(kubelet.assumedConfig.shutdownGracePeriod).toBe('30s');
    expect(kubelet.config.shutdownGracePeriod).toBeUndefined();
  });

  it('is not certain of an exit that settings of the tool may prevent', () => {
    const [found] = kubeletOf(`kubelet_config_extra_args: ${json(STATIC)}`, at134).diagnostics;
    expect(found.message).toMatch(/then exits.*unless/);
  });

  it('holds in an upgrade', () => {
    const upgrade = (text) =>
      findingsOf(checkUpgrade(kubeletOf(text, { version: '1.33' }), { to: '1.34' })).filter(
        (code) => code !== 'upgrade/incomplete',
      );
    expect(upgrade(talos(STATIC))).toEqual([]);
    expect(upgrade(talos(BY_PRIORITY))).toEqual(['validation/conflict']);
    expect(upgrade(talos({ port: 1 }))).toEqual(['tool/refused!']);
    expect(upgrade('kubelet-arg: [log-file=/a]')).toEqual(['tool/ignored']);
  });

  it('only warns of what the kubelet in a log of k3s refuses, and stops its upgrade', () => {
    const { ok, value } = parseKubelets(running('--logtostderr=false'), at134);
    expect([ok, findingsOf(value[0])]).toEqual([true, ['flag/removed']]);
    expect(checkUpgrade(value[0], { to: '1.35' }).ok).toBe(false);
  });

  it.each([
    kind({ kubeadmConfigPatches: [`${HEADER.replace('v1beta1', 'v1')}maxPods: 4`] }),
    kind({
      nodes: [
        {
          image: 'kindest/node:v1.34.0',
          kubeadmConfigPatches: [kubeadm('v1beta2', { 'max-pods': '4' })],
        },
      ],
    }),
    mimeOf(`Content-Type: text/plain\n\n${nodeConfig({ maxPods: 4 })}`),
  ])('says what the tool skips in %s', (text) => {
    const result = parseKubelets(text, at134);
    expect(findingsOf(result)).toContain(result.value?.length ? 'tool/ignored' : 'tool/ignored!');
    expect(json(result.value ?? [])).not.toContain('maxPods');
  });
});

describe('the nodes of one file', () => {
  const patch = (maxPods) => talos({ maxPods });
  it.each([
    {
      clusterName: 'a',
      patches: [patch(1)],
      worker: { patches: [patch(2)] },
      nodes: [{ patches: ['machine: {}'] }],
    },
    {
      apiVersion: 'kops.k8s.io/v1alpha2',
      kind: 'Cluster',
      spec: { kubelet: { maxPods: 1 }, masterKubelet: { maxPods: 2 } },
    },
    {
      apiVersion: 'eksctl.io/v1alpha5',
      kind: 'ClusterConfig',
      nodeGroups: [{ maxPodsPerNode: 1 }],
      managedNodeGroups: [{ overrideBootstrapCommand: nodeConfig({ maxPods: 2 }) }],
    },
  ])('%j', (object) => {
    expect(podsOf(json(object))).toEqual([1, 2]);
  });

  it.each(['clusterName: a\npatches: [{path: b.yaml}]', 'services: {kubelet: {image: a}}'])(
    'takes %j for no tool',
    (text) => {
      expect(parseKubelets(text).value).toBeUndefined();
    },
  );
});

it('reads a file that is alone in a block with a language', () => {
  expect(podsOf(`\`\`\`yaml\n${talos({ maxPods: 4 })}\n\`\`\`\n`)).toEqual([4]);
});

describe('what is not read', () => {
  const TOML = '[settings.kubernetes]\nmax-pods = 40\n';

  it("refuses Bottlerocket's TOML by its name", () => {
    expect(findingsOf(parseKubelets(TOML))).toEqual(['tool/not-read!']);
  });

  it.each([
    { apiVersion: 'karpenter.k8s.aws/v1', kind: 'EC2NodeClass', spec: { userData: TOML } },
    {
      apiVersion: 'eksctl.io/v1alpha5',
      kind: 'ClusterConfig',
      nodeGroups: [{ bottlerocket: { settings: { kubernetes: {} } } }],
    },
    {
      apiVersion: 'kops.k8s.io/v1alpha2',
      kind: 'InstanceGroup',
      spec: { kubelet: { memorySwapBehavior: 'NoSwap' } },
    },
    { clusterName: 'a', patches: ['@./kubelet.yaml'] },
  ])('is named in %j', (object) => {
    expect(findingsOf(parseKubelets(json(object), at134))).toEqual(['tool/not-read']);
  });
});

describe("kubeadm's removal of a flag", () => {
  const FLAG = '--pod-infra-container-image=a';
  const OWN = `KUBELET_KUBEADM_ARGS="${FLAG}"\n`;
  const PATH = '/var/lib/kubelet/kubeadm-flags.env';
  const UNIT = `[Service]\nEnvironmentFile=${PATH}\nExecStart=/bin/kubelet $KUBELET_KUBEADM_ARGS`;

  it.each([
    [OWN, '1.35', true],
    [UNIT, '1.35', true],
    [OWN, '1.36', false],
    [`${UNIT} ${FLAG}`, '1.35', false],
    [`KUBELET_EXTRA_ARGS="${FLAG}"`, '1.35', false],
  ])('%j to %s', (text, to, ok) => {
    const result = checkUpgrade(kubeletOf(text, { ...at134, files: { [PATH]: OWN } }), { to });
    expect(result.ok).toBe(ok);
    expect(result.diagnostics.map(({ code }) => code)).toContain('flag/removed');
  });
});
