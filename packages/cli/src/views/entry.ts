import { type JsonValue, escapeControls } from '@kubeparse/core';
import type { KlogRecord, LogEntry, TextEntry } from '@kubeparse/klog';
import type { Colors } from '../output/colors.js';
import { formatTime, printableLines } from '../output/text.js';

const SEVERITY_STYLES = {
  info: { label: 'INFO ', color: 'green' },
  warning: { label: 'WARN ', color: 'yellow' },
  error: { label: 'ERROR', color: 'red' },
  fatal: { label: 'FATAL', color: 'magenta' },
} as const;
const NO_LABEL = '     ';
const NOT_PLAIN = /[^ -~]/;
const PLAIN_WORD = /^[!#-<>-~]+$/;
const NEEDS_QUOTES = /[\s"=]/;
/** Marks the lines that continue an entry, so that none can pass for an entry of its own. */
const GUTTER = '    | ';
const NUMBER_WIDTH = 6;

/** An entry for people, with its line break. A refusal shows only as its diagnostics. */
export function formatEntry(entry: LogEntry, colors: Colors, isNumbered = false): string {
  if (entry.kind === 'refused') return '';
  const number = isNumbered ? `${colors.dim(String(entry.inputLine).padStart(NUMBER_WIDTH))} ` : '';
  return number + (entry.kind === 'klog' ? formatRecord(entry, colors) : formatText(entry, colors));
}

function formatText(entry: TextEntry, colors: Colors): string {
  const text = writerOf(entry) + printableLines(entry.text).join(' ');
  return `${timeAndLevelOf(entry, colors)}${colors.dim(text)}\n`;
}

function formatRecord(record: KlogRecord, colors: Colors): string {
  const { file, line = '?', fields, stack } = record;
  const caller = file === undefined ? '' : `${printable(file)}:${line} `;
  let head = timeAndLevelOf(record, colors) + colors.dim(writerOf(record) + caller);
  let below = '';
  const message = record.message.trimEnd();
  if (NOT_PLAIN.test(message)) {
    const [first = '', ...more] = printableLines(message);
    head += first;
    below = block(more, colors);
  } else {
    head += message;
  }

  for (const key in fields) {
    const value = fields[key] ?? null;
    const name = (key === 'err' ? colors.red : colors.cyan)(`${printable(key)}=`);
    if (typeof value === 'string' && value.includes('\n')) {
      below += `    ${name}\n${block(printableLines(value.trimEnd()), colors)}`;
    } else {
      head += ` ${name}${formatValue(value)}`;
    }
  }
  if (stack !== undefined) below += block(printableLines(stack.trimEnd()), colors);
  return `${head}\n${below}`;
}

/** Nearly all of a log is printable ASCII, and testing for that is far cheaper than escaping. */
const printable = (text: string): string => (NOT_PLAIN.test(text) ? escapeControls(text) : text);

/** The first two columns. A line without a time has neither. */
function timeAndLevelOf({ time, severity }: KlogRecord | TextEntry, colors: Colors): string {
  if (!time) return '';
  const style = severity && SEVERITY_STYLES[severity];
  return `${colors.dim(formatTime(time))} ${style ? colors[style.color](style.label) : NO_LABEL} `;
}

/** The file, node and program that the line came from, as far as they are known. */
function writerOf({ source, envelope }: KlogRecord | TextEntry): string {
  const program = envelope?.process ?? (envelope?.pod ? undefined : envelope?.component);
  let writer = '';
  for (const part of [source, envelope?.host, envelope?.pod, program]) {
    if (part !== undefined) writer += `${printable(part)} `;
  }
  return writer;
}

function formatValue(value: JsonValue): string {
  if (typeof value !== 'string' || value === '') return printable(JSON.stringify(value));
  if (PLAIN_WORD.test(value)) return value;
  return printable(NEEDS_QUOTES.test(value) ? JSON.stringify(value) : value);
}

function block(lines: readonly string[], colors: Colors): string {
  return lines.map((line) => `${colors.dim(GUTTER)}${line}\n`).join('');
}
