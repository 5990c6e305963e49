import { isFreeOfSecrets } from '@kubeparse/core/internal';

/** The text between two `---` lines. Unlike an object, it is there even if it cannot be read. */
export interface Section {
  /** The line on which it starts, which is that of its `---`. */
  readonly line: number;
  /** The chart template that Helm names in it. */
  readonly template: string | undefined;
  /** Whether it may hold a credential. Only a section with a diagnostic is searched. */
  isSensitive(): boolean;
}

/** Gives the section that a line is in. */
export type SectionAt = (line: number) => Section;

/** `-----BEGIN` separates nothing, so a key that was pasted without indentation stays in its Secret. */
const SEPARATOR = /\n(?=---(?:\s|$))/;
const SOURCE = /(?:^|\n)# Source: ([^\n]{1,1000})/;

/** Splits a text into its sections. */
export function sectionsOf(text: string): SectionAt {
  let line = 1;
  const sections = text
    .replace(/\r\n?/g, '\n')
    .split(SEPARATOR)
    .map((part): Section => {
      let isSensitive: boolean | undefined;
      const section = {
        line,
        template: SOURCE.exec(part)?.[1]?.trim(),
        isSensitive: () => (isSensitive ??= !isFreeOfSecrets(part)),
      };
      for (let end = 0; (end = part.indexOf('\n', end) + 1) > 0;) line++;
      // The separator took the last line break.
      line++;
      return section;
    });
  return (wanted) => {
    let low = 0;
    for (let high = sections.length; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if ((sections[middle]?.line ?? 0) <= wanted) low = middle;
      else high = middle;
    }
    return sections[low] ?? { line: 1, template: undefined, isSensitive: () => false };
  };
}
