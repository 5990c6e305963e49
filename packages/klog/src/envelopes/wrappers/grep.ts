import { type WrapperMatch, type Wrapper, prefixWrapper } from '../wrapper.js';

/** A prefix that may end in a line number. */
function grepWrapper(pattern: RegExp): Wrapper {
  const unwrap = prefixWrapper(pattern);
  return (line): WrapperMatch | undefined => {
    const found = unwrap(line);
    if (!found) return undefined;
    const afterFile = line.slice(
      found.envelope?.origin?.length,
      line.length - found.payload.length,
    );
    const number = /\d+/.exec(afterFile)?.[0];
    return number === undefined ? found : { ...found, lineInFile: Number(number) };
  };
}

/** A matching line with its file, and perhaps its number: `kubelet.log:12:`. */
export const grepMatch: Wrapper = /* @__PURE__ */ grepWrapper(
  /^(?<origin>(?:[A-Z]:)?(?=[^\s:]{0,400}[A-Za-z])[\w./\\@+=~-]{1,400}):(?:\d{1,12}:|(?! (?!>)))/,
);

/** A line of context with its file. Names have hyphens too, so the extension shows where it ends. */
export const grepContext: Wrapper = /* @__PURE__ */ grepWrapper(
  /^(?<origin>(?:[A-Z]:)?[\w./\\@+=~-]{1,400}?\.(?:log|txt|json|out|gz)(?:\.\w{1,20})?)-(?:\d{1,12}-)?/,
);

/** A line number alone: `12:` before a match and `13-` before context. */
export const grepNumber: Wrapper = /* @__PURE__ */ grepWrapper(/^\d{1,12}[:-]/);
