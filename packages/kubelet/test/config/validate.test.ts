import { expect, it } from 'vitest';
import { amendments } from '../../scripts/options/data.js';
import { releases } from '../../scripts/releases.js';
import { errorsOf, resolve } from './support.js';

const SYSCTLS = 'featureGates: {DefaultPodSysctls: true}\ndefaultPodSysctls: ';
const SECRET_PULLS = 'featureGates: {KubeletEnsureSecretPulledImages: true}\n';
const ALLOWLIST = `${SECRET_PULLS}imagePullCredentialsVerificationPolicy: NeverVerifyAllowlistedImages\npreloadedImagesVerificationAllowlist`;
const run = (text: string, version: string) =>
  resolve(text.startsWith('--') ? { version, argv: text.split(' ') } : { version, file: text });

/** The input, the one error that it gets, a release that refuses it and one that does not. */
it.each(
  [
    ['nodeLeaseDurationSeconds: -1', 'out-of-range nodeLeaseDurationSeconds'],
    ['nodeStatusMaxImages: -2', 'out-of-range nodeStatusMaxImages'],
    ['iptablesDropBit: 32', 'out-of-range iptablesDropBit'],
    ['imageGCLowThresholdPercent: 85', 'conflict imageGCHighThresholdPercent'],
    ['imageMaximumGCAge: 1m', 'conflict imageMaximumGCAge'],
    ['imageMaximumGCAge: -1m', 'out-of-range imageMaximumGCAge'],
    ['imageMaximumGCAge: 1h', 'needs-gate imageMaximumGCAge', '1.29', '1.30'],
    ['maxParallelImagePulls: 0', 'out-of-range maxParallelImagePulls', '1.27', '1.25'],
    ['maxParallelImagePulls: 2\nserializeImagePulls: true', 'conflict maxParallelImagePulls'],
    [
      'imagePullCredentialsVerificationPolicy: AlwaysVerify',
      'needs-gate imagePullCredentialsVerificationPolicy',
      '1.34',
      '1.35',
    ],
    [
      `${SECRET_PULLS}preloadedImagesVerificationAllowlist: [a]`,
      'conflict preloadedImagesVerificationAllowlist',
    ],
    [
      `${ALLOWLIST}: [a.io/*, "a.io:5/b", "b:1"]`,
      'invalid preloadedImagesVerificationAllowlist[2]',
    ],
    ['containerLogMaxFiles: 1', 'out-of-range containerLogMaxFiles', '1.33', '1.32'],
    ['containerLogMonitorInterval: 2s', 'out-of-range containerLogMonitorInterval', '1.30', '1.29'],
    ['runOnce: true', 'not-supported runOnce', '1.32', '1.31'],
    ['podLogsDir: /logs/', 'invalid podLogsDir'],
    ['podLogsDir: /lögs', 'invalid podLogsDir'],
    ['--container-runtime-endpoint=', 'required containerRuntimeEndpoint', '1.27', '1.25'],
    [
      'crashLoopBackOff: {maxContainerRestartPeriod: 1m}',
      'needs-gate crashLoopBackOff.maxContainerRestartPeriod',
      '1.34',
      '1.35',
    ],
    [
      'crashLoopBackOff: {maxContainerRestartPeriod: 6m}',
      'out-of-range crashLoopBackOff.maxContainerRestartPeriod',
      '1.35',
    ],
    ['registerWithTaints: [{key: "a b", effect: NoSchedule}]', 'invalid registerWithTaints[0].key'],
    ['registerWithTaints: [{key: a, value: "-"}]', 'invalid registerWithTaints[0].value'],
    ['registerWithTaints: [{key: a, effect: Never}]', 'not-supported registerWithTaints[0].effect'],
    [
      'registerWithTaints: [{key: a, timeAdded: "2025-01-01T00:00:00Z"}]',
      'invalid registerWithTaints[0].timeAdded',
      '1.24',
      '1.23',
    ],
    ['shutdownGracePeriod: 10ms', 'out-of-range shutdownGracePeriod'],
    ['shutdownGracePeriod: 1m', 'needs-gate shutdownGracePeriod', '1.20', '1.21'],
    ['shutdownGracePeriodCriticalPods: 1m', 'conflict shutdownGracePeriodCriticalPods'],
    [
      'shutdownGracePeriodByPodPriority: [{priority: 1}]',
      'needs-gate shutdownGracePeriodByPodPriority',
      '1.23',
      '1.24',
    ],
    [
      'shutdownGracePeriodByPodPriority: [{}]\nshutdownGracePeriod: 1m',
      'conflict shutdownGracePeriodByPodPriority',
    ],
    ['enforceNodeAllocatable: [kube-reserved]', 'required kubeReservedCgroup'],
    ['enforceNodeAllocatable: [pods, pods]', 'invalid enforceNodeAllocatable', '1.31', '1.30'],
    ['enforceNodeAllocatable: [pods, none]', 'conflict enforceNodeAllocatable'],
    [
      'enforceNodeAllocatable: [none]\ncgroupsPerQOS: false',
      'conflict cgroupsPerQOS',
      '1.30',
      '1.31',
    ],
    [
      'enforceNodeAllocatable: [kube-reserved-compressible]\nkubeReservedCgroup: /k',
      'not-supported enforceNodeAllocatable',
      '1.31',
      '1.32',
    ],
    [
      'enforceNodeAllocatable: [kube-reserved, kube-reserved-compressible]\nkubeReservedCgroup: /k',
      'conflict enforceNodeAllocatable',
    ],
    ['systemCgroups: /s', 'required cgroupRoot'],
    [
      'cpuCFSQuotaPeriod: 5us\nfeatureGates: {CustomCPUCFSQuotaPeriod: true}',
      'out-of-range cpuCFSQuotaPeriod',
      '1.29',
      '1.25',
    ],
    ['reservedSystemCPUs: "3-1"', 'invalid reservedSystemCPUs'],
    ['reservedSystemCPUs: "0"\nkubeReservedCgroup: /k', 'conflict reservedSystemCPUs'],
    ['topologyManagerScope: node', 'not-supported topologyManagerScope'],
    [
      'topologyManagerScope: pod\nfeatureGates: {TopologyManager: false}',
      'needs-gate topologyManagerScope',
      '1.25',
    ],
    [
      'memorySwap: {swapBehavior: LimitedSwap}',
      'needs-gate memorySwap.swapBehavior',
      '1.29',
      '1.30',
    ],
    [
      'memorySwap: {swapBehavior: UnlimitedSwap}\nfeatureGates: {NodeSwap: true}',
      'not-supported memorySwap.swapBehavior',
      '1.30',
      '1.29',
    ],
    ['memoryThrottlingFactor: 0', 'out-of-range memoryThrottlingFactor'],
    ['memoryReservationPolicy: All', 'not-supported memoryReservationPolicy', '1.36', '1.35'],
    ['reservedMemory: [{limits: {cpu: 1}}]', 'not-supported reservedMemory[0].limits[cpu]'],
    ['reservedMemory: [{limits: {memory: 0}}]', 'out-of-range reservedMemory[0].limits[memory]'],
    ['--reserved-memory=0:memory=1;0:memory=2', 'conflict reservedMemory[1].limits[memory]'],
    ['userNamespaces: {idsPerPod: 70000}', 'invalid userNamespaces.idsPerPod', '1.33', '1.32'],
    ['logging: {flushFrequency: -1s}', 'out-of-range logging.flushFrequency', '1.31', '1.30'],
    ['logging: {vmodule: [{verbosity: 1}]}', 'invalid logging.vmodule[0].filePattern'],
    ['--logging-format=json --vmodule=a=1', 'conflict logging.vmodule'],
    ['--logging-format=json --vmodule=a=1', 'conflict --vmodule', '1.22'],
    ['--logging-format=json --log-dir=/l --logtostderr', 'conflict --log-dir', '1.25'],
    ['--logging-format=json --feature-gates=LoggingBetaOptions=false', 'needs-gate logging.format'],
    ['--log-json-split-stream', 'needs-gate logging.options.json.splitStream', '1.34', '1.23'],
    ['--log-text-info-buffer-size=1Ki', 'needs-gate logging.options.text.infoBufferSize'],
    ['enableSystemLogQuery: true', 'needs-gate enableSystemLogQuery'],
    [
      'enableSystemLogQuery: true\nenableSystemLogHandler: false\nfeatureGates: {NodeLogQuery: true}',
      'conflict enableSystemLogQuery',
    ],
    [
      'showHiddenMetricsForVersion: "1.32"',
      'not-supported showHiddenMetricsForVersion',
      '1.34',
      '1.33',
    ],
    ['tracing: {endpoint: "[::1]:4317"}', 'needs-gate tracing', '1.25', '1.29'],
    ['tracing: {endpoint: "https://a"}', 'invalid tracing.endpoint'],
    ['tracing: {endpoint: "a:b"}', 'invalid tracing.endpoint'],
    ['tracing: {samplingRatePerMillion: 1000001}', 'out-of-range tracing.samplingRatePerMillion'],
    [
      'serverTLSBootstrap: true\nfeatureGates: {RotateKubeletServerCertificate: false}',
      'needs-gate serverTLSBootstrap',
    ],
    ['kubeReserved: {cpu: "100m "}', 'invalid kubeReserved[cpu]'],
    ['evictionHard: {nodefs.available: " 5%"}', 'invalid evictionHard[nodefs.available]'],
    ['containerLogMaxSize: "10Mi\\n"', 'invalid containerLogMaxSize'],
    ['imageMinimumGCAge: -1m', 'out-of-range imageMinimumGCAge', '1.36', '1.35'],
    [
      'memoryThrottlingFactor: 0.8\nfeatureGates: {MemoryQoS: false}',
      'needs-gate memoryThrottlingFactor',
      '1.37',
      '1.36',
    ],
    ['defaultPodSysctls: {net.core.somaxconn: "1"}', 'needs-gate defaultPodSysctls', '1.37'],
    [`${SYSCTLS}{vm.swappiness: "1"}`, 'not-supported defaultPodSysctls[vm.swappiness]', '1.37'],
    [`${SYSCTLS}{"net.*": "1"}`, 'invalid defaultPodSysctls[net.*]', '1.37'],
    [`${SYSCTLS}{net.a: "1", net/a: "1"}`, 'conflict defaultPodSysctls[net/a]', '1.37'],
    ['tlsMinVersion: "1.2"', 'not-supported tlsMinVersion'],
    [
      'tlsCipherSuites: [TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305, AES128-SHA]',
      'not-supported tlsCipherSuites[1]',
    ],
    [
      '--node-labels=node.kubernetes.io/a=1,topology.kubernetes.io/zone=z,k8s.io/a=1',
      'invalid --node-labels',
    ],
    ['--node-labels=a=b/c', 'invalid --node-labels', '1.25', '1.24'],
    ['--node-labels=Example.com/a=b', 'invalid --node-labels'],
    ['--dynamic-config-dir=/d', 'needs-gate --dynamic-config-dir', '1.22', '1.21'],
    ['--seccomp-default', 'needs-gate --seccomp-default', '1.24', '1.25'],
    ['--container-runtime=docker', 'not-supported --container-runtime', '1.24', '1.23'],
    ['--v=1', 'required --container-runtime-endpoint', '1.26', '1.27'],
  ].map(([text, error, refusing = '1.34', accepting]) => ({ text, error, refusing, accepting })),
)('refuses $text in $refusing', ({ text, error, refusing, accepting }) => {
  expect(errorsOf(run(text, refusing)).map(({ code, path }) => `${code} ${path}`)).toEqual([
    `validation/${error}`,
  ]);
  if (accepting) expect(errorsOf(run(text, accepting))).toEqual([]);
});

