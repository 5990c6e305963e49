import type { KubeletEvent } from '@kubeparse/kubelet';
import { cut, formatRows, wrap } from '../output/layout.js';
import type { Report } from '../report/report.js';
import { barChart } from './chart.js';
import {
  type Place,
  formatCount,
  formatLine,
  formatSecond,
  formatSeconds,
} from './report-layout.js';
import { type View, joinSections } from './view.js';

/** How a report is laid out. */
export interface ReportView extends View {
  /** The most rows in a section. */
  limit: number;
}

interface Row {
  place: Place;
  cells: string[];
  /** Whether the last cell is the log's own text, which may be cut to fit. */
  isExcerpt?: boolean;
  /** A cause, which gets lines of its own. */
  note?: string | undefined;
}

const CHART_HEIGHT = 3;
const MAX_NOTE_LENGTH = 400;
const TROUBLE: readonly KubeletEvent['type'][] = [
  'api-server-unreachable',
  'runtime-down',
  'pleg-unhealthy',
  'certificate-rotation-failed',
  'pod-evicted',
  'sandbox-failed',
  'image-pull-failed',
  'volume-mount-failed',
  'probe-failed',
];

/** The findings of a log on one screen. Those of a kubelet are left out for other components. */
export function formatReport(report: Report, view: ReportView): string {
  const { starts, outages, crashLoops, slowPodStarts, topErrors, slowTraces, events } = report;
  const { colors, limit } = view;
  const places = [
    ...starts,
    ...outages,
    ...crashLoops,
    ...slowPodStarts,
    ...topErrors,
    ...slowTraces,
  ];
  const hosts = new Set(places.flatMap(({ host }) => host ?? []));
  const isKubelet = starts.length > 0 || Object.keys(events).length > 0;

  function section(title: string, rows: readonly Row[], total = rows.length): string[] {
    if (total === 0) return [`${colors.bold(title)}: none`];
    const lines = formatRows(
      rows.map(({ place, cells }) => [
        hosts.size > 1 ? (place.host ?? '-') : '',
        formatLine(place),
        ...cells,
      ]),
      { width: rows[0]?.isExcerpt ? view.width : Infinity },
    );
    return [
      colors.bold(title) + (total > rows.length ? ` (${rows.length} of ${total})` : ''),
      ...lines.flatMap((line, index) => [line, ...noteLines(rows[index]?.note, view)]),
    ];
  }

  const kubeletSections = [
    section('Starts', startRows(report, limit), starts.length),
    section('Outages', outageRows(report, limit), outages.length),
    section('Crash loops', crashLoopRows(report, limit), crashLoops.length),
    section('Slowest Pod start-ups', podStartRows(report)),
  ];
  return joinSections([
    summary(report, hosts, view),
    ...(isKubelet ? kubeletSections : []),
    section('Top errors', errorRows(report)),
    isKubelet && slowTraces.length === 0 ? [] : section('Slowest traces', traceRows(report)),
    errorChart(report, view),
  ]);
}

function summary(report: Report, hosts: ReadonlySet<string>, view: ReportView): string[] {
  const { info, warning, error, fatal } = report.records;
  const { first, last, events } = report;
  const [host] = hosts;
  const size = [
    formatCount(info + warning + error + fatal, 'record'),
    host === undefined ? [] : `of ${hosts.size > 1 ? 'several nodes' : host}`,
    first && last ? `from ${formatSecond(first)} to ${formatSecond(last)}` : [],
  ];
  const counts = [
    formatCount(error + fatal, 'error'),
    formatCount(warning, 'warning'),
    ...TROUBLE.flatMap((type) => (events[type] ? `${events[type]}\u00a0${type}` : [])),
  ];
  return [
    ...wrap(size.flat().join(' '), view.width).map((line) => view.colors.bold(line)),
    // The no-break space keeps a count on the line of its type.
    ...wrap(counts.join(', '), view.width).map((line) => line.replaceAll('\u00a0', ' ')),
  ];
}

function noteLines(note: string | undefined, { colors, width }: ReportView): string[] {
  if (note === undefined) return [];
  const text = cut(note.replace(/\s+/g, ' '), MAX_NOTE_LENGTH);
  return wrap(text, width - 6).map((line) => `      ${colors.dim(line)}`);
}

/** The highest-scoring items, in the order of the log. */
function pick<Item>(items: readonly Item[], limit: number, score: (item: Item) => number): Item[] {
  const best = new Set(items.toSorted((a, b) => score(b) - score(a)).slice(0, limit));
  return items.filter((item) => best.has(item));
}

function startRows({ starts }: Report, limit: number): Row[] {
  return starts.slice(-limit).map((start) => {
    const { time, version, pid, error } = start;
    const what = [version, pid !== undefined && `pid ${pid}`, error !== undefined && 'failed'];
    const cells = [time ? formatSecond(time) : '', what.filter(Boolean).join(', ')];
    return { place: start, cells, note: error };
  });
}

function outageRows({ outages }: Report, limit: number): Row[] {
  return pick(outages, limit, ({ seconds }) => seconds ?? Number.MAX_VALUE).map((outage) => {
    const { type, start, end, seconds, records, reason } = outage;
    const state = type === 'unregistered' ? 'without registration' : 'not ready';
    const ending = end ? `until ${formatSecond(end)}` : 'with no end in the log';
    const what =
      seconds === undefined ? `${state}, ${ending}` : `${formatSeconds(seconds)} ${state}`;
    const cells = [formatSecond(start), `${what} (${formatCount(records, 'record')})`];
    return { place: outage, cells, note: reason };
  });
}

function crashLoopRows({ crashLoops }: Report, limit: number): Row[] {
  return pick(crashLoops, limit, ({ records }) => records).map((loop) => {
    const { start, last, pod, container, maxBackOffSeconds, records } = loop;
    const note = `${container}: back-off up to ${formatSeconds(maxBackOffSeconds)}, last at ${formatSecond(last)} (${formatCount(records, 'record')})`;
    return { place: loop, cells: [formatSecond(start), pod], note };
  });
}

function podStartRows({ slowPodStarts }: Report): Row[] {
  return slowPodStarts.map((start) => ({
    place: start,
    cells: [formatSeconds(start.e2eSeconds), start.pod],
  }));
}

function errorRows({ topErrors }: Report): Row[] {
  return topErrors.map((group) => ({
    place: group,
    cells: [`${group.records}×`, group.example],
    isExcerpt: true,
  }));
}

function traceRows({ slowTraces }: Report): Row[] {
  return slowTraces.map((trace) => {
    const { url, resource, key } = trace.fields;
    const what = `${trace.name} ${url ?? key ?? resource ?? ''}`;
    return {
      place: trace,
      cells: [formatSecond(trace.time), formatSeconds(trace.totalMs / 1000), what],
      isExcerpt: true,
    };
  });
}

function errorChart({ errorsOverTime, first, last }: Report, { colors }: ReportView): string[] {
  const { bucketSeconds, counts } = errorsOverTime;
  const peak = Math.max(0, ...counts);
  if (peak === 0 || !first || !last) return [];
  const [from, to] = [formatSecond(first), formatSecond(last)];
  return [
    `${colors.bold('Errors over time')} (a bar is ${formatSeconds(bucketSeconds)}; the highest is ${peak})`,
    ...barChart(counts, CHART_HEIGHT).map((line) => `  ${colors.red(line.trimEnd())}`),
    `  ${colors.dim(`${from} ${to.padStart(counts.length - from.length - 1)}`)}`,
  ];
}
