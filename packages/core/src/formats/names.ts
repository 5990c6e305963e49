// The names that both the kubelet and the API server check (util/validation in k8s.io/apimachinery).

/** Whether a string has only the given characters, and a letter or digit at each end. */
export function isWord(text: string, characters: RegExp): boolean {
  return characters.test(text) && /^[a-z\d]/i.test(text) && /[a-z\d]$/i.test(text);
}

/** Whether a string can stand between the dots of a DNS name. Its length is not checked. */
export const isDnsPart = (text: string): boolean => /^(?!-)[a-z\d-]*[a-z\d]$/.test(text);

/** Whether a string is a lower-case DNS name of at most 253 characters. */
export const isDnsName = (text: string): boolean =>
  text.length <= 253 && /^[a-z\d](?:\.?[a-z\d]|-+[a-z\d])*$/.test(text);

/** Whether a string can be the value of a label or a taint. It may be empty. */
export const isLabelValue = (text: string): boolean =>
  text === '' || (text.length <= 63 && isWord(text, /^[\w.-]+$/));

/** Whether a string can be the key of a label or a taint, which upstream calls a qualified name. */
export function isLabelKey(text: string): boolean {
  const slash = text.indexOf('/');
  const name = text.slice(slash + 1);
  return name !== '' && isLabelValue(name) && (slash === -1 || isDnsName(text.slice(0, slash)));
}
