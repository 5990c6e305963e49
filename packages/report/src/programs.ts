import { detach } from '@kubeparse/core/internal';
import type { Envelope, KlogRecord, TextEntry } from '@kubeparse/klog';
import { logNameOf } from '@kubeparse/klog/internal';
import type { Moment } from './clock.js';

/** One input log, with its rotated files. */
export interface Log {
  readonly name: string;
  first: number;
  last: number;
  entries: number;
  /** How many more steps in time go back than forward. */
  backwardSteps: number;
}

/** One program on one node in one log, across its restarts. Times are those of {@link Moment}. */
export interface Program {
  readonly log: Log;
  readonly host: string | undefined;
  component: string | undefined;
  /** The time of the entry that was read last. */
  now: number | undefined;
  /** The latest time of any of its info entries. */
  workingAt: number;
  startedAt: number | undefined;
  /** When it last said that it had reached the API server. */
  connectedAt: number;
}

/** Keeps track of who wrote each entry. */
export interface Programs {
  visit(entry: KlogRecord | TextEntry, moment: Moment | undefined): Program;
  all(): Program[];
}

/** The part of `minikube logs` that the command-line tool wrote, on the user's own clock. */
export const MINIKUBE = 'minikube';

const MAX_PROGRAMS = 10_000;
/** A machine can have this name from its boot until it is given its own. */
const UNNAMED_HOST = /^localhost(?:\.localdomain)?$/;
const START =
  /^(?:Kubelet version|Version: v|Version info|Golang settings|Starting Kubernetes Scheduler|Generated self-signed cert|external host was not specified|Started kubelet)/;
const CONNECTED =
  /^(?:Caches are synced|Successfully registered node|[Ss]uccessfully acquired lease)/;
/** Source files that tell the component of a log that has no wrapper. */
const OWN_FILE =
  /(?:^|\/)(?:(kubelet(?:_\w+)?|pod_workers|kuberuntime_\w+|eviction_manager)|(cacher|storage_rbac|available_controller|genericapiserver|dispatcher)|(controllermanager|node_lifecycle_controller|garbagecollector)|(scheduler|schedule_one)|(proxier))\.go$/;
const OWNERS = [
  'kubelet',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kube-proxy',
];

export function namedHost(host: string | undefined): string | undefined {
  return host === undefined || UNNAMED_HOST.test(host) ? undefined : host;
}

export function createPrograms(): Programs {
  const logs = new Map<string, Log>();
  const programs = new Map<string, Program>();
  let previous: { source: string | undefined; envelope: Envelope; program: Program } | undefined;

  function open(source: string | undefined, envelope: Envelope): Program {
    const name = logNameOf(source);
    const host = namedHost(envelope.host);
    const component = envelope.component ?? envelope.container ?? envelope.process;
    const isFull = programs.size >= MAX_PROGRAMS;
    const ownKey = [name, host, envelope.pod, component].join('\n');
    const key = isFull && !programs.has(ownKey) ? name : ownKey;
    const known = programs.get(key);
    if (known) return known;
    const log = logs.get(name) ?? {
      name,
      first: Infinity,
      last: -Infinity,
      entries: 0,
      backwardSteps: 0,
    };
    const program = {
      log,
      host: isFull || host === undefined ? undefined : detach(host),
      component: isFull || component === undefined ? undefined : detach(component),
      now: undefined,
      workingAt: -Infinity,
      startedAt: undefined,
      connectedAt: -Infinity,
    };
    logs.set(name, log);
    programs.set(detach(key), program);
    return program;
  }

  return {
    visit(entry, moment) {
      const { source, envelope = NO_ENVELOPE } = entry;
      if (!previous || previous.source !== source || !isSameWriter(previous.envelope, envelope)) {
        previous = { source, envelope, program: open(source, envelope) };
      }
      const { program } = previous;
      program.log.entries++;
      // minikube translates the heading of its own part, but only that part has this source file.
      if (entry.kind === 'klog' && entry.file === 'out.go') program.component = MINIKUBE;
      if (moment) advance(program, entry, moment.at);
      if (entry.kind === 'klog') {
        program.component ??= ownerOf(entry.file);
        if (START.test(entry.message)) program.startedAt = program.now;
        else if (moment && CONNECTED.test(entry.message)) program.connectedAt = moment.at;
      }
      return program;
    },
    all: () => [...programs.values()],
  };
}

const NO_ENVELOPE: Envelope = {};

function isSameWriter(a: Envelope, b: Envelope): boolean {
  return (
    a === b ||
    (a.host === b.host &&
      a.process === b.process &&
      a.pod === b.pod &&
      a.container === b.container &&
      a.component === b.component)
  );
}

function advance(program: Program, entry: KlogRecord | TextEntry, at: number): void {
  const { log } = program;
  log.backwardSteps += Math.sign((program.now ?? at) - at);
  program.now = at;
  if (entry.severity === 'info') program.workingAt = Math.max(program.workingAt, at);
  if (program.component === MINIKUBE) return;
  log.first = Math.min(log.first, at);
  log.last = Math.max(log.last, at);
}

function ownerOf(file = ''): string | undefined {
  const match = OWN_FILE.exec(file);
  return match ? OWNERS.find((_, index) => match[index + 1]) : undefined;
}
