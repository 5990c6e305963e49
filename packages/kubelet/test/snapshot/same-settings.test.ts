import { diffKubelets, formatKubeletFlags, resolveConfig } from '@kubeparse/kubelet';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HEADER, indent, kubeletOf, logOf, mimeOf, versionLine } from './support.js';

const VERSION = '1.34';
const json = JSON.stringify;
const amount = fc.integer({ min: 1, max: 900 });

/** Flags with the field that each one sets, in the forms that the kubelet prints. */
const choices = fc
  .record(
    {
      'max-pods': amount.map((n) => n + 110),
      'anonymous-auth': fc.constant(false),
      'cluster-dns': fc.array(fc.ipV4(), { minLength: 1, maxLength: 2 }),
      'cluster-domain': fc.stringMatching(/^[a-z]{1,8}\.local$/),
      'sync-frequency': fc.integer({ min: 1, max: 59 }).map((n) => `${n}s`),
      'kube-reserved': amount.map((n) => ({ cpu: `${n}m`, memory: `${n}Mi` })),
      'eviction-hard': amount.map((n) => ({ 'memory.available': `${n}Mi` })),
      'feature-gates': fc.boolean().map((enabled) => ({ MemoryQoS: enabled })),
    },
    { requiredKeys: ['max-pods'], noNullPrototype: true },
  )
  .map((flags) => {
    const anonymous = flags['anonymous-auth'];
    const config = JSON.parse(
      json({
        maxPods: flags['max-pods'],
        authentication: anonymous === undefined ? undefined : { anonymous: { enabled: anonymous } },
        clusterDNS: flags['cluster-dns'],
        clusterDomain: flags['cluster-domain'],
        syncFrequency: flags['sync-frequency'],
        kubeReserved: flags['kube-reserved'],
        evictionHard: flags['eviction-hard'],
        featureGates: flags['feature-gates'],
      }),
    );
    const argv = formatKubeletFlags(flags);
    const pairs = argv.map((word) => /^--([^=]+)=(.*)/.exec(word).slice(1));
    const dump = pairs.map(([name, text]) => [name, name === 'cluster-dns' ? `[${text}]` : text]);
    const whole = [
      ['address', '0.0.0.0'],
      ['config', ''],
      ...dump,
      ['volume-stats-agg-period', '1m0s'],
    ];
    return { argv, line: argv.join(' '), pairs, dump: whole.sort(), config };
  });

const file = (config) =>
  HEADER +
  Object.entries(config)
    .map(([name, value]) => `${name}: ${json(value)}\n`)
    .join('');
const object = (type, rest) => {
  const slash = type.lastIndexOf('/');
  return json({ apiVersion: type.slice(0, slash), kind: type.slice(slash + 1), ...rest });
};
const joinOf = (kubeletExtraArgs) => ({ nodeRegistration: { kubeletExtraArgs } });
const quoted = (argv) => argv.map((word) => `'${word}'`).join(' ');
const nodeConfig = (kubelet) => object('node.eks.aws/v1alpha1/NodeConfig', { spec: { kubelet } });
/** Talos refuses `authentication` as a field, so that is a flag. */
const talosKubelet = ({ config: { authentication, ...extraConfig } }) => ({
  extraConfig,
  extraArgs: { 'anonymous-auth': authentication?.anonymous.enabled },
});
const talosPatch = (chosen) => ({ machine: { kubelet: talosKubelet(chosen) } });

const UNIT = '/etc/systemd/system/kubelet.service';
const service = (flags) => `[Service]\nExecStart=/usr/bin/kubelet ${flags}\n`;
const variable = (line) => `[Service]\nEnvironment="A=${line}"\n`;
const hereDocument = (path, text) => `cat <<'END' | sudo tee ${path}\n${text}END\n`;
const extraArgs = (line) => `KUBELET_EXTRA_ARGS=${line}`;
const cloudConfig = (entry) => `#cloud-config\nwrite_files:\n- ${json(entry)}\n`;
const ignitionUnits = (line) => ({
  units: [
    { name: 'prepare.service', contents: '[Service]\nExecStart=/opt/prepare\n' },
    {
      name: 'kubelet.service',
      contents: service('$A'),
      dropins: [{ name: '1.conf', contents: variable(line) }],
    },
  ],
});

