import { withPrograms } from '../programs.js';
import {
  API_SERVER,
  CONTROLLERS,
  type Cluster,
  ETCD,
  type Format,
  SCHEDULER,
  createCluster,
  until,
} from './cluster.js';
import type { Fault } from './faults.js';
import { addDeployment, addNode, isPodBound, postStatus } from './objects.js';

const FAULT_SECONDS = 8;
const HEALTHY_SECONDS = 10;
/** Below this, the programs log neither a Pod that does not fit nor most signs of recovery. */
const VERBOSITY = 2;

/** One program's log at one moment, with what its report must say. */
export interface Recording {
  file: string;
  fault: string;
  moment: 'during' | 'after' | 'healthy';
  /** Absent after a recovery that the program does not log. */
  verdict?: 'failing' | 'recovered' | 'clear';
  /** A regular expression for the problem's summary or cause. */
  cause?: string;
  log: string;
}

/** Causes a fault in a new cluster and ends it. Each log of `after` begins with that of `during`. */
export function recordFault(fault: Fault, format: Format): Promise<Recording[]> {
  return withPrograms(async (programs) => {
    const cluster = await createCluster(programs, format, VERBOSITY);
    const works = () => fault.works(cluster);
    const record = (moment: Recording['moment'], verdict: 'failing' | 'recovered') =>
      Object.entries(fault.causes).map(([program, cause]) => ({
        file: `${fault.name}.${program}.${format}.${moment}.log`,
        fault: fault.name,
        moment,
        ...((moment === 'during' || program !== fault.silent) && { verdict }),
        cause: cause.source,
        log: cluster.log(program),
      }));

    const end = await fault.begin(cluster);
    await hold(cluster, 'the fault', FAULT_SECONDS, async () => !(await works()));
    const during = record('during', 'failing');
    await end();
    await hold(cluster, 'the recovery', HEALTHY_SECONDS, works);
    return [...during, ...record('after', 'recovered')];
  });
}

/** Runs all four programs while a Deployment's Pod is created and bound. */
export function recordHealthy(
  name: string,
  verbosity: number,
  format: Format,
): Promise<Recording[]> {
  return withPrograms(async (programs) => {
    const cluster = await createCluster(programs, format, verbosity);
    const all = [ETCD, API_SERVER, CONTROLLERS, SCHEDULER] as const;
    await cluster.bringUp(...all);
    await addNode(cluster, 'worker-1');
    await addDeployment(cluster);
    cluster.liveNodes.add('worker-1');
    await hold(cluster, 'a bound Pod', HEALTHY_SECONDS, () => isPodBound(cluster));
    return all.map((program) => ({
      file: `${name}.${program}.${format}.log`,
      fault: name,
      moment: 'healthy',
      verdict: 'clear',
      log: cluster.log(program),
    }));
  });
}

/** Waits until `check` has held for some seconds without a break. */
async function hold(
  cluster: Cluster,
  what: string,
  seconds: number,
  check: () => Promise<boolean>,
): Promise<void> {
  let since: number | undefined;
  await until(what, async () => {
    for (const node of cluster.liveNodes) await postStatus(cluster, node);
    since = (await check()) ? (since ?? Date.now()) : undefined;
    return since !== undefined && Date.now() - since >= seconds * 1000;
  });
}
