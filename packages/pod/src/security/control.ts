import type { Steps } from '@kubeparse/yaml/internal';
import { CONTAINER_LISTS } from '../defaults/containers.js';
import type {
  Container,
  Pod,
  PodSecurityContext,
  PodSpec,
  SecurityContext,
} from '../generated/types.js';
import type { PodSecurityCode } from './codes.js';

/** Reports the field at `steps`. The message continues a sentence such as "the baseline level …". */
export type Refuse = (steps: Steps, message: string) => void;

/** One check of kubernetes/pod-security-admission, whose `policy/` folder has a file for each. */
export interface Control {
  readonly code: PodSecurityCode;
  /** The first policy version that has the control: 19 for v1.19. */
  readonly since?: number;
  /** The baseline control that this restricted control replaces. */
  readonly replaces?: PodSecurityCode;
  readonly isExempt?: (spec: PodSpec, minor: number) => boolean;
  readonly check: (pod: Pod, refuse: Refuse, minor: number) => void;
}

/** From v1.35, root in a user namespace does not count as root. */
export function hasUserNamespace({ hostUsers }: PodSpec, minor: number): boolean {
  return minor >= 35 && hostUsers === false;
}

/** Every container with the steps to it, ephemeral containers included. */
export function containersOf(spec: PodSpec): [Container, Steps][] {
  return CONTAINER_LISTS.flatMap((list) =>
    (spec[list] ?? []).map((container, index): [Container, Steps] => [
      container,
      ['spec', list, index],
    ]),
  );
}

/** The security context of every container, with the steps to it. A missing one is empty. */
export function containerContextsOf(spec: PodSpec): [SecurityContext, Steps][] {
  return containersOf(spec).map(([{ securityContext = {} }, steps]) => [
    securityContext,
    [...steps, 'securityContext'],
  ]);
}

/** The Pod's security context, and then those of its containers. */
export function allContextsOf(spec: PodSpec): [PodSecurityContext | SecurityContext, Steps][] {
  return [[spec.securityContext ?? {}, ['spec', 'securityContext']], ...containerContextsOf(spec)];
}
