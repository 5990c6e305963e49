// Which entries are the last words of a process.
import { anyOf } from '../any-of.js';
import type { ReadEntry } from './diagnose.js';

/** The errors after which a program exits, though it does not log them as fatal. */
const EXIT_RECORD = /* @__PURE__ */ anyOf([
  // Any part of Kubernetes, and the kubelet.
  /^command failed$|^[Ff]ailed to (?:run [Kk]ubelet|start (?:ContainerManager|cAdvisor))/,
  /^Failed to (?:construct kubelet|set feature gates from|initialize internal modules|register CRI auth|listen and serve$)/,
  /^Kubelet failed to get node info|^Couldn't connect to docker$|^[\w ]{1,70} server is responsive, exiting/,
  // The controller manager and the scheduler.
  /^Error (?:starting controllers|building controller context)$|^Unable to get any supported resources|^scheduler cache is corrupted/,
  // An operator that was made with kubebuilder or the SDK.
  /^(?:problem running|unable to start|Failed to (?:start|run)) manager$|^unable to create controller$|^Manager exited non-zero/,
  // Flannel.
  /^Error registering network: |^Failed to (?:create SubnetManager|check br_netfilter|find any valid interface)/,
]);
/** How Go's runtime, command libraries, a traced script, dockerd, kubeadm, kind and minikube print the error that ends a program. */
const EXIT_LINE =
  /^(?:[Ee]rror|panic|fatal error|(?:failed to start|Error starting) daemon): |^\+ exit [1-9]|^[^"]{0,80}(?:error execution phase |couldn't initialize a Kubernetes cluster|\[preflight\] Some fatal errors|ERROR: failed to create cluster|Exiting due to [A-Z\d]+_)/;
/** minikube marks its exit, in any language, with a cross and the name of a reason. */
const MINIKUBE_EXIT =
  /^\s{0,9}(?:X|❌|⛔|💣)? {1,9}.{0,40}\b[A-Z\d]{2,}_[A-Z_]{3,}\b|Exiting due to /u;
/** With `-o json`, only its source file marks minikube's exit. That file also logs advice, and these warnings. */
const MINIKUBE_ADVICE =
  /^(?:Suggestion|Documentation|Related issue|https:|\s*$|You have chosen to disable)|you may encounter application|than the recommended minimum|leave room for system|nearly out of disk/;
/** minikube lists its drivers so only when it has found none to use. */
const UNUSABLE_DRIVER = /^\W{0,20}\w+: Not healthy: /;
/** The kernel, modprobe, sshd, whose errors end one connection, and the parts of `minikube logs` that hold the output of a command. */
const NOT_A_PROGRAM = /^(?:kernel|modprobe|sshd[\w-]*|container status|describe nodes)$/;
/** The scheduler ends with this error when it is asked to stop. */
const CLEAN_EXIT = 'finished without leader elect';

/** An exit with such a root error gives no reason of its own: the fault before it does. */
export const SAYS_NO_REASON =
  /time(?:d )?out|deadline|\blost\b|leading$|exit status \d+$|exited with status \d+(?: stdout:)?$|^stderr:$|exit-code|code=exited|execution phase \S+$|(?:fatal errors|error has) occurred:?$|See above|is running and is healthy/i;

/** Whether the program ended with this entry. */
export function endsProcess({ entry, message, program }: ReadEntry): boolean {
  const { component = 'kube', retries } = program;
  if (entry.kind === 'klog') {
    // The end of minikube's log, without the start that names it, still has this file.
    if (entry.file === 'out.go' && entry.severity !== 'fatal')
      return (entry.severity === 'info' ? UNUSABLE_DRIVER : MINIKUBE_EXIT).test(entry.message);
    if (entry.file === 'out_reason.go') return !MINIKUBE_ADVICE.test(entry.message);
    if (retries || entry.severity === 'info') return false;
    if (entry.fields.err === CLEAN_EXIT || entry.message.endsWith(CLEAN_EXIT)) return false;
    return entry.severity === 'fatal' || EXIT_RECORD.test(entry.message);
  }
  // minikube's exit goes on with the output of the command that failed.
  if (retries)
    return program.exitedAt > -Infinity && /^Error: |error execution phase /.test(entry.text);
  if (NOT_A_PROGRAM.test(component)) return false;
  if (entry.severity === 'fatal' || (entry.severity === 'error' && EXIT_RECORD.test(message)))
    return true;
  // An application may start any line with `error:`.
  const isApplication =
    entry.envelope?.container !== undefined && !component.startsWith('kube') && !program.hasRecords;
  // So does kubectl, when it cannot read any more of the log.
  const isKubectl = entry.envelope?.process === undefined && /^error: (?!error)/.test(entry.text);
  return !isApplication && !isKubectl && EXIT_LINE.test(entry.text);
}
