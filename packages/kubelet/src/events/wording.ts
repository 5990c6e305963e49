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
  if (!startsWith(text, prefix)) return undefined;
  const values: Record<string, string> = {};
  let position = prefix.length;
  const last = slots.at(-1);
  for (const slot of slots) {
    const { key, until } = slot;
    const end = slot === last ? text.length - until.length : text.indexOf(until, position);
    if (end < position || (slot === last && !text.endsWith(until))) return undefined;
    if (key !== '_') setOwn(values, key, text.slice(position, end).trim());
    position = end + until.length;
  }
  return position === text.length ? values : undefined;
}

/** In V8 `endsWith` is several times as fast as `startsWith`. The last character rules most wordings out. */
function startsWith(text: string, prefix: string): boolean {
  const end = prefix.length;
  if (end === 0 || end > text.length) return end === 0;
  return text.charCodeAt(end - 1) === prefix.charCodeAt(end - 1) && text.endsWith(prefix, end);
}

/** For wordings inside a field, which are met too seldom to be worth keeping parsed. */
export function matchTemplate(template: string, text: string): Record<string, string> | undefined {
  return matchWording(parseWording(template), text);
}
