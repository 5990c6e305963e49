// The states that entries open and signs close, in memory that does not grow with the log.
import { detach } from '@kubeparse/core/internal';
import type { Severity } from '@kubeparse/klog';
import type { Moment } from '../clock.js';
import type { Program } from '../programs.js';
import { remember } from '../recent.js';
import type { Diagnosis, ReadEntry } from './diagnose.js';
import { type Key, type State, closersOf, isOfPod } from './signs.js';

/** Where an entry is, who wrote it and when. */
export interface EntryOrigin {
  readonly program: Program;
  readonly moment: Moment | undefined;
  readonly source: string | undefined;
  readonly inputLine: number;
}

/** What a fault keeps of an entry. The entry itself would hold on to a whole chunk of the log. */
export function originOf(read: ReadEntry, program = read.program): EntryOrigin {
  const { source, inputLine } = read.entry;
  return { program, moment: read.moment, source, inputLine };
}

/** An entry that shows that something works. */
export interface Sign extends Omit<EntryOrigin, 'program'> {
  readonly moment: Moment;
  /** The start of its message, which has not been masked. */
  readonly message: string;
}

/** The kubelet and the scheduler retry at least every five minutes. */
export const MAX_RETRY_SECONDS = 330;
/** A controller's work queue doubles its pause from 5 ms up to 1,000 s. These are its two longer ones. */
const QUEUE_PAUSES = [655, 1000];
/** An attempt may take a timeout of 30 s, and objects that began to fail together stay as close. */
const ATTEMPT_SECONDS = 35;
/** How long a program takes to start, or to stop. */
export const START_SECONDS = 60;

/** The parts of a program come up one after another, within this time of the first. */
const SETTLING_SECONDS = 3;
const SEVERITIES = [undefined, 'info', 'warning', 'error', 'fatal'];
/** Faults of one type. Further entries share one, whatever their cause. */
const MAX_FAULTS = 500;
const MAX_VARIANTS = 10;
const MAX_PODS = 100;

/** The entries of one program that have the same cause, and are about the same Pod or subject. */
export class Fault {
  /** The Pods that its entries name, and their first wordings. */
  readonly pods = new Set<string>();
  readonly variants = new Set<readonly string[]>();
  severity: Severity | undefined;
  records = 0;
  /** How many of the records belong to its latest incident, and how long that has lasted. */
  streak = 0;
  streakSeconds = 0;
  first: Moment | undefined;
  last: Moment | undefined;
  /** The two longest pauses between its entries, in seconds. */
  gaps: readonly [longest: number, second: number] = [0, 0];
  /** How many entries its program had written by its latest. */
  position = 0;
  /** The longest time from a start of the program to an entry; `Infinity` without a start. */
  sinceStart = 0;
  /** Whether its state had been shown to hold in that run. Then it is no error of the start, and an exit may follow such a sign again. */
  wasWorking = false;
  /** Whether all of its entries came while the program was stopping. */
  isAtStop = true;
  /** The first sign after its latest entry. */
  sign: Sign | undefined;
  /** Whether a sign without a time came after its latest entry. */
  hasUntimedSign = false;
  /** Whether it came back soon after a sign, so that such a sign proves nothing. */
  hasRelapsed = false;
  /** For the failure of a service that had not logged: what became of it. */
  service: 'down' | 'stopped' | 'up' | undefined;
  /** What objects show about it, which overrules what its entries suggest. */
  readonly known: { ongoing?: boolean; minor?: boolean; follows?: string | undefined } = {};

  /** `diagnosis` and `origin` are those of the first entry with its latest cause. `pod` is the Pod whose state it is. */
  constructor(
    public diagnosis: Diagnosis,
    public origin: EntryOrigin,
    readonly pod: string | undefined,
    readonly closers: readonly Key[],
  ) {}

  /** Whether a pause lies between two attempts, and not between two incidents. */
  isRetry(pause: number): boolean {
    return (
      pause <= (this.diagnosis.row?.retrySeconds ?? MAX_RETRY_SECONDS) ||
      QUEUE_PAUSES.some((wait) => Math.abs(pause - wait) <= ATTEMPT_SECONDS)
    );
  }

  add(diagnosis: Diagnosis, origin: EntryOrigin, pod?: string, severity?: Severity): void {
    const { first, last, gaps, sign } = this;
    const { program, moment } = origin;
    if (diagnosis.pattern !== this.diagnosis.pattern && (moment?.at ?? 0) >= (last?.at ?? 0)) {
      Object.assign(this, { diagnosis, origin });
    }
    if (SEVERITIES.indexOf(severity) > SEVERITIES.indexOf(this.severity)) this.severity = severity;
    if (pod && this.pods.size < MAX_PODS && !this.pods.has(pod)) this.pods.add(detach(pod));
    if (this.variants.size < MAX_VARIANTS) this.variants.add(diagnosis.links);
    const gap = moment && first && last ? Math.max(moment.at - last.at, first.at - moment.at) : 0;
    this.records++;
    this.streak = this.isRetry(gap) ? this.streak + 1 : 1;
    this.streakSeconds = this.streak > 1 ? this.streakSeconds + Math.max(0, gap) : 0;
    this.position = program.entries;
    this.hasRelapsed ||= !moment && this.hasUntimedSign;
    this.hasUntimedSign = false;
    if (!moment) return;
    if (gap > gaps[1]) this.gaps = gap > gaps[0] ? [gap, gaps[0]] : [gaps[0], gap];
    if (!first || moment.at < first.at) this.first = moment;
    if (!last || moment.at >= last.at) this.last = moment;
    const sinceStart = Math.abs(moment.at - program.startedAt);
    this.sinceStart = Math.max(this.sinceStart, sinceStart);
    this.isAtStop &&= Math.abs(moment.at - program.stoppingAt) <= START_SECONDS;
    if (!sign || moment.at < sign.moment.at) return;
    // While a program starts, its parts come up one after another.
    const isStarting = sinceStart <= START_SECONDS / 2 && !this.diagnosis.isExit;
    this.hasRelapsed = !isStarting && gap <= MAX_RETRY_SECONDS;
    this.sign = undefined;
  }
}

