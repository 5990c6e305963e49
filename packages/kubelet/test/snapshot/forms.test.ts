import { parseKubelets } from '@kubeparse/kubelet';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { HEADER, findingsOf, indent, kubeletOf, kubeletsOf, mimeOf } from './support.js';

const podsOf = (input) => kubeletsOf(input).map(({ config }) => config.maxPods);
const args = (kind, maxPods) =>
  `kind: ${kind}Configuration\nnodeRegistration: {kubeletExtraArgs: {max-pods: "${maxPods}"}}\n`;
const nodeConfig = (kubelet) =>
  `apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec:\n  kubelet: ${kubelet}\n`;

describe('kubeadm', () => {
  const cluster =
    'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.33.2\n';

  it('gives init and join the shared configuration, and lets their flags win', () => {
    const text = [cluster, args('Init', 1), args('Join', 2), `${HEADER}maxPods: 9\nport: 7`].join(
      '---\n',
    );
    const kubelets = kubeletsOf(text, { file: 'a.yaml' });
    expect(kubelets).toMatchObject([
      { version: 'v1.33.2', complete: false, config: { maxPods: 1, port: 7 } },
      { config: { maxPods: 2, port: 7 }, sources: { port: { name: 'a.yaml', line: 14 } } },
    ]);
    expect(kubelets[0].config.cgroupDriver).toBeUndefined();
    expect(kubelets[0].sources.maxPods.overrode).toMatchObject([{ value: 9 }]);
    expect(kubeletsOf(text, { version: '1.34' })[0].version).toBe('1.34');
  });

  it('refuses arguments of the wrong shape', () => {
    const text = 'kind: InitConfiguration\nnodeRegistration: {kubeletExtraArgs: [[1]]}';
    expect(findingsOf(parseKubelets(text))).toEqual(['config/wrong-type!']);
  });
});

describe('Cluster API', () => {
  const config = (spec) =>
    JSON.stringify({
      apiVersion: 'bootstrap.cluster.x-k8s.io/v1beta1',
      kind: 'KubeadmConfig',
      spec,
    });

  it('leaves out what clusterctl or cloud-init fills in', () => {
    const kubeletExtraArgs = {
      'provider-id': 'aws:///{{ ds.meta_data.id }}',
      'max-pods': '${PODS}',
      v: '2',
    };
    const kubelet = kubeletOf(
      config({ joinConfiguration: { nodeRegistration: { kubeletExtraArgs } } }),
    );
    expect(kubelet.config).toMatchObject({ logging: { verbosity: 2 } });
    expect([kubelet.config.providerID, kubelet.config.maxPods]).toEqual([undefined, undefined]);
    expect(findingsOf(kubelet)).toEqual(['command/unexpanded', 'command/unexpanded']);
  });

  it('reads the config file and the patches among its files', () => {
    const files = [
      { path: '/k.yaml', content: `${HEADER}port: 7` },
      { path: '/p/kubeletconfiguration0+merge.json', content: '{"maxPods": 40}' },
    ];
    const named = { nodeRegistration: { kubeletExtraArgs: { config: '/k.yaml' } } };
    const text = config({
      files,
      initConfiguration: named,
      joinConfiguration: { patches: { directory: '/p' } },
    });
    expect(kubeletsOf(text).map(({ config: { port, maxPods } }) => [port, maxPods])).toEqual([
      [7, undefined],
      [undefined, 40],
    ]);
  });
});

