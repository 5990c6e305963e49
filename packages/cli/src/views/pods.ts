import type { PodRow, PodTable } from '@kubeparse/pod';
import type { Colors } from '../output/colors.js';
import { formatTable } from '../output/layout.js';

const HEADING = ['NAMESPACE', 'NAME', 'READY', 'STATUS', 'RESTARTS', 'AGE', 'CPU', 'MEMORY'];

type Cell = string | undefined;

/** kubectl's columns, each Pod's requests, and under several Pods the sum that they hold. */
export function formatPods(table: PodTable, wide: boolean, colors: Colors): string {
  const { pods, total } = table;
  const rows = pods.map((pod) =>
    [...podCells(pod), ...requestCells(pod), ...(wide ? [pod.ip, pod.node] : [])].map(marked),
  );
  const notes = tableNotes(table);
  if (pods.length > 1) {
    rows.push(['TOTAL', '', '', '', '', '', ...requestCells(total).map(marked)]);
    const finished = pods.filter((pod) => pod.finished).length;
    if (finished > 0) notes.unshift(`The total leaves out ${countPods(finished, 'finished ')}.`);
  }
  const heading = wide ? [...HEADING, 'IP', 'NODE'] : HEADING;
  return formatTable(heading, rows, colors) + notes.map((note) => `${colors.dim(note)}\n`).join('');
}

/** Says where the rows are not simply the objects of the input. */
export function tableNotes({ replaced, deleted, complete }: PodTable): string[] {
  return [
    replaced > 0 && 'A Pod that appears more than once is counted once, in its last state.',
    deleted > 0 && `The watch also had ${countPods(deleted, 'deleted ')}.`,
    !complete && 'The input has errors, so Pods or parts of them may be missing.',
  ].filter((note) => note !== false);
}

/** Such as `1 Pod` or `2 finished Pods`. */
export function countPods(count: number, adjective = ''): string {
  return `${count} ${adjective}${count === 1 ? 'Pod' : 'Pods'}`;
}

/** A mark in every cell shows that the input says nothing, and keeps the columns apart. */
function marked(cell: Cell = ''): string {
  return cell === '' ? '-' : cell;
}

function podCells({
  namespace,
  name,
  ready,
  status,
  restarts,
  lastRestartAge,
  age,
}: PodRow): Cell[] {
  const since = lastRestartAge === undefined ? '' : ` (${lastRestartAge} ago)`;
  return [namespace, name, ready, status, `${restarts}${since}`, age];
}

/** One unit to a column, as in `kubectl top`, so that rows can be compared at a glance. */
function requestCells({ cpu, memory }: PodTable['total']): Cell[] {
  return [
    cpu === undefined ? undefined : `${Math.round(cpu * 1000)}m`,
    memory === undefined ? undefined : `${Math.ceil(memory / 2 ** 20)}Mi`,
  ];
}
