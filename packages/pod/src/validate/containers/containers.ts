import { excerpt } from '@kubeparse/core/internal';
import { plannedContainers } from '../../defaults/containers.js';
import { PULL_POLICIES } from '../../defaults/pull-policy.js';
import type { Container, EphemeralContainer } from '../../generated/types.js';
import {
  checkChoice,
  checkRequired,
  checkUnique,
  given,
  need,
  reportMissing,
} from '../../general-rules/checks.js';
import { DNS_LABEL, isPadded } from '../../general-rules/formats.js';
import { checkResources } from '../resources.js';
import { type Scope, eachContainer } from '../scope.js';
import type { Site } from '../../general-rules/site.js';
import type { Volumes } from '../volumes/types.js';
import { checkEnv } from './env.js';
import { checkMounts } from './mounts.js';
import { checkHostPorts, checkPorts } from './ports.js';
import { PROBES_AND_HOOKS, checkProbesAndHooks } from './probes.js';
import { checkInitResizePolicy, checkResizePolicy, checkRestartPolicy } from './restarts.js';

/** Checks the containers of every kind, except for their security contexts and claims. */
export function checkContainers(site: Site, scope: Scope, volumes: Volumes): void {
  const { spec } = scope;
  if (spec.containers.length === 0)
    site.at('containers').required('a Pod needs at least one container');
  for (const [container, item] of eachContainer(site, spec))
    checkCommon(item, container, scope, volumes);

  const names = new Set<string>();
  for (const [container, item] of site.at('containers').each(spec.containers)) {
    checkUnique(item.at('name'), container.name, names);
    checkProbesAndHooks(item, container, scope);
    checkRestartPolicy(item, container, 'regular', scope);
  }
  for (const [container, item] of site.at('initContainers').each(spec.initContainers)) {
    if (container.name || names.has('')) checkUnique(item.at('name'), container.name, names);
    checkInit(item, container, scope);
  }
  const targets = new Set(plannedContainers(spec).map(({ name }) => name));
  const taken = new Set(targets);
  for (const [container, item] of site.at('ephemeralContainers').each(spec.ephemeralContainers)) {
    checkUnique(item.at('name'), container.name, taken);
    checkEphemeral(item, container, targets);
    // In a template, the server refuses a padded image only in an ephemeral container.
    if (scope.isTemplate) checkPadding(item.at('image'), container.image);
  }
  if (spec.ephemeralContainers?.length && !scope.isUpdate) {
    const message =
      'ephemeral containers can only be added to a running Pod, as `kubectl debug` does';
    site.at('ephemeralContainers').forbidden(message);
  }
  checkHostPorts(site, spec);
}

function checkCommon(site: Site, container: Container, scope: Scope, volumes: Volumes): void {
  checkRequired(site.at('name'), container.name, DNS_LABEL);
  need(site, container, 'image');
  if (!scope.isTemplate) checkPadding(site.at('image'), container.image);
  checkChoice(site.at('imagePullPolicy'), container.imagePullPolicy, PULL_POLICIES);
  checkChoice(site.at('terminationMessagePolicy'), container.terminationMessagePolicy, [
    'File',
    'FallbackToLogsOnError',
  ]);
  checkPorts(site.at('ports'), container.ports);
  checkEnv(site, container, scope, volumes);
  checkMounts(site, container, volumes);
  checkResources(site.at('resources'), container.resources ?? {}, 'container');
  checkResizePolicy(site.at('resizePolicy'), container, scope);
}

function checkPadding(site: Site, image = ''): void {
  if (isPadded(image)) site.invalid(`remove the whitespace around the image ${excerpt(image)}`);
}

function checkInit(site: Site, container: Container, scope: Scope): void {
  checkRestartPolicy(site, container, 'init', scope);
  if (container.restartPolicy === 'Always') {
    checkProbesAndHooks(site, container, scope);
    return;
  }
  checkInitResizePolicy(site.at('resizePolicy'), container, scope);
  for (const name of given(container, PROBES_AND_HOOKS)) {
    const message = `an init container can have a \`${name}\` only as a sidecar, with \`restartPolicy: Always\``;
    site.at(name).forbidden(message);
  }
}

function checkEphemeral(site: Site, container: EphemeralContainer, targets: Set<string>): void {
  const { targetContainerName: target, resources = {} } = container;
  if (target && !targets.has(target)) {
    reportMissing(site.at('targetContainerName'), target, 'containers', targets);
  }
  const refuse = (field: Site): void => {
    field.forbidden(`an ephemeral container cannot have \`${field.name}\``);
  };
  const barred = [
    'ports',
    'resizePolicy',
    'restartPolicy',
    'restartPolicyRules',
    ...PROBES_AND_HOOKS,
  ] as const;
  for (const name of given(container, barred)) refuse(site.at(name));
  if (given(resources, ['limits', 'requests', 'claims']).length > 0) refuse(site.at('resources'));
  for (const [mount, item] of site.at('volumeMounts').each(container.volumeMounts)) {
    if (mount.subPath) refuse(item.at('subPath'));
    if (mount.subPathExpr) refuse(item.at('subPathExpr'));
  }
}
