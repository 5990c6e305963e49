import type { Release } from '../../defaults/release.js';
import type { Container, ContainerRestartRule } from '../../generated/types.js';
import { checkChoice, checkRequiredChoice, checkUnique } from '../../general-rules/checks.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';

/** When a Pod's containers, or one of them, are started again. */
export const RESTART_POLICIES: readonly string[] = ['Always', 'OnFailure', 'Never'];

const MAX_RULES = 20;
const MAX_EXIT_CODES = 255;

/** Checks a container's own restart policy and rules. */
export function checkRestartPolicy(
  site: Site,
  { restartPolicy, restartPolicyRules: rules = [] }: Container,
  kind: 'regular' | 'init',
  { release }: Scope,
): void {
  const policy = site.at('restartPolicy');
  if (!release.enables('ContainerRestartRules')) {
    if (kind === 'init') checkChoice(policy, restartPolicy, ['Always']);
    else if (restartPolicy !== undefined)
      policy.forbidden('only an init container can have a `restartPolicy` in this release');
    return;
  }
  checkChoice(policy, restartPolicy, RESTART_POLICIES);
  if (rules.length === 0) return;

  const list = site.at('restartPolicyRules');
  if (restartPolicy === undefined) {
    // `validateInitContainerRestartPolicy` asks for the policy from 1.35, and never reads the rules.
    if (kind === 'regular' || release.minor >= 35)
      policy.required('a container with `restartPolicyRules` needs a `restartPolicy`');
    if (kind === 'init') return;
  }
  const isSidecar = kind === 'init' && restartPolicy === 'Always';
  if (isSidecar && !release.enables('RestartAllContainersOnContainerExits')) {
    list.forbidden('a sidecar cannot have `restartPolicyRules` in this release');
  } else {
    checkRules(list, rules, release);
  }
}

function checkRules(site: Site, rules: ContainerRestartRule[], release: Release): void {
  // `validateContainerRestartPolicy` changed its reason in 1.36.
  const excess = release.minor >= 36 ? 'pod/too-many' : 'pod/too-long';
  const actions = release.enables('RestartAllContainersOnContainerExits')
    ? ['Restart', 'RestartAllContainers']
    : ['Restart'];
  if (rules.length > MAX_RULES) site.add(excess, `at most ${MAX_RULES} rules are allowed`);
  for (const [{ action, exitCodes }, item] of site.each(rules)) {
    const codes = item.at('exitCodes');
    checkChoice(item.at('action'), action, actions);
    if (!exitCodes) codes.required();
    checkChoice(codes.at('operator'), exitCodes?.operator, ['In', 'NotIn']);
    if ((exitCodes?.values?.length ?? 0) > MAX_EXIT_CODES) {
      codes.at('values').add(excess, `at most ${MAX_EXIT_CODES} exit codes are allowed`);
    }
  }
}

/** Checks whether a container restarts when it is resized. The server names only the list. */
export function checkResizePolicy(site: Site, container: Container, { spec }: Scope): void {
  if (!container.resizePolicy) return;
  const seen = new Set<string>();
  for (const [{ resourceName, restartPolicy }, item] of site.each(container.resizePolicy)) {
    const policy = item.at('restartPolicy').namedAs(site);
    checkUnique(item, resourceName, seen);
    checkRequiredChoice(item.at('resourceName').namedAs(site), resourceName, ['cpu', 'memory']);
    checkRequiredChoice(policy, restartPolicy, ['NotRequired', 'RestartContainer']);
    if (spec.restartPolicy === 'Never' && restartPolicy !== 'NotRequired') {
      policy.invalid('a Pod that never restarts can only use `NotRequired`');
    }
  }
}

/** From 1.36, `validateInitContainers` lets a resize restart only a sidecar. */
export function checkInitResizePolicy(site: Site, container: Container, { release }: Scope): void {
  if (release.minor < 36) return;
  for (const [{ restartPolicy }, item] of site.each(container.resizePolicy)) {
    if (restartPolicy !== 'RestartContainer') continue;
    item
      .at('restartPolicy')
      .invalid('`restartPolicy` must be `NotRequired` unless the init container is a sidecar');
  }
}
