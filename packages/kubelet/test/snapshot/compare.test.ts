import {
  diffKubelets,
  findChangedSettings,
  findLatestKubelets,
  maskSecrets,
} from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { HEADER, kubeletOf, kubeletsOf, logOf, versionLine } from './support.js';

const diff = (a, b) => diffKubelets(...[a, b].map((text) => kubeletOf(text, { version: '1.34' })));

describe('diffKubelets', () => {
  const log = logOf(['FLAG: --config="/c.yaml"', 'FLAG: --max-pods="58"', versionLine('v1.34.1')]);

  it('compares what both inputs show, and lists the rest', () => {
    const { differences, notCompared } = diff(log, `${HEADER}maxPods: 59`);
    expect(differences).toEqual([{ path: 'maxPods', before: 58, after: 59 }]);
    expect(notCompared).toEqual(expect.arrayContaining(['port', '--config']));
  });

  it('compares flags by value', () => {
    const before =
      'kubelet --node-labels=a=1,b=2 --root-dir=/var/lib/kubelet --node-ip=192.0.2.1 --lock-file=$A';
    expect(diff(before, 'kubelet --node-labels=b=2,a=1 --lock-file=/l')).toEqual({
      differences: [{ path: '--node-ip', before: '192.0.2.1' }],
      notCompared: ['--lock-file'],
    });
  });

  it('knows that a flag replaces a whole map, and that a patch may not', () => {
    const whole = 'kubelet --kube-reserved=cpu=1,pid=9';
    expect(diff(whole, 'kubelet-arg: kube-reserved=cpu=1').differences).toEqual([
      { path: 'kubeReserved[pid]', before: '9' },
    ]);
    expect(diff(whole, 'kubeReserved: {cpu: "1"}').notCompared).toContain('kubeReserved[pid]');
  });

  it('compares the values of gates where one side is metrics', () => {
    const metrics = 'kubernetes_feature_enabled{name="MemoryQoS",stage="ALPHA"} 1';
    expect(diff(HEADER, metrics).differences).toEqual([
      { path: 'featureGates[MemoryQoS]', before: false, after: true },
    ]);
  });
});

it('lists a value at its default only where the default is not known to apply', () => {
  expect(findChangedSettings(kubeletOf('kubelet --max-pods=110'))).toEqual([]);
  expect(findChangedSettings(kubeletOf('kubelet-arg: max-pods=110'))).toEqual([
    { path: 'maxPods', value: 110, default: 110, source: { kind: 'flag', name: 'max-pods' } },
  ]);
});

describe('findLatestKubelets', () => {
  const start = (version, time, { host, node } = {}) =>
    logOf(
      [
        versionLine(version),
        ...(node
          ? [
              `"Creating Container Manager object based on Node Config" nodeConfig={"NodeName":"${node}"}`,
            ]
          : []),
      ],
      { time, prefix: host ? `Mar 07 09:15:02 ${host} kubelet[812]: ` : '' },
    );
  const [early, late] = ['0307 08:00:00', '0307 10:00:00'];

  it.each([
    [{ a: start('v1.2', late) + start('v1.1', early) }, 'v1.2'],
    [{ a: start('v1.1', '0107 08:00:00') + start('v1.2', '0907 08:00:00') }, 'v1.2'],
    [{ 'a.log': start('v1.2', late), 'a.log.2.gz': start('v1.1', early) }, 'v1.2'],
    [{ 'a.log-20250301': start('v1.1', early), 'a.log': start('v1.2', late) }, 'v1.2'],
    [{ 'a.log': start('v1.2', late), 'b.log': start('v1.1', early) }, 'v1.2,v1.1'],
    [{ a: start('v1.2', late, { host: 'n' }), b: start('v1.1', early, { host: 'n' }) }, 'v1.2'],
    [{ a: start('v1.2', late, { host: 'm' }) + start('v1.1', early, { host: 'n' }) }, 'v1.2,v1.1'],
    [{ a: start('v1.1', early, { node: 'm' }) + start('v1.2', late, { node: 'n' }) }, 'v1.1,v1.2'],
    [{ a: start('v1.1', early) + start('v1.2', late, { node: 'n' }) }, 'v1.2'],
  ])('picks by time and node: %#', (files, versions) => {
    const all = Object.entries(files).flatMap(([file, text]) => kubeletsOf(text, { file }));
    expect(
      findLatestKubelets(all)
        .map(({ version }) => version)
        .join(),
    ).toBe(versions);
  });

  it.each(['localhost', 'localhost.localdomain'])('does not tell nodes by the host %s', (host) => {
    const all = [
      kubeletOf(start('v1.1', early, { host }), { file: 'a.log' }),
      kubeletOf(start('v1.2', late, { host }), { file: 'b.log' }),
    ];
    expect(findLatestKubelets(all)).toEqual(all);
  });
});

describe('maskSecrets', () => {
  it.each([
    kubeletOf(`${HEADER}staticPodURLHeader: {Authorization:Bearer S3CR}`),
    kubeletOf(`${HEADER}staticPodURL: https://u:S3CR/x@example.com/p`),
    diff('kubelet --manifest-url-header=A:S3CR --storage-driver-password=S3CR', 'kubelet --v=0'),
    findChangedSettings(kubeletOf('kubelet --manifest-url=https://S3CR@example.com')),
    [{ flags: { 'storage-driver-password': 'S3CR' } }],
    { staticPodURLHeader: { A: ['S3CR'] } },
    { argv: ['--storage-driver-password', 'S3CR', '--manifest-url-header=A:Bearer S3CR'] },
    {
      steps: ['staticPodURLHeader', 'A:S3CR'],
      message: 'Running kubelet --manifest-url=a://u:S3CR@b --v=2',
    },
  ])('masks any result: %#', (value) => {
    expect(JSON.stringify(value)).toContain('S3CR');
    expect(JSON.stringify(maskSecrets(value))).not.toContain('S3CR');
  });
});
