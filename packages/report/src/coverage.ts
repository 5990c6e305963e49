import type { LogEntry, Severity } from '@kubeparse/klog';
import type { KubeletEvent } from '@kubeparse/kubelet';
import type { Program } from './programs.js';

/** What the report is based on, and what it could not see. */
export interface Coverage {
  /** How many entries were read. A record of several lines is one. */
  entries: number;
  /** The lines of other programs that state a level or report a known problem, by severity. */
  otherLines: Record<Severity, number>;
  /** Lines that are not klog, state no level and match no known problem. They may hide a fault. */
  notUnderstood: number;
  /** Entries that are cut off or damaged, or that stand for input that was not read. */
  damaged: number;
  /** The programs that wrappers, headings or source files name, in order of appearance. */
  components: string[];
  /** The nodes that wrappers name. */
  hosts: string[];
  /** Whether a kubelet wrote any of it. If not, the report says nothing about nodes and Pods. */
  hasKubelet: boolean;
  /** Whether a log has its newest line first. Such a log gives no outages. */
  backwards: boolean;
  /** What these logs cannot show, each as a sentence. */
  blindSpots: string[];
  /** The kind of each blind spot, in the same order, for programs to branch on. */
  blindSpotCodes: BlindSpotCode[];
}

/** What kind of evidence a report lacks. Only bundles have the last two. Later releases may add codes. */
export type BlindSpotCode =
  | 'backwards'
  | 'no-kubelet'
  | 'low-verbosity'
  | 'no-kernel'
  | 'no-traces'
  | 'unread-objects'
  | 'no-pods'
  | 'no-events';

/** What the rest of the report found out about the input. */
export interface Evidence {
  programs: readonly Program[];
  events: Partial<Record<KubeletEvent['type'], number>>;
  hasStarts: boolean;
  hasTraces: boolean;
  /** Whether the statuses of Pods were read beside the logs. */
  hasPods: boolean;
  /** Whether lists or failing statuses of Pods or Nodes stand among the lines of a log. */
  hasUnreadObjects: boolean;
}

interface CoverageCollector {
  push(entry: LogEntry, isProblem: boolean): void;
  result(evidence: Evidence): Coverage;
}

/** An API server renews a lease and writes events with the same code as a kubelet. */
const SHARED_EVENTS = /^(?:api-server-|certificate-)/;
const VERBOSE_EVENTS = ['pod-added', 'pod-updated', 'container-started', 'container-died'] as const;

export function isBackwards({ log }: Program): boolean {
  return log.backwardSteps > 0;
}

export function createCoverageCollector(): CoverageCollector {
  const counts = { entries: 0, notUnderstood: 0, damaged: 0 };
  const otherLines = { info: 0, warning: 0, error: 0, fatal: 0 };
  return {
    push(entry, isProblem) {
      counts.entries++;
      if (entry.diagnostics) counts.damaged++;
      if (entry.kind !== 'text') return;
      const severity = entry.severity ?? (isProblem ? 'error' : undefined);
      if (severity) otherLines[severity]++;
      else counts.notUnderstood++;
    },
    result(evidence) {
      const { programs, events, hasStarts } = evidence;
      const components = [...new Set(programs.flatMap(({ component }) => component ?? []))];
      const seen = {
        components,
        hosts: [...new Set(programs.flatMap(({ host }) => host ?? []))],
        hasKubelet:
          hasStarts ||
          components.includes('kubelet') ||
          Object.keys(events).some((type) => !SHARED_EVENTS.test(type)),
        backwards: programs.some(isBackwards),
      };
      const spots = blindSpotsOf(seen, evidence);
      return {
        ...counts,
        otherLines: { ...otherLines },
        ...seen,
        blindSpots: spots.map(([, sentence]) => sentence),
        blindSpotCodes: spots.map(([code]) => code),
      };
    },
  };
}

function blindSpotsOf(
  { components, hasKubelet, backwards }: Pick<Coverage, 'components' | 'hasKubelet' | 'backwards'>,
  { events, hasTraces, hasPods, hasUnreadObjects }: Evidence,
): [BlindSpotCode, string][] {
  const spots: [applies: boolean, BlindSpotCode, string][] = [
    [
      backwards,
      'backwards',
      'A log runs backwards, with its newest line first, so its outages are not shown and its restarts may be wrong. Reverse it, as with tac.',
    ],
    [
      !hasKubelet,
      'no-kubelet',
      `No kubelet's records were found, so ${hasPods ? 'only objects tell' : 'nothing is known'} about nodes and Pods.`,
    ],
    [
      hasKubelet && !VERBOSE_EVENTS.some((type) => events[type]),
      'low-verbosity',
      'The kubelet seems to log below -v=2, which hides restarts, exit codes and most changes to Ready.',
    ],
    [
      hasKubelet && !components.includes('kernel'),
      'no-kernel',
      "Without the kernel's lines, an OOM kill looks like any other kill.",
    ],
    [
      components.includes('kube-apiserver') && !hasTraces,
      'no-traces',
      'From 1.31 an API server logs slow requests only at -v=2 or higher.',
    ],
    [
      hasUnreadObjects,
      'unread-objects',
      "A log holds kubectl's output on Pods or Nodes, which was not read in full. Give them as JSON or YAML, in a file of their own.",
    ],
  ];
  return spots.filter(([applies]) => applies).map(([, ...spot]) => spot);
}
