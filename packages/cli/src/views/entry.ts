import { type JsonValue, escapeControls } from '@kubeparse/core';
import type { Envelope, KlogRecord, KlogTime, LogEntry, TextEntry } from '@kubeparse/klog';
import type { Colors } from '../output/colors.js';
import { formatFraction, formatSecond, printableLines } from '../output/text.js';

const SEVERITY_STYLES = {
  info: { label: 'INFO ', color: 'green' },
  warning: { label: 'WARN ', color: 'yellow' },
  error: { label: 'ERROR', color: 'red' },
  fatal: { label: 'FATAL', color: 'magenta' },
} as const;
const NO_LABEL = '     ';
const NOT_PLAIN = /[^ -~]/;
const PLAIN_WORD = /^[!#-<>-~]+$/;
const PLAIN_WORDS = /^[ !#-[\]-~]+$/;
const NEEDS_QUOTES = /[\s"=]/;
/** Marks the lines that continue an entry, so that none can pass for an entry of its own. */
const GUTTER = '    | ';
const NUMBER_WIDTH = 6;

/** Prints an entry for people, with its line break. A refusal shows only as its diagnostics. */
export function createEntryFormatter(
  colors: Colors,
  isNumbered = false,
): (entry: LogEntry) => string {
  // Neighbouring entries mostly have the same second and the same writer, so those texts are kept.
  let clock: { time: KlogTime; text: string } | undefined;
  let writer:
    { source: string | undefined; envelope: Envelope | undefined; text: string } | undefined;

  /** The first two columns. A line without a time has neither. */
  function timeAndLevelOf({ time, severity }: KlogRecord | TextEntry): string {
    if (!time) return '';
    if (!clock || !isSameSecond(clock.time, time)) clock = { time, text: formatSecond(time) };
    const style = severity && SEVERITY_STYLES[severity];
    const written = clock.text + formatFraction(time);
    return `${colors.dim(written)} ${style ? colors[style.color](style.label) : NO_LABEL} `;
  }

  return (entry) => {
    if (entry.kind === 'refused') return '';
    const { source, envelope } = entry;
    if (!writer || writer.envelope !== envelope || writer.source !== source) {
      writer = { source, envelope, text: writerOf(entry) };
    }
    const number = isNumbered
      ? `${colors.dim(String(entry.inputLine).padStart(NUMBER_WIDTH))} `
      : '';
    const rest =
      entry.kind === 'klog'
        ? formatRecord(entry, writer.text, colors)
        : `${colors.dim(writer.text + printableLines(entry.text).join(' '))}\n`;
    return number + timeAndLevelOf(entry) + rest;
  };
}

const isSameSecond = (a: KlogTime, b: KlogTime): boolean =>
  a.second === b.second &&
  a.minute === b.minute &&
  a.hour === b.hour &&
  a.day === b.day &&
  a.month === b.month &&
  a.year === b.year;

function formatRecord(record: KlogRecord, writer: string, colors: Colors): string {
  const { file, line = '?', fields, stack } = record;
  const caller = file === undefined ? '' : `${printable(file)}:${line} `;
  let head = colors.dim(writer + caller);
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

/** The file, node and program that the line came from, as far as they are known. */
function writerOf({ source, envelope }: KlogRecord | TextEntry): string {
  const program = envelope?.process ?? (envelope?.pod ? undefined : envelope?.component);
  return word(source) + word(envelope?.host) + word(envelope?.pod) + word(program);
}

const word = (text: string | undefined): string =>
  text === undefined ? '' : `${printable(text)} `;

function formatValue(value: JsonValue): string {
  if (typeof value !== 'string' || value === '') return printable(JSON.stringify(value));
  if (PLAIN_WORD.test(value)) return value;
  if (PLAIN_WORDS.test(value)) return `"${value}"`;
  return printable(NEEDS_QUOTES.test(value) ? JSON.stringify(value) : value);
}

function block(lines: readonly string[], colors: Colors): string {
  return lines.map((line) => `${colors.dim(GUTTER)}${line}\n`).join('');
}
