import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Flags, HOST, type Programs, freePorts } from '../programs.js';
import { type ServerPlan, planServer } from '../server.js';

export const ETCD = 'etcd';
export const API_SERVER = 'kube-apiserver';
export const CONTROLLERS = 'kube-controller-manager';
export const SCHEDULER = 'kube-scheduler';

export type Program = typeof ETCD | typeof API_SERVER | typeof CONTROLLERS | typeof SCHEDULER;
export type Format = 'text' | 'json';

const WAIT_SECONDS = 120;
const LEASES = '/apis/coordination.k8s.io/v1/namespaces/kube-system/leases';
const DEFAULT_ACCOUNT = '/api/v1/namespaces/default/serviceaccounts/default';
const NEW_KEY = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];

/** A control plane on loopback, in which nothing runs until it is started. */
export interface Cluster extends Programs, Pick<ServerPlan, 'request' | 'writeKubeconfig'> {
  /** The flags of each program when nothing is wrong. */
  flags: Record<Program, Flags>;
  /** The Nodes whose status is posted each second, as their kubelets would. */
  liveNodes: Set<string>;
  /** Starts a program anew, with `changes` to its flags, and does not wait for it. */
  start(program: Program, changes?: Flags): Promise<void>;
  /** Starts each program in turn, and waits until it works. */
  bringUp(...programs: Program[]): Promise<void>;
  /** Ends a program as a crash would, without a last word. */
  kill(program: Program): Promise<void>;
  hasExited(program: Program): boolean;
  /** Asks the API server, and never a log. */
  works(program: Program): Promise<boolean>;
  /** Sends a request that must succeed. PATCH merges. */
  send(method: string, path: string, body?: object): Promise<void>;
  /** Writes a program's client certificate anew. One of 0 days expires at once. */
  certify(program: Program, days: number): Promise<void>;
}

/** Waits until `check` holds, and throws if it never does. */
export async function until(what: string, check: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + WAIT_SECONDS * 1000;
  while (!(await check())) {
    if (Date.now() > deadline) throw new Error(`waited ${WAIT_SECONDS} s for ${what}`);
    await sleep(1000);
  }
}

/** The files and flags of a control plane, with one certificate for each client as kubeadm has it. */
export async function createCluster(
  programs: Programs,
  format: Format,
  verbosity: number,
): Promise<Cluster> {
  const { file, run } = programs;
  for (const name of ['ca', 'other-ca', 'etcd']) {
    const subject = ['-subj', `/CN=${name}`, '-addext', `subjectAltName=IP:${HOST}`];
    const files = ['-keyout', `${name}.key`, '-out', `${name}.crt`];
    await run('openssl', 'req', '-x509', ...NEW_KEY, ...subject, ...files);
  }
  const certify = async (program: Program, days: number) => {
    const subject = ['-subj', `/CN=system:${program}`];
    await run('openssl', 'req', ...NEW_KEY, ...subject, '-keyout', `${program}.key`, '-out', 'csr');
    const signer = ['-CA', 'ca.crt', '-CAkey', 'ca.key', '-CAcreateserial', '-days', String(days)];
    await run('openssl', 'x509', '-req', '-in', 'csr', ...signer, '-out', `${program}.crt`);
  };

  const plan = await planServer(programs, [], ['ResourceQuota', 'ValidatingAdmissionWebhook']);
  const logging = { 'logging-format': format, v: verbosity };
  const clientFlags = async (program: Program): Promise<Flags> => {
    await certify(program, 1);
    const user = { 'client-certificate': `${program}.crt`, 'client-key': `${program}.key` };
    const kubeconfig = plan.writeKubeconfig(`${program}.conf`, user);
    const [port = 0] = await freePorts(1);
    return {
      ...logging,
      kubeconfig,
      'authentication-kubeconfig': kubeconfig,
      'authorization-kubeconfig': kubeconfig,
      'bind-address': HOST,
      'secure-port': port,
      // The lease outlasts each fault, unless the fault shortens it.
      'leader-elect-lease-duration': '120s',
      'leader-elect-renew-deadline': '100s',
      'leader-elect-retry-period': '1s',
    };
  };
  const flags: Cluster['flags'] = {
    [ETCD]: { ...plan.etcd, ...(format === 'json' && { logger: 'zap' }) },
    [API_SERVER]: {
      ...plan.apiServer,
      ...logging,
      'client-ca-file': file('ca.crt'),
      'requestheader-client-ca-file': file('other-ca.crt'),
    },
    [CONTROLLERS]: {
      ...(await clientFlags(CONTROLLERS)),
      'use-service-account-credentials': true,
      'flex-volume-plugin-dir': file('volume-plugins'),
      'node-monitor-period': '1s',
      'node-monitor-grace-period': '6s',
    },
    [SCHEDULER]: await clientFlags(SCHEDULER),
  };

  const children = new Map<Program, ChildProcess>();
  const hasExited = (program: Program) => {
    const child = children.get(program);
    return !child || child.exitCode !== null || child.signalCode !== null;
  };
  const kill = async (program: Program) => {
    const child = children.get(program);
    if (!child || hasExited(program)) return;
    child.kill('SIGKILL');
    await once(child, 'exit');
  };
  const start = async (program: Program, changes?: Flags) => {
    await kill(program);
    children.set(program, await programs.launch(program, { ...flags[program], ...changes }));
  };
  const works = async (program: Program) => {
    if (hasExited(program)) return false;
    if (program === ETCD || program === API_SERVER) return plan.isReady();
    const get = (path: string) => plan.request('GET', path).catch(() => undefined);
    // The controller manager holds its lease some seconds before its controllers run.
    if (program === CONTROLLERS && (await get(DEFAULT_ACCOUNT))?.status !== 200) return false;
    const lease = await get(`${LEASES}/${program}`);
    return Date.now() - Date.parse(lease?.body.spec?.renewTime) < 2500;
  };
  return {
    ...programs,
    request: plan.request,
    writeKubeconfig: plan.writeKubeconfig,
    flags,
    liveNodes: new Set(),
    start,
    kill,
    hasExited,
    works,
    certify,
    async bringUp(...names) {
      for (const program of names) {
        await start(program);
        // Only the API server can tell that etcd works.
        if (program === ETCD) await sleep(1000);
        else await until(`${program} to start`, () => works(program));
      }
    },
    async send(method, path, body) {
      const headers = method === 'PATCH' ? { 'content-type': 'application/merge-patch+json' } : {};
      const { status, body: answer } = await plan.request(method, path, body, headers);
      if (status >= 300) throw new Error(`${method} ${path}: ${answer.message ?? status}`);
    },
  };
}
