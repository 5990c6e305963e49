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
  const caller = record.file === undefined ? '' : `${record.file}:${record.line ?? '?'} `;
  const [message = '', ...more] = printableLines(record.message.trimEnd());
  let head = timeAndLevelOf(record, colors);
  head += colors.dim(writerOf(record) + escapeControls(caller)) + message;

  let below = block(more, colors);
  for (const [key, value] of Object.entries(record.fields)) {
    const name = (key === 'err' ? colors.red : colors.cyan)(`${escapeControls(key)}=`);
    if (typeof value === 'string' && value.includes('\n')) {
      below += `    ${name}\n${block(printableLines(value.trimEnd()), colors)}`;
    } else {
      head += ` ${name}${formatValue(value)}`;
    }
  }
  if (record.stack !== undefined) below += block(printableLines(record.stack.trimEnd()), colors);
  return `${head}\n${below}`;
}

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
    if (part !== undefined) writer += `${part} `;
  }
  return escapeControls(writer);
}

function formatValue(value: JsonValue): string {
  const isBare = typeof value === 'string' && value !== '' && !NEEDS_QUOTES.test(value);
  return escapeControls(isBare ? value : JSON.stringify(value));
}

function block(lines: readonly string[], colors: Colors): string {
  return lines.map((line) => `${colors.dim(GUTTER)}${line}\n`).join('');
}
