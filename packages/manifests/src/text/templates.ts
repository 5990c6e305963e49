// Finds the syntax of template languages where it cannot be the text of a string or a comment.

/** The first sign of a template. */
export interface TemplateSign {
  language: 'ytt' | 'Go or Jinja' | 'Jinja' | 'ERB' | 'Terraform';
  line: number;
}

/** Each is tried at the start of a line's content and of its value. `{{a: 1}}` is a mistyped map. */
const SIGNS: readonly (readonly [TemplateSign['language'], RegExp])[] = [
  ['Go or Jinja', /^\{\{(?! ?[\w./-]+: )(?:-|.*\}\}| ?\/\*)/],
  ['Jinja', /^\{(?:%[-+]? *[a-z]|#)/],
  ['ERB', /^<%/],
  ['Terraform', /^%\{/],
];
/**
 * The code and the annotations by which ytt changes the shape of a document. An expression that
 * gives one value changes none, so it is only an unrendered value.
 */
const YTT_LINE = /^#@(?: ?(?:(?:if|for)[ /].*:|def \w+\(|template\.replace\()|[a-z]+\/[a-z])/;
const ANY_SIGN = /\{[{%#]|#@|<%|%\{/;
/** The indentation with its dashes, a key if there is one, and the rest. */
const LINE = /^([ \t]*(?:- +)*)((?:"[^"]*"|'[^']*'|[^\s"'#{[<%][^:#]*):(?:[ \t]+|$))?(.*)/;
const QUOTED_OR_COMMENT = /"(?:[^"\\]|\\.)*"?|'[^']*'?| #.*/g;
/** What opens a collection, or leaves the value to the next lines. */
const NO_SCALAR = /^(?:$|[#{[\]}]|---|[&!]\S*[ \t]*(?:#|$))/;

/** The first place that makes a text a template, and not YAML yet. */
export function findTemplateSign(text: string): TemplateSign | undefined {
  if (!ANY_SIGN.test(text)) return undefined;
  // The lines that are indented deeper than the owner of a scalar go on with that scalar.
  let scalarOwner = Infinity;
  let section = '';
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const indentation = line.search(/\S/);
    if (indentation < 0 || indentation > scalarOwner) continue;
    const [, lead = '', key = '', value = ''] = LINE.exec(line) ?? [];
    if (indentation === 0 && key) section = key;
    const isObjectName = section.startsWith('metadata:') && /^name(?:space)?:/.test(key);
    const language = languageOf(value, isObjectName);
    if (language) return { language, line: index + 1 };
    const owner = key ? lead.length : lead.lastIndexOf('-');
    scalarOwner = NO_SCALAR.test(value) ? Infinity : owner < 0 ? indentation - 1 : owner;
  }
  return undefined;
}

function languageOf(value: string, isObjectName: boolean): TemplateSign['language'] | undefined {
  if (YTT_LINE.test(value)) return 'ytt';
  // Braces inside a plain scalar are text, as in an alert, but no object has them in its name.
  const bare = isObjectName || /^[{[]/.test(value) ? value.replace(QUOTED_OR_COMMENT, '') : '';
  const inner = bare.slice(Math.max(0, bare.indexOf('{{')));
  return SIGNS.find(([, sign]) => sign.test(value) || sign.test(inner))?.[0];
}
