// What a snapshot must leave out, or may not claim, because a part of the input was not seen.
import type { Diagnostic } from '@kubeparse/core';
import { warningOf } from '@kubeparse/core/internal';
import { kubeletUnitPaths } from '../argv/systemd/resolve-unit.js';
import { cleanPath } from '../config/paths.js';
import type { ReadStart } from '../config/resolve/read-start.js';
import type { SettingsDescription } from '../forms/form.js';
import { type Gap, gapOf } from '../gaps.js';
import type { KubeletCode } from './snapshot.js';
import { isInTables, outsideTablesGap } from './version.js';

/** What was not seen of a kubelet. */
export interface Unseen {
  readonly gaps: Gap[];
  /** Whether any setting could be another than its default. */
  readonly hidesDefaults: boolean;
  /** The fields whose value is not known, whatever a file says. */
  readonly hiddenFields: readonly string[];
  readonly hasAllFlags: boolean;
  readonly diagnostics: Diagnostic<KubeletCode>[];
}

const FILE_FLAGS: readonly string[] = ['config', 'config-dir'];
const MISSING_CODES: readonly string[] = [
  'unit/missing-file',
  'config/missing-file',
  'config/missing-directory',
];
/** What a setting or a gate in an unseen part could put right. */
const REPAIRABLE =
  /^(?:validation\/(?:conflict|needs-gate|required|fails-later)|gate\/dependency)$/;

export const isMissingFile = ({ code }: Diagnostic): boolean => MISSING_CODES.includes(code);
export const isRepairable = ({ code }: Diagnostic): boolean => REPAIRABLE.test(code);

export function findUnseen(
  kubelet: SettingsDescription,
  start: ReadStart,
  version: string,
  unreadableFiles: readonly string[] = [],
): Unseen {
  const { unknownValues, mayHaveMore } = start.commandLine;
  const unit = kubelet.file?.endsWith('.service') ? kubelet.file : undefined;
  const unreadableUnits = filesUnder(
    kubelet.form === 'unit' ? kubeletUnitPaths(unit) : [],
    unreadableFiles,
  );
  const unreadableDropIns = filesUnder(
    start.dropIns ? [start.dropIns.directory] : [],
    unreadableFiles,
  );
  const unreadable = [...unreadableUnits, ...unreadableDropIns];

  const flagGaps = [
    ...kubelet.gaps,
    ...(mayHaveMore
      ? [gapOf('unknown-value', 'a variable whose value is not known may hold more flags')]
      : []),
  ];
  const wholeGaps = [
    ...flagGaps,
    ...[...start.unread, ...unreadable].map((path) =>
      gapOf('unread-file', `${path} could not be read`),
    ),
    ...(isInTables(version) ? [] : [outsideTablesGap(version)]),
  ];
  const message = 'this file exists but could not be read, so what it sets is missing';
  return {
    gaps: [
      ...wholeGaps,
      ...unknownValues.map(({ name }) =>
        gapOf('unknown-value', `the value of \`--${name}\` is not known`),
      ),
    ],
    hidesDefaults:
      wholeGaps.length > 0 || unknownValues.some(({ name }) => FILE_FLAGS.includes(name)),
    hiddenFields: unknownValues.flatMap(({ field }) => field ?? []),
    hasAllFlags: kubelet.argv !== undefined && flagGaps.length + unreadableUnits.length === 0,
    diagnostics: unreadable.map((file) => warningOf('input/unreadable-file', message, { file })),
  };
}

/** The units and drop-ins among `files` that are at one of the places, or inside it. */
function filesUnder(places: readonly string[], files: readonly string[]): string[] {
  const isAt = (path: string, place: string): boolean =>
    `${cleanPath(path)}/`.startsWith(`${cleanPath(place)}/`);
  return files.filter(
    (path) => /\.(?:conf|service)$/.test(path) && places.some((place) => isAt(path, place)),
  );
}

/** Turns a verdict into a warning that says so, if a part that was not seen could put it right. */
export function withDoubt<Code extends string>(diagnostic: Diagnostic<Code>): Diagnostic<Code> {
  const stops = diagnostic.severity === 'error' || diagnostic.code === 'validation/fails-later';
  if (!stops || !isRepairable(diagnostic)) return diagnostic;
  const message = `${diagnostic.message}, unless a part that was not read changes that`;
  return { ...diagnostic, severity: 'warning', message };
}
