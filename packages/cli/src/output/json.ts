import { escapeControls } from '@kubeparse/core';
import type { Writer } from './writer.js';

/**
 * One line of NDJSON. `JSON.stringify` leaves C1 and bidi controls raw; their `\u` forms are safe
 * on a terminal and parse to the same value.
 */
export function jsonLine(value: unknown): string {
  return `${escapeControls(JSON.stringify(value))}\n`;
}

export function writeJsonValue(out: Writer, value: unknown): void {
  out.write(`${indentedLines(value).join('\n')}\n`);
}

type Items = Iterable<unknown> | AsyncIterable<unknown>;

/** Prints an indented array item by item, so that it is never one huge string. */
export async function writeJsonArray(out: Writer, items: Items): Promise<void> {
  await writeItems(out, items, '\n');
  out.write('\n');
}

/** Prints an object whose first field is a long array, and whose other fields are in `rest`. */
export async function writeJsonObject(
  out: Writer,
  key: string,
  items: Items,
  rest: object,
): Promise<void> {
  out.write(`{\n  "${key}": `);
  await writeItems(out, items, '\n  ');
  out.write(`,\n${indentedLines(rest).slice(1).join('\n')}\n`);
}

async function writeItems(out: Writer, items: Items, lineStart: string): Promise<void> {
  const itemLineStart = `${lineStart}  `;
  let isEmpty = true;
  for await (const item of items) {
    out.write(`${isEmpty ? '[' : ','}${itemLineStart}${indentedLines(item).join(itemLineStart)}`);
    isEmpty = false;
    await out.flush();
    if (out.isClosed) return;
  }
  out.write(isEmpty ? '[]' : `${lineStart}]`);
}

function indentedLines(value: unknown): string[] {
  return JSON.stringify(value, undefined, 2).split('\n').map(escapeControls);
}
