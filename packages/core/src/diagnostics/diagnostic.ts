/**
 * One thing that is wrong with an input, and where. Lines and columns are 1-based and count
 * UTF-16 units, as editors do; the end is exclusive.
 */
export interface Diagnostic<Code extends string = string> {
  /** An error makes its result fail; a warning does not. */
  severity: 'error' | 'warning';
  /** A stable `<area>/<what>` to match on. Later releases may add codes. */
  code: Code;
  /** The cause and, where there is one, the fix. For people: the wording may change. */
  message: string;
  /** The field concerned, such as `spec.containers[0].resources.limits[cpu]`. */
  path?: string;
  /** The same field as data: `['spec', 'containers', 0, 'resources', 'limits', 'cpu']`. */
  steps?: (string | number)[];
  /** Which object of the input `path` is in, counted from 0. */
  objectIndex?: number;
  /** The caller's name for the input. */
  file?: string;
  /** The line on which the problem starts. */
  line?: number;
  /** The column at which it starts. */
  column?: number;
  /** The line on which it ends. */
  endLine?: number;
  /** The column just after it. */
  endColumn?: number;
  /** The text that should replace the range, where the fix is sure. */
  suggestion?: string;
  /** The lines around it may hold a credential, so they must not be shown. */
  sensitive?: true;
}

/** The fields of a diagnostic that say where it is. */
export type Place = Omit<Diagnostic, 'severity' | 'code' | 'message'>;

/** Makes a diagnostic that fails its result. */
export function errorOf<Code extends string>(
  code: Code,
  message: string,
  place?: Place,
): Diagnostic<Code> {
  return { severity: 'error', code, message, ...place };
}

/** Makes a diagnostic that leaves its result ok. */
export function warningOf<Code extends string>(
  code: Code,
  message: string,
  place?: Place,
): Diagnostic<Code> {
  return { severity: 'warning', code, message, ...place };
}
