/** One pattern that matches where any of these does. A single test is far quicker than one of each. */
export function anyOf(patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}
