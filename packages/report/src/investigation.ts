// The one pass over entries that a report is made of.
import { maskSecrets } from '@kubeparse/core';
import { limitOf } from '@kubeparse/core/internal';
import {
  type KlogRecord,
  type LogEntry,
  createRecordGroupCollector,
  createSlowTraceCollector,
} from '@kubeparse/klog';
import { logNameOf, statementOf } from '@kubeparse/klog/internal';
import type { KubeletEvent } from '@kubeparse/kubelet';
import {
  createCrashLoopCollector,
  createOutageCollector,
  createSlowPodStartCollector,
  createStartCollector,
  toEvent,
} from '@kubeparse/kubelet/internal';
import { createActivityCollector, isError } from './activity.js';
import { type Clock, createClock, timeOf } from './clock.js';
import { createCoverageCollector, isBackwards } from './coverage.js';
import { createStatusReader } from './dumped-statuses.js';
import { withSafeSources, withoutSecrets } from './masking.js';
import { createPodCollector } from './pods.js';
import { toProblem } from './problems/describe.js';
import { createDiagnoser } from './problems/diagnose.js';
import { type Faults, createFaults } from './problems/faults.js';
import { fold } from './problems/fold.js';
import { type Finding, toStatedFaults } from './problems/stated.js';
import { createTracker } from './problems/tracker.js';
import { type Programs, createPrograms } from './programs.js';
import type { Report, ReportOptions } from './report.js';
import { verdictOf } from './verdict.js';

/** A report in the making. What knows more than the logs, as a bundle does, can add to it. */
export interface Investigation {
  readonly push: (entry: LogEntry) => void;
  readonly faults: Faults;
  readonly programs: Programs;
  readonly clock: Clock;
  /** `objects` is how many objects were judged beside the entries. */
  readonly result: (findings?: readonly Finding[], objects?: number) => Report<string>;
}

export function createInvestigation(options: ReportOptions<string>): Investigation {
  const limit = limitOf('limit', options.limit ?? 5);
  const clock = createClock();
  const programs = createPrograms();
  const { knownProblems = [], showSecrets } = options;
  const diagnoser = createDiagnoser(knownProblems, showSecrets);
  const faults = createFaults();
  const track = createTracker(faults, diagnoser, programs);
  const pods = createPodCollector();
  const statuses = createStatusReader();
  const coverage = createCoverageCollector();
  const activity = createActivityCollector();
  const startups = createStartCollector();
  const errors = createRecordGroupCollector({ mask: showSecrets ? undefined : maskSecrets });
  const traces = createSlowTraceCollector({ limit });
  const outages = createOutageCollector();
  const crashLoops = createCrashLoopCollector();
  const podStarts = createSlowPodStartCollector({ limit });
  const events: Report['events'] = {};

  function pushRecord(record: KlogRecord): KubeletEvent | undefined {
    if (isError(record)) errors.push(record);
    const event = toEvent(record);
    if (!event) {
      if (record.message.startsWith('Trace['))
        traces.push(showSecrets ? record : withoutSecrets(record));
      return undefined;
    }
    const { type } = event;
    events[type] = (events[type] ?? 0) + 1;
    outages.push(event);
    crashLoops.push(event);
    podStarts.push(event);
    return event;
  }

  return {
    faults,
    programs,
    clock,
    push(entry) {
      if (entry.kind === 'refused') {
        coverage.push(entry, false);
        return;
      }
      const message = entry.kind === 'klog' ? entry.message : statementOf(entry).message;
      const time = timeOf(entry);
      const stated = time && clock(time, entry.kind === 'klog');
      const program = programs.visit(entry, message, stated);
      const killed = entry.kind === 'text' ? pods.pushText(entry) : undefined;
      statuses.push(entry);
      if (entry.kind === 'klog' && stated) activity.push(entry, stated);
      const event = entry.kind === 'klog' ? pushRecord(entry) : undefined;
      // No other event tells anything about a start, and half of a kubelet's records are events.
      if (!event || event.type === 'kubelet-started') startups.push(entry);
      const read = { entry, message, event, program, moment: stated ?? program.now };
      const diagnosis = diagnoser.diagnose(read);
      const pod = event ? pods.nameOf(event, program, diagnosis) : killed;
      const fault = track(read, diagnosis, pod);
      if (event && stated) pods.push(event, pod, { program, moment: stated }, diagnosis, fault);
      coverage.push(entry, diagnosis !== undefined && diagnosis.level !== 'info');
    },
    result(stated = [], objects = 0) {
      const starts = startups.result();
      const slowTraces = traces.result();
      const reversed = programs
        .all()
        .flatMap((program) => (isBackwards(program) ? program.log.name : []));
      const findings = {
        starts,
        outages: outages.result().filter(({ source }) => !reversed.includes(logNameOf(source))),
        crashLoops: crashLoops.result(),
      };
      const logged = faults.all();
      const ofObjects = [...stated, ...statuses.findings(logged)];
      const clusters = fold(logged, toStatedFaults(ofObjects, diagnoser));
      const report = {
        problems: clusters.map(toProblem),
        pods: pods.result(),
        coverage: coverage.result({
          programs: programs.all(),
          events,
          hasStarts: starts.length > 0,
          hasPods: objects > 0,
          hasTraces: slowTraces.length > 0,
          hasUnreadObjects: statuses.hasUnread(),
        }),
        ...activity.result(),
        ...(showSecrets ? findings : maskSecrets(findings)),
        slowPodStarts: podStarts.result(),
        topErrors: errors.result().slice(0, limit),
        slowTraces,
        events: { ...events },
      };
      return {
        verdict: verdictOf(clusters, report.coverage, objects),
        ...(showSecrets ? report : withSafeSources(report)),
      };
    },
  };
}
