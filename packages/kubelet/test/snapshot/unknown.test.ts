import { parseLog } from '@kubeparse/klog';
import { createKubeletCollector, defaultConfig, parseKubelets } from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { corpusFiles, corpusJson, corpusText } from '../../../../test/support/corpus.js';
import { HEADER, findingsOf, kubeletOf, kubeletsOf, logOf, versionLine } from './support.js';

const ROW = 'root 812 1 2 09:15 ? 00:00:01 kubelet --max-pods=40';
const UNIT = '/etc/systemd/system/kubelet.service';

describe('a part that was not seen', () => {
  it.each([
    ['cut off', `${ROW} --kubeconfig=/et>`],
    ['cut off', `${ROW} --kubeconf`],
    ['cut off', `${ROW} --kubeconfig`],
    ['cut off', `${ROW} --node-labels=a=`.padEnd(80, 'b')],
    [
      'cut off',
      `${ROW} --v=2\n${'root 813 1 2 09:15 ? 00:00:01 containerd'.padEnd(ROW.length + 6, 'd')}`,
    ],
    ['wrapped', `${ROW} --kubeconfig=/e\ntc/k --v=2`],
    ['/c.yaml', `${ROW} --config=/c.yaml`],
    ['/d/', `${ROW} --config-dir=/d`],
    ['/bad.yaml', `${ROW} --config=/bad.yaml`],
    ['/e/a.conf', `${ROW} --config-dir=/e`],
    ['more flags', 'kubelet --max-pods=40 $MORE'],
    ['more flags', 'kubelet --max-pods=40 "$@"'],
    ['--config', 'kubelet --max-pods=40 --config=$FILE'],
    ['how the script runs', 'if [ -f a ]; then A=--v=2; fi\nkubelet --max-pods=40 $A'],
    ['not all known', '[Service]\nEnvironmentFile=-/env\nExecStart=kubelet --max-pods=40 $A'],
    ['not all known', 'ExecStart={ path=kubelet ; argv[]=kubelet --max-pods=40 $A ; pid=0 }'],
    ['1.19', 'docker run a/kubelet:v1.19.3 --max-pods=40 --allow-privileged'],
  ])('leaves no default, and says why: %s in %j', (words, text) => {
    const files = { '/bad.yaml': '[', '/e/': '' };
    const kubelet = kubeletOf(text, { files, unreadableFiles: ['/e/a.conf', '/other/b.conf'] });
    expect(kubelet).toMatchObject({
      complete: false,
      hasAllGates: false,
      gaps: [expect.stringContaining(words)],
    });
    expect(kubelet.config.maxPods).toBe(40);
    expect(kubelet.config.authentication).toBeUndefined();
    expect(JSON.stringify(kubelet.sources)).not.toContain('default');
  });

  it('hides only one setting if only its value is not known', () => {
    const kubelet = kubeletOf('kubelet --max-pods=$(nproc) --feature-gates=$GATES');
    expect([kubelet.config.maxPods, kubelet.config.port, kubelet.gates]).toEqual([
      undefined,
      10250,
      {},
    ]);
    expect(parseKubelets('kubelet --max-pods=$(nproc)').ok).toBe(true);
  });

  it('is named until it is supplied', () => {
    const files = { [UNIT]: '[Service]\nEnvironmentFile=-/env\nExecStart=kubelet $A' };
    const read = (options = {}) => kubeletOf({ unit: 'kubelet.service' }, { files, ...options });
    expect(read().missingFiles).toEqual(['/env']);
    files['/env'] = 'A=--config=/c.yaml';
    expect(read().missingFiles).toEqual(['/c.yaml']);
    files['/c.yaml'] = HEADER;
    expect(read()).toMatchObject({
      complete: true,
      missingFiles: [],
      config: defaultConfig().value,
    });
    const broken = read({ unreadableFiles: [`${UNIT}.d/10-a.conf`] });
    expect([broken.hasAllFlags, findingsOf(broken)]).toEqual([false, ['input/unreadable-file']]);
  });

  it('still leaves the gates that the release locks', () => {
    const { gates } = kubeletOf(`${ROW} --config=/c.yaml`, { version: '1.34' });
    expect([gates.SidecarContainers?.enabled, gates.MemoryQoS]).toEqual([true, undefined]);
  });

  it('may put a conflict right, but not a wrong value', () => {
    const text = 'kubelet-arg: [cgroups-per-qos=false, port=70000]';
    expect(findingsOf(kubeletOf(text)).sort()).toEqual([
      'validation/conflict',
      'validation/out-of-range!',
    ]);
  });

  it("includes the defaults of Windows that are not Linux's", () => {
    const { config, node } = kubeletOf('kubelet --windows-service');
    expect([node.os, config.port, config.resolvConf]).toEqual(['windows', 10250, undefined]);
  });
});

