import { warningOf } from '@kubeparse/core/internal';
import { specsIn, specsOf } from '../flags/table.js';
import { gapOf } from '../gaps.js';
import { NEWEST_MINOR } from '../generated/releases.js';
import { type FoundCommand, type Report, locationOf } from './command.js';
import { findInvocation, findToolInvocation, isKubelet, rejoinValues } from './program.js';
import { PROMPT } from './shell/script.js';

const NUMBER = /^\d{1,10}$/;
/** A number or a time: the last column before the command in every usual format. */
const COLUMN = /^\d[\d:.-]*$/;
/** What `systemctl status` draws before a pid. */
const TREE = /^[\s│|]*(?:CGroup: +\S+ +)?(?:[├└]─|[|`]-)/;
/** How a row of `ps`, a header or a line of the journal starts. */
const ROW_START = /^\s*(?:\S+\s+)?(?:\d+|PID)\s+[^\s-]|^\s*(?:[├└│]|[|`]-|CGroup:)/;
/** How ps, systemctl and pagers mark a line that was wider than the screen. */
const CUT_MARK = /(?:[>+…]|\.\.\.)$/;
/** Where ps cuts its rows when it does not know the screen: without `-w`, and with one. */
const DEFAULT_WIDTHS: readonly number[] = [80, 132];
const MISSING_FLAGS = 'so flags may be missing; use `ps -ww` or `systemctl status --full`';

/** The kubelets in the output of `ps`, `pgrep -a` or `systemctl status`. */
export function readProcessList(
  lines: readonly string[],
  file: string | undefined,
  report: Report,
): FoundCommand[] {
  const commands: FoundCommand[] = [];
  const screenWidth = widthOfCutRows(lines);
  let pidColumn = -1;
  for (const [index, line] of lines.entries()) {
    if (!line.includes('kubelet') && !line.includes('PID')) continue;
    const columns = fieldsOf(line);
    if (columns.includes('PID') && /^(?:CMD|COMMAND|ARGS)$/.test(columns.at(-1) ?? '')) {
      pidColumn = columns.indexOf('PID');
      continue;
    }
    const at = columns.findIndex((field, i) => startsKubelet(field, columns[i + 1]));
    const program = columns[at];
    if (program === undefined || !isRow(columns, at)) continue;

    const text = withWrappedLines(lines, index);
    const words = fieldsOf(text).slice(at + 1);
    const invocation = isKubelet(program)
      ? { argv: rejoinValues(words) }
      : findToolInvocation(words);
    if (!invocation) continue;
    const location = locationOf(file, index + 1);
    const pid = pidColumn === -1 ? guessPid(columns) : columns[pidColumn];
    const process = pid !== undefined && NUMBER.test(pid) && { pid: Number(pid) };
    const command: FoundCommand = { ...invocation, program, format: 'ps', ...process, ...location };
    commands.push(command);

    const isWrapped = text !== line;
    // A row that was cut just after a space may have lost that space.
    const fillsScreen = line.length >= screenWidth - 1 || DEFAULT_WIDTHS.includes(line.length);
    const endsEarly = endsInsideFlag(words) || endsBeforeConfig(words);
    if (CUT_MARK.test(text.trimEnd()) || endsEarly || (!isWrapped && fillsScreen)) {
      dropLastFlag(command.argv);
      command.gap = gapOf('partial-input', 'the row of the process is cut off');
      report(warningOf('command/truncated', `the row is cut off, ${MISSING_FLAGS}`, location));
    } else if (isWrapped) {
      command.gap = gapOf(
        'partial-input',
        'the row of the process was wrapped, and a part of it may be lost',
      );
      const message = `the row is joined with the lines after it, ${MISSING_FLAGS}`;
      report(warningOf('command/wrapped', message, location));
    }
  }
  return commands;
}

const fieldsOf = (line: string): string[] => line.replace(TREE, '').trim().split(/\s+/);