describe('kind', () => {
  const CLUSTER = 'kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\n';
  const node = (role, patch) =>
    `- role: ${role}\n  kubeadmConfigPatches:\n  - |\n${indent(patch, 4)}`;

  it('gives each node its patches, and the gates to all', () => {
    const nodes = node('control-plane', args('Init', 1)) + node('worker', args('Join', 2));
    const text = `${CLUSTER}featureGates: {MemoryQoS: true}\nnodes:\n${nodes}- role: worker\n  image: kindest/node:v1.33.1`;
    expect(
      kubeletsOf(text).map(({ config, gates, version }) => [
        config.maxPods,
        gates.MemoryQoS.enabled,
        version,
      ]),
    ).toEqual([
      [1, true, 'v1.33.1'],
      [2, true, 'v1.33.1'],
      [undefined, true, 'v1.33.1'],
    ]);
  });

  it("ignores a worker's KubeletConfiguration, as kubeadm does", () => {
    const patch = (maxPods) => `kind: KubeletConfiguration\nmaxPods: ${maxPods}\n`;
    const text = `${CLUSTER}nodes:\n${node('control-plane', patch(1))}${node('worker', patch(2))}`;
    expect(podsOf(text)).toEqual([1, 1]);
    expect(parseKubelets(text).diagnostics).toMatchObject([
      { code: 'config/ignored-document', line: 12, column: 5 },
    ]);
  });

  it('applies a JSON patch', () => {
    const patch =
      '- {op: add, path: /nodeRegistration/kubeletExtraArgs/-, value: {name: max-pods, value: "4"}}';
    const target = JSON.stringify({ kind: 'JoinConfiguration', patch });
    expect(podsOf(`${CLUSTER}kubeadmConfigPatchesJSON6902: [${target}]`)).toEqual([4]);
  });
});

describe('EKS and Karpenter', () => {
  const part = (body) => `Content-Type: application/node.eks.aws\n\n${body}`;

  it('merges the NodeConfigs of user data, encoded or not', () => {
    const encoded = `Content-Type: application/node.eks.aws\nContent-Transfer-Encoding: base64\n\n${btoa(nodeConfig('{config: {port: 8}}'))}`;
    const text = mimeOf(
      part(nodeConfig('{config: {maxPods: 1, port: 7}, flags: [--node-labels=a=b]}')),
      'Content-Type: text/x-shellscript\n\n#!/bin/bash\necho "it\'s fine"',
      encoded,
      part(nodeConfig('{config: {maxPods: 2}, flags: ["--node-labels=c=d --v=2"]}')),
    );
    expect(kubeletOf(text)).toMatchObject({
      config: { maxPods: 2, port: 8 },
      sources: { maxPods: { line: 28 } },
      flags: { 'node-labels': { a: 'b', c: 'd' } },
    });
  });

  it('says that a part cannot be decoded', () => {
    const text = mimeOf(
      'Content-Transfer-Encoding: base64\n\n?',
      part(nodeConfig('{flags: [--v=2]}')),
    );
    expect(findingsOf(parseKubelets(text))).toEqual(['input/unknown-form!']);
  });

  it("puts Karpenter's settings over its user data, and skips a NodePool without any", () => {
    const userData = indent(nodeConfig('{config: {maxPods: 1, port: 7}}'), 4);
    const text = `apiVersion: karpenter.sh/v1\nkind: NodePool\n---\napiVersion: karpenter.k8s.aws/v1\nkind: EC2NodeClass\nspec:\n  kubelet: {maxPods: 2}\n  userData: |\n${userData}`;
    expect(kubeletOf(text)).toMatchObject({
      form: 'karpenter',
      config: { maxPods: 2, port: 7 },
      sources: { port: { line: 12 } },
    });
  });

  it('puts a NodeConfig over the file that its flags name', () => {
    const text = nodeConfig('{config: {maxPods: 2}, flags: [--config=/c]}');
    const files = { '/c': `${HEADER}maxPods: 1\nport: 7` };
    expect(kubeletOf(text, { files }).config).toMatchObject({ maxPods: 2, port: 7 });
  });

  it('knows no value that a variable gives to bootstrap.sh', () => {
    const text = 'N=$(nproc)\n/etc/eks/bootstrap.sh a --kubelet-extra-args "--max-pods=$N --v=2"';
    expect(kubeletOf(text)).toMatchObject({
      givenFlags: ['max-pods', 'v'],
      config: { logging: { verbosity: 2 } },
    });
    expect(podsOf(text)).toEqual([undefined]);
  });
});

