/** The lines that a script feeds to a command with `<<EOF`. */
export interface HereDocument {
  /** As the command gets it, except that variables stay as written. */
  readonly text: string;
  /** Its lines, before the shell replaces anything in them. */
  readonly written: string;
  /** How many lines of the script come before it. */
  readonly linesBefore: number;
  /** Whether the delimiter has quotes, so that the shell replaces nothing. */
  readonly isQuoted: boolean;
}

const OPENING = /(?<!<)<<(-?)[ \t]*(["'\\]?)([A-Za-z_][\w.-]*)/;

/** Takes the here-documents out of a script, and leaves empty lines in their place. */
export function splitHereDocuments(script: string): { rest: string; documents: HereDocument[] } {
  const lines = script.split('\n');
  const documents: HereDocument[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const [, dash, quote, delimiter] = OPENING.exec(line) ?? [];
    if (delimiter === undefined || line.trimStart().startsWith('#')) continue;
    let end = index + 1;
    while (end < lines.length && lines[end]?.trim() !== delimiter) end++;
    if (end === lines.length) break;
    const body = `${lines.slice(index + 1, end).join('\n')}\n`;
    const written = dash ? body.replace(/^\t+/gm, '') : body;
    const text = quote ? written : written.replace(/\\([\\$`])/g, '$1');
    documents.push({ text, written, linesBefore: index + 1, isQuoted: quote !== '' });
    lines.fill('', index + 1, end + 1);
    index = end;
  }
  return { rest: lines.join('\n'), documents };
}
