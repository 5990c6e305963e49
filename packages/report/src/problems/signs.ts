// The records that show that something works, and so close the faults that were open before them.
import { type KlogRecord, type TextEntry, toObjectRef } from '@kubeparse/klog';
import { toObjectName } from '@kubeparse/klog/internal';
import type { KubeletEvent } from '@kubeparse/kubelet';
import type { Program } from '../programs.js';
import type { Diagnosis, ReadEntry } from './diagnose.js';

/** What a program, a node or a Pod can be shown to do. `connected` is to the API server. */
export type State =
  | 'connected'
  | 'serving'
  | 'disarmed'
  | 'node-ready'
  | 'pod-bound'
  | 'container-started'
  | 'pod-started'
  | 'pod-ready'
  | 'pod-gone';

/** Some states of one program, node or Pod. */
export interface Key {
  readonly owner: string;
  readonly states: readonly State[];
}

const POD_STATES: readonly State[] = ['container-started', 'pod-bound', 'pod-started', 'pod-ready', 'pod-gone'];
const isPodState = (state: State): boolean => POD_STATES.includes(state);

const BY_EVENT: Partial<Record<KubeletEvent['type'], readonly State[]>> = {
  'node-registered': ['connected'],
  'node-ready': ['connected', 'node-ready'],
  'pod-deleted': ['connected', 'pod-gone'],
  'pod-removed': ['pod-gone'],
  'pod-started': ['connected', 'container-started', 'pod-started'],
  'container-started': ['container-started'],
};
const READY: readonly State[] = ['container-started', 'pod-started', 'pod-ready'];

const BY_MESSAGE: readonly (readonly [RegExp, readonly State[]])[] = [
  [
    /^(?:Caches (?:are synced|populated)|[Ss]uccessfully acquired lease|lock is held by)/,
    ['connected', 'serving'],
  ],
  [/^(?:Node was previously registered|Updating Pod CIDR|Tunnel authorizer set)/, ['connected']],
  [
    /^(?:Serving securely on|ready to serve client requests|raft\.node: \w+ elected leader|duration metric: took)/,
    ['serving'],
  ],
  [/^(?:etcdserver: )?alarm disarmed/, ['disarmed']],
  [/^Successfully bound pod to node/, ['connected', 'pod-bound']],
  [/^Node (?:\S+ )?is healthy again/, ['node-ready']],
];

const ANY_SIGN = new RegExp(BY_MESSAGE.map(([sign]) => sign.source).join('|'));

/** Gives each of the states to its owner: the program, or each of the names of its node or its Pods. */
function keysOf(
  states: readonly State[],
  program: Program,
  nodes: () => string[],
  pods: () => string[],
): Key[] {
  const keys: Key[] = [];
  const ofPods = states.filter(isPodState);
  const own = states.filter((state) => state !== 'node-ready' && !ofPods.includes(state));
  if (own.length > 0) keys.push({ owner: String(program.id), states: own });
  if (ofPods.length > 0) for (const owner of pods()) keys.push({ owner, states: ofPods });
  if (states.includes('node-ready'))
    for (const owner of nodes()) keys.push({ owner, states: ['node-ready'] });
  return keys;
}

const nodeOfProgram = ({ host, log }: Program): string => host ?? log.name;

/** Whether a fault is the state of the Pod that its entry names, and not that of its program. */
export function isOfPod({ row }: Diagnosis): boolean {
  return row?.closedBy?.some(isPodState) ?? false;
}

/** The keys of the states whose sign ends a fault. */
export function closersOf(
  { row, isExit, subject }: Diagnosis,
  program: Program,
  pod?: string,
): Key[] {
  const states: readonly State[] = isExit || !row ? ['connected', 'serving'] : (row.closedBy ?? []);
  const node = row?.type.startsWith('node-') ? subject : undefined;
  return keysOf(
    states.concat(pod ? 'pod-gone' : []),
    program,
    () => [node ?? nodeOfProgram(program)],
    () => [pod ?? ''],
  );
}

/** The Pod in the field `pod` of a record, as `namespace/name`. */
export function podOf(entry: KlogRecord | TextEntry): string | undefined {
  return entry.kind === 'klog' ? toObjectName(entry.fields.pod) : undefined;
}

/** The states that an entry shows to hold, as their keys. Nearly all entries show none. */
export function signsOf({ entry, message, event, program }: ReadEntry): Key[] | undefined {
  const states = event ? statesOfEvent(event) : statesOfMessage(message);
  if (!states) return undefined;
  function nodes(): string[] {
    const named = nodeOf(entry, message) ?? nodeOfProgram(program);
    // A kubelet speaks of its own node, also to the parts of its log that name none.
    return event ? [named, nodeOfProgram(program), program.log.name] : [named];
  }
  function pods(): string[] {
    const names = event && 'pods' in event ? event.pods : [event?.pod ?? podOf(entry) ?? ''];
    // The record of a failed mount has the name of its Pod without the namespace.
    return names.concat(names.map((name) => name.slice(name.indexOf('/') + 1)));
  }
  return keysOf(states, program, nodes, pods);
}

function nodeOf(entry: KlogRecord | TextEntry, message: string): string | undefined {
  const field = entry.kind === 'klog' ? entry.fields.node : undefined;
  return /^Node (\S+) is/.exec(message)?.[1] ?? toObjectRef(field)?.name;
}

function statesOfMessage(message: string): readonly State[] | undefined {
  return ANY_SIGN.test(message) ? BY_MESSAGE.find(([sign]) => sign.test(message))?.[1] : undefined;
}

function statesOfEvent(event: KubeletEvent): readonly State[] | undefined {
  if (event.type === 'pod-added') return event.from === 'api' ? ['connected'] : undefined;
  if (event.type !== 'probe-changed') return BY_EVENT[event.type];
  return event.probe === 'readiness' && event.passing ? READY : undefined;
}