/** For each form, ways to write the same choices. */
const FORMS = {
  command: [
    ({ argv }) => `sudo kubelet ${quoted(argv)}`,
    ({ argv }) => ({ argv }),
    ({ argv }) => `${argv.join('\n')}\n`,
    ({ argv }) => `FLAGS=(${quoted(argv)})\nexec kubelet "\${FLAGS[@]}"`,
    ({ argv }) => `docker run --name kubelet example.com/kubelet:v1.34.1 ${quoted(argv)}`,
    ({ argv }) => `C:\\k\\kubelet.exe ^\n${argv.map((word) => `"${word}"`).join(' ^\n')}`,
  ],
  process: [
    // Long enough that ps cannot have cut it at one of its own widths.
    ({ line }) => `${'root'.padEnd(140)} 812 1 2 09:15 ? 00:00:01 /usr/bin/kubelet ${line}`,
    ({ argv }) => `kubelet\0${argv.join('\0')}\0`,
  ],
  unit: [
    ({ line }) => `[Service]\nEnvironment="A=${line}"\nExecStart=/usr/bin/kubelet $A`,
    ({ line }) => `ExecStart={ path=/usr/bin/kubelet ; argv[]=/usr/bin/kubelet ${line} ; pid=0 }`,
    ({ line }) =>
      hereDocument(UNIT, service('$A')) + hereDocument(`${UNIT}.d/1.conf`, variable(line)),
    ({ line }) => `A='${line}'\ncat >${UNIT} <<END\n${service('$A')}END\n`,
    ({ line }) => cloudConfig({ path: UNIT, encoding: 'b64', content: btoa(service(line)) }),
    ({ line }) => `variant: fcos\nversion: 1.5.0\nsystemd: ${json(ignitionUnits(line))}\n`,
    ({ line }) => json({ ignition: { version: '3.4.0' }, systemd: ignitionUnits(line) }),
    ({ line }) => `  Process: 7 ExecStart=/usr/bin/kubelet ${line} (code=exited, status=1/FAILURE)`,
  ],
  environment: [
    ({ line }) => `echo '${extraArgs(line)}' > /etc/default/kubelet`,
    ({ line }) => `printf '%s\\n' '${extraArgs(line)}' | tee -a /etc/default/kubelet`,
    ({ line }) => cloudConfig({ path: '/etc/default/kubelet', content: extraArgs(line) }),
    ({ line }) => `runcmd:\n- ${json(`echo '${extraArgs(line)}' > /etc/default/kubelet`)}\n`,
    ({ line }) => `KUBELET_KUBEADM_ARGS="${line}"\n`,
    ({ line }) => `[Service]\nEnvironment="KUBELET_EXTRA_ARGS=${line}"\n`,
  ],
  config: [
    ({ config }) => hereDocument('/var/lib/kubelet/config.yaml', file(config)),
    ({ config }) => {
      const contents = { source: `data:,${encodeURIComponent(file(config))}` };
      return json({ storage: { files: [{ path: '/etc/kubelet.yaml', contents }] } });
    },
    ({ config }) => file(config),
    ({ config }) => `kind: ConfigMap\ndata:\n  kubelet: |\n${indent(file(config), 4)}`,
  ],
  configz: [({ config }) => json({ kubeletconfig: config }), ({ config }) => json(config)],
  flagz: [
    ...[':', ': ', '=', ' '].map(
      (separator) =>
        ({ dump }) =>
          `\nkubelet flagz\nWarning: for debugging.\n\n${dump.map((pair) => pair.join(separator)).join('\n')}\n`,
    ),
    ({ dump }) =>
      json({ kind: 'Flagz', metadata: { name: 'kubelet' }, flags: Object.fromEntries(dump) }),
  ],
  log: [
    ({ dump }) =>
      logOf([
        ...dump.map(([name, text]) => `FLAG: --${name}=${json(text)}`),
        versionLine('v1.34.1'),
      ]),
  ],
  'k3s-log': [({ line }) => `level=info msg="Running kubelet ${line}"`],
  kubeadm: [
    ({ pairs }) =>
      object('kubeadm.k8s.io/v1beta3/JoinConfiguration', joinOf(Object.fromEntries(pairs))),
    ({ pairs }) =>
      object(
        'kubeadm.k8s.io/v1beta4/InitConfiguration',
        joinOf(pairs.map(([name, value]) => ({ name, value }))),
      ),
    ({ config }) =>
      `apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n---\n${file(config)}`,
  ],
  'cluster-api': [
    ({ pairs }) =>
      object('bootstrap.cluster.x-k8s.io/v1beta1/KubeadmConfigTemplate', {
        spec: { template: { spec: { joinConfiguration: joinOf(Object.fromEntries(pairs)) } } },
      }),
  ],
  kind: [
    ({ config }) =>
      object('kind.x-k8s.io/v1alpha4/Cluster', { kubeadmConfigPatches: [file(config)] }),
  ],
  eks: [
    ({ argv }) => nodeConfig({ flags: argv }),
    ({ config }) => mimeOf(`Content-Type: application/node.eks.aws\n\n${nodeConfig({ config })}`),
    ({ line }) => `/etc/eks/bootstrap.sh wren --kubelet-extra-args '${line}'`,
  ],
  karpenter: [
    ({ config }) => object('karpenter.k8s.aws/v1/EC2NodeClass', { spec: { kubelet: config } }),
  ],
  k3s: [
    ({ argv }) => `kubelet-arg: ${json(argv.map((word) => word.slice(2)))}`,
    ({ argv }) => `k3s server ${quoted(argv.map((word) => `--kubelet-arg=${word}`))}`,
  ],
  talos: [
    ({ pairs }) => json({ machine: { kubelet: { extraArgs: Object.fromEntries(pairs) } } }),
    (chosen) => json([{ op: 'add', path: '/machine/kubelet', value: talosKubelet(chosen) }]),
    (chosen) => {
      const { extraArgs, extraConfig } = talosKubelet(chosen);
      return object('v1alpha1/KubeletConfig', { extraArgs, config: extraConfig });
    },
    (chosen) => json({ clusterName: 'wren', patches: [json(talosPatch(chosen))] }),
    (chosen) => json({ kind: 'Workers', patches: [{ inline: talosPatch(chosen) }] }),
    (chosen) => json({ metadata: { phase: 'running' }, spec: json(talosPatch(chosen)) }),
    (chosen) =>
      object('bootstrap.cluster.x-k8s.io/v1alpha3/TalosConfig', {
        spec: { strategicPatches: [json(talosPatch(chosen))] },
      }),
  ],
  eksctl: [
    ({ pairs, config: { authentication, clusterDomain, ...kubeletExtraConfig } }) => {
      const flags = pairs.filter(([name]) => /^(?:anonymous-auth|cluster-domain)$/.test(name));
      const line = flags.map(([name, value]) => `--${name}=${value}`).join(' ');
      const overrideBootstrapCommand = `bootstrap.sh wren --kubelet-extra-args '${line}'`;
      return object('eksctl.io/v1alpha5/ClusterConfig', {
        nodeGroups: [{ kubeletExtraConfig, overrideBootstrapCommand }],
      });
    },
  ],
  k0s: [
    ({ line }) =>
      object('k0sctl.k0sproject.io/v1beta1/Cluster', {
        spec: { hosts: [{ installFlags: [`--kubelet-extra-args=${line}`] }] },
      }),
    ({ line }) => `k0s install worker --kubelet-extra-args='${line}'`,
    ({ line }) =>
      object('k0sctl.k0sproject.io/v1beta1/Cluster', {
        spec: { hosts: [{ installFlags: ['--debug', `--kubelet-extra-args="${line}"`] }] },
      }),
  ],
  kops: [
    ({ config: { authentication, ...rest }, pairs }) => {
      const { 'eviction-hard': evictionHard } = Object.fromEntries(pairs);
      const kubelet = { ...rest, evictionHard, anonymousAuth: authentication?.anonymous.enabled };
      return object('kops.k8s.io/v1alpha2/Cluster', { spec: { kubelet } });
    },
  ],
  kubespray: [
    ({ argv }) => json({ kubelet_custom_flags: argv }),
    ({ config: { maxPods, featureGates = {}, ...rest } }) =>
      json({
        kubelet_max_pods: maxPods,
        kube_feature_gates: Object.entries(featureGates).map((gate) => gate.join('=')),
        kubelet_config_extra_args: rest,
      }),
  ],
  rke: [({ pairs }) => json({ services: { kubelet: { extra_args: Object.fromEntries(pairs) } } })],
  rancher: [
    ({ argv }) =>
      object('provisioning.cattle.io/v1/Cluster', {
        spec: { rkeConfig: { machineSelectorConfig: [{ config: { 'kubelet-arg': argv } }] } },
      }),
  ],
  openshift: [
    ({ config }) =>
      object('machineconfiguration.openshift.io/v1/KubeletConfig', {
        spec: { kubeletConfig: config },
      }),
  ],
  'kube-env': [({ argv }) => `ZONE: north-1\nKUBELET_ARGS: ${argv.join('\n  ')}\n`],
};

it.each(Object.entries(FORMS))('gives the same values for the form %s', (form, writers) => {
  fc.assert(
    fc.property(choices, fc.constantFrom(...writers), (chosen, write) => {
      const kubelet = kubeletOf(write(chosen), { version: VERSION });
      const expected = resolveConfig({ version: VERSION, argv: chosen.argv }).value.config;
      expect(kubelet.form).toBe(form);
      expect(kubelet.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
      expect(expected).toMatchObject(chosen.config);
      expect(kubelet.config).toMatchObject(chosen.config);
      if (chosen.config.featureGates) {
        expect(kubelet.gates.MemoryQoS.enabled).toBe(chosen.config.featureGates.MemoryQoS);
      }
      expect(JSON.parse(json(kubelet))).toStrictEqual(kubelet);

      // A form adds nothing of its own: what it shows is what the whole shows.
      const hasFile = form === 'config' || form === 'configz';
      const whole = kubeletOf(hasFile ? file(chosen.config) : { argv: chosen.argv }, {
        version: VERSION,
      });
      const { differences } = diffKubelets(whole, kubelet);
      expect(differences.filter(({ after }) => after !== undefined)).toEqual([]);
    }),
    { numRuns: 6 * writers.length },
  );
});
