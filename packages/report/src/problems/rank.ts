import { formatLinks } from '@kubeparse/klog/internal';
import { timesOf } from '../period.js';
import type { Group } from './groups.js';
import type { Problem } from './problem.js';
import { MINOR_BELOW, type Verdict, impactOf, judge } from './score.js';
import { FATAL_ERROR } from './table/index.js';

interface Ranked extends Verdict {
  readonly group: Group;
  readonly related: Ranked[];
}

/** A symptom can be logged this long before its cause is, or after it. */
const SLACK_SECONDS = 120;
/** Each further problem of one kind loses this much, so that one kind cannot hide the others. */
const REPEAT_PENALTY = 12;
const MAX_SUBJECTS = 3;

/** Folds symptoms and other wordings under their causes, and puts the most important first. */
export function rankProblems(groups: readonly Group[]): Problem<string>[] {
  const ranked = groups.map((group): Ranked => ({ group, related: [], ...judge(group) }));
  const leaders = foldSymptoms(foldWordings(ranked.sort(byScore)));
  const seen = new Map<string, number>();
  for (const leader of leaders.sort(byScore)) {
    const kind = leader.group.known?.type ?? leader.group.heading ?? '';
    const repeats = seen.get(kind) ?? 0;
    seen.set(kind, repeats + 1);
    const floor = Math.min(leader.score, MINOR_BELOW + leader.score / 100);
    leader.score = Math.max(floor, leader.score - repeats * REPEAT_PENALTY);
  }
  return leaders.sort(byScore).map(toProblem);
}

const byScore = (a: Ranked, b: Ranked): number => b.score - a.score;

const latestFirst = (a: Ranked, b: Ranked): number =>
  (b.group.period.last?.at ?? 0) - (a.group.period.last?.at ?? 0);

/** The groups that tell of one thing go under the most important of them. */
function foldWordings(ranked: readonly Ranked[]): Ranked[] {
  const leaders = new Map<string, Ranked[]>();
  return ranked.filter((item) => {
    const keys = identitiesOf(item.group);
    const leader = keys
      .flatMap((key) => leaders.get(key) ?? [])
      .find((other) => isOnSameNode(other.group, item.group));
    if (leader) leader.related.push(item);
    else for (const key of keys) leaders.set(key, [...(leaders.get(key) ?? []), item]);
    return !leader;
  });
}

/** Each cause of a Pod's failure or of an exit is a problem of its own. A node has one of each type. */
function identitiesOf({ known, isExit, pattern, shape, links, component }: Group): string[] {
  if (known?.impact === 'none') return [`noise ${known.summary}`];
  if (!known) return [`cause ${pattern}`, `shape ${shape}`];
  // A dying process often prints its error twice, in different words.
  if (isExit) return [`cause ${pattern}`, `exit ${component ?? ''} ${links.at(-1) ?? ''}`];
  if (known.impact === 'pod' && !known.normalAtStart) return [`cause ${pattern}`];
  // A symptom may quote its cause, and must not become the leader of that.
  return known.symptomOf ? [`type ${known.type}`] : [`type ${known.type}`, `cause ${pattern}`];
}

function foldSymptoms(leaders: readonly Ranked[]): Ranked[] {
  const parents = new Map<Ranked, Ranked>();
  const rootOf = (item: Ranked): Ranked => {
    const parent = parents.get(item);
    return parent ? rootOf(parent) : item;
  };
  for (const symptom of leaders) {
    const cause = symptom.group.known?.symptomOf
      ?.flatMap((type) => leaders.filter(({ group }) => isOfType(group, type)).sort(latestFirst))
      .find((other) => explains(other, symptom) && rootOf(other) !== symptom);
    if (!cause) continue;
    const root = rootOf(cause);
    parents.set(symptom, root);
    root.related.push(symptom, ...symptom.related.splice(0));
    root.score = Math.max(root.score, symptom.score);
    // A pull fails once, and after that only its back-off is logged.
    root.ongoing ||= symptom.ongoing && !root.group.isExit;
  }
  return leaders.filter((item) => !parents.has(item));
}

function isOfType({ known, isExit }: Group, type: string): boolean {
  return type === FATAL_ERROR.type ? isExit : known?.type === type;
}

function explains(cause: Ranked, symptom: Ranked): boolean {
  const { known, isExit, period, pods } = cause.group;

  // An exit is news of its own, whatever led to it.
  if (symptom.group.isExit || !isOnSameNode(cause.group, symptom.group)) return false;
  const ownPods = [...symptom.group.pods.keys()];
  if (known?.impact === 'pod' && ownPods.length > 0) {
    return ownPods.every((pod) => pods.has(pod));
  }
  const { first, last } = symptom.group.period;
  if (!first || !last || !period.first || !period.last) return isExit;
  // A service that failed again and again may have had several causes. The latest one leads.
  if (isExit) return Math.abs(last.at - period.last.at) <= SLACK_SECONDS;
  const isWithin =
    first.at >= period.first.at - SLACK_SECONDS && last.at <= period.last.at + SLACK_SECONDS;
  return isWithin && (cause.ongoing || !symptom.ongoing);
}

/** Only some parts of a joined log, such as `minikube logs`, name the node. */
function isOnSameNode(a: Group, b: Group): boolean {
  return a.host === undefined || b.host === undefined || a.host === b.host;
}

function toProblem({ group, related, score, ongoing }: Ranked): Problem<string> {
  const { known, links, severity, pods, component, host, records, period, source, inputLine } =
    group;
  const impact = impactOf(group);
  const cause = links.length > 0 || group.isOverflow ? formatLinks(links) : group.shape;
  return {
    type: known?.type ?? 'other',
    summary: summaryOf(group, related),
    ...(cause !== '' && { cause }),
    ...(known?.advice !== undefined && { advice: known.advice }),
    ...(impact && { impact }),
    ...(severity && { severity }),
    ...(pods.size > 0 && { pods: mostFrequent(pods) }),
    ...(component !== undefined && { component }),
    ...(host !== undefined && { host }),
    records,
    ...timesOf(period),
    ...(source !== undefined && { source }),
    inputLine,
    ongoing,
    minor: score < MINOR_BELOW,
    ...(related.length > 0 && { related: related.toSorted(byScore).map(toProblem) }),
  };
}

function summaryOf(group: Group, related: readonly Ranked[]): string {
  const { known, isExit, heading, isOverflow } = group;
  if (!known) return heading ?? (isOverflow ? 'Further different messages' : group.shape);
  const groups = [group, ...related.map((item) => item.group)];
  const alike = groups.filter((each) => each.known?.type === known.type);
  const names = [...new Set(alike.flatMap(({ subjects }) => mostFrequent(subjects)))];
  const more = names.length > MAX_SUBJECTS ? ` and ${names.length - MAX_SUBJECTS} more` : '';
  const list = names.length > 0 ? `: ${names.slice(0, MAX_SUBJECTS).join(', ')}${more}` : '';
  const exit = isExit && known.impact !== 'process' ? 'A process exited. ' : '';
  return exit + known.summary + list;
}

function mostFrequent(counts: ReadonlyMap<string, number>): string[] {
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}
