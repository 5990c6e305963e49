const LETTER = /\p{L}/u;

/**
 * kubectl's order of keys (go-yaml's `keyList`). At the first difference, a letter comes after any
 * other character, and digits are compared as whole numbers, so `a2` comes before `a10`.
 */
export function compareKeys(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [x, y] = [a[at], b[at]];
  if (x === undefined || y === undefined) return a.length - b.length;
  const byCharacter = x < y ? -1 : 1;
  if (LETTER.test(x) && LETTER.test(y)) return byCharacter;
  if (LETTER.test(x) || LETTER.test(y)) return LETTER.test(x) ? 1 : -1;

  let start = at;
  while (/\d/.test(a.charAt(start - 1))) start--;
  const [m = '', n = ''] = [a, b].map((key) => /^\d*/.exec(key.slice(start))?.[0]);
  return Number(m) - Number(n) || m.length - n.length || byCharacter;
}
