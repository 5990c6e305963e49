// Text from the input, laid out by the width that it takes on a terminal, with controls escaped.
import { escapeControls } from '@kubeparse/core';
import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import type { Colors } from './colors.js';

type Rows = readonly (readonly string[])[];

/** The longest name that Kubernetes allows. A longer cell must not widen every other row. */
const MAX_COLUMN_WIDTH = 253;
/** Text that wraps in less room than this is hard to read. */
const MIN_WRAP_WIDTH = 30;
const BELOW = ' '.repeat(6);

/** Breaks text at its spaces. A word wider than a line stays whole, so that it can be copied. */
export function wrap(text: string, width: number): string[] {
  return wrapAnsi(escapeControls(text), width).split('\n');
}

/** Shortens text to one line of at most `width` columns, which ends in `…` if anything is lost. */
export function cut(text: string, width: number): string {
  const line = escapeControls(text);
  if (stringWidth(line) <= width) return line;
  const [first = ''] = wrapAnsi(line.slice(0, 2 * width), width - 1, {
    hard: true,
    wordWrap: false,
    trim: false,
  }).split('\n');
  return `${first}…`;
}

/** Columns under a bold heading, as kubectl prints them: one line for each row, however long. */
export function formatTable(heading: readonly string[], rows: Rows, colors: Colors): string {
  const [first, ...rest] = alignColumns([heading, ...rows], '   ').map((line) => line.trimEnd());
  return `${[colors.bold(first), ...rest].join('\n')}\n`;
}

/** How {@link formatRows} lays out its rows. */
export interface RowStyle {
  /** The width of the screen. */
  width: number;
  /** For each column, the widest cell that the other rows are padded to. */
  maxWidths?: readonly number[];
  /** Colours each line of the last cell. */
  paint?: (text: string) => string;
}

/** Indented columns. The last cell wraps, and goes below its row if there is no room beside it. */
export function formatRows(rows: Rows, { width, maxWidths, paint = String }: RowStyle): string[] {
  const leading = rows.map((row) => row.slice(0, -1));
  return alignColumns(leading, '  ', maxWidths).flatMap((cells, index) => {
    const head = `  ${cells}`;
    const last = rows[index]?.at(-1) ?? '';
    if (last === '') return head.trimEnd();
    const indent = stringWidth(head);
    const room = width - indent;
    if (room < MIN_WRAP_WIDTH && stringWidth(last) > room) {
      const lines = wrap(last, width - BELOW.length);
      return [head.trimEnd(), ...lines.map((line) => BELOW + paint(line))];
    }
    return wrap(last, room).map((line, row) => (row ? ' '.repeat(indent) : head) + paint(line));
  });
}

/** Pads each cell to its column and puts `gap` after it. A column of empty cells is left out. */
function alignColumns(rows: Rows, gap: string, maxWidths: readonly number[] = []): string[] {
  const columns = (rows[0] ?? []).flatMap((_, column) => {
    const cells = rows.map((row) => escapeControls(row[column] ?? ''));
    if (cells.every((cell) => cell === '')) return [];
    // Most columns of a long table repeat a few values, and measuring is the slow part.
    const known = new Map<string, number>();
    for (const cell of cells) if (!known.has(cell)) known.set(cell, stringWidth(cell));
    const widths = cells.map((cell) => known.get(cell) ?? 0);
    const limit = maxWidths[column] ?? MAX_COLUMN_WIDTH;
    const widest = widths.reduce(
      (most, width) => (width <= limit ? Math.max(most, width) : most),
      0,
    );
    return { cells, widths, widest };
  });
  // Each line is joined once: grown cell by cell, it would take several times the memory.
  return rows.map((_, row) =>
    columns
      .map(({ cells, widths, widest }) => {
        const padding = ' '.repeat(Math.max(widest - (widths[row] ?? 0), 0));
        return `${cells[row] ?? ''}${padding}${gap}`;
      })
      .join(''),
  );
}
