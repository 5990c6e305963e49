// The records that show that something works, and so close the faults that were open before them.
import { type KlogRecord, type TextEntry, toObjectRef } from '@kubeparse/klog';
import { toObjectName } from '@kubeparse/klog/internal';
import type { KubeletEvent } from '@kubeparse/kubelet';
import { anyOf } from '../any-of.js';
import type { Program } from '../programs.js';
import type { Diagnosis, ReadEntry } from './diagnose.js';

/**
 * What a program, a node, a Pod or a row's subject can be shown to do. `connected` is to the API server.
 * `settled` is a volume that is attached, a namespace that is gone, or an NFS server that answers.
 * `step-passed` is a wait of kubeadm that has ended well. It ends no exit, because a later step may still fail.
 */
export type State =
  | 'connected'
  | 'serving'
  | 'step-passed'
  | 'disarmed'
  | 'booted'
  | 'sees-ready-nodes'
  | 'settled'
  | 'node-ready'
  | 'pod-bound'
  | 'container-started'
  | 'pod-started'
  | 'pod-ready'
  | 'pod-ended'
  | 'pod-gone';

/** Some states of one program, node, Pod or subject. */
export interface Key {
  readonly owner: string;
  readonly states: readonly State[];
}

/** Some states, by whose they are. */
type Owned = Readonly<Record<'program' | 'node' | 'pod' | 'subject', readonly State[]>>;

const POD_STATES: readonly State[] = [
  'container-started',
  'pod-bound',
  'pod-started',
  'pod-ready',
  'pod-ended',
  'pod-gone',
];

const OWNERS: Partial<Record<State, keyof Owned>> = { 'node-ready': 'node', settled: 'subject' };

const ownerOf = (state: State): keyof Owned =>
  POD_STATES.includes(state) ? 'pod' : (OWNERS[state] ?? 'program');

function owned(...states: State[]): Owned {
  const byOwner: Record<keyof Owned, State[]> = { program: [], node: [], pod: [], subject: [] };
  for (const state of states) byOwner[ownerOf(state)].push(state);
  return byOwner;
}

const BY_EVENT: ReadonlyMap<KubeletEvent['type'], Owned> = new Map([
  ['node-registered', owned('connected')],
  ['node-ready', owned('connected', 'node-ready')],
  ['pod-deleted', owned('connected', 'pod-gone')],
  ['pod-removed', owned('pod-gone')],
  // The only sign of a deletion below -v=2.
  ['pod-cleaned-up', owned('pod-gone')],
  ['pod-started', owned('connected', 'container-started', 'pod-started')],
  ['container-started', owned('container-started')],
]);
const READY = owned('container-started', 'pod-started', 'pod-ready');
const CONNECTED = owned('connected');
const ENDED = owned('pod-ended');

const BY_MESSAGE: readonly (readonly [RegExp, Owned])[] = [
  [
    /^(?:Caches (?:are synced|populated)|[Ss]uccessfully acquired lease|lock is held by|Your Kubernetes \S+ has initialized|This node has joined)/,
    owned('connected', 'serving'),
  ],
  [
    /^(?:Node was previously registered|Updating Pod CIDR|Tunnel authorizer set)/,
    owned('connected'),
  ],
  [
    /^(?:Serving securely on|Start streaming server|(?:embed: )?ready to serve client requests|(?:raft: )?raft\.node: \w+ elected leader|duration metric: took)/,
    owned('serving'),
  ],
  [
    /^\[discovery\] Cluster info signature and|^\[apiclient\] All control plane components are healthy/,
    owned('step-passed'),
  ],
  [/^(?:etcdserver: )?alarm disarmed/, owned('disarmed')],
  [/^Linux version \d/, owned('booted')],
  [
    /^AttachVolume\.Attach succeeded|^Namespace has been deleted|^nfs: server \S+ OK/,
    owned('settled'),
  ],
  [/^Controller detected that some Nodes are Ready/, owned('sees-ready-nodes')],
  [/^Successfully bound pod to node/, owned('connected', 'pod-bound')],
  [/^Delete event for unscheduled pod/, owned('pod-gone')],
  [/^(?:Node (?:\S+ )?is healthy again|Controller observed a Node deletion)/, owned('node-ready')],
];