it.each([
  ['k3s', 'kubelet-arg: max-pods=40'],
  ['k3s', 'kubelet-arg: [v=2]\nkubelet-arg+: [--max-pods=40, fail-swap-on]'],
  [
    'k3s',
    'curl -sfL https://example.com | INSTALL_K3S_EXEC="server --kubelet-arg max-pods=40" sh -',
  ],
  ['k3s', 'curl -sfL https://example.com | sh -s - --kubelet-arg=max-pods=40'],
  ['k3s', `k3d cluster create --k3s-arg '--kubelet-arg=max-pods=40@server:0'`],
  [
    'k3s',
    "[Service]\nExecStart=/usr/local/bin/k3s \\\n  server \\\n\t'--kubelet-arg' \\\n\t'max-pods=40' \\\n",
  ],
  ['k3s', 'root 812 1 2 09:15 ? 00:00:01 /usr/local/bin/rke2 agent --kubelet-arg max-pods=40'],
  ['k3s', "cat > /etc/rancher/k3s/config.yaml <<'EOF'\nkubelet-arg: [max-pods=40]\nEOF"],
  ['talos', '- {op: add, path: /machine/kubelet/extraArgs/max-pods, value: 40}'],
  ['environment', 'KUBELET_ARGS=--max-pods=40 --root-dir /var/lib/kubelet --v=2'],
  ['environment', '# Comment\nexport KUBELET_EXTRA_ARGS=--max-pods=40'],
  ['environment', 'DOCKER_OPTS=--debug\nDAEMON_ARGS="--max-pods=40"\nKUBELET_IMAGE=a/b'],
  ['environment', 'KUBELET_KUBEADM_ARGS="--cert-dir=C:\\pki --max-pods=40"'],
  [
    'environment',
    'root@a:~# cat kubeadm-flags.env\nKUBELET_KUBEADM_ARGS="--max-pods=40"\nroot@a:~#',
  ],
  ['config', `$ cat config.yaml\n${HEADER}maxPods: 40`],
  ['config', `kind: KubeProxyConfiguration\n---\n${HEADER}maxPods: 40`],
  ['config', `kind: List\nitems:\n- data: {kubelet: ${JSON.stringify(`${HEADER}maxPods: 40`)}}`],
  ['config', `cat <<EOF > config.yaml\n${HEADER}maxPods: 40\npodCIDR: \${CIDR}\nEOF`],
  [
    'unit',
    `cat >/c.yaml <<EOF\n${HEADER}maxPods: 40\nEOF\ntee k.service <<EOF\n[Service]\nExecStart=kubelet \\\\\n --config=/c.yaml\nEOF`,
  ],
  [
    'unit',
    '[Service]\nExecStartPre=docker run -d a/kubelet:v1.34.2 --max-pods=40\nExecStart=docker logs -f kubelet',
  ],
  ['command', 'podman run --entrypoint /kubelet a/node:v1.34.2 --max-pods=40'],
  ['command', 'kubelet --version\nkubelet --max-pods=40'],
  ['process', ' CGroup: /a\n └─8 kubelet --max-pods=40\n\nI0307 09:15:02.000100 8 a.go:1] up'],
  [
    'openshift',
    'kind: List\nitems:\n- apiVersion: machineconfiguration.openshift.io/v1\n  kind: KubeletConfig\n  spec: {kubeletConfig: {maxPods: 40, featureGates: {Acme: true}}}',
  ],
])('reads the form %s in %j', (form, text) => {
  expect(parseKubelets(text)).toMatchObject({
    ok: true,
    value: [{ form, config: { maxPods: 40 } }],
  });
});

