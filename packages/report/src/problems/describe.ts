import { formatLinks } from '@kubeparse/klog/internal';
import type { Moment } from '../clock.js';
import type { Fault, EntryOrigin } from './faults.js';
import type { Problem } from './problem.js';
import { type Cluster, byImportance, recordsOf } from './rank.js';

/** The words that make a message a sign. What follows them may be a credential. */
const SIGN_WORDS = /^[\w ():.-]{0,60}\w(?![\w-]|\.\w)\)?/;

/** Many messages start with the name of a package, as `rafthttp` or `[core] grpc`, which is no heading. */
const ONLY_A_TAG = /^(?:\[[^\]]*\] ?)*[^\s[]*$/;

/** The blanks of a table in an error, or of a copy from a screen, would make a cause too long to show. */
const PADDING = /[ \t]{3,}/g;

const MAX_NAMES = 3;
const MAX_PODS = 100;
const MAX_HEADING_LENGTH = 160;
/** Times, amounts, ids, ports of clients and HTTP methods differ without telling a reader anything. */
const TELLS_NOTHING =
  /\d:\d\d:\d\d|[\da-f]{8}|:[3-6]\d{4}|=|^[\d.]{1,6}[\w.µ]{0,12}$(?<!\.\d+\.\d+)|^(?:Get|Put|Post|Patch|.{0,2}|.{80,})$/;

/** Puts a cluster into the words and the shape of the report. */
export function toProblem(cluster: Cluster): Problem<string> {
  const { fault, twins, related, impact, ongoing, minor } = cluster;
  const { diagnosis, origin, severity } = fault;
  const { row, links } = diagnosis;
  const cause = formatLinks(links.map((link) => link.replace(PADDING, ' ')));
  const advice = row?.adviceFor?.find(([error]) => error.test(cause))?.[1] ?? row?.advice;
  const otherValues = otherValuesOf(links, twins);
  const current = related.flatMap((other) => (other.ongoing === ongoing ? other.twins : []));
  const alike = twins.concat(current.filter((other) => other.pod ?? other.diagnosis.row === row));
  const pods = [...new Set(alike.flatMap((each) => [...each.pods]))].slice(0, MAX_PODS);
  const component = onlyOne(twins.map((each) => each.origin.program.component));
  const host = onlyOne(twins.flatMap((each) => each.origin.program.host ?? []));
  const [first, last] = spanOf(twins);
  const all = twins.concat(related.flatMap((other) => (other.minor ? [] : other.twins)));
  const end = ongoing ? Infinity : (spanOf(all)[1]?.at ?? Infinity);
  const sign = all.flatMap((each) => each.sign ?? []).find(({ moment }) => moment.at >= end);
  return {
    type: row?.type ?? 'other',
    summary: summaryOf(cluster, alike),
    ...(cause !== '' && { cause }),
    ...(otherValues.length > 0 && { otherValues }),
    ...(advice !== undefined && { advice }),
    ...(impact && { impact }),
    ...(severity && { severity }),
    ...(pods.length > 0 && { pods }),
    ...(component !== undefined && { component }),
    ...(host !== undefined && { host }),
    records: recordsOf(cluster),
    ...(first && last && { first: { ...first.time }, last: { ...last.time } }),
    ...placeOf(origin),
    ongoing,
    ...(sign && {
      recovered: { ...sign.moment.time },
      recovery: { message: SIGN_WORDS.exec(sign.message)?.[0] ?? '', ...placeOf(sign) },
    }),
    minor,
    ...(related.length > 0 && { related: related.toSorted(byImportance).map(toProblem) }),
  };
}

function spanOf(faults: readonly Fault[]): (Moment | undefined)[] {
  const moments = faults.flatMap(({ first, last }) => (first && last ? [first, last] : []));
  return [moments.sort((a, b) => a.at - b.at)[0], moments.at(-1)];
}

function placeOf({
  source,
  inputLine,
}: Omit<EntryOrigin, 'program'>): Pick<Problem, 'source' | 'inputLine'> {
  return source === undefined ? { inputLine } : { source, inputLine };
}

function onlyOne(values: readonly (string | undefined)[]): string | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

function summaryOf({ fault, related, impact }: Cluster, alike: readonly Fault[]): string {
  const { row, links } = fault.diagnosis;
  const same = alike.filter(({ diagnosis }) => diagnosis.row === row);
  const names = [...new Set(same.flatMap(({ diagnosis }) => diagnosis.subject ?? []))];
  const more = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '';
  const list = names.length > 0 ? `: ${names.slice(0, MAX_NAMES).join(', ')}${more}` : '';
  const start = links.slice(0, ONLY_A_TAG.test(links[0] ?? '') ? 2 : 1).join(': ');
  const heading = start.slice(0, MAX_HEADING_LENGTH) || 'A record without a message';
  const own = row ? row.summary + list : heading;
  if (impact !== 'process' || row?.impact === 'process') return own;
  const lease = related.find((other) => other.fault.diagnosis.row?.type === 'leader-lease-lost');
  return `${lease?.fault.diagnosis.row?.summary ?? 'A process exited'}. ${own}`;
}

/** The words in which other wordings differ from the cause, link by link from the root. */
function otherValuesOf(links: readonly string[], faults: readonly Fault[]): string[] {
  const wordsOf = (link = ''): string[] => link.split(/[\s"(),]+/);
  const variants = new Set(faults.slice(0, MAX_PODS).flatMap((fault) => [...fault.variants]));
  variants.delete(links);
  const values = [...variants].flatMap((other) =>
    other.slice(-2).flatMap((link, index, roots) => {
      const [words, own] = [wordsOf(link), wordsOf(links.at(index - roots.length))];
      const differing = words.filter((word) => !own.includes(word));
      return words.length === own.length && differing.length <= MAX_NAMES ? differing : [];
    }),
  );
  return [...new Set(values)].filter((word) => !TELLS_NOTHING.test(word)).slice(0, MAX_NAMES);
}
