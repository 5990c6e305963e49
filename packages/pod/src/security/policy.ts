import type { Steps } from '@kubeparse/yaml/internal';
import type { Pod } from '../generated/types.js';
import { BASELINE } from './baseline.js';
import type { PodSecurityCode } from './codes.js';
import type { Control, Refuse } from './control.js';
import { RESTRICTED } from './restricted.js';

type Level = 'baseline' | 'restricted';

/** A field of a Pod that a control refuses. */
interface Violation {
  readonly code: PodSecurityCode;
  readonly steps: Steps;
  readonly message: string;
}

/** Applies the controls that a level has in the policy version v1.`minor`. */
export function findViolations(pod: Pod, level: Level, minor: number): Violation[] {
  const violations: Violation[] = [];
  for (const { code, isExempt, check } of controlsOf(level, minor)) {
    const refuse: Refuse = (steps, message) => {
      violations.push({ code, steps, message });
    };
    if (!isExempt?.(pod.spec, minor)) check(pod, refuse, minor);
  }
  return violations;
}

function controlsOf(level: Level, minor: number): Control[] {
  const exists = ({ since = 0 }: Control): boolean => since <= minor;
  const added = level === 'restricted' ? RESTRICTED.filter(exists) : [];
  const isKept = ({ code }: Control): boolean => !added.some(({ replaces }) => replaces === code);
  return [...BASELINE.filter(exists).filter(isKept), ...added];
}
