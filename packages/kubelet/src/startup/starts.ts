// Finds the starts of kubelets. Nothing here may import the tables of flags and fields, or YAML.
import type { Collector } from '@kubeparse/core';
import { detach } from '@kubeparse/core/internal';
import type { KlogRecord, LogEntry, TextEntry } from '@kubeparse/klog';
import { attribute } from './attribution.js';
import { type StartupDraft, createDraft, forgetSettings } from './draft.js';
import { type Fact, type ReportReader, factsIn } from './facts.js';
import { createProcessTable } from './processes.js';
import type { KubeletStartup } from './startup.js';

type Start = Pick<
  KubeletStartup,
  'host' | 'source' | 'inputLine' | 'time' | 'pid' | 'version' | 'error'
>;

/** How much of a start a collector reads, keeps and gives. */
interface Drafting<Result> {
  readonly read: ReportReader;
  readonly keepsSettings: boolean;
  readonly finish: (draft: StartupDraft) => Result;
}

/** Besides `kubelet`: OpenShift's and Flatcar's wrappers, MicroK8s's old daemon, Windows. */
export const KUBELET_PROCESS =
  /(?:^|[-./\\])(?:kubelet(?:-wrapper|\.exe|\.service)?|kubenswrapper)$/;

/** Finds where and when each kubelet started, and whether it failed to. It reads none of their settings. */
export function createStartCollector(): Collector<LogEntry, Start[]> {
  return createDraftCollector({
    read: (about) => ({ about, settings: new Map() }),
    keepsSettings: false,
    finish: toStart,
  });
}

/** What a draft says beside its settings, as a copy. */
export function toStart({
  origin,
  inputLine = 1,
  pid,
  time,
  version,
  failure,
}: StartupDraft): Start {
  return {
    ...origin,
    ...(pid !== undefined && { pid }),
    ...(time && { time: { ...time } }),
    inputLine,
    ...(version !== undefined && { version }),
    ...(failure && { error: failure.error }),
  };
}

/** Gives each line of a start to its draft. */
export function createDraftCollector<Result>({
  read,
  keepsSettings,
  finish,
}: Drafting<Result>): Collector<LogEntry, Result[]> {
  const drafts: StartupDraft[] = [];
  const processes = createProcessTable();

  function open({ source, envelope }: KlogRecord | TextEntry): StartupDraft {
    const draft = createDraft({
      ...(source !== undefined && { source }),
      ...(envelope?.host !== undefined && { host: detach(envelope.host) }),
    });
    drafts.push(draft);
    return draft;
  }

  function take(entry: KlogRecord | TextEntry, facts: readonly Fact[]): void {
    const record = entry.kind === 'klog' ? entry : undefined;
    const place = {
      inputLine: entry.inputLine,
      time: entry.time && { ...entry.time },
      hasHeader: record !== undefined,
      pid: entry.envelope?.pid ?? record?.pid,
    };
    const context = {
      isNamedKubelet: KUBELET_PROCESS.test(entry.envelope?.process ?? ''),
      open: () => open(entry),
    };
    processes.visit(entry, (process) => {
      for (const fact of facts) attribute(process, Object.assign(fact, place), context);
      if (!keepsSettings && process.draft) forgetSettings(process.draft);
    });
  }

  return {
    push(entry) {
      const facts = factsIn(entry, read);
      if (facts.length > 0 && entry.kind !== 'refused') take(entry, facts);
    },
    result: () => drafts.map(finish),
  };
}
