import {
  describeFeatureGate,
  formatFeatureGates,
  parseFeatureGates,
  resolveFeatureGates,
} from '@kubeparse/kubelet';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { corpusFiles, corpusJson } from '../../../../test/support/corpus.js';
import { codesOf, valueOf } from '../../../../test/support/results.js';
import { gates as histories, releases } from '../../scripts/releases.js';

const RELEASES = releases.map(({ minor }) => `1.${minor}`);
const resolve = (gates, version = '1.34') => resolveFeatureGates(gates, { version });

describe('the syntax of --feature-gates', () => {
  it('takes every spelling of a boolean, blanks, empty items and repeats', () => {
    const gates = valueOf(parseFeatureGates(',A=1, B = F ,,C=True,A=FALSE,__proto__=t,'));
    expect(Object.entries(gates)).toEqual([
      ['A', false],
      ['B', false],
      ['C', true],
      ['__proto__', true],
    ]);
  });

  it.each(['A', 'A=', 'A=on', 'A=tRUE', 'A="true"', 'A=true=true', ' '])('refuses %j', (item) => {
    const result = parseFeatureGates(`B=true,${item}`);
    expect([result.ok, result.value, codesOf(result)]).toEqual([
      false,
      { B: true },
      ['gate/syntax'],
    ]);
  });

  it('reads back what it writes', () => {
    const name = fc.string().filter((text) => !/[,=]/.test(text) && text === text.trim());
    fc.assert(
      fc.property(fc.dictionary(name, fc.boolean()), (gates) => {
        expect(valueOf(parseFeatureGates(formatFeatureGates(gates)))).toEqual(gates);
      }),
    );
  });

  it.each(['a,b', 'a=b', ' a'])('will not write the name %j', (name) => {
    expect(() => formatFeatureGates({ [name]: true })).toThrow(RangeError);
  });
});

describe('describeFeatureGate', () => {
  it('gives back the data for every gate and release', () => {
    for (const [name, { stages, removed }] of Object.entries(histories)) {
      const want = RELEASES.map((release, index) => {
        const isRemoved = removed !== null && release >= removed;
        const span = isRemoved ? undefined : stages.findLast(({ from }) => from <= release);
        const stage = span?.stage ?? (isRemoved ? 'removed' : 'not-yet-added');
        const verified = releases[index].hasBinary && !span?.defaultFromSource;
        return [stage, span?.default, span?.locked, removed ?? undefined, verified];
      });
      const got = RELEASES.map((release) => describeFeatureGate(name, { version: release })).map(
        (facts) => [facts.stage, facts.default, facts.locked, facts.removedIn, facts.verified],
      );
      expect(got, name).toEqual(want);
    }
  });

  it.each([
    ['DisableNodeKubeProxyVersion', '1.31.0', true],
    ['DisableNodeKubeProxyVersion', '1.31.1', false],
    ['DisableNodeKubeProxyVersion', '1.31', false],
    ['MaxUnavailableStatefulSet', 'v1.35.3-eks-1', true],
    ['MaxUnavailableStatefulSet', '1.35.4', false],
    ['OrderedNamespaceDeletion', '1.31.6', undefined],
    ['OrderedNamespaceDeletion', '1.31.7', false],
  ])('follows the patch release: %s in %s is %s by default', (name, version, value) => {
    expect(describeFeatureGate(name, { version }).default).toBe(value);
  });

  it('marks the facts of a provisional release', () => {
    expect(describeFeatureGate('SidecarContainers', { version: '1.37' })).toMatchObject({
      stage: 'removed',
      provisional: true,
    });
    expect(
      describeFeatureGate('SidecarContainers', { version: '1.36' }).provisional,
    ).toBeUndefined();
  });

  it('knows nothing of a name that upstream never had', () => {
    expect(describeFeatureGate('constructor')).toEqual({
      stage: 'unknown',
      verified: false,
    });
  });

  it('uses the nearest release beyond the tables, and says so', () => {
    const facts = describeFeatureGate('CPUManager', { version: '1.19' });
    expect(facts).toMatchObject({ stage: 'beta', verified: false });
    expect(() => describeFeatureGate('CPUManager', { version: 'new' })).toThrow(RangeError);
  });
});

