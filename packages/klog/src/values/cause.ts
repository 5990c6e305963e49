import type { LogEntry } from '../entry.js';
import { errorLinks } from './error-links.js';
import { statementOf } from './statement.js';

/** A Go error, unwrapped. Each caller puts its own words in front, so the cause comes last. */
export interface Cause {
  /**
   * The links, outermost first. Quotes around a nested error and gRPC's `rpc error` wrappers are
   * removed, and a dumped object is shortened to its first field.
   */
  chain: string[];
  /** The last link, such as `connection refused`. The link before it often names the object. */
  root: string;
}

/**
 * Unwraps the error that an entry reports: the field `err` or `error` at any severity, or the reason
 * or printf-style message of a warning or worse. It also reads lines of logrus and zap. Gives
 * `undefined` if the entry reports no error.
 *
 * @example
 * ```ts
 * import { parseLog, toCause } from 'kubeparse/klog';
 *
 * const log = `E0307 09:15:02.000100     812 pull.go:64] "Pull failed" err="rpc error: code = Unknown desc = resolving shop/web:v9: manifest unknown"`;
 * const [cause] = parseLog(log).map(toCause);
 * console.log(cause?.chain); // [ 'resolving shop/web:v9', 'manifest unknown' ]
 * console.log(cause?.root); // manifest unknown
 * ```
 * @category Read values in records
 */
export function toCause(entry: LogEntry): Cause | undefined {
  if (entry.kind === 'refused') return undefined;
  const { message, error, fields, structured } = statementOf(entry);
  const isTrouble = entry.severity !== undefined && entry.severity !== 'info';
  if (!isTrouble && !('err' in fields || 'error' in fields)) return undefined;
  const chain = errorLinks(error ?? (structured || !isTrouble ? '' : message));
  const root = chain.at(-1);
  return root === undefined ? undefined : { chain, root };
}
