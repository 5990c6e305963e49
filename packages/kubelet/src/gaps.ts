/**
 * Why an input does not show everything. Later releases may add codes.
 *
 * - `partial-input`: the input is cut off, wrapped, damaged or an excerpt.
 * - `unknown-value`: a variable's value, or the way that a script runs, is not known.
 * - `unread-file`: a file that may hold settings was not read.
 * - `tool-settings`: a tool such as kubeadm adds settings of its own.
 * - `not-shown`: this kind of input, or a log of this verbosity, never shows it.
 * - `unknown-defaults`: the tables lack the release or the platform.
 */
export type GapCode =
  | 'partial-input'
  | 'unknown-value'
  | 'unread-file'
  | 'tool-settings'
  | 'not-shown'
  | 'unknown-defaults';

/** Something that an input does not show. */
export interface Gap {
  readonly code: GapCode;
  readonly message: string;
}

export const gapOf = (code: GapCode, message: string): Gap => ({ code, message });

/** The gaps as a snapshot has them. `false` stands for one that does not apply. */
export function listGaps(found: readonly (Gap | false)[]): {
  complete: boolean;
  gaps: string[];
  gapCodes: GapCode[];
} {
  const codes = new Map(found.flatMap((gap) => (gap ? [[gap.message, gap.code]] : [])));
  return { complete: codes.size === 0, gaps: [...codes.keys()], gapCodes: [...codes.values()] };
}
