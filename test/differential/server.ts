import { type ChildProcess, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Agent, request as httpsRequest } from 'node:https';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const HOST = '127.0.0.1';
const START_SECONDS = 120;

/** The plugins that change or police Pods, each with the 1.x release that added it. */
const PLUGINS = {
  ServiceAccount: 0,
  Priority: 0,
  DefaultTolerationSeconds: 0,
  LimitRanger: 0,
  RuntimeClass: 0,
  NamespaceLifecycle: 0,
  ResourceQuota: 0,
  TaintNodesByCondition: 0,
  MutatingAdmissionWebhook: 0,
  ValidatingAdmissionWebhook: 0,
  PodSecurity: 22,
  ValidatingAdmissionPolicy: 26,
  MutatingAdmissionPolicy: 32,
  PodTopologyLabels: 33,
};

export interface Response {
  status: number;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- It is whatever the server sent.
  body: any;
}

export interface Server {
  /** Such as `v1.34.3`. */
  version: string;
  /** A file through which kubectl reaches this server and no other. */
  kubeconfig: string;
  /** A string is sent as it is, anything else as JSON. */
  request(
    method: string,
    path: string,
    body?: unknown,
    headers?: Record<string, string>,
  ): Promise<Response>;
}

/**
 * Runs `use` against an etcd and a kube-apiserver from PATH, which live only as long as it does.
 * `kept` names the plugins that stay on. PodSecurity refuses any Pod whose namespace does not exist.
 */
export async function withServer<T>(
  gates: string[],
  use: (server: Server) => Promise<T>,
  kept: (keyof typeof PLUGINS)[] = [],
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'kubeparse-server-'));
  const children: ChildProcess[] = [];
  const stop = () => {
    // Nothing that they hold is worth a clean shutdown.
    for (const child of children) child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const leave = () => process.exit(130);
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  process.once('exit', stop);
  for (const signal of signals) process.once(signal, leave);
  try {
    return await use(await start(folder, gates, kept, children));
  } finally {
    stop();
    process.off('exit', stop);
    for (const signal of signals) process.off(signal, leave);
  }
}

async function start(
  folder: string,
  gates: string[],
  kept: string[],
  children: ChildProcess[],
): Promise<Server> {
  const file = (name: string, content?: string) => {
    if (content !== undefined) writeFileSync(join(folder, name), content, { mode: 0o600 });
    return join(folder, name);
  };
  const launch = async (program: string, flags: Record<string, string | number | boolean>) => {
    const log = openSync(file(`${program}.log`), 'w');
    const argv = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(program, argv, {
      stdio: ['ignore', log, log],
      env: { PATH: process.env.PATH },
    });
    children.push(child);
    await once(child, 'spawn').catch(() => {
      throw new Error(`${program} is not on PATH; docs/validation.md says where to get it`);
    });
    return child;
  };

  await once(await launch('kube-apiserver', { version: true }), 'exit');
  const [version = '', minor] =
    /v1\.(\d+)\.\d+/.exec(readFileSync(file('kube-apiserver.log'), 'utf8')) ?? [];
  children.pop();

  const [clientPort, peerPort, securePort] = await freePorts(3);
  const client = new URL(`http://${HOST}:${clientPort}`);
  const peer = new URL(`http://${HOST}:${peerPort}`);
  const secure = new URL(`https://${HOST}:${securePort}`);
  await launch('etcd', {
    'data-dir': file('etcd'),
    'listen-client-urls': client.origin,
    'advertise-client-urls': client.origin,
    'listen-peer-urls': peer.origin,
    'initial-advertise-peer-urls': peer.origin,
    'initial-cluster': `default=${peer.origin}`,
  });

  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = file('accounts.key', privateKey.export({ type: 'pkcs1', format: 'pem' }).toString());
  const plugins = Object.entries(PLUGINS).filter(
    ([name, since]) => since <= Number(minor) && !kept.includes(name),
  );
  await launch('kube-apiserver', {
    'etcd-servers': client.origin,
    'bind-address': HOST,
    'advertise-address': HOST,
    'secure-port': secure.port,
    'endpoint-reconciler-type': 'none',
    'cert-dir': folder,
    'token-auth-file': file('tokens.csv', `${token},test,test,system:masters\n`),
    'authorization-mode': 'RBAC',
    'service-account-key-file': key,
    'service-account-signing-key-file': key,
    'service-account-issuer': secure.origin,
    'service-cluster-ip-range': '10.96.0.0/24',
    'allow-privileged': true,
    'enable-priority-and-fairness': false,
    'disable-admission-plugins': plugins.map(([name]) => name).join(),
    'feature-gates': gates.map((gate) => `${gate}=true`).join(),
  });

  const certificate = file('apiserver.crt');
  const kubeconfig = file(
    'kubeconfig',
    JSON.stringify({
      'current-context': 'test',
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
      clusters: [
        { name: 'test', cluster: { server: secure.origin, 'certificate-authority': certificate } },
      ],
      users: [{ name: 'test', user: { token } }],
    }),
  );
  for (let waited = 0; waited < START_SECONDS; waited += 0.5) {
    if (children.some((child) => child.exitCode !== null)) break;
    await sleep(500);
    try {
      const request = clientOf(secure, readFileSync(certificate), token);
      if ((await request('GET', '/readyz')).status === 200) return { version, kubeconfig, request };
    } catch {
      // It has not written its certificate or opened its port yet.
    }
  }
  const tails = ['etcd', 'kube-apiserver'].map((name) =>
    readFileSync(file(`${name}.log`), 'utf8').slice(-1500),
  );
  throw new Error(`the servers did not start:\n${tails.join('\n')}`);
}

async function freePorts(count: number): Promise<number[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(listeners.map((listener) => once(listener, 'listening')));
  const ports = listeners.map((listener) => (listener.address() as AddressInfo).port);
  await Promise.all(listeners.map((listener) => once(listener.close(), 'close')));
  return ports;
}

function clientOf(base: URL, ca: Buffer, token: string): Server['request'] {
  const agent = new Agent({ ca, keepAlive: true });
  return (method, path, body, extra) =>
    new Promise((resolve, reject) => {
      const headers = {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        ...extra,
      };
      const options = {
        host: base.hostname,
        port: base.port,
        path,
        method,
        agent,
        headers,
        maxHeaderSize: 2 ** 20,
      };
      const sent = httpsRequest(options, (response) => {
        const isJson = response.headers['content-type']?.includes('json');
        response.toArray().then((chunks) => {
          const text = Buffer.concat(chunks).toString();
          resolve({ status: response.statusCode ?? 0, body: isJson ? JSON.parse(text) : text });
        }, reject);
      });
      sent.on('error', reject).end(typeof body === 'string' ? body : JSON.stringify(body));
    });
}
