import type { Collector, Diagnostic } from '@kubeparse/core';
import type { CliCode } from '../context.js';

/** How often the same message is shown, and how many messages are shown for one code. */
const MAX_REPEATS = 3;
const MAX_MESSAGES = { warning: 5, error: 50 };

/** The diagnostics with one code and severity. */
interface Group {
  first: Diagnostic;
  /** How often each message that is shown has occurred. */
  counts: Map<string, number>;
  /** How many had yet other messages. */
  others: number;
}

/**
 * Keeps the first diagnostics of each sort, and counts the rest. In a dump, one field that is newer
 * than our schema would otherwise give a warning for every Pod.
 */
export function createDiagnosticDigest(): Collector<Diagnostic, Diagnostic[]> {
  const shown: Diagnostic[] = [];
  const groups = new Map<string, Group>();
  return {
    push(diagnostic) {
      const { severity, code, message } = diagnostic;
      const key = `${severity} ${code}`;
      const group = groups.get(key) ?? {
        first: diagnostic,
        counts: new Map<string, number>(),
        others: 0,
      };
      groups.set(key, group);
      const count = group.counts.get(message) ?? 0;
      if (count === 0 && group.counts.size === MAX_MESSAGES[severity]) {
        group.others++;
        return;
      }
      group.counts.set(message, count + 1);
      if (count < MAX_REPEATS) shown.push(diagnostic);
    },
    result: () => [...shown, ...[...groups.values()].flatMap(summaryOf)],
  };
}

function summaryOf({
  first: { severity, code, file },
  counts,
  others,
}: Group): Diagnostic<CliCode>[] {
  const messages = [...counts]
    .filter(([, count]) => count > MAX_REPEATS)
    .map(([message, count]) => `${count} times in all: ${message}`);
  if (others > 0) messages.push(`${others} more with the code ${code} are not shown`);
  return messages.map((message) => ({
    severity,
    code: 'cli/more-diagnostics',
    message,
    ...(file !== undefined && { file }),
  }));
}
