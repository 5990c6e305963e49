import type {
  Container,
  HTTPGetAction,
  Lifecycle,
  LifecycleHandler,
  Probe,
} from '../../generated/types.js';
import {
  alternatives,
  checkChoice,
  checkFormat,
  checkRange,
  firstOf,
  given,
  need,
} from '../../general-rules/checks.js';
import type { Format } from '../../general-rules/formats.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';
import { checkPort } from './ports.js';
import { checkStopSignal } from './stop-signal.js';

/** The fields that only a regular container or a sidecar can have. */
export const PROBES_AND_HOOKS = [
  'lifecycle',
  'livenessProbe',
  'readinessProbe',
  'startupProbe',
] as const;

const TIMINGS = [
  'initialDelaySeconds',
  'timeoutSeconds',
  'periodSeconds',
  'successThreshold',
  'failureThreshold',
] as const;

const HEADER_NAME: Format = {
  test: (text) => /^[a-z\d-]+$/i.test(text),
  expected: 'a header name: use letters, digits and `-`',
};

/** Checks the probes and the lifecycle of a regular container or a sidecar. */
export function checkProbesAndHooks(site: Site, container: Container, scope: Scope): void {
  for (const name of ['livenessProbe', 'readinessProbe', 'startupProbe'] as const) {
    const probe = container[name];
    if (probe) checkProbe(site.at(name), probe, scope);
  }
  if (container.lifecycle) checkLifecycle(site.at('lifecycle'), container.lifecycle, scope);
}

function checkProbe(site: Site, probe: Probe, scope: Scope): void {
  checkHandler(site, probe, 'grpc', scope);
  for (const name of TIMINGS) checkRange(site.at(name), probe[name], 0);
  const grace = site.at('terminationGracePeriodSeconds');
  checkRange(grace, probe.terminationGracePeriodSeconds, 1);
  if (site.name !== 'readinessProbe') {
    if (probe.successThreshold !== 1)
      site.at('successThreshold').invalid(`in a \`${site.name}\` this must be 1`);
  } else if (probe.terminationGracePeriodSeconds !== undefined) {
    grace.invalid('a `readinessProbe` stops nothing, so it cannot have a grace period');
  }
}

function checkLifecycle(site: Site, lifecycle: Lifecycle, scope: Scope): void {
  for (const name of ['postStart', 'preStop'] as const) {
    const hook = lifecycle[name];
    if (hook) checkHandler(site.at(name), hook, 'sleep', scope);
  }
  checkStopSignal(site.at('stopSignal'), lifecycle.stopSignal, scope.spec);
}

/** Probes and hooks share three kinds of action, and each has a fourth of its `own`. */
function checkHandler(
  site: Site,
  handler: Probe & LifecycleHandler,
  own: 'grpc' | 'sleep',
  { spec, release }: Scope,
): void {
  const actions = ['exec', 'httpGet', 'tcpSocket', own] as const;
  const action = firstOf(site, given(handler, actions));
  const { exec, httpGet, tcpSocket, grpc, sleep } = handler;
  if (action === 'grpc') checkChoice(site.at('grpc', 'mode'), grpc?.mode, ['Plaintext', 'TLS']);
  if (!action) site.key().required(`\`${site.name}\` needs one of ${alternatives(actions)}`);
  else if (exec) need(site.at('exec'), exec, 'command');
  else if (httpGet) checkRequest(site.at('httpGet'), httpGet);
  else if (action !== 'sleep') checkPort(site.at(action, 'port'), (tcpSocket ?? grpc)?.port ?? 0);
  else {
    const shortest = release.enables('PodLifecycleSleepActionAllowZero') ? 0 : 1;
    const longest = spec.terminationGracePeriodSeconds ?? 0;
    const seconds = sleep?.seconds ?? 0;
    if (seconds >= shortest && seconds <= longest) return;
    const message = `a hook can sleep from ${shortest} to ${longest} seconds, the Pod's \`terminationGracePeriodSeconds\``;
    site.at('sleep', 'seconds').namedAs(site.at('sleep')).invalid(message);
  }
}

function checkRequest(site: Site, request: HTTPGetAction): void {
  const { port, scheme, protocol, host, httpHeaders } = request;
  checkPort(site.at('port'), port);
  checkChoice(site.at('scheme'), scheme, ['HTTP', 'HTTPS']);
  checkChoice(site.at('protocol'), protocol, ['HTTP1', 'HTTP2']);
  if (protocol === 'HTTP2') {
    if (scheme !== 'HTTP') site.at('protocol').invalid('`HTTP2` needs `scheme: HTTP`');
    else if (host) site.at('host').invalid('a request with `protocol: HTTP2` cannot have a `host`');
  }
  const headers = site.at('httpHeaders');
  for (const [{ name }, item] of headers.each(httpHeaders)) {
    checkFormat(item.at('name').namedAs(headers), name, HEADER_NAME);
  }
}
