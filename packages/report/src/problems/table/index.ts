import type { KnownProblem, ProblemType } from '../problem.js';
import { controlPlaneProblems } from './control-plane.js';
import { nodeProblems } from './nodes.js';
import { noise } from './noise.js';
import { podProblems } from './pods.js';
import { processProblems } from './processes.js';

/** The problem of an exit that no row explains. `symptomOf` can name it to mean any exit. */
export const FATAL_ERROR: KnownProblem<ProblemType> = {
  type: 'fatal-error',
  summary: 'A process exited with an error',
  impact: 'process',
};

/** The rows in the order in which they are tried: a node's fault also fails the steps of its Pods. */
export function builtInProblems(): KnownProblem<ProblemType>[] {
  return [
    ...noise(),
    ...processProblems(),
    ...nodeProblems(),
    ...podProblems(),
    ...controlPlaneProblems(),
    {
      type: 'pod-sync-failed',
      summary: 'The kubelet cannot bring a Pod to its spec',
      advice: "See the Pod's events: kubectl describe pod POD.",
      impact: 'pod',
      pattern: /^Error syncing pod/,
    },
  ];
}