function startsKubelet(program: string, next = ''): boolean {
  if (/(?:^|\/)(?:k3s|rke2)$/.test(program)) return next === 'server' || next === 'agent';
  return isKubelet(program) && next.startsWith('-');
}

/** Whether columns lead up to the kubelet. The row of `sudo kubelet` is not the kubelet's own. */
function isRow(fields: readonly string[], at: number): boolean {
  const lead = fields.slice(0, at);
  if (!lead.slice(0, 2).some((field) => NUMBER.test(field))) return false;
  const invocation = findInvocation(fields);
  if (invocation && !invocation.tool && !NUMBER.test(fields[0] ?? '')) return false;
  const between = lead.slice(lead.map((field) => COLUMN.test(field)).lastIndexOf(true) + 1);
  // One more word is a column such as the user, the `\_` of `ps f`, or hyperkube.
  const [word = '', ...others] = between.filter((field) => field !== '\\_' && field !== '|');
  return others.length === 0 && !/(?:grep|sudo|doas)$/.test(word);
}

/** Where ps may have cut the rows: at the length of the longest, if another program's row has it. */
function widthOfCutRows(lines: readonly string[]): number {
  const rows = lines.filter((line) => ROW_START.test(line));
  const widest = rows.reduce((width, { length }) => Math.max(width, length), 0);
  const isOther = (row: string): boolean => row.length === widest && !row.includes('kubelet -');
  return rows.some(isOther) ? widest : Infinity;
}

/** A row together with the lines that a terminal or an editor broke off it. */
function withWrappedLines(lines: readonly string[], index: number): string {
  const isWord = (line = ''): boolean => /^\S+$/.test(line.trim());
  // In a loop over nodes, a line of one word is the name of the next node.
  const hasLabels = isWord(lines[index - 1]);
  let text = lines[index] ?? '';
  for (let next = index + 1; next < lines.length; next++) {
    const line = lines[next] ?? '';
    const hasFlag = /(?:^|\s)--[a-z]/.test(line) && !/\s(?:\||grep)\s/.test(line);
    const isTail = isWord(line) && !hasLabels && /^(?!```|[#=-]{3}).*\w/.test(line);
    if (ROW_START.test(line) || line.search(PROMPT) === 0 || !(hasFlag || isTail)) break;
    // Copying drops the space at which a line was broken.
    text += line.startsWith('--') ? ` ${line}` : line;
  }
  return text;
}

/** A kubelet that runs has no flag that is only the start of a name, or that lacks its value. */
function endsInsideFlag(words: readonly string[]): boolean {
  const name = /^--?([\w-]*)$/.exec(words.at(-1) ?? '')?.[1];
  if (name === undefined) return false;
  const [spec] = specsOf(name);
  if (spec) return spec.type !== 'boolean' && spec.type !== 'version';
  return specsIn(NEWEST_MINOR).some((other) => other.name.startsWith(name));
}

/** kubeadm's unit passes the two kubeconfigs first, and always `--config` after them. */
function endsBeforeConfig([first = '', ...rest]: readonly string[]): boolean {
  return (
    first.startsWith('--bootstrap-kubeconfig=') &&
    rest.every((word) => word.startsWith('--kubeconfig='))
  );
}

export function dropLastFlag(argv: string[]): void {
  const last = argv.pop() ?? '';
  if (!last.startsWith('-') && /^-[^=]*$/.test(argv.at(-1) ?? '')) argv.pop();
}

/** Without a header, the pid is the only number among the first two columns. */
function guessPid([first = '', second = '', , fourth]: readonly string[]): string | undefined {
  // `ps -l` starts with the flags and the state.
  if (NUMBER.test(first) && /^[A-Z]$/.test(second)) return fourth;
  const numbers = [first, second].filter((field) => NUMBER.test(field));
  return numbers.length === 1 ? numbers[0] : undefined;
}
