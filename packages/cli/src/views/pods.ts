import { type Quantity, addQuantities, quantityToNumber } from '@kubeparse/core';
import { type Pod, podRequests, podSummary } from '@kubeparse/pod';
import { formatTable } from '../output/layout.js';
import type { Colors } from '../output/colors.js';

const HEADING = ['NAMESPACE', 'NAME', 'READY', 'STATUS', 'RESTARTS', 'AGE', 'CPU', 'MEMORY'];

type Cell = string | undefined;
type Requests = Partial<Record<'cpu' | 'memory', Quantity>>;

/** How the table is laid out. */
export interface PodsView {
  /** What ages are counted back from, in milliseconds since 1970. */
  now: number;
  /** Adds each Pod's address and node. */
  wide: boolean;
  colors: Colors;
}

/** kubectl's columns, each Pod's requests, and under several Pods the sum that they hold. */
export function formatPods(pods: readonly Pod[], { now, wide, colors }: PodsView): string {
  const heading = wide ? [...HEADING, 'IP', 'NODE'] : HEADING;
  const listed = pods.map((pod) => ({ pod, requests: podRequests(pod) }));
  const rows = listed.map(({ pod, requests }) =>
    [
      ...podCells(pod, now),
      ...requestCells(requests),
      ...(wide ? [pod.status?.podIP, pod.spec.nodeName] : []),
    ].map(marked),
  );
  if (pods.length === 1) return formatTable(heading, rows, colors);

  const held = listed.filter(({ pod }) => !isFinished(pod)).map(({ requests }) => requests);
  const total = ['TOTAL', '', '', '', '', '', ...requestCells(sumOf(held)).map(marked)];
  const table = formatTable(heading, [...rows, total], colors);
  const finished = pods.length - held.length;
  if (finished === 0) return table;
  const note = `The total leaves out ${finished} finished ${finished === 1 ? 'Pod' : 'Pods'}.`;
  return `${table}${colors.dim(note)}\n`;
}

/** A mark in every cell shows that the input says nothing, and keeps the columns apart. */
function marked(cell: Cell = ''): string {
  return cell === '' ? '-' : cell;
}

function podCells(pod: Pod, now: number): Cell[] {
  const { namespace, name = '', generateName } = pod.metadata;
  const { ready, status, restarts, lastRestartAge, age } = podSummary(pod, { now });
  return [
    namespace,
    name === '' && generateName ? `${generateName}*` : name,
    ready,
    status,
    lastRestartAge === undefined ? String(restarts) : `${restarts} (${lastRestartAge} ago)`,
    age,
  ];
}

/** One unit to a column, as in `kubectl top`, so that rows can be compared at a glance. */
function requestCells({ cpu, memory }: Requests): Cell[] {
  return [
    cpu && `${Math.round(quantityToNumber(cpu) * 1000)}m`,
    memory && `${Math.ceil(quantityToNumber(memory) / 2 ** 20)}Mi`,
  ];
}

function sumOf(all: readonly Requests[]): Requests {
  const sum: Requests = {};
  for (const name of ['cpu', 'memory'] as const) {
    const amounts = all.flatMap((requests) => requests[name] ?? []);
    if (amounts.length > 0) sum[name] = amounts.reduce(addQuantities);
  }
  return sum;
}

/** The scheduler has given the resources of such a Pod back to its node. */
function isFinished({ status }: Pod): boolean {
  return status?.phase === 'Succeeded' || status?.phase === 'Failed';
}
