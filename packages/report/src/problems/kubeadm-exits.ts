// kubeadm marks only some of its errors as such. It follows them all with a hint, or from --v=5 with a stack.
import type { Program } from '../programs.js';
import type { Diagnoser, ReadEntry } from './diagnose.js';

/** Takes each entry, and the one before it. Gives the unmarked error that it ends, as an entry with that `message`. */
type KubeadmExitFinder = (
  read: ReadEntry,
  isExit: boolean,
  before: ReadEntry | undefined,
) => ReadEntry | undefined;

const AFTER_ERROR =
  /^(?:To see the stack trace of this error execute|(?<stack>k8s\.io\/kubernetes\/cmd\/kubeadm\/))/m;

/** A single word or an indented line may be a credential, which only the line before it would give away. */
const SENTENCE = /^\S+ +\S/;

export function createKubeadmExitFinder({ mask }: Diagnoser): KubeadmExitFinder {
  /** The programs whose latest error is known. */
  const told = new Set<Program>();

  return (read, isExit, before) => {
    const { entry, message, program, event } = read;
    if (isExit) told.add(program);
    if (event) return undefined;
    // Right after a record, the error and what follows it read as more of its message.
    const found = (entry.kind === 'text' || message.includes('\n')) && AFTER_ERROR.exec(message);
    if (!found || program.retries) return undefined;
    const isTold = told.delete(program);
    if (found.groups?.stack) told.add(program);
    const holder =
      found.index > 0 ? { ...read, message: message.slice(0, found.index - 1) } : before;
    if (isTold || holder?.program !== program) return undefined;
    // The message of a line that is no record has lost its indent.
    const isIndented = holder.entry.kind === 'text' && /^\s/.test(holder.entry.text);
    const lines = isIndented ? [] : mask(holder.message).split('\n');
    // Before a stack, an error has its cause on the line above it. More lines than those are advice.
    const hasCause = found.groups?.stack !== undefined && lines.length === 3;
    const sentences = lines.slice(hasCause ? -2 : -1).filter((line) => SENTENCE.test(line));
    return { ...holder, message: sentences.reverse().join(': ') || 'kubeadm ended with an error' };
  };
}
