import type { WrapperMatch, Wrapper, WrapperName } from './wrapper.js';
import { ansi } from './wrappers/ansi.js';
import { cri } from './wrappers/cri.js';
import { dmesg } from './wrappers/dmesg.js';
import { docker } from './wrappers/docker.js';
import { githubActions } from './wrappers/github-actions.js';
import { grepContext, grepMatch, grepNumber } from './wrappers/grep.js';
import { journalJson } from './wrappers/journal-json.js';
import { journal, lacksPidAfterIsoTime } from './wrappers/journal.js';
import { kubectl } from './wrappers/kubectl.js';
import { logService } from './wrappers/log-service.js';
import { loki } from './wrappers/loki.js';
import { markdownItem, markdownQuote, renderedSpaces } from './wrappers/markdown.js';
import { stern, sternJson, sternTime, sternWithNamespace } from './wrappers/stern.js';
import { syslog } from './wrappers/syslog.js';
import { talos, talosByName } from './wrappers/talos.js';
import { timestamp } from './wrappers/timestamp.js';

/**
 * How much a match proves. A `strong` one always counts; a `fair` one unless the line continues an
 * open record; a `weak` one only if it uncovers a record or leads to a stream that has had one.
 */
export type Evidence = 'strong' | 'fair' | 'weak';

/** One form that a wrapper's lines take. */
export interface Layout {
  /** The wrappers that use it. Layouts with the same first name can be lines of one stream. */
  readonly names: readonly string[];
  readonly evidence: Evidence;
  readonly unwrap: (line: string) => WrapperMatch | undefined;
  /** Whether this match is only `weak` evidence, whatever the layout's others are. */
  readonly doubts?: (found: WrapperMatch) => boolean;
  /** It changes how a line is spelt, and some lines of a stream may lack it. */
  readonly respells?: boolean;
  /** The further lines of its records lose their colour codes too. */
  readonly removesColours?: boolean;
}

type BuiltInLayout = Layout & { names: readonly WrapperName[] };

/** The journal's modes that name each field. They share their streams with its one-line modes. */
export const JOURNAL_FIELDS: BuiltInLayout = {
  names: ['journal'],
  evidence: 'strong',
  unwrap: journalJson,
};

/** What every built-in layout has. Blank lines, stack frames and most prose lack it, and skip them all. */
// eslint-disable-next-line no-control-regex -- colour codes start with the escape character
export const MAY_BE_WRAPPED = /^(?!\t)[^-*:>{[\x1b]*[-*:>{[\x1b]/;

/** In the order in which they are tried. */
export const BUILT_IN_LAYOUTS: readonly BuiltInLayout[] = [
  { names: ['cri'], evidence: 'strong', unwrap: cri },
  // Before the journal, to which `usb 1-1: ` would be a host and a process.
  { names: ['dmesg'], evidence: 'strong', unwrap: dmesg },
  {
    names: ['journal', 'syslog'],
    evidence: 'strong',
    unwrap: journal,
    doubts: lacksPidAfterIsoTime,
  },
  { names: ['kubectl'], evidence: 'strong', unwrap: kubectl },
  { names: ['docker'], evidence: 'strong', unwrap: docker },
  JOURNAL_FIELDS,
  { names: ['stern'], evidence: 'strong', unwrap: sternJson },
  { names: ['syslog'], evidence: 'strong', unwrap: syslog },
  { names: ['json'], evidence: 'strong', unwrap: loki },
  { names: ['json'], evidence: 'weak', unwrap: logService },
  { names: ['talos'], evidence: 'fair', unwrap: talos },
  { names: ['talos'], evidence: 'weak', unwrap: talosByName },
  { names: ['stern'], evidence: 'weak', unwrap: stern },
  { names: ['stern'], evidence: 'weak', unwrap: sternWithNamespace },
  { names: ['stern'], evidence: 'weak', unwrap: sternTime },
  {
    names: ['timestamp', 'kubectl', 'stern', 'github-actions'],
    evidence: 'fair',
    unwrap: timestamp,
  },
  { names: ['markdown'], evidence: 'weak', unwrap: markdownQuote },
  { names: ['markdown'], evidence: 'weak', unwrap: markdownItem },
  { names: ['grep'], evidence: 'weak', unwrap: grepContext },
  { names: ['grep'], evidence: 'weak', unwrap: grepMatch },
  { names: ['grep'], evidence: 'weak', unwrap: grepNumber },
  // Late, because a job can have any name, and so takes in whatever prefix stands before it.
  { names: ['github-actions'], evidence: 'fair', unwrap: githubActions },
  { names: ['ansi'], evidence: 'fair', unwrap: ansi, respells: true, removesColours: true },
  { names: ['markdown'], evidence: 'fair', unwrap: renderedSpaces, respells: true },
];

/** The layouts of the wrappers that the caller named or supplied, which need no further proof. */
export function layoutsOf(wrappers: readonly (WrapperName | Wrapper)[]): Layout[] {
  return wrappers.flatMap((wrapper, index): Layout[] => {
    if (typeof wrapper === 'function') {
      return [{ names: [String(index)], evidence: 'strong', unwrap: wrapper }];
    }
    const layouts = BUILT_IN_LAYOUTS.filter(({ names }) => names.includes(wrapper));
    if (layouts.length === 0) {
      const known = new Set(BUILT_IN_LAYOUTS.flatMap(({ names }) => names));
      throw new TypeError(`No wrapper is named ${wrapper}; there are: ${[...known].join(', ')}`);
    }
    return layouts.map((layout) =>
      layout.evidence === 'weak' ? { ...layout, evidence: 'fair' } : layout,
    );
  });
}

export const evidenceOf = (layout: Layout, found: WrapperMatch): Evidence =>
  layout.doubts?.(found) ? 'weak' : layout.evidence;
