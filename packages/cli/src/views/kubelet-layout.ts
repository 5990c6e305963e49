import type { JsonValue } from '@kubeparse/core';
import type { Colors } from '../output/colors.js';
import { formatRows as layOutRows, wrap } from '../output/layout.js';
import type { View } from './view.js';

/** One long value must not push the last column of every row off the screen. */
const MAX_WIDTHS = [52, 24, 24, 24];

export function heading(title: string, count: number, colors: Colors): string {
  return `${colors.bold(title)} (${count})`;
}

export function formatValue(value: JsonValue | undefined): string {
  if (value === undefined) return '(not set)';
  return typeof value === 'string' && value !== '' ? value : JSON.stringify(value);
}

/** Rows of a name, values and a dim note. */
export function formatRows(
  rows: readonly (readonly string[])[],
  { colors, width }: View,
): string[] {
  return layOutRows(rows, { width, maxWidths: MAX_WIDTHS, paint: colors.dim });
}

/** Sentences under a heading, each after a dash; nothing if there are none. */
export function formatList(
  title: string,
  sentences: readonly string[],
  paint: (text: string) => string,
  { colors, width }: View,
): string[] {
  const lines = sentences.flatMap((sentence) =>
    wrap(sentence, width - 4).map(
      (line, index) => `${index === 0 ? '  - ' : '    '}${paint(line)}`,
    ),
  );
  return lines.length > 0 ? [heading(title, sentences.length, colors), ...lines] : [];
}
