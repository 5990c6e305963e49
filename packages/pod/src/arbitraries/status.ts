import * as fc from 'fast-check';
import type {
  Container,
  ContainerState,
  ContainerStatus,
  Pod,
  PodCondition,
  PodSpec,
  PodStatus,
} from '../generated/types.js';
import { isSidecar } from '../queries/containers.js';
import { few, ipAddress, range, struct } from './values.js';

const STAGES = ['running', 'unscheduled', 'initializing', 'succeeded', 'failed'] as const;
const TROUBLES = ['CrashLoopBackOff', 'ImagePullBackOff', 'CreateContainerConfigError'] as const;

/** How one container is doing, where the Pod's stage leaves that open. */
interface Health {
  condition: 'ready' | 'unready' | (typeof TROUBLES)[number];
  restarts: number;
}

/** What happened to a Pod after it was created. It fits any spec. */
export interface History {
  stage: (typeof STAGES)[number];
  /** In seconds since 1970. */
  created: number;
  /** Dealt to the containers in turn. */
  health: Health[];
  /** Chooses the init container that is running, while the Pod is initializing. */
  progress: number;
  ip: string;
  isDeleted: boolean;
}

/** Any stage of a Pod's life, which began in the years 2020 to 2024. */
export function history(): fc.Arbitrary<History> {
  const condition = fc.oneof(fc.constant('ready'), fc.constantFrom('unready', ...TROUBLES));
  return struct({
    stage: fc.oneof(fc.constant('running'), fc.constantFrom(...STAGES)),
    created: range(1_577_836_800, 1_735_600_000),
    health: few(struct({ condition, restarts: fc.oneof(fc.constant(0), range(1, 500)) })),
    progress: range(0, 5),
    ip: ipAddress(),
    isDeleted: range(0, 7).map((draw) => draw === 7),
  });
}

/** The Pod as a cluster would report it after that history. */
export function withHistory(pod: Pod, past: History): Pod {
  const { stage, created, isDeleted } = past;
  const hasEnded = stage === 'succeeded' || stage === 'failed';
  const spec: PodSpec = {
    ...pod.spec,
    ...(stage !== 'unscheduled' && { nodeName: 'node-1' }),
    ...(hasEnded && { restartPolicy: 'Never' }),
  };
  const metadata = {
    ...pod.metadata,
    creationTimestamp: timestamp(created),
    ...(isDeleted && { deletionTimestamp: timestamp(created + 7200) }),
  };
  return { ...pod, metadata, spec, status: statusOf(spec, past) };
}

const PHASES = {
  initializing: 'Pending',
  running: 'Running',
  succeeded: 'Succeeded',
  failed: 'Failed',
} as const;

function statusOf(spec: PodSpec, past: History): PodStatus {
  const { stage, created, ip, progress } = past;
  const condition = (type: string, holds: boolean): PodCondition => ({
    type,
    status: holds ? 'True' : 'False',
    lastTransitionTime: timestamp(created),
  });
  if (stage === 'unscheduled') {
    const conditions = [{ ...condition('PodScheduled', false), reason: 'Unschedulable' }];
    return { phase: 'Pending', conditions };
  }

  const { containers, initContainers = [] } = spec;
  // The regular containers together are the last step of starting up.
  const step = stage === 'initializing' ? progress % (initContainers.length + 1) : Infinity;
  const init = initContainers.map((container, index) => {
    if (index > step) return waiting(container, 'PodInitializing');
    if (index === step) return { ...live(container, index, past), ready: false, started: false };
    const isUp = isSidecar(container) && (stage === 'running' || stage === 'initializing');
    return isUp ? running(container, past) : ended(container, 0, past);
  });
  const isInitialized = step >= initContainers.length;
  const regular = containers.map((container, index) => {
    if (stage === 'running') return live(container, index, past);
    if (stage !== 'initializing') return ended(container, stage === 'failed' ? 1 : 0, past);
    return waiting(container, isInitialized ? 'ContainerCreating' : 'PodInitializing');
  });
  const isReady = regular.every(({ ready }) => ready);
  return {
    phase: PHASES[stage],
    conditions: [
      condition('PodScheduled', true),
      condition('Initialized', isInitialized),
      condition('ContainersReady', isReady),
      condition('Ready', isReady),
    ],
    podIP: ip,
    podIPs: [{ ip }],
    startTime: timestamp(created),
    ...(init.length > 0 && { initContainerStatuses: init }),
    containerStatuses: regular,
  };
}

function live(container: Container, index: number, past: History): ContainerStatus {
  const { condition = 'ready', restarts = 0 } = past.health[index % past.health.length] ?? {};
  const restartCount = condition === 'CrashLoopBackOff' ? Math.max(restarts, 1) : restarts;
  const status =
    condition === 'ready' || condition === 'unready'
      ? { ...running(container, past), ready: condition === 'ready' }
      : waiting(container, condition);
  if (restartCount === 0) return status;
  return { ...status, restartCount, lastState: exit(restartCount % 2 === 0 ? 137 : 1, past) };
}

function running(container: Container, { created }: History): ContainerStatus {
  const state = { running: { startedAt: timestamp(created + 3600) } };
  return { ...inState(container, state), ready: true, started: true };
}

function waiting(container: Container, reason: string): ContainerStatus {
  return inState(container, { waiting: { reason } });
}

function ended(container: Container, exitCode: number, past: History): ContainerStatus {
  return inState(container, exit(exitCode, past));
}

function inState({ name, image = '' }: Container, state: ContainerState): ContainerStatus {
  return { name, image, imageID: '', ready: false, started: false, restartCount: 0, state };
}

function exit(exitCode: number, { created }: History): ContainerState {
  const reason = exitCode === 0 ? 'Completed' : exitCode === 137 ? 'OOMKilled' : 'Error';
  const [startedAt, finishedAt] = [timestamp(created + 5), timestamp(created + 60)];
  return { terminated: { exitCode, reason, startedAt, finishedAt } };
}

function timestamp(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace('.000Z', 'Z');
}
