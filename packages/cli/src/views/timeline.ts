import { escapeControls } from '@kubeparse/core';
import type { PodHistory } from '@kubeparse/report';
import { formatRows } from '../output/layout.js';
import { formatCount, formatLine, formatSecond, formatSeconds } from './report-layout.js';
import type { View } from './view.js';

/** As much of an id as `crictl ps` shows. */
const SHORT_ID_LENGTH = 13;

type PodEvent = PodHistory['events'][number];

interface Run {
  event: PodEvent;
  details: string;
  count: number;
}

/** A Pod's events, one to a line. Those that repeat the one before are counted with it. */
export function formatTimeline(
  { pod, host, podUids, events, omitted }: PodHistory,
  { colors, width }: View,
): string {
  const runs: Run[] = [];
  for (const event of events) {
    const details = [subjectOf(event), detailsOf(event)].filter(Boolean).join(': ');
    const last = runs.at(-1);
    if (last?.event.type === event.type && last.details === details) last.count++;
    else runs.push({ event, details, count: 1 });
  }
  const rows = runs.map(({ event, details, count }) => [
    formatLine(event),
    formatSecond(event.time),
    count > 1 ? `${event.type} ${count}×` : event.type,
    details,
  ]);
  const title = escapeControls(host === undefined ? pod : `${pod} on ${host}`);
  const notes = [
    ...podUids.map((uid) => `UID ${escapeControls(uid)}`),
    ...(omitted > 0 ? [`${formatCount(omitted, 'event')} in the middle left out`] : []),
  ];
  const lines = [colors.bold(title), ...notes.map(colors.dim), ...formatRows(rows, { width })];
  return `${lines.join('\n')}\n`;
}

function subjectOf(event: PodEvent): string | undefined {
  if ('volume' in event) return event.volume;
  return event.container ?? event.containerId?.slice(0, SHORT_ID_LENGTH);
}

function detailsOf(event: PodEvent): string {
  switch (event.type) {
    case 'pod-started':
      return `${formatSeconds(event.e2eSeconds)} after its creation`;
    case 'container-finished':
      return `exit code ${event.exitCode}`;
    case 'container-restarting':
      return event.reason;
    case 'container-backing-off':
      return event.backOffs
        .map(({ container, seconds }) => {
          const name = container === event.container ? '' : `${container} `;
          return `${name}for ${formatSeconds(seconds)}`;
        })
        .join(', ');
    case 'probe-failed':
      return `${event.probe}: ${event.output}`;
    case 'probe-changed':
      return `${event.probe} ${event.passing ? 'passes' : 'does not pass'}`;
    default:
      return ('error' in event ? event.error : undefined) ?? '';
  }
}
