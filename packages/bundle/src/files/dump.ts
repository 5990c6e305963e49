// One file may hold objects and logs. `kubectl cluster-info dump` has the logs of containers between
// its lists, and a copy of a terminal or of a script's output has other lines around those of kubectl.

/** A stretch of a file. Where one kind goes on, the other gets its line breaks, so both count lines alike. */
export interface DumpPart {
  section: Section;
  text: string;
}

/** `text` is what stands around objects. It is read as a log, like the lines of a `container`. */
type Section = 'objects' | 'container' | 'text';

/** Each matches where its section ends. A group named `container` or `text` is the next section; otherwise objects follow. */
const ENDS: Record<Section, RegExp> = {
  // Text begins with the last line of an old dump, a fence, a line of `set -x`, or a shell's prompt.
  objects:
    /(?<container>==== START logs for container (?=\S+ of pod ))|\n(?<text>Cluster info dumped to |```|[$+] |PS [A-Z]:\\|(?:\(\S{1,64}\) )?\[?\w[\w.-]{0,63}@[\w.-]{1,253}(?:[: \]][^\s$#%]{0,255})? ?[$#%]\s)/g,
  container: /==== END logs for container \S+ of pod \S+ ====[^\n]*\n/g,
  // Objects begin with indented JSON or with a key of theirs. An Event may have its `action` first.
  text: /(?<container>==== START logs for container (?=\S+ of pod ))|\n(?=[[{][ \t\r]*\n|(?:- |\[?\{ ?")?(?:action|apiVersion|kind|items|metadata)(?:":|:\s))/g,
};
/** More than any marker has. */
const MAX_MARKER_LENGTH = 1024;

/** A line that is neither a comment nor a part of a document. */
const OTHER_LINE = /^(?![#\s{-]|\[\s*(?:\{|$))./m;
const OWN_KIND = /(?:^[ -]{0,12}|[{,])"?kind"?: ?"?(?:Pod|Node|Event)(?:List)?\b/m;
/** What an object has only once a cluster has stored it. */
const STORED = /\b(?:uid|resourceVersion|creationTimestamp)"?: ?"?(?!null)\w/;
/** An audit record, or a line with a time and words after it, which would have an indent in an object. */
const RECORD = /"auditID"|^(?!\[?\{")(?:\S.{0,200}?)?\d\d:\d\d:\d\d[\d.]*[ Z][ \t]*\S.{0,200} /m;

/** Whether a file starts with other text, such as a prompt or a warning, and goes on with a cluster's objects. */
export function hasTextBeforeObjects(sample: string): boolean {
  const [before, ...rest] = createDumpSplitter(true)(sample);
  // A log that prints an object goes on after it.
  const isOutput = ({ section, text }: DumpPart): boolean =>
    section === 'objects' && OWN_KIND.test(text) && STORED.test(text) && !RECORD.test(text);
  return OTHER_LINE.test(before?.text ?? '') && rest.some(isOutput);
}

/** Gives a function that takes a file's text piece by piece, and `undefined` at its end. */
export function createDumpSplitter(
  startsWithText = false,
): (piece: string | undefined) => DumpPart[] {
  let section: Section = startsWithText ? 'text' : 'objects';
  /** The last character that was given out, which tells whether a line starts, and what waits behind it. */
  let held = '\n';

  return (piece) => {
    const text = held + (piece ?? '\n');
    // The last line may be the start of a marker.
    const end =
      piece === undefined
        ? text.length
        : Math.max(1, text.lastIndexOf('\n') + 1, text.length - MAX_MARKER_LENGTH);
    held = text.slice(end - 1);
    const parts: DumpPart[] = [];
    for (let start = 1; ;) {
      const ending = ENDS[section];
      ending.lastIndex = start - 1;
      const match = ending.exec(text);
      const opening = match?.groups?.container ?? match?.groups?.text ?? '';
      const cut = match ? ending.lastIndex - opening.length : Infinity;
      parts.push({ section, text: text.slice(start, Math.min(cut, end)) });
      if (cut > end) return parts;
      section = match?.groups?.container ? 'container' : opening ? 'text' : 'objects';
      start = cut;
    }
  };
}

/** Only the line breaks of a text. */
export function lineBreaksOf(text: string): string {
  return text.replace(/[^\n]+/g, '');
}
