// A bundle without Pod objects, as a kind export is, still has the last words of a crashing container.
import { type Fault, type Finding, isOngoing } from '@kubeparse/report/internal';
import type { ContainerLogs } from './container-logs.js';
import type { Inventory } from './inventory.js';
import { rowOf } from './rows.js';

/** The crash loops that only a kubelet reports and no other fault explains, each with its container's last words. */
export function findingsOfLoggedLoops(
  faults: readonly Fault[],
  { pods }: Inventory,
  logs: ContainerLogs,
): Finding[] {
  const loops = faults.filter(({ diagnosis }) => diagnosis.row?.type === 'crash-loop');
  const causes = loops[0]?.diagnosis.row?.symptomOf ?? [];
  const explained = new Set(
    faults.flatMap(({ diagnosis: { row, isExit }, origin, pods: named }) =>
      isExit ? [origin.program.pod] : causes.includes(row?.type ?? '') ? [...named] : [],
    ),
  );
  return loops.filter(isOngoing).flatMap(({ pod, diagnosis: { subject }, origin }) => {
    if (!pod || pods.has(pod) || explained.has(pod)) return [];
    // Nothing says whether it runs just now.
    const words = logs.lastWords(pod, subject, 'restarted');
    if (!words) return [];
    return {
      text: words.text,
      wordings: [],
      fallback: rowOf('crash-loop'),
      subject,
      pod,
      host: origin.program.host,
      source: words.file,
      inputLine: words.line ?? 1,
      ongoing: true,
      minor: false,
    };
  });
}
