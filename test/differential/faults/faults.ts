import { once } from 'node:events';
import { createServer } from 'node:net';
import { HOST, freePorts } from '../programs.js';
import {
  API_SERVER,
  CONTROLLERS,
  type Cluster,
  ETCD,
  type Program,
  SCHEDULER,
  until,
} from './cluster.js';
import {
  DEFAULT,
  addDeployment,
  addNode,
  addPod,
  canWrite,
  findPod,
  isNodeReady,
  isPodBound,
  postStatus,
} from './objects.js';

/** Something that goes wrong in a new cluster, and is then put right. */
export interface Fault {
  name: string;
  /** The programs whose logs show it, each with what its first problem must say (case is ignored). */
  causes: Partial<Record<Program, RegExp>>;
  /** The program that logs no sign of the recovery, so that its log cannot show it in a short run. */
  silent?: Program;
  /** Starts the programs that it needs and causes it. The result ends it. */
  begin(cluster: Cluster): Promise<() => Promise<unknown>>;
  /** The truth, which no log is asked for. It is called each second, and so is the cluster's load. */
  works(cluster: Cluster): Promise<boolean>;
}

const WEBHOOKS = '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations';
const SCHEDULER_BINDING =
  '/apis/rbac.authorization.k8s.io/v1/clusterrolebindings/system:kube-scheduler';
const SHORT_LEASE = { 'leader-elect-lease-duration': '6s', 'leader-elect-renew-deadline': '5s' };

const bothClientsWork = async (cluster: Cluster): Promise<boolean> =>
  (await cluster.works(SCHEDULER)) && cluster.works(CONTROLLERS);