it.each([
  ['--node-ip=::\u00a0--v=2', 'no-break space'],
  ['--v=2 # why', 'comment'],
])('names the cause if an environment file has %j', (flags, words) => {
  expect(JSON.stringify(parseKubelets(`KUBELET_ARGS=${flags}`).diagnostics)).toContain(words);
});

describe('a config file', () => {
  it.each([
    ['maxPods: 40', ['config/wrong-kind'], false],
    ['kind: KubeletConfiguration\napiVersion: v1\nmaxPods: 40', ['config/wrong-kind!'], true],
    [`${HEADER}maxPods: 40\n---\n${HEADER}`, ['config/ignored-document'], true],
    [`${HEADER}maxPods: 40\n---\n[`, ['config/syntax'], true],
  ])('is judged by its header and its first document in %j', (text, findings, complete) => {
    const result = parseKubelets(text);
    expect([findingsOf(result), result.value[0].complete]).toEqual([findings, complete]);
  });

  it('keeps its lines and columns in a ConfigMap', () => {
    const text = `kind: ConfigMap\ndata:\n  kubelet: |\n${indent(`${HEADER}port: 70000`, 4)}`;
    expect(parseKubelets(text, { file: 'a' }).diagnostics).toMatchObject([
      { code: 'validation/out-of-range', steps: ['port'], file: 'a', line: 6, column: 11 },
    ]);
  });
});

describe('/configz', () => {
  const answer = (maxPods) => `{"kubeletconfig":{"maxPods":${maxPods},"clusterDomain":"}"}}`;

  it.each([
    [answer(1) + answer(2), [undefined, undefined]],
    [`[${answer(1)},\n${answer(2)}]`, [undefined, undefined]],
    [`=== a ===\n${answer(1)}\n=== b.example ===\n${answer(2)}`, ['a', 'b.example']],
    [`{"a": ${answer(1)}, "b": ${answer(2)}}`, ['a', 'b']],
    [
      `$ kubectl get --raw /api/v1/nodes/a/proxy/configz\n${answer(1)}\nNode: b\n${answer(2)}`,
      ['a', 'b'],
    ],
    ['{"node":"a","kubeletconfig":{"maxPods":1}}\n{"node":"b","maxPods":2}', ['a', 'b']],
  ])('is read for each node in %j', (text, hosts) => {
    expect(kubeletsOf(text).map(({ host, config }) => [host, config.maxPods])).toEqual([
      [hosts[0], 1],
      [hosts[1], 2],
    ]);
  });

  it('proves a zero by leaving it out, unless the input is only a part', () => {
    expect(kubeletOf(answer(1)).config).toMatchObject({ readOnlyPort: 0 });
    expect(kubeletOf(answer(1)).config.authentication).toBeUndefined();
    expect(kubeletOf('{"maxPods": 1}')).toMatchObject({ complete: false, gates: {} });
    expect(kubeletOf('{"maxPods": 1}').config.readOnlyPort).toBeUndefined();
  });

  it('is refused if it is cut short', () => {
    expect(findingsOf(parseKubelets(answer(1).slice(0, -4)))).toEqual(['config/syntax!']);
  });
});

describe('/metrics', () => {
  const gate = (name, stage, value) =>
    `kubernetes_feature_enabled{name="${name}",stage="${stage}"} ${value}\n`;
  const scrape = (name) =>
    `kubelet_cgroup_version 1\nkubelet_cri_losing_support{version="1.38.0"} 1\nkubelet_node_name{node="${name}"} 1\n` +
    `kubernetes_build_info{git_version="v1.34.2",platform="linux/amd64"} 1\n` +
    gate('Acme', 'ALPHA', 1) +
    gate('MemoryQoS', 'ALPHA', 1) +
    gate('NodeSwap', '', 1);

  it('gives the gates, the version and the node of each kubelet', () => {
    const kubelets = kubeletsOf(scrape('a') + scrape('b'), { version: '1.30' });
    expect(kubelets.map(({ host }) => host)).toEqual(['a', 'b']);
    expect(kubelets[1]).toMatchObject({
      version: 'v1.34.2',
      hasAllGates: false,
      node: { cgroupVersion: 1, hasRuntimeConfig: false },
      gates: { Acme: { enabled: true, stage: 'unknown' }, NodeSwap: { setBy: 'default' } },
    });
    expect(kubelets[1].config).toEqual({ featureGates: { MemoryQoS: true } });
  });

  it('infers the release from the stages, and then claims no choices', () => {
    const kubelet = kubeletOf(gate('SidecarContainers', 'ALPHA', 1));
    expect([kubelet.assumedVersion, kubelet.config]).toEqual(['1.28', {}]);
  });
});

