// Keeps the last words of each container's log, and lets go of the rest.
import type { Collector } from '@kubeparse/core';
import { detach } from '@kubeparse/core/internal';
import { type LogEntry, parseLog } from '@kubeparse/klog';
import { type LastWords, createLastWordsCollector, findLastWords } from '@kubeparse/report';
import type { Evidence } from '../types.js';

/**
 * What a container's current log holds. `ended`: the run that failed. `restarted`: a new run, so the
 * failure is in an earlier log. `running`: a run that has not failed, and earlier runs do not count.
 */
export type RunState = 'ended' | 'restarted' | 'running';

/** The ends of the containers' logs in a bundle. */
export interface ContainerLogs {
  push(entry: LogEntry, isPrevious: boolean): void;
  /** Ends the log that was being read. */
  flush(): void;
  /** Those of the run that tells why the container is unhealthy. */
  lastWords(pod: string, container: string | undefined, state: RunState): Evidence | undefined;
  /** Those of a termination message. They are masked first, as a credential may not be recognized once its lines are joined. */
  wordsOf(message: string): string | undefined;
}

interface Run {
  readonly pod: string;
  readonly container: string | undefined;
  readonly file: string;
  readonly isPrevious: boolean;
}

/** A collector that cannot fetch a log writes its own error in the log's place. */
const NOT_FETCHED =
  /^(?:Request log error|Error from server|unable to retrieve container logs|failed to try resolving symlinks)/;

export function createContainerLogs(showSecrets: boolean | undefined): ContainerLogs {
  const runs = new Map<string, (Run & LastWords)[]>();
  let open: (Run & { words: Collector<LogEntry, LastWords | undefined> }) | undefined;

  function flush(): void {
    if (!open) return;
    const { words, ...run } = open;
    const found = words.result();
    if (found && !NOT_FETCHED.test(found.lines.join('\n')))
      runs.set(run.pod, [...(runs.get(run.pod) ?? []), { ...run, ...found }]);
    open = undefined;
  }

  return {
    flush,
    wordsOf: (message) => findLastWords(parseLog(message), { showSecrets })?.lines.join(': '),
    push(entry, isPrevious) {
      if (entry.kind === 'refused') return;
      const { pod, container } = entry.envelope ?? {};
      if (open && (open.pod !== pod || open.container !== container)) flush();
      if (pod === undefined) return;
      open ??= {
        pod: detach(pod),
        container: container && detach(container),
        file: entry.source ?? '',
        isPrevious,
        words: createLastWordsCollector({ showSecrets }),
      };
      open.words.push(entry);
    },
    lastWords(pod, container, state) {
      const latestFirst = (runs.get(pod) ?? [])
        .filter((run) => (run.container ?? container) === (container ?? run.container))
        .reverse();
      // Words that are no error count only at the end of a run.
      const run =
        state === 'running'
          ? latestFirst.find(({ isError, isPrevious }) => isError && !isPrevious)
          : (latestFirst.find(({ isError }) => isError) ??
            latestFirst.find(({ isPrevious }) => isPrevious || state === 'ended'));
      return (
        run && { kind: 'log', file: run.file, line: run.inputLine, text: run.lines.join(': ') }
      );
    },
  };
}
