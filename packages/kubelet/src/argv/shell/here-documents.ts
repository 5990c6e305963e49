/** The lines that a script feeds to a command with `<<EOF`. */
export interface HereDocument {
  /** As the command gets it, except that variables stay as written. */
  readonly text: string;
  /** How many lines of the script come before it. */
  readonly linesBefore: number;
  /** The absolute path that `>` or `tee` writes it to. */
  readonly path: string | undefined;
  /** Whether the shell would replace a variable or a command in it. */
  readonly hasExpansions: boolean;
}

const OPENING = /(?<!<)<<(-?)[ \t]*(["'\\]?)([A-Za-z_]\w*)/;
const TARGET = /(?:(?<!>)>[ \t]*|\btee[ \t]+)["']?(\/(?!dev\/)[^\s"'|<;]+)/;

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
    const raw = dash ? body.replace(/^\t+/gm, '') : body;
    documents.push({
      // A backslash at the end of a line is left, since every reader joins such lines as well.
      text: quote ? raw : raw.replace(/\\([\\$`])/g, '$1'),
      linesBefore: index + 1,
      path: TARGET.exec(line)?.[1],
      hasExpansions: !quote && /\$[\w{(]|`/.test(raw.replace(/\\./g, '')),
    });
    lines.fill('', index + 1, end + 1);
    index = end;
  }
  return { rest: lines.join('\n'), documents };
}