describe('an input without a version', () => {
  it.each([
    ['kubelet --v=2', '1.34'],
    ['kubelet --network-plugin=cni --container-runtime=docker', '1.23'],
    [`${HEADER}crashLoopBackOff: {maxContainerRestartPeriod: 5m}`, '1.35'],
    [`${HEADER}memoryReservationPolicy: None`, '1.36'],
  ])('%j is read as %s', (text, assumedVersion) => {
    const result = parseKubelets(text);
    expect(result).toMatchObject({ ok: true, value: [{ assumedVersion }] });
    expect(findingsOf(result).includes('version/inferred')).toBe(assumedVersion !== '1.34');
  });

  it('is refused if no release accepts it, unless the kubelet runs', () => {
    const flags = '--network-plugin=cni --fail-cgroupv1=false --acme=1';
    expect(
      [`kubelet ${flags}`, `812 kubelet ${flags}`].map((text) => parseKubelets(text).ok),
    ).toEqual([false, true]);
    expect(parseKubelets(`812 kubelet ${flags}`, { version: '1.34' }).ok).toBe(false);
  });

  it('is told by the flags that a dump has', () => {
    const { flags } = corpusJson('kubelet/startup/k3s-1.25.3.expected.json');
    const flagz = JSON.stringify({ kind: 'Flagz', metadata: { name: 'kubelet' }, flags });
    expect(kubeletOf(flagz).assumedVersion).toBe('1.25');
  });

  it('is told by the fields that /configz has', () => {
    const kubeletconfig = defaultConfig({ version: '1.30' }).value;
    expect(kubeletOf(JSON.stringify({ kubeletconfig })).assumedVersion).toBe('1.30');
  });
});

describe('a log', () => {
  const names = corpusFiles('kubelet/startup').filter((name) => name.endsWith('.log'));

  it.each(names)('%s shows only what its command line and files give', (name) => {
    const log = corpusText(`kubelet/startup/${name}`);
    const { version, argv, files } = corpusJson(
      `kubelet/startup/${name.replace('.log', '.expected.json')}`,
    );
    const logged = kubeletOf(log, { version });
    const collector = createKubeletCollector({ version });
    for (const entry of parseLog(log)) collector.push(entry);
    expect(collector.result()).toEqual([logged]);

    const { ok, value } = parseKubelets({ argv }, { version, files });
    const valuesOf = ({ gates }) =>
      Object.fromEntries(Object.entries(gates).map(([gate, { enabled }]) => [gate, enabled]));
    if (ok) expect(valuesOf(value[0])).toMatchObject(valuesOf(logged));
  });

  it('of a release before the tables gives its dump, and no default', () => {
    const kubelet = kubeletOf(
      logOf(['FLAG: --config=""', 'FLAG: --max-pods="58"', 'Version: v1.19.6']),
    );
    expect([kubelet.config, kubelet.gaps.join()]).toEqual([
      { maxPods: 58 },
      expect.stringContaining('v1.19.6'),
    ]);
  });

  it('of k3s gives the last command of each node, with the files of the next call', () => {
    const line = (host, time, flags) =>
      `Mar 07 ${time} ${host} k3s[8]: time="2025-03-07T${time}Z" level=info msg="Running kubelet ${flags}"\n`;
    const started = logOf([versionLine('v1.33.1+k3s1')], { prefix: 'Mar 07 10:00:01 a k3s[8]: ' });
    const log =
      line('a', '10:00:00', '--config=/c') +
      started +
      line('b', '09:00:00', '--v=2') +
      line('a', '08:00:00', '--v=3');
    expect(kubeletsOf(log).slice(1)).toMatchObject([
      { form: 'k3s-log', host: 'a', version: 'v1.33.1+k3s1', missingFiles: ['/c'] },
      { host: 'b', complete: true },
    ]);
    const collector = createKubeletCollector();
    for (const entry of parseLog(log)) collector.push(entry);
    expect(collector.result({ files: { '/c': `${HEADER}maxPods: 4` } })[1].config.maxPods).toBe(4);
  });

  it('needs a valid version for its collector', () => {
    expect(() => createKubeletCollector({ version: 'next' })).toThrow(RangeError);
  });
});

describe('the codes of gaps', () => {
  it.each([
    [[], 'kubelet --max-pods=40'],
    [['partial-input'], `${ROW} --kubeconfig=/et>`],
    [['unknown-value'], 'kubelet --max-pods=40 $MORE'],
    [['unknown-value'], 'kubelet --max-pods=$N'],
    [['unread-file', 'unknown-value'], 'kubelet --config=/c.yaml --max-pods=$N'],
    [['tool-settings'], 'k3s agent --kubelet-arg=max-pods=40'],
    [['not-shown'], 'kubernetes_feature_enabled{name="MemoryQoS",stage="ALPHA"} 0'],
    [['unknown-defaults'], 'kubelet --max-pods=40', '1.99'],
  ])('are %j for %j', (codes, input, version = '1.33') => {
    const { gaps, gapCodes } = kubeletOf(input, { version });
    expect(gapCodes).toEqual(codes);
    expect(gaps).toHaveLength(codes.length);
  });
});
