import { type Line, type LineSink, endsIn } from './line.js';

/** Whether no line has had a quote yet, or else how the latest one spelt it. */
export type QuoteSpelling = 'unknown' | 'escaped' | 'plain';

const CHARACTERS: Readonly<Record<string, string>> = {
  quot: '"',
  apos: "'",
  lt: '<',
  gt: '>',
  amp: '&',
};
const ESCAPE = /&(?:(quot|apos|lt|gt|amp)|#(0?[3-9]\d|x[2-7][\da-fA-F]));/g;
const ANY_ESCAPED_QUOTE = /^&gt; |&(?:quot|#0?34|#x22);/;
/** An escape in place of a quote that klog itself writes. Any other may be part of a logged web page. */
const OWN_ESCAPED_QUOTE = /(?::\d{1,9}\] (?:FLAG: --[\w.-]{1,99}=)?|^\{)&(?:quot|#0?34|#x22);/;

/** Restores a log that was copied from the source of a web page, where `"` is `&quot;`. */
export class HtmlUnescaper implements LineSink {
  readonly #next: LineSink;
  #spelling: QuoteSpelling;

  constructor(next: LineSink, saved: QuoteSpelling = 'unknown') {
    this.#next = next;
    this.#spelling = saved;
  }

  save(): QuoteSpelling {
    return this.#spelling;
  }

  push(line: Line): void {
    this.#spelling = spellingAfter(line.text, this.#spelling);
    this.#next.push(this.#spelling === 'escaped' ? { ...line, text: unescape(line.text) } : line);
  }
}

function spellingAfter(text: string, before: QuoteSpelling): QuoteSpelling {
  if (endsIn(text, '"') || text.includes('"')) return 'plain';
  if (before === 'escaped' || !text.includes('&')) return before;
  const mayBeFirst = before === 'unknown' && !text.includes('<');
  return (mayBeFirst ? ANY_ESCAPED_QUOTE : OWN_ESCAPED_QUOTE).test(text) ? 'escaped' : before;
}

const unescape = (text: string): string =>
  text.replace(
    ESCAPE,
    (_, name: string | undefined, code: string) =>
      CHARACTERS[name ?? ''] ?? String.fromCharCode(Number(`0${code}`)),
  );