const findings = ({ diagnostics }) =>
  diagnostics.filter(({ code }) => code.startsWith('validation/'));
const cpuOptions = (options) =>
  `cpuManagerPolicy: static\nreservedSystemCPUs: "0"\ncpuManagerPolicyOptions: {${options}}`;
const staticMemory = (amount) =>
  `memoryManagerPolicy: Static\nkubeReserved: {memory: 1Gi}\nreservedMemory: [{numaNode: 0, limits: {memory: ${amount}}}]`;

it.each(
  [
    ['cgroupDriver: sytemd', 'cgroupDriver'],
    ['containerLogMaxSize: 10MB', 'containerLogMaxSize'],
    ['kubeReserved: {gpu: "1"}', 'kubeReserved[gpu]'],
    ['systemReserved: {memory: 1GB}', 'systemReserved[memory]'],
    ['cpuManagerPolicy: static', 'cpuManagerPolicy'],
    ['evictionMinimumReclaim: {memory: 1Gi}', 'evictionMinimumReclaim[memory]'],
    ['evictionMinimumReclaim: {pid.available: 0%}', 'evictionMinimumReclaim[pid.available]'],
    ['evictionSoft: {memory.available: 1Gi}', 'evictionSoft[memory.available]'],
    ['--exit-on-lock-contention', '--lock-file'],
    ['evictionHard: {memory.available: "0"}', 'evictionHard[memory.available]'],
    ['evictionHard: {nodefs.available: 101%}', 'evictionHard[nodefs.available]'],
    [
      'evictionHard: {containerfs.available: 5%}',
      'evictionHard[containerfs.available]',
      '1.28',
      '1.29',
    ],
    [
      'evictionSoftGracePeriod: {memory.available: -1s}',
      'evictionSoftGracePeriod[memory.available]',
    ],
    ['qosReserved: {cpu: 50%}', 'qosReserved[cpu]'],
    ['--sync-frequency=0', 'syncFrequency'],
    ['--root-dir=', '--root-dir'],
    ['containerLogMaxFiles: 1', 'containerLogMaxFiles', '1.32', '1.23'],
    ['iptablesDropBit: 14', 'iptablesDropBit', '1.27', '1.28'],
    ['seccompDefault: true', 'seccompDefault', '1.24', '1.25'],
    ['allowedUnsafeSysctls: [net.core.*, vm.swappiness]', 'allowedUnsafeSysctls[1]'],
    ['allowedUnsafeSysctls: ["user.*"]', 'allowedUnsafeSysctls[0]', '1.36', '1.37'],
    ['--node-ip=10.0.0.1,10.0.0.2', '--node-ip'],
    ['--node-ip=10.0.0.1,::', '--node-ip'],
    ['--node-ip=10.0.0.1,fd00::1 --cloud-provider=external', '--node-ip', '1.28', '1.29'],
    ['--cloud-provider=aws', '--cloud-provider', '1.27', '1.25'],
    ['--cloud-provider=gce', '--cloud-provider', '1.29', '1.28'],
    ['cpuManagerPolicyOptions: {full-pcpus-only: "true"}', 'cpuManagerPolicyOptions'],
    [cpuOptions('full-pcpus-only: "yes"'), 'cpuManagerPolicyOptions[full-pcpus-only]'],
    [
      cpuOptions('strict-cpu-reservation: "true"'),
      'cpuManagerPolicyOptions[strict-cpu-reservation]',
      '1.31',
      '1.33',
    ],
    [
      cpuOptions('strict-cpu-reservation: "true"'),
      'cpuManagerPolicyOptions[strict-cpu-reservation]',
      '1.32',
    ],
    [
      cpuOptions('prefer-align-cpus-by-uncorecache: "true", distribute-cpus-across-numa: "1"'),
      'cpuManagerPolicyOptions[prefer-align-cpus-by-uncorecache]',
    ],
    [
      `${cpuOptions('align-by-socket: "true"')}\ntopologyManagerPolicy: single-numa-node\nfeatureGates: {CPUManagerPolicyAlphaOptions: true}`,
      'cpuManagerPolicyOptions[align-by-socket]',
    ],
    [
      'topologyManagerPolicy: restricted\ntopologyManagerPolicyOptions: {max-allowable-numa-nodes: "4"}',
      'topologyManagerPolicyOptions[max-allowable-numa-nodes]',
    ],
    ['memoryManagerPolicy: Static', 'reservedMemory'],
    [staticMemory('1Gi'), 'reservedMemory'],
  ].map(([text, path, failing = '1.34', passing]) => ({ text, path, failing, passing })),
)('warns that $text fails later in $failing', ({ text, path, failing, passing }) => {
  const result = run(text, failing);
  expect(result.ok).toBe(true);
  expect(findings(result)).toMatchObject([{ code: 'validation/fails-later', path }]);
  if (passing) expect(findings(run(text, passing))).toEqual([]);
});

