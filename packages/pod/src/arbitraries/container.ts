import * as fc from 'fast-check';
import type {
  Container,
  ContainerPort,
  EnvFromSource,
  EnvVar,
  LifecycleHandler,
  Probe,
  SecurityContext,
} from '../generated/types.js';
import { containerResources } from './resources.js';
import {
  absolutePath,
  distinct,
  dnsLabel,
  dnsSubdomain,
  few,
  freeText,
  matching,
  merged,
  range,
  struct,
} from './values.js';

/** A container that runs to its end, as a plain init container must. It mounts nothing yet. */
export function shortLivedContainer(): fc.Arbitrary<Container> {
  return struct(
    { name: dnsLabel(), image: image() },
    {
      command: few(freeText()),
      args: few(freeText()),
      workingDir: absolutePath(),
      env: few(envVar()),
      envFrom: few(envSource(), 2),
      resources: containerResources(),
      imagePullPolicy: fc.constantFrom('Always', 'IfNotPresent', 'Never'),
      terminationMessagePolicy: fc.constantFrom('File', 'FallbackToLogsOnError'),
      securityContext: securityContext(),
    },
  );
}

/** A regular container or a sidecar, which may also have ports, probes and hooks. */
export function longLivedContainer(): fc.Arbitrary<Container> {
  const serving = {
    ports: distinct(port(), ({ containerPort }) => containerPort),
    startupProbe: probe(),
    livenessProbe: probe(),
    readinessProbe: merged(probe(), struct({}, { successThreshold: range(1, 3) })),
    lifecycle: struct({}, { postStart: hook(), preStop: hook() }),
  };
  return merged(shortLivedContainer(), struct({}, serving));
}

function image(): fc.Arbitrary<string> {
  const registry = fc.constantFrom('', 'team/', 'registry.example.com/', 'localhost:5000/a/b/');
  const digest = `@sha256:${'0123456789abcdef'.repeat(4)}`;
  const version = fc.constantFrom('', ':latest', ':1.27', ':v2.0.1-rc_1', digest, `:3${digest}`);
  return fc.tuple(registry, dnsLabel(), version).map((parts) => parts.join(''));
}

function envVar(): fc.Arbitrary<EnvVar> {
  const name = matching(/^[A-Z_][A-Z0-9_]{0,10}$/);
  const key = struct({ name: dnsSubdomain(), key: dnsLabel() }, { optional: fc.boolean() });
  const fieldPath = fc.constantFrom('metadata.name', 'spec.nodeName', 'status.podIP');
  const resource = fc.constantFrom('limits.cpu', 'requests.memory');
  const valueFrom = fc.oneof(
    struct({ configMapKeyRef: key }),
    struct({ secretKeyRef: key }),
    struct({ fieldRef: struct({ fieldPath }) }),
    struct({ resourceFieldRef: struct({ resource }) }),
  );
  return fc.oneof(struct({ name }, { value: freeText() }), struct({ name, valueFrom }));
}

function envSource(): fc.Arbitrary<EnvFromSource> {
  const reference = struct({ name: dnsSubdomain() });
  const optional = { prefix: fc.constantFrom('APP_', 'db.') };
  return fc.oneof(
    struct({ configMapRef: reference }, optional),
    struct({ secretRef: reference }, optional),
  );
}

function port(): fc.Arbitrary<ContainerPort> {
  const protocol = fc.constantFrom('TCP', 'UDP', 'SCTP');
  return fc
    .tuple(struct({ containerPort: range(1, 65_535) }, { protocol }), fc.boolean())
    .map(([bare, isNamed]) => (isNamed ? { name: `port-${bare.containerPort}`, ...bare } : bare));
}

function action(): fc.Arbitrary<Pick<Probe, 'exec' | 'httpGet'>> {
  const port = fc.oneof(range(1, 65_535), fc.constantFrom('http', 'metrics'));
  const scheme = fc.constantFrom('HTTP', 'HTTPS');
  const httpHeaders = few(struct({ name: dnsLabel(), value: freeText() }), 2);
  return fc.oneof(
    struct({ exec: struct({ command: few(freeText()) }) }),
    struct({ httpGet: struct({ port }, { path: absolutePath(), scheme, httpHeaders }) }),
  );
}

function probe(): fc.Arbitrary<Probe> {
  const socket = struct({ port: range(1, 65_535) });
  const timing = {
    initialDelaySeconds: range(0, 120),
    periodSeconds: range(1, 60),
    timeoutSeconds: range(1, 30),
    failureThreshold: range(1, 10),
  };
  return merged(
    fc.oneof(action(), struct({ tcpSocket: socket }), struct({ grpc: socket })),
    struct({}, timing),
  );
}

/** The longest that a hook sleeps, which the Pod's grace period must allow. */
export const MAX_SLEEP_SECONDS = 10;

function hook(): fc.Arbitrary<LifecycleHandler> {
  return fc.oneof(action(), struct({ sleep: struct({ seconds: range(1, MAX_SLEEP_SECONDS) }) }));
}

function securityContext(): fc.Arbitrary<SecurityContext> {
  const capabilities = few(fc.constantFrom('ALL', 'NET_ADMIN', 'NET_BIND_SERVICE', 'SYS_TIME'), 2);
  const common = {
    runAsUser: range(0, 65_535),
    runAsNonRoot: fc.boolean(),
    readOnlyRootFilesystem: fc.boolean(),
    capabilities: struct({}, { add: capabilities, drop: capabilities }),
    seccompProfile: struct({ type: fc.constantFrom('RuntimeDefault', 'Unconfined') }),
  };
  // A privileged container cannot be denied escalation.
  return fc.oneof(
    struct({}, { ...common, allowPrivilegeEscalation: fc.boolean() }),
    struct({}, { ...common, privileged: fc.boolean() }),
  );
}
