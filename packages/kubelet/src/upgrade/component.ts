// What a release makes of the flags and gates of a component other than the kubelet.
import type { Diagnostic } from '@kubeparse/core';
import { errorOf, excerpt, warningOf } from '@kubeparse/core/internal';
import type { ComponentSnapshot } from '../control-plane/component.js';
import { historyOf } from '../control-plane/flag-table.js';
import { explicitGates, resolveComponentGates } from '../control-plane/gates.js';
import { at } from '../flags/explain.js';
import { gateMinor } from '../gates/table.js';
import { COMPONENT_BINARY_MINORS } from '../generated/control-plane-flags.js';
import { changesBetween } from './gates.js';
import type { GateChange, UpgradeCode } from './upgrade.js';

/** What the target says about a component, and the gates whose defaults change for it. */
export function checkComponent(
  snapshot: ComponentSnapshot,
  from: string,
  to: string,
  vendorBuild: boolean | undefined,
): { findings: Diagnostic<UpgradeCode>[]; gates: GateChange[] } {
  const { component, form, givenFlags, flags, gaps } = snapshot;
  const minor = gateMinor(to).value ?? 0;
  const now = resolveComponentGates(snapshot, from);
  const then = resolveComponentGates(snapshot, to, vendorBuild);
  const isRunning = form === 'log' || form === 'process';
  const given = new Set(givenFlags);
  const silent = Object.keys(flags)
    .filter(
      (name) => !given.has(name) && minor >= (historyOf(component, name)?.absentFrom ?? Infinity),
    )
    .map((name) => `--${name}`);
  const dumpGap = `a dump does not show whether these flags are given, and ${to} refuses them: ${silent.join(', ')}`;
  const unverified = `the flags of ${component} 1.${minor} come from source or release notes, not from its binary`;
  const findings = [
    ...givenFlags.flatMap((name) => checkFlag(snapshot, name, minor) ?? []),
    // A component that runs with an unknown gate has it from its vendor.
    ...then.diagnostics.map((found): Diagnostic<UpgradeCode> =>
      isRunning && found.code === 'gate/unknown' ? { ...found, severity: 'warning' } : found,
    ),
    ...[...gaps, ...(silent.length > 0 ? [dumpGap] : [])].map((gap) =>
      warningOf('upgrade/incomplete', gap),
    ),
    ...(COMPONENT_BINARY_MINORS.includes(minor)
      ? []
      : [warningOf('version/unverified', unverified)]),
  ];
  const named = Object.keys(explicitGates(snapshot).value ?? {});
  return { findings, gates: changesBetween(now.value ?? {}, then.value ?? {}, named, to) };
}

function checkFlag(
  { component }: ComponentSnapshot,
  name: string,
  minor: number,
): Diagnostic<UpgradeCode> | undefined {
  const flag = excerpt(`--${name}`);
  const history = historyOf(component, name);
  if (!history) {
    const message = `${flag} is not a known flag of ${component}, which refuses it unless it is hidden or a vendor's`;
    return warningOf('flag/unknown', message, at(name));
  }
  const { absentUntil, first, last, absentFrom } = history;
  if (minor >= absentFrom) {
    const when = absentFrom === last + 1 ? 'in' : `after 1.${last}, at the latest in`;
    return errorOf(
      'flag/removed',
      `${flag} was removed ${when} 1.${absentFrom}; stop passing it`,
      at(name),
    );
  }
  if (minor <= absentUntil) {
    return errorOf(
      'flag/too-new',
      `${flag} does not exist in 1.${minor}; 1.${first} has it`,
      at(name),
    );
  }
  if (minor >= first && minor <= last) return undefined;
  const [has, lacks] = minor < first ? [first, absentUntil] : [last, absentFrom];
  const message = `1.${has} takes ${flag} and 1.${lacks} refuses it; what 1.${minor} does is not known`;
  return warningOf('upgrade/incomplete', message, at(name));
}
