import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Agent, request as httpsRequest } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Flags, HOST, type Programs, freePorts, withPrograms } from './programs.js';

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
  /** The texts of the `Warning` headers. */
  warnings: string[];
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

/** What it takes to start an etcd and a kube-apiserver, and to reach them. */
export interface ServerPlan extends Server {
  etcd: Flags;
  apiServer: Flags;
  /** Writes another kubeconfig for this server, and gives its path. */
  writeKubeconfig(name: string, user: object, authority?: string): string;
  isReady(): Promise<boolean>;
}

type Plugin = keyof typeof PLUGINS;

/**
 * Runs `use` against an etcd and a kube-apiserver from PATH, which live only as long as it does.
 * `kept` names the plugins that stay on. PodSecurity refuses any Pod whose namespace does not exist.
 */
export function withServer<T>(
  gates: string[],
  use: (server: Server) => Promise<T>,
  kept: Plugin[] = [],
): Promise<T> {
  return withPrograms(async (programs) => {
    const plan = await planServer(programs, gates, kept);
    const children = [
      await programs.launch('etcd', plan.etcd),
      await programs.launch('kube-apiserver', plan.apiServer),
    ];
    for (let waited = 0; waited < START_SECONDS; waited += 0.5) {
      if (children.some((child) => child.exitCode !== null)) break;
      await sleep(500);
      if (await plan.isReady()) return use(plan);
    }
    const tails = ['etcd', 'kube-apiserver'].map((name) => programs.log(name).slice(-1500));
    throw new Error(`the servers did not start:\n${tails.join('\n')}`);
  });
}

/** Picks the ports and writes the files of a server, but starts nothing. */
export async function planServer(
  { file, run }: Programs,
  gates: string[],
  kept: Plugin[],
): Promise<ServerPlan> {
  const [version = '', minor] =
    /v1\.(\d+)\.\d+/.exec(await run('kube-apiserver', '--version')) ?? [];

  const [clientPort, peerPort, securePort] = await freePorts(3);
  const client = new URL(`http://${HOST}:${clientPort}`);
  const peer = new URL(`http://${HOST}:${peerPort}`);
  const secure = new URL(`https://${HOST}:${securePort}`);
  const etcd = {
    'data-dir': file('etcd'),
    'listen-client-urls': client.origin,
    'advertise-client-urls': client.origin,
    'listen-peer-urls': peer.origin,
    'initial-advertise-peer-urls': peer.origin,
    'initial-cluster': `default=${peer.origin}`,
  };

  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = file('accounts.key', privateKey.export({ type: 'pkcs1', format: 'pem' }).toString());
  const plugins = Object.entries(PLUGINS).filter(
    ([name, since]) => since <= Number(minor) && !kept.includes(name as Plugin),
  );
  const apiServer = {
    'etcd-servers': client.origin,
    'bind-address': HOST,
    'advertise-address': HOST,
    'secure-port': secure.port,
    'endpoint-reconciler-type': 'none',
    'cert-dir': file('.'),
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
  };

  const certificate = file('apiserver.crt');
  const writeKubeconfig = (name: string, user: object, authority = certificate) =>
    file(
      name,
      JSON.stringify({
        'current-context': 'test',
        contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
        clusters: [
          { name: 'test', cluster: { server: secure.origin, 'certificate-authority': authority } },
        ],
        users: [{ name: 'test', user }],
      }),
    );
  let send: Server['request'] | undefined;
  // The server writes its certificate when it first starts.
  const request: Server['request'] = async (...parts) =>
    (send ??= clientOf(secure, readFileSync(certificate), token))(...parts);
  const isReady = () =>
    request('GET', '/readyz').then(
      ({ status }) => status === 200,
      () => {
        // The certificate may have been read before it was whole.
        send = undefined;
        return false;
      },
    );
  const kubeconfig = writeKubeconfig('kubeconfig', { token });
  return { version, kubeconfig, request, etcd, apiServer, writeKubeconfig, isReady };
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
          const warnings = (response.headersDistinct.warning ?? []).map((header) =>
            header.slice(header.indexOf('"') + 1, -1).replace(/\\(.)/g, '$1'),
          );
          resolve({
            status: response.statusCode ?? 0,
            warnings,
            body: isJson ? JSON.parse(text) : text,
          });
        }, reject);
      });
      sent.on('error', reject).end(typeof body === 'string' ? body : JSON.stringify(body));
    });
}