describe('resolveFeatureGates', () => {
  it.each(RELEASES)('finds nothing wrong with the defaults of %s', (release) => {
    expect(codesOf(resolve({}, release))).toEqual(release === '1.37' ? ['version/unverified'] : []);
  });

  it('sets the gates that a real kubelet sets for AllAlpha', () => {
    const want = corpusJson('kubelet/startup/all-alpha-1.32.3.expected.json');
    const gates = valueOf(resolve({ AllAlpha: true, EventedPLEG: false }, want.version));
    const set = Object.entries(gates).filter(([, { setBy }]) => setBy !== 'default');
    expect(Object.fromEntries(set.map(([name, { enabled }]) => [name, enabled]))).toEqual(
      want.featureGates,
    );
  });

  it('warns of the gates that real kubelets warn of', () => {
    const starts = corpusFiles('kubelet/startup')
      .filter((name) => name.endsWith('.json'))
      .map((name) => corpusJson(`kubelet/startup/${name}`))
      .filter(({ gateMapPrinted, versionInLog }) => gateMapPrinted && versionInLog);
    expect(starts.flatMap(({ gateWarnings }) => gateWarnings)).not.toEqual([]);
    for (const { featureGates, version, gateWarnings } of starts) {
      expect(
        resolve(featureGates, version)
          .diagnostics.map((d) => d.code + d.path)
          .sort(),
      ).toEqual(gateWarnings.map(({ kind, gate }) => `gate/${kind}featureGates[${gate}]`).sort());
    }
  });

  it('lets an explicit gate beat AllBeta, and leaves other stages alone', () => {
    expect(valueOf(resolve({ AllBeta: false, NodeSwap: true }, '1.32'))).toMatchObject({
      NodeSwap: { enabled: true, setBy: 'explicit' },
      GracefulNodeShutdown: { enabled: false, setBy: 'AllBeta', default: true },
      CPUManager: { enabled: true, setBy: 'default' },
    });
  });

  it.each([
    [{ MemoryQOS: true }, '1.34', false, 'gate/unknown', 'did you mean `MemoryQoS`'],
    [{ DynamicKubeletConfig: false }, '1.32', false, 'gate/removed', 'in 1.26'],
    [{ ImageVolume: true }, '1.30', false, 'gate/not-yet-added', 'before 1.31'],
    [{ SidecarContainers: false }, '1.34', false, 'gate/locked', 'locked to true'],
    [{ DynamicResourceAllocation: false }, '1.35', false, 'gate/locked', 'locked to true'],
    [{ CPUManager: false }, '1.27', false, 'gate/locked', 'locked to true'],
    [{ KubeletCredentialProviders: true }, '1.28', false, 'gate/removed', 'in 1.28'],
    [{ PodIndexLabel: true }, '1.35', false, 'gate/removed', 'in 1.35'],
    [{ ImageVolumeWithDigest: true }, '1.35', false, 'gate/not-yet-added', 'before 1.36'],
    [{ TopologyManagerPolicyOptions: false }, '1.36', false, 'gate/locked', 'locked to true'],
    [{ ProbeHostPodSecurityStandards: true }, '1.34', true, 'gate/ga', '1.35 refuses'],
    [{ SeparateCacheWatchRPC: true }, 'v1.29.2', false, 'gate/not-yet-added', 'before 1.29.3'],
    [{ CPUManager: true }, '1.32', true, 'gate/ga', '1.33 refuses'],
    [{ KMSv1: true }, '1.34', true, 'gate/deprecated', 'a later release'],
    [
      { GracefulNodeShutdown: false, WindowsGracefulNodeShutdown: false },
      '1.35',
      false,
      'gate/dependency',
      'on by default',
    ],
    [{}, 'x', false, 'version/invalid', '`x`'],
  ])('judges %j in %s', (gates, version, ok, code, words) => {
    expect(resolve(gates, version)).toMatchObject({
      ok,
      diagnostics: [{ code, message: expect.stringContaining(words) }],
    });
  });

  it('enforces dependencies only from 1.35', () => {
    expect(resolve({ ClusterTrustBundleProjection: true }, '1.34').ok).toBe(true);
    expect(resolve({ ClusterTrustBundleProjection: true }, '1.35').ok).toBe(false);
    expect(
      resolve({ ClusterTrustBundleProjection: true, ClusterTrustBundle: true }, '1.35').ok,
    ).toBe(true);
  });

  it('follows a dependency that a later release drops', () => {
    const needs = (version) => describeFeatureGate('PodCertificateRequest', { version }).dependsOn;
    expect(['1.34', '1.35', '1.36', '1.37'].map(needs).map(String)).toEqual([
      '',
      'AuthorizeNodeWithSelectors',
      'AuthorizeNodeWithSelectors',
      '',
    ]);
  });

  it("reports a vendor's gate as unknown, with the value asked for", () => {
    const result = resolveFeatureGates({ AcmeTurbo: true }, { version: '1.34', vendorBuild: true });
    expect(codesOf(result)).toEqual(['gate/unknown']);
    expect(valueOf(result).AcmeTurbo).toMatchObject({ stage: 'unknown', enabled: true });
    expect(valueOf(resolve({})).AcmeTurbo).toBeUndefined();
  });
});
