// The snapshot of a kubelet whose metrics give the value of each gate, but not who set it.
import { getOwn } from '@kubeparse/core/internal';
import { keyPath } from '../config/settings.js';
import type { SettingSource } from '../config/types.js';
import { type MetricsDescription, originOf } from '../forms/form.js';
import { gapOf, listGaps } from '../gaps.js';
import type { EffectiveGate } from '../gates/gate.js';
import { describeFeatureGate } from '../gates/table.js';
import { nodeFacts } from './node.js';
import type { SnapshotOptions } from './options.js';
import type { KubeletSnapshot } from './snapshot.js';
import { inferVersion, isInTables, outsideTablesGap, reportedVersion } from './version.js';

const GAP = /* @__PURE__ */ gapOf(
  'not-shown',
  'metrics show no flags and no settings, and a gate that is set to its default looks as if it were not set',
);

export function snapshotOfMetrics(
  kubelet: MetricsDescription,
  options: SnapshotOptions,
): KubeletSnapshot {
  const stated = reportedVersion(kubelet.version) ?? options.version;
  const version = stated ?? inferFromGates(kubelet);
  const groups = ['AllAlpha', 'AllBeta'].filter((name) => kubelet.gates.get(name)?.enabled);
  const usual =
    options.resolveGates(Object.fromEntries(groups.map((name) => [name, true])), { version })
      .value ?? {};

  const gates = Array.from(kubelet.gates, ([name, { enabled }]): [string, EffectiveGate] => {
    const expected = getOwn(usual, name);
    if (expected?.enabled === enabled) return [name, expected];
    // A gate that the tables lack may be at its vendor's default.
    const setBy = expected ? 'explicit' : 'default';
    return [name, { ...describeFeatureGate(name, { version }), enabled, setBy }];
  });
  // Only the defaults of a known release show which gates someone has set.
  const isKnownRelease = stated !== undefined && isInTables(stated);
  const chosen = isKnownRelease ? gates.filter(([, { setBy }]) => setBy === 'explicit') : [];
  const sources = chosen.map(([name]): [string, SettingSource] => [
    keyPath('featureGates', name),
    { kind: 'log', line: kubelet.gates.get(name)?.line ?? 1 },
  ]);
  const featureGates = Object.fromEntries(chosen.map(([name, { enabled }]) => [name, enabled]));
  return {
    ...originOf(kubelet),
    ...(stated === undefined ? { assumedVersion: version } : { version }),
    config: chosen.length > 0 ? { featureGates } : {},
    sources: Object.fromEntries(sources),
    flags: {},
    givenFlags: [],
    gates: Object.fromEntries(gates),
    hasAllFlags: false,
    // The input may be only the lines that `grep` has left.
    hasAllGates: Object.keys(usual).every((name) => kubelet.gates.has(name)),
    ...listGaps([GAP, !isInTables(version) && outsideTablesGap(version)]),
    missingFiles: [],
    node: nodeFacts(kubelet.node, [], options.files),
    diagnostics: [],
  };
}

/** The release in which the gates have the stages that the metrics give them. GA has no label. */
function inferFromGates({ gates }: MetricsDescription): string {
  return inferVersion((version) => {
    const others = [...gates].filter(
      ([name, { stage }]) =>
        describeFeatureGate(name, { version }).stage !== (stage.toLowerCase() || 'ga'),
    );
    return { diagnostics: [], mismatches: others.length };
  }).version;
}
