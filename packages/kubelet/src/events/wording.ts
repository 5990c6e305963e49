import { setOwn } from '@kubeparse/core/internal';

/** A message with placeholders, taken apart. */
export interface Wording {
  /** The text before the first placeholder: all of it, if there is none. */
  readonly prefix: string;
  /** Each placeholder's key, and the text after it. */
  readonly slots: readonly { readonly key: string; readonly until: string }[];
}

export function parseWording(template: string): Wording {
  const [prefix = '', ...parts] = template.split(/\{(\w+)\}/);
  const slots = parts.flatMap((key, index) =>
    index % 2 === 0 ? { key, until: parts[index + 1] ?? '' } : [],
  );
  return { prefix, slots };
}

/** What the placeholders stand for, trimmed. It never goes back, so its time is linear. */
export function matchWording(
  { prefix, slots }: Wording,
  text: string,
): Record<string, string> | undefined {
  if (!hasAt(text, 0, prefix)) return undefined;
  const values: Record<string, string> = {};
  let position = prefix.length;
  const last = slots.at(-1);
  for (const slot of slots) {
    const { key, until } = slot;
    const end = slot === last ? text.length - until.length : text.indexOf(until, position);
    if (end < position || (slot === last && !hasAt(text, end, until))) return undefined;
    if (key !== '_') setOwn(values, key, text.slice(position, end).trim());
    position = end + until.length;
  }
  return position === text.length ? values : undefined;
}

/** V8's `startsWith` compares one character at a time, which is slow for long wordings. The last one rules most out. */
function hasAt(text: string, position: number, part: string): boolean {
  if (part === '') return true;
  const end = position + part.length;
  if (end > text.length || text.charCodeAt(end - 1) !== part.charCodeAt(part.length - 1))
    return false;
  return text.slice(position, end) === part;
}

/** For wordings inside a field, which are met too seldom to be worth keeping parsed. */
export function matchTemplate(template: string, text: string): Record<string, string> | undefined {
  return matchWording(parseWording(template), text);
}
