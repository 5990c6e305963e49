/** How many bytes one UTF-16 unit takes in UTF-8. Each half of a surrogate pair takes two. */
export const utf8SizeOf = (code: number): number =>
  code < 0x80 ? 1 : code < 0x800 || (code >= 0xd800 && code <= 0xdfff) ? 2 : 3;

/** How many bytes a part of the text takes in UTF-8. */
export function utf8Length(text: string, start = 0, end = text.length): number {
  let length = 0;
  for (let index = start; index < end; index++) length += utf8SizeOf(text.charCodeAt(index));
  return length;
}
