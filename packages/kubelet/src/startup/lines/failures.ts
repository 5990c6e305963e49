import { detach } from '@kubeparse/core/internal';
import type { KlogRecord } from '@kubeparse/klog';

/** An error that ends a process. */
export interface Failure {
  error: string;
  /**
   * `command` is a refusal to start. `subsystem` comes just after the kubelet has called itself
   * started. The others can end any program at any time.
   */
  wrapper: 'command' | 'subsystem' | 'fatal' | 'panic' | 'stderr';
  /** Whether only a starting kubelet says this. */
  ofKubelet: boolean;
}

const KUBELET_STEP =
  /^failed to (?:(?:run|parse|validate|load|merge|construct|precedence|create a new) kubelet|set feature gates from initial flags|merge global and in-flight Kubelet|bootstrap a configuration controller)/i;
const SUBSYSTEM = /^Failed to (?:start (?:ContainerManager|cAdvisor)|initialize internal modules)/;
const HEADERLESS = /^(Error|panic): (?=\S)/;

/** Any message of several lines may have one that starts with `Error: `. */
export const isDoubtful = ({ wrapper, ofKubelet }: Failure): boolean =>
  wrapper === 'stderr' && !ofKubelet;

/** The failure that a record reports; `message` is its first line. */
export function readFailure(record: KlogRecord, message: string): Failure | undefined {
  const { err, command } = record.fields;
  const isFatal = record.severity === 'fatal';
  const error = typeof err === 'string' ? err : message;
  if (message === 'command failed') return failureOf(error, 'command');
  if (message === 'Unknown command' && typeof command === 'string') {
    return failureOf(`unknown command ${command}`, 'command');
  }
  if (!isFatal && typeof err !== 'string') return undefined;
  if (SUBSYSTEM.test(message)) return failureOf(error, 'subsystem');
  if (KUBELET_STEP.test(message)) return { ...failureOf(error, 'command'), ofKubelet: true };
  if (!isFatal) return undefined;
  // Up to 1.20 every refusal is a bare F record from the command's own file.
  if (record.file?.endsWith('server.go') !== true) return failureOf(error, 'fatal');
  const failure = failureOf(error, 'command');
  return record.stack?.includes('/cmd/kubelet/') ? { ...failure, ofKubelet: true } : failure;
}

/** The failure that a line without a header reports: `Error: ...` in 1.24, or a Go panic. */
export function readHeaderlessFailure(line: string): Failure | undefined {
  const [prefix, word] = HEADERLESS.exec(line) ?? [];
  if (prefix === undefined) return undefined;
  return failureOf(line.slice(prefix.length), word === 'panic' ? 'panic' : 'stderr');
}

function failureOf(error: string, wrapper: Failure['wrapper']): Failure {
  return { error: detach(error.trim()), wrapper, ofKubelet: KUBELET_STEP.test(error) };
}