it.each([
  'containerLogMaxSize: "-1"',
  'evictionSoft: {memory.available: 0%}',
  'evictionMinimumReclaim: {pid.available: 101%, memory.available: "0"}',
  '--node-ip=10.0.0.1,fd00::1,host',
  staticMemory('1124Mi'),
  `${staticMemory('1Gi')}\nevictionHard: {memory.available: 5%}`,
])('accepts %s', (text) => {
  expect(findings(run(text, '1.34'))).toEqual([]);
});

it('only warns of a DNS server that the kubelet ignores', () => {
  expect(findings(run('clusterDNS: [10.0.0.10, dns]', '1.34'))).toMatchObject([
    { severity: 'warning', code: 'validation/invalid', steps: ['clusterDNS', 1] },
  ]);
});

it('applies the rules of Windows to a kubelet with its flags', () => {
  const file = 'singleProcessOOMKill: true\npodLogsDir: C:\\var\\log\\pods';
  expect(errorsOf(resolve({ argv: ['--windows-service'], file }))).toMatchObject([
    { code: 'validation/not-supported', path: 'singleProcessOOMKill' },
  ]);
});

it.each(Object.entries(amendments.gates))(
  'asks for the gate that the comment on %s names, in some release',
  (path, { gate, example }) => {
    const config = path.split('.').reduceRight((value, key) => ({ [key]: value }), example);
    const file = Object.entries({ ...config, featureGates: { [gate]: false } })
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
      .join('');
    const messages = releases.flatMap(({ minor }) =>
      run(file, `1.${minor}`).diagnostics.map(({ message }) => message),
    );
    expect(messages.join()).toContain(
      `\`${path}\` has a value that needs the feature gate \`${gate}\``,
    );
  },
);
