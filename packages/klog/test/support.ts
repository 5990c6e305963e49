import { createLogParser, parseLog, type KlogRecord, type ParseLogOptions } from '@kubeparse/klog';

export const HEAD = 'I0304 09:00:01.000002      71 run.go:9] ';
export const LATER = 'E0304 09:00:02.000000      71 run.go:10] ';

export const recordsOf = (text: string | Uint8Array, options?: ParseLogOptions) =>
  parseLog(text, options).filter((entry): entry is KlogRecord => entry.kind === 'klog');

/** Each entry as its kind and its message, text or first code. */
export const outline = (text: string | Uint8Array, options?: ParseLogOptions) =>
  parseLog(text, options).map((entry) =>
    entry.kind === 'klog'
      ? `klog ${entry.message}`
      : entry.kind === 'text'
        ? `text ${entry.text}`
        : `refused ${entry.diagnostics[0].code}`,
  );

/** Parses in chunks of the given sizes, taken in turn. */
export function parseInChunks(
  input: string | Uint8Array,
  sizes: number[],
  options?: ParseLogOptions,
) {
  const parser = createLogParser(options);
  const entries = [];
  for (let start = 0, turn = 0; start < input.length; turn++) {
    const end = start + sizes[turn % sizes.length];
    for (const entry of parser.push(input.slice(start, end))) entries.push(entry);
    start = end;
  }
  return entries.concat(parser.end());
}

export const bytesOf = (text: string) => new TextEncoder().encode(text);

export const collapse = (text: string) => text.replace(/\s+/g, ' ').trim();

/** The entries of the rest of a log, after the checkpoint in `options.resume`. */
export function parseRest(input, options) {
  const parser = createLogParser(options);
  return [...parser.push(input), ...parser.end()];
}
