// Which keys, variables and flags are named like credentials.

/** A part that every such name has. Text without one needs no closer look. */
const HINT = /pass|pw|psk|token|secret|key|cred|auth|cookie|header|docker|sig/gi;
const MAX_NAME_LENGTH = 100;

/** These match a name in lower case, with `_` between its words. */
const SECRET_ANYWHERE =
  /pass_?(?:wo?r?d|phrase)|url_?header|(?:private|secret|access|account|api|certificate)_?key|requirepass|masterauth|client_?secret/;
const SECRET_AT_END =
  /(?:token|secret|credentials?|key_data|cookie|dockerconfigjson|dockercfg|^tls_key|(?:^|_)(?:pass|pwd?|psk|auth|authorization|sig|(?:amz|goog)_signature))(?:_?\d+|_value|_base64|_b64)?$/;
/** A variable may say more after the telling word, as `GITHUB_TOKEN_RO` does. */
const SECRET_VARIABLE = /^(?=[A-Z\d_]+$).*(?:TOKEN(?!S)|SECRET(?!S)|_KEY$)/;
/** A name that ends so holds where a credential is, or a fact about it. */
const ABOUT_SECRET =
  /(?:file|path|dir|names?|namespace|_refs?|_id|_ttl|_url|policy|length|enabled|seconds)$/;

/** A name in a text: the offsets of its first character and of the one after its last. */
export interface NameSpan {
  start: number;
  end: number;
}

/** Whether a key, a variable, a flag or a path to a field is named like a password or a token. */
export function isSecretName(name: string): boolean {
  if (name.search(HINT) === -1) return false;
  const words = name
    .slice(0, MAX_NAME_LENGTH)
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/_$/, '');
  if (ABOUT_SECRET.test(words) && !words.includes('urlheader')) return false;
  return SECRET_ANYWHERE.test(words) || SECRET_AT_END.test(words) || SECRET_VARIABLE.test(name);
}

/** The first word at or after `from` that is named like a credential. */
export function findSecretName(text: string, from: number): NameSpan | undefined {
  for (let end = from; ;) {
    HINT.lastIndex = end;
    const hint = HINT.exec(text);
    if (!hint) return undefined;
    let start = hint.index;
    while (start > end && isInName(text, start - 1)) start--;
    for (end = HINT.lastIndex; isInName(text, end);) end++;
    if (isSecretName(text.slice(start, end))) return { start, end };
  }
}

function isInName(text: string, offset: number): boolean {
  // The `n` of an escaped line break is no part of the name after it.
  return /[\w.-]/.test(text.charAt(offset)) && text[offset - 1] !== '\\';
}