const ANY_SIGN = anyOf(BY_MESSAGE.map(([sign]) => sign));

const nodeOfProgram = ({ host, log }: Program): string => host ?? log.name;

/** Whether a fault is the state of the Pod that its entry names, and not that of its program. */
export function isOfPod({ row }: Diagnosis): boolean {
  return row?.closedBy?.some((state) => POD_STATES.includes(state)) ?? false;
}

/** The keys of the states whose sign ends a fault. */
export function closersOf(
  { row, isExit, subject }: Diagnosis,
  program: Program,
  pod?: string,
): Key[] {
  const states: readonly State[] = isExit || !row ? ['connected', 'serving'] : (row.closedBy ?? []);
  const node = row?.type.startsWith('node-') ? subject : undefined;
  const closers = owned(...states.concat(pod ? 'pod-gone' : []));
  return [
    { owner: String(program.id), states: closers.program },
    { owner: node ?? nodeOfProgram(program), states: closers.node },
    { owner: pod ?? '', states: closers.pod },
    { owner: subject ?? '', states: closers.subject },
  ].filter((key) => key.states.length > 0);
}

/** The Pod in the field `pod` of a record, as `namespace/name`. */
export function podOf(entry: KlogRecord | TextEntry): string | undefined {
  return entry.kind === 'klog' ? toObjectName(entry.fields.pod) : undefined;
}

/** The states that an entry shows to hold, as their keys. Nearly all entries show none. `named` is the Pod of its event. */
export function signsOf(
  { entry, message, event, program }: ReadEntry,
  named?: string,
): Key[] | undefined {
  const shown = event ? statesOfEvent(event) : ANY_SIGN.test(message) && statesOfMessage(message);
  if (!shown) return undefined;
  const keys: Key[] = [];
  if (shown.subject.length > 0)
    keys.push({ owner: settledBy(entry, message), states: shown.subject });
  if (shown.program.length > 0) keys.push({ owner: String(program.id), states: shown.program });
  if (shown.node.length > 0) {
    const own = nodeOfProgram(program);
    // A kubelet speaks of its own node, also to the parts of its log that name none.
    for (const owner of [nodeOf(entry, message) ?? own, ...(event ? [own, program.log.name] : [])])
      keys.push({ owner, states: shown.node });
  }
  if (shown.pod.length === 0) return keys;
  for (const pod of event && 'pods' in event ? event.pods : [named ?? podOf(entry) ?? '']) {
    // The record of a failed mount has the name of its Pod without the namespace.
    const name = pod.slice(pod.indexOf('/') + 1);
    keys.push({ owner: pod, states: shown.pod }, { owner: name, states: shown.pod });
  }
  return keys;
}

function nodeOf(entry: KlogRecord | TextEntry, message: string): string | undefined {
  const field = entry.kind === 'klog' ? entry.fields.node : undefined;
  return /(?<=^Node )\S+(?= is)|(?<=deletion: )\S+/.exec(message)?.[0] ?? toObjectRef(field)?.name;
}

function settledBy(entry: KlogRecord | TextEntry, message: string): string {
  const namespace = entry.kind === 'klog' ? toObjectName(entry.fields.namespace) : undefined;
  return (
    /(?<=for volume ")[^"]+|(?<=deleted |^nfs: server )\S+/.exec(message)?.[0] ?? namespace ?? ''
  );
}

function statesOfMessage(message: string): Owned | undefined {
  return BY_MESSAGE.find(([sign]) => sign.test(message))?.[1];
}

/** A Pod keeps the volume of its account's token until it has finished or is deleted. */
export function endsPod(event: KubeletEvent): boolean {
  return event.type === 'volume-unmounted' && event.volume.startsWith('kube-api-access-');
}

function statesOfEvent(event: KubeletEvent): Owned | undefined {
  const { type } = event;
  if (type === 'pod-added') return event.from === 'api' ? CONNECTED : undefined;
  if (endsPod(event)) return ENDED;
  if (type !== 'probe-changed') return BY_EVENT.get(type);
  return event.probe === 'readiness' && event.passing ? READY : undefined;
}