/** All faults of a report. */
export interface Faults {
  open(diagnosis: Diagnosis, origin: EntryOrigin, pod?: string, severity?: Severity): Fault;
  close(keys: readonly Key[], sign: Sign): void;
  /** For a sign without a time, which only its place in the log dates. */
  closeUntimed(keys: readonly Key[]): void;
  /** Leaves out a fault whose only entry was a guess that has been dropped. */
  all(): Fault[];
}

/** The faults of one row, or of one level where no row matches. */
interface Kind {
  /** By shape, then by program, Pod and subject. A shape is long, and the same string each time. */
  readonly byShape: Map<string, Map<string, Fault>>;
  count: number;
  /** The one fault of noise, or of all entries past the limit. */
  shared?: Fault;
}

export function createFaults(): Faults {
  const all: Fault[] = [];
  const [exits, others] = [new Map<string, Kind>(), new Map<string, Kind>()];
  /** By owner: the latest sign of each state, and the faults that wait for one. */
  const latest = new Map<string, Map<State, Sign>>();
  const waiting = new Map<string, Set<Fault>>();

  function faultOf(diagnosis: Diagnosis, origin: EntryOrigin, named: string | undefined): Fault {
    const { row, isExit, level = '', shape, subject = '' } = diagnosis;
    const pod = named && isOfPod(diagnosis) ? named : undefined;
    const kind = entryOf(isExit ? exits : others, row?.summary ?? level, createKind);
    const key = `${origin.program.id} ${pod ?? ''} ${subject}`;
    const known = kind.byShape.get(shape)?.get(key) ?? kind.shared;
    if (known) return known;
    const isShared = kind.count++ >= MAX_FAULTS || row?.impact === 'none';
    const kept = pod && detach(pod);
    const closers = isShared ? [] : closersOf(diagnosis, origin.program, kept);
    const fault = new Fault(diagnosis, origin, kept, closers);
    if (isShared) kind.shared = fault;
    else entryOf(kind.byShape, shape, () => new Map()).set(detach(key), fault);
    all.push(fault);
    return fault;
  }

  return {
    open(diagnosis, origin, pod, severity) {
      const fault = faultOf(diagnosis, origin, pod);
      const isClosed = fault.records === 0 || fault.sign !== undefined;
      fault.add(diagnosis, origin, pod, severity);
      for (const { owner, states } of fault.closers) {
        if (isClosed) entryOf(waiting, owner, () => new Set()).add(fault);
        const signs = latest.get(owner);
        for (const state of signs ? states : []) {
          const sign = signs?.get(state);
          if (!sign) continue;
          const { at } = sign.moment;
          // The parts of a joined log are in any order, so a sign may be read before its fault.
          // Within a second the order of the lines counts, as the fault's time may have no fraction.
          if (at >= (fault.last?.at ?? Infinity) + 1) fault.sign ??= sign;
          const age = (origin.moment?.at ?? 0) - at;
          // The parts of a program each log a start, so the latest may be later than its sign.
          if (diagnosis.isExit) fault.wasWorking ||= age >= 0 && age <= START_SECONDS;
          else if (isClosed && at >= origin.program.startedAt)
            fault.wasWorking ||= age > SETTLING_SECONDS;
        }
      }
      return fault;
    },
    close(keys, sign) {
      const { at } = sign.moment;
      for (const { owner, states } of keys) {
        let signs = latest.get(owner);
        if (!signs) remember(latest, owner, (signs = new Map()));
        for (const state of states) {
          if (at >= (signs.get(state)?.moment.at ?? at)) signs.set(state, sign);
        }
        const open = waiting.get(owner);
        if (!open?.size) continue;
        for (const fault of open) {
          if (at < (fault.last?.at ?? Infinity) || !isClosedBy(fault, owner, states)) continue;
          fault.sign ??= sign;
          open.delete(fault);
        }
      }
    },
    closeUntimed(keys) {
      for (const { owner, states } of keys) {
        for (const fault of waiting.get(owner) ?? [])
          fault.hasUntimedSign ||= isClosedBy(fault, owner, states);
      }
    },
    all: () => all.filter(({ records }) => records > 0),
  };
}

const createKind = (): Kind => ({ byShape: new Map(), count: 0 });

function isClosedBy({ closers }: Fault, owner: string, shown: readonly State[]): boolean {
  return closers.some(
    (key) => key.states.some((state) => shown.includes(state)) && key.owner === owner,
  );
}

function entryOf<Value>(map: Map<string, Value>, key: string, create: () => NoInfer<Value>): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}
