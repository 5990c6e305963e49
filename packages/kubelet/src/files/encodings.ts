import { decodeText } from '@kubeparse/core';

/** The text that base64 stands for; nothing if it is not valid. */
export function decodeBase64(text: string): string | undefined {
  return unlessMalformed(() => decodeText(Uint8Array.from(atob(text), (one) => one.charCodeAt(0))));
}

/** The text in a `data:` URL; nothing for a URL that would have to be fetched. */
export function decodeDataUrl(url: string): string | undefined {
  const [head] = /^data:[^,]*,/.exec(url) ?? [];
  if (head === undefined) return undefined;
  const data = unlessMalformed(() => decodeURIComponent(url.slice(head.length)));
  return data !== undefined && head.endsWith(';base64,') ? decodeBase64(data) : data;
}

function unlessMalformed(decode: () => string): string | undefined {
  try {
    return decode();
  } catch (error) {
    if (/^(?:InvalidCharacter|URI)Error$/.test((error as Error).name)) return undefined;
    throw error;
  }
}
