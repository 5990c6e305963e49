// The states that entries open and signs close, in memory that does not grow with the log.
import { detach } from '@kubeparse/core/internal';
import type { Severity } from '@kubeparse/klog';
import type { Moment } from '../clock.js';
import type { Program } from '../programs.js';
import { remember } from '../recent.js';
import type { Diagnosis } from './diagnose.js';
import { type Key, type State, closersOf, isOfPod } from './signs.js';

/** Where an entry is, who wrote it and when. */
export interface EntryOrigin {
  readonly program: Program;
  readonly moment: Moment | undefined;
  readonly source: string | undefined;
  readonly inputLine: number;
}

/** An entry that shows that something works. */
export interface Sign extends Omit<EntryOrigin, 'program'> {
  readonly moment: Moment;
  readonly message: string;
}

/** Kubernetes retries at least every five minutes, so a longer pause lies between two incidents. */
export const MAX_RETRY_SECONDS = 330;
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
  /** How many of the records belong to its latest incident. */
  streak = 0;
  first: Moment | undefined;
  last: Moment | undefined;
  /** The two longest pauses between its entries, in seconds. */
  gaps: readonly [longest: number, second: number] = [0, 0];
  /** How many entries its program had written by its latest. */
  position = 0;
  /** The longest time from a start of the program to an entry; `Infinity` without a start. */
  sinceStart = 0;
  /** Whether its state had been shown to hold in that run, so that it is no error of the start. */
  wasWorking = false;
  /** Whether all of its entries came while the program was stopping. */
  isAtStop = true;
  /** The first sign after its latest entry. */
  sign: Sign | undefined;
  /** Whether it came back soon after a sign, so that such a sign proves nothing. */
  hasRelapsed = false;
  /** What objects show about it, which overrules what its entries suggest. */
  readonly known: { ongoing?: boolean; minor?: boolean; follows?: string | undefined } = {};

  /** `diagnosis` and `origin` are those of the first entry with its latest cause. `pod` is the Pod whose state it is. */
  constructor(
    public diagnosis: Diagnosis,
    public origin: EntryOrigin,
    readonly pod: string | undefined,
    readonly closers: readonly Key[],
  ) {}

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
    this.streak = gap > MAX_RETRY_SECONDS ? 1 : this.streak + 1;
    this.position = program.entries;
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
  all(): Fault[];
}

/** What is known of one state, by its owner: the latest sign, and the faults that wait for one. */
interface Ledger {
  readonly latest: Map<string, { sign: Sign }>;
  readonly waiting: Map<string, Set<Fault>>;
}

export function createFaults(): Faults {
  const faults = new Map<string, Fault>();
  const counts = new Map<string, number>();
  const ledgers: Partial<Record<State, Ledger>> = {};
  const ledgerOf = (state: State): Ledger =>
    (ledgers[state] ??= { latest: new Map(), waiting: new Map() });

  function faultOf(diagnosis: Diagnosis, origin: EntryOrigin, named: string | undefined): Fault {
    const { row, isExit, level = '', shape, subject = '' } = diagnosis;
    const pod = named && isOfPod(diagnosis) ? named : undefined;
    const kind = `${row?.summary ?? level} ${Number(isExit)}`;
    const key = `${kind}\n${origin.program.id} ${pod ?? ''} ${subject}\n${shape}`;
    const known = faults.get(key) ?? faults.get(kind);
    if (known) return known;
    const count = counts.get(kind) ?? 0;
    counts.set(kind, count + 1);
    const isShared = count >= MAX_FAULTS || row?.impact === 'none';
    const kept = pod && detach(pod);
    const fault = new Fault(
      diagnosis,
      origin,
      kept,
      isShared ? [] : closersOf(diagnosis, origin.program, kept),
    );
    faults.set(isShared ? kind : detach(key), fault);
    return fault;
  }

  return {
    open(diagnosis, origin, pod, severity) {
      const fault = faultOf(diagnosis, origin, pod);
      const isClosed = fault.records === 0 || fault.sign !== undefined;
      fault.add(diagnosis, origin, pod, severity);
      for (const { state, owner } of fault.closers) {
        const { latest, waiting } = ledgerOf(state);
        // The parts of a joined log are in any order, so a sign may be read before its fault.
        const sign = latest.get(owner)?.sign;
        if (sign && sign.moment.at > (fault.last?.at ?? Infinity)) fault.sign ??= sign;
        const held = sign && sign.moment.at >= origin.program.startedAt ? sign.moment.at : Infinity;
        if (isClosed) fault.wasWorking ||= held < (origin.moment?.at ?? 0) - SETTLING_SECONDS;
        if (isClosed) waiting.set(owner, (waiting.get(owner) ?? new Set()).add(fault));
      }
      return fault;
    },
    close(keys, sign) {
      const { at } = sign.moment;
      for (const { state, owner } of keys) {
        const { latest, waiting } = ledgerOf(state);
        const known = latest.get(owner);
        if (!known) remember(latest, owner, { sign });
        else if (at >= known.sign.moment.at) known.sign = sign;
        const open = waiting.get(owner);
        open?.forEach((fault) => {
          if (at < (fault.last?.at ?? Infinity)) return;
          fault.sign ??= sign;
          open.delete(fault);
        });
      }
    },
    all: () => [...faults.values()],
  };
}
