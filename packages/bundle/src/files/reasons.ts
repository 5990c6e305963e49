import type { FileOutcome } from './types.js';

/** The reasons for files that have nothing for us. */
export const HARMLESS = {
  empty: 'it is empty',
  unknown: 'it is neither a log nor Kubernetes objects',
  otherKinds: 'it holds no Pod, Event or Node',
  onlyTime: 'it tells only when the bundle was taken',
  collectorLog: "it is the collector's own log",
};

/** The reason for a file that holds only kubectl's complaint. */
export const NO_ANSWER = 'the API server did not answer the request for it';

/** The reason for a table, a description or an unread object that shows trouble. */
export const FAULT_AS_TEXT =
  'it shows a Pod or a Node that is not ready, in a form that was not read';

/** The reason for a copy of a terminal in which a command failed, or printed objects in another form. */
export const UNREAD_OUTPUT = 'it holds an error of kubectl, or objects in a form that was not read';

/**
 * Whether a file may hide a fault: it is damaged, packed or unreadable, shows a fault in a table, or its collector failed.
 * A file that is empty, or of no use to a report, was not missed.
 *
 * @category Explain a support bundle
 */
export function wasMissed({ reason }: FileOutcome): boolean {
  return reason !== undefined && !Object.values(HARMLESS).includes(reason);
}