export const FAULTS: Fault[] = [
  {
    name: 'etcd-stopped',
    causes: { [API_SERVER]: /etcd/ },
    silent: API_SERVER,
    async begin(cluster) {
      await cluster.bringUp(ETCD, API_SERVER);
      await cluster.kill(ETCD);
      return () => cluster.start(ETCD);
    },
    works: canWrite,
  },
  {
    name: 'etcd-full',
    causes: { [API_SERVER]: /space exceeded/, [ETCD]: /space|quota/ },
    silent: API_SERVER,
    async begin(cluster) {
      cluster.flags[ETCD]['quota-backend-bytes'] = 8e6;
      await cluster.bringUp(ETCD, API_SERVER);
      await until('a full etcd', async () => !(await canWrite(cluster, { a: 'a'.repeat(1e6) })));
      const endpoint = `--endpoints=${cluster.flags[ETCD]['listen-client-urls']}`;
      const etcdctl = (...argv: string[]) => cluster.run('etcdctl', endpoint, ...argv);
      return async () => {
        const deleted = await etcdctl('del', '--prefix', '/registry/configmaps/default/', '-wjson');
        await etcdctl('compact', '--physical', String(JSON.parse(deleted).header.revision));
        await etcdctl('defrag');
        await etcdctl('alarm', 'disarm');
      };
    },
    works: canWrite,
  },
  {
    name: 'node-lost',
    causes: { [CONTROLLERS]: /worker-2/ },
    async begin(cluster) {
      await cluster.bringUp(ETCD, API_SERVER, CONTROLLERS);
      await addNode(cluster, 'worker-1');
      await addNode(cluster, 'worker-2');
      cluster.liveNodes.add('worker-1');
      return async () => cluster.liveNodes.add('worker-2');
    },
    works: (cluster) => isNodeReady(cluster, 'worker-2'),
  },
  {
    name: 'api-server-stopped',
    causes: { [SCHEDULER]: /refused|API server/, [CONTROLLERS]: /refused|API server/ },
    async begin(cluster) {
      await cluster.bringUp(ETCD, API_SERVER, CONTROLLERS, SCHEDULER);
      await cluster.kill(API_SERVER);
      return () => cluster.start(API_SERVER);
    },
    works: bothClientsWork,
  },
  {
    name: 'lease-lost',
    causes: { [SCHEDULER]: /refused|API server/, [CONTROLLERS]: /refused|API server/ },
    async begin(cluster) {
      const clients = [CONTROLLERS, SCHEDULER] as const;
      for (const program of clients) Object.assign(cluster.flags[program], SHORT_LEASE);
      await cluster.bringUp(ETCD, API_SERVER, ...clients);
      await cluster.kill(API_SERVER);
      await until('both to exit', () => clients.every(cluster.hasExited));
      return () => cluster.bringUp(API_SERVER, ...clients);
    },
    works: bothClientsWork,
  },
  {
    name: 'wrong-ca',
    causes: { [SCHEDULER]: /unknown authority/ },
    async begin(cluster) {
      await cluster.bringUp(ETCD, API_SERVER);
      const user = { 'client-certificate': `${SCHEDULER}.crt`, 'client-key': `${SCHEDULER}.key` };
      const kubeconfig = cluster.writeKubeconfig('wrong.conf', user, cluster.file('other-ca.crt'));
      await cluster.start(SCHEDULER, { kubeconfig });
      return () => cluster.start(SCHEDULER);
    },
    works: (cluster) => cluster.works(SCHEDULER),
  },
  {
    name: 'port-in-use',
    causes: { [SCHEDULER]: /already in use/ },
    async begin(cluster) {
      await cluster.bringUp(ETCD, API_SERVER);
      const port = Number(cluster.flags[SCHEDULER]['secure-port']);
      const holder = createServer().listen(port, HOST).unref();
      await once(holder, 'listening');
      await cluster.start(SCHEDULER);
      return async () => {
        await once(holder.close(), 'close');
        await cluster.start(SCHEDULER);
      };
    },
    works: (cluster) => cluster.works(SCHEDULER),
  },
  {
    name: 'missing-file',
    causes: { [API_SERVER]: /audit-policy/ },
    async begin(cluster) {
      await cluster.bringUp(ETCD);
      await cluster.start(API_SERVER, { 'audit-policy-file': cluster.file('audit-policy.yaml') });
      return () => cluster.start(API_SERVER);
    },
    works: (cluster) => cluster.works(API_SERVER),
  },
  {
    name: 'webhook-down',
    causes: { [API_SERVER]: /notes\.policy\.example\.com/ },
    silent: API_SERVER,
    async begin(cluster) {
      await cluster.bringUp(ETCD, API_SERVER);
      const [port] = await freePorts(1);
      const webhook = {
        name: 'notes.policy.example.com',
        clientConfig: { url: `https://${HOST}:${port}/validate` },
        rules: [
          { operations: ['*'], apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'] },
        ],
        namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'default' } },
        failurePolicy: 'Fail',
        sideEffects: 'None',
        admissionReviewVersions: ['v1'],
      };
      await cluster.send('POST', WEBHOOKS, { metadata: { name: 'policy' }, webhooks: [webhook] });
      return () => cluster.send('DELETE', `${WEBHOOKS}/policy`);
    },
    works: canWrite,
  },
  {
    name: 'pod-quota',
    causes: { [CONTROLLERS]: /exceeded quota/ },
    silent: CONTROLLERS,
    async begin(cluster) {
      await cluster.bringUp(ETCD, API_SERVER, CONTROLLERS);
      const quotas = `${DEFAULT}/resourcequotas`;
      await cluster.send('POST', quotas, {
        metadata: { name: 'pods' },
        spec: { hard: { pods: 0 } },
      });
      await until('the quota to count', async () => {
        return 'used' in (await cluster.request('GET', `${quotas}/pods`)).body.status;
      });
      await addDeployment(cluster);
      return () => cluster.send('DELETE', `${quotas}/pods`);
    },
    works: async (cluster) => (await findPod(cluster)) !== undefined,
  },
  {
    name: 'permission-removed',
    causes: { [SCHEDULER]: /forbidden|cannot (list|get)/ },
    async begin(cluster) {
      await cluster.bringUp(ETCD, API_SERVER);
      const { subjects } = (await cluster.request('GET', SCHEDULER_BINDING)).body;
      await cluster.send('PATCH', SCHEDULER_BINDING, { subjects: [] });
      await cluster.start(SCHEDULER);
      return () => cluster.send('PATCH', SCHEDULER_BINDING, { subjects });
    },
    works: (cluster) => cluster.works(SCHEDULER),
  },
  {
    name: 'certificate-expired',
    causes: { [API_SERVER]: /expired/, [SCHEDULER]: /Unauthorized|credentials/ },
    silent: API_SERVER,
    async begin(cluster) {
      await cluster.certify(SCHEDULER, 0);
      await cluster.bringUp(ETCD, API_SERVER);
      await cluster.start(SCHEDULER);
      return async () => {
        await cluster.certify(SCHEDULER, 1);
        await cluster.start(SCHEDULER);
      };
    },
    works: (cluster) => cluster.works(SCHEDULER),
  },
  {
    name: 'pod-unschedulable',
    causes: { [SCHEDULER]: /Insufficient cpu/ },
    async begin(cluster) {
      await cluster.bringUp(ETCD, API_SERVER, SCHEDULER);
      await addNode(cluster, 'worker-1', '500m');
      await addPod(cluster);
      return () => postStatus(cluster, 'worker-1', '4');
    },
    works: isPodBound,
  },
  {
    name: 'etcd-wrong-ca',
    causes: { [API_SERVER]: /unknown authority/ },
    async begin(cluster) {
      const { flags, file } = cluster;
      const url = String(flags[ETCD]['listen-client-urls']).replace('http:', 'https:');
      Object.assign(flags[ETCD], {
        'listen-client-urls': url,
        'advertise-client-urls': url,
        'cert-file': file('etcd.crt'),
        'key-file': file('etcd.key'),
      });
      Object.assign(flags[API_SERVER], { 'etcd-servers': url, 'etcd-cafile': file('etcd.crt') });
      await cluster.bringUp(ETCD);
      await cluster.start(API_SERVER, { 'etcd-cafile': file('other-ca.crt') });
      await until('the API server to give up', () => cluster.hasExited(API_SERVER));
      return () => cluster.start(API_SERVER);
    },
    works: (cluster) => cluster.works(API_SERVER),
  },
];
