/** One pattern that matches where any of these does. Their own flags are dropped. One test is far quicker than one of each. */
export function anyOf(patterns: readonly RegExp[], flags?: string): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}