describe('any other input', () => {
  it.each([
    ['input/empty', ' \n', 'empty'],
    ['input/unknown-form', 'Dear all', 'Karpenter'],
    ['input/unknown-form', 'DOCKER_OPTS=--debug', 'Karpenter'],
    ['input/unknown-form', 'port: 80\nlogging: {}', 'Karpenter'],
    ['input/unknown-form', 'Pass --kubelet-arg to change it.', 'Karpenter'],
    [
      'input/unknown-form',
      'kubernetes_build_info{a="b"} 1\nscheduler_goroutines 1',
      'another component',
    ],
    ['input/no-startup', 'I0307 09:15:02.000100 8 a.go:1] up', 'journalctl'],
    ['config/wrong-kind', 'apiVersion: v1\nkind: Pod', 'Karpenter'],
    ['config/wrong-kind', 'apiVersion: v1\nkind: Config', 'kubeconfig'],
    ['config/syntax', `${HEADER}a: [`, ''],
    ['command/not-found', '[Service]\nExecStart=/usr/bin/containerd', 'containerd'],
    ['input/template', `${HEADER}maxPods: {{ pods }}`, 'Karpenter'],
    ['input/template', `${HEADER}clusterDomain: "{{ domain }}"`, 'render'],
    ['input/template', 'kubelet-arg:\n{% for a in args %}\n- a\n{% endfor %}', 'render'],
    ['input/template', '[Service]\nExecStart={{ bin }}/kubelet --v=2', 'render'],
    ['input/template', 'KUBELET_ARGS="--v={{ .Level }}"', 'render'],
    ['input/template', 'kubelet --node-ip=<%= ip %>', 'render'],
  ])('is refused as %s: %j', (code, text, words) => {
    expect(parseKubelets(text)).toEqual({
      ok: false,
      diagnostics: [expect.objectContaining({ code, message: expect.stringContaining(words) })],
    });
  });

  it('is refused if the version or the words are wrong', () => {
    expect(findingsOf(parseKubelets('kubelet --v=2', { version: 'next' }))).toEqual([
      'version/invalid!',
    ]);
    expect(findingsOf(parseKubelets({ argv: ['ls'] }))).toEqual(['command/not-found!']);
    expect(findingsOf(parseKubelets({ unit: 'kubelet.service' }))).toEqual(['unit/not-found!']);
  });

  it('gives kubelets or an error', () => {
    const piece = fc.constantFrom(
      ...[
        'kubelet ',
        'kubelet.exe ',
        '--v',
        'kubelet-arg: ',
        'machine:\n kubelet:',
        HEADER,
        '{"kubeletconfig":{',
      ],
      ...[
        'kubelet flagz\n',
        'KUBELET_ARGS',
        '<<E\n',
        'E\n',
        '[Service]\n',
        'ExecStart=',
        '812 ',
        'if ',
        'A',
      ],
      ...'\n\r\0 \\"\'`$(){}[]<>;&|#%=:2',
    );
    fc.assert(
      fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
        const { ok, value = [], diagnostics } = parseKubelets(pieces.join(''), { version: '1.34' });
        expect(
          ok ? value.length > 0 : diagnostics.some(({ severity }) => severity === 'error'),
        ).toBe(true);
      }),
      { numRuns: 200 },
    );
  });
});
