/** An escape, a character class, the start of a group, the end of one with its `?`, or a character. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:[:=!]|<[=!]))?|\)\??|./gsu;

/**
 * One expression for each alternative of `pattern`, nested ones included. Each matches only what
 * `pattern` matches by way of that alternative. What a pattern rules out is left as it is.
 */
export function alternativesOf(pattern: RegExp): RegExp[] {
  const tokens = [...(pattern.source.match(TOKEN) ?? [])];

  /** Reads up to the end of a group. `forced` is empty if the group offers no choice. */
  function readGroup(): { whole: string; forced: string[] } {
    const branches = [{ whole: '', forced: [] as string[] }];
    while (tokens.length > 0 && !tokens[0].startsWith(')')) {
      const token = tokens.shift() ?? '';
      if (token === '|') {
        branches.push({ whole: '', forced: [] });
        continue;
      }
      const branch = branches[branches.length - 1];
      const inner = token.startsWith('(') ? readGroup() : undefined;
      const part = inner ? token + inner.whole + tokens.shift() : token;
      const choices = inner && !token.endsWith('!') ? inner.forced : [];
      branch.forced = [
        ...branch.forced.map((source) => source + part),
        ...choices.map((choice) => `${branch.whole}${token}${choice})`),
      ];
      branch.whole += part;
    }
    return {
      whole: branches.map(({ whole }) => whole).join('|'),
      forced: branches.flatMap(({ whole, forced }) =>
        forced.length > 0 || branches.length === 1 ? forced : [whole],
      ),
    };
  }

  const { whole, forced } = readGroup();
  return (forced.length > 0 ? forced : [whole]).map((source) => new RegExp(source, pattern.flags));
}
