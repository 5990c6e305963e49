// The parts of a report that only a support bundle has.
import {
  type BundleReport,
  type Evidence,
  type FileOutcome,
  type PodStory,
  wasMissed,
} from '@kubeparse/bundle';
import { cut, wrap } from '../output/layout.js';
import { formatCount, formatList } from './report-layout.js';
import type { View } from './view.js';

const MAX_REASONS = 4;
const MAX_TEXT = 300;

/** What a bundle adds to the words of a report. */
export interface BundleWords {
  cluster: string;
  files: string[];
}

export function bundleWords({ cluster, files }: BundleReport): BundleWords {
  return { cluster: clusterLine(cluster), files: fileSentences(files) };
}

/** The cluster in one line. */
function clusterLine({ podCount, nodes, unhealthyPods, takenAt }: BundleReport['cluster']): string {
  const unready = nodes.filter(({ ready }) => ready === false).length;
  const versions = [...new Set(nodes.flatMap(({ version }) => version ?? []))];
  const facts = [
    nodes.length > 0 &&
      formatCount(nodes.length, 'node') + (unready > 0 ? ` (${unready} not ready)` : ''),
    versions.length > 0 && formatList(versions, 2),
    podCount > 0
      ? `${formatCount(podCount, 'Pod')} (${unhealthyPods.length} unhealthy)`
      : 'no Pod objects',
    takenAt && `taken at ${takenAt}`,
  ];
  return `Cluster: ${facts.filter(Boolean).join(', ')}`;
}

/** How the files were read, and a sentence for each reason for which some were not. */
function fileSentences(files: readonly FileOutcome[]): string[] {
  const count = (readAs: FileOutcome['readAs'], noun: string, plural: string): string | false => {
    const { length } = files.filter((file) => file.readAs === readAs);
    return length > 0 && formatCount(length, noun, plural);
  };
  const counts = [
    count('log', 'log', 'logs'),
    count('objects', 'with objects', 'with objects'),
    count('settings', "with a kubelet's settings", "with kubelets' settings"),
    count('copy', 'copy', 'copies'),
    count('nothing', 'not read', 'not read'),
  ];
  const byReason = new Map<string, string[]>();
  for (const { path, readAs, reason = '' } of files.filter(wasMissed)) {
    const key = `${readAs === 'nothing' ? 'Not read' : 'Read in part'}, as ${reason}`;
    byReason.set(key, [...(byReason.get(key) ?? []).slice(0, 9999), path]);
  }
  const reasons = [...byReason].map(
    ([reason, paths]) => `${cut(reason, 120)}: ${formatList(paths, 1)}.`,
  );
  const more =
    reasons.length > MAX_REASONS
      ? [
          `${formatCount(reasons.length - MAX_REASONS, 'more reason is', 'more reasons are')} in --json.`,
        ]
      : [];
  return [
    `Files: ${counts.filter(Boolean).join(', ')}.`,
    ...reasons.slice(0, MAX_REASONS),
    ...more,
  ];
}

/** A Pod's status, the evidence of its cause, and its Events. */
export function storyLines(
  { pod, status, node, evidence, events }: PodStory,
  { colors, width }: View,
): string[] {
  const item = (label: string, { file, line = 1, text }: Evidence): string[] => [
    ...wrap(`${label}: ${cut(text, width === Infinity ? Infinity : MAX_TEXT)}`, width - 2).map(
      (part) => `  ${part}`,
    ),
    ...wrap(`${file}:${line}`, Infinity).map((part) => `    ${colors.dim(part)}`),
  ];
  return [
    ...wrap(`${pod}${node ? ` on ${node}` : ''}: ${status}`, width).map(colors.bold),
    ...evidence.flatMap((one) => item(one.kind, one)),
    ...events.flatMap((one) =>
      item([one.last, one.reason, one.count > 1 && `${one.count}×`].filter(Boolean).join(' '), one),
    ),
  ];
}
