import { gunzipSync, gzipSync } from 'node:zlib';
import { formatObjects } from '@kubeparse/yaml';
import { describe, expect, it } from 'vitest';
import * as make from './support.js';

const { at, entriesOf, explain, journal, kindless, klog, list, outcomesOf, section, yaml } = make;
const CAUSE = 'panic: no such table';
const LOG = `Starting\n${CAUSE}\n`;
const [CART, WEB, NODE] = [make.pod('cart-0', make.crashing()), make.pod('web-0'), make.node()];
const PODS = list(CART, WEB);
const KUBELET = journal(58, '"Working"', 'I');
const SETTINGS = 'apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n';
const DUMP = `${list(NODE)}{\n    "kind": "EventList",\n    "items": null\n}\n${PODS}${section(LOG)}`;
const SOS = 'sos_commands/kubernetes';
const MUST = 'quay-io-image-sha256-1f/namespaces/shop';

/** For each file: what it is read as, and its content. */
const LAYOUTS = {
  'a dump folder': {
    'nodes.json': ['objects', list(NODE)],
    'shop/pods.json': ['objects', PODS],
    'shop/cart-0/logs.txt': ['log', section(LOG)],
    'shop/web-0/logs.txt': ['nothing', 'Request log error: the server could not find it\n'],
    'shop/gone-0/logs.txt': ['log', section('Bye\n', 'gone-0')],
  },
  'a one-file dump': { 'out.log': ['objects', DUMP] },
  'a dump with CRLF and a BOM': { dump: ['objects', `\uFEFF${DUMP.replaceAll('\n', '\r\n')}`] },
  'a dump in UTF-16': { 'dump.txt': ['objects', Buffer.from(`\uFEFF${DUMP}`, 'utf16le')] },
  'a dump with a stray brace': { dump: ['objects', `${list(NODE)}}\n${PODS}${section(LOG)}`] },
  'must-gather': {
    [`${MUST}/core/pods.yaml`]: ['objects', yaml(CART, WEB)],
    [`${MUST}/pods/cart-0/cart-0.yaml`]: ['copy', formatObjects([CART])],
    [`${MUST}/pods/cart-0/app/app/logs/previous.log`]: ['log', LOG],
    [`${MUST}/pods/cart-0/app/app/logs/current.log`]: ['copy', LOG],
    [`${MUST}/pods/cart-0/app/app/logs/previous.insecure.log`]: ['nothing', ''],
    'nodes/n1/n1_logs_kubelet.gz': ['log', gzipSync(KUBELET)],
    'host_service_logs/masters/kubelet_service.log': ['copy', KUBELET],
    'must-gather.logs': ['nothing', klog(60, 'cannot gather')],
  },
  Troubleshoot: {
    'app/cart-0.log': ['copy', LOG],
    'cluster-resources/pods/shop.json': ['objects', PODS],
    'cluster-resources/pods/logs/shop/cart-0/app-previous.log': ['log', LOG],
  },
  sosreport: {
    [`${SOS}/pods/kubectl_get_-o_json_--namespace_shop_pods`]: ['objects', PODS],
    [`${SOS}/pods/kubectl_--namespace_shop_logs_cart-0`]: ['log', LOG],
    [`${SOS}/pods/kubectl_--namespace_shop_logs_web-0`]: ['nothing', 'Error from server: no\n'],
    [`${SOS}/journalctl_--no-pager_--unit_kubelet`]: ['log', KUBELET],
    [`${SOS}/journalctl_--no-pager_--unit_etcd`]: ['nothing', '-- No entries --\n'],
    [`${SOS}/nodes/kubectl_describe_node_n1`]: ['nothing', 'Name:   n1\nRoles:  <none>\n'],
  },
  Rancher: {
    'yamls/namespaced/shop/v1/pods.yaml': [
      'objects',
      yaml(CART, make.pod('web-0', make.RUNNING, { metadata: { creationTimestamp: 'null' } })),
    ],
    'logs/shop/cart-0/app.log': ['log', LOG],
    'nodes/n1.zip': ['nothing', 'PK\x03\x04'],
  },
  Verrazzano: {
    'shop/pods.json': ['objects', JSON.stringify({ items: [CART, WEB].map(kindless) })],
    'shop/cart-0/logs.txt': ['log', section(LOG)],
  },
  Cilium: {
    'k8s-pods-20250307-100000.yaml': [
      'objects',
      formatObjects([{ items: [CART, WEB].map(kindless), kind: 'PodList' }]),
    ],
    'k8s-pods-20250307-100000.txt': ['nothing', 'NAMESPACE  NAME    READY\nshop  cart-0  0/1\n'],
    'logs-cart-0-app-20250307-100000-prev.log': ['log', LOG],
  },
  MicroK8s: {
    'k8s/cluster-info-dump': ['objects', DUMP],
    'args/kubelet': ['settings', '--max-pods=9\n'],
    'snap.microk8s.daemon-kubelite/journal.log': ['log', KUBELET],
  },
  Istio: {
    'cluster/k8s-resources': ['objects', yaml(CART, WEB)],
    'cluster/events': ['nothing', 'LAST SEEN  TYPE  REASON\n1m  Warning  BackOff\n'],
    'proxies/shop/cart-0/istio-proxy.log': ['log', LOG],
  },
  Sonobuoy: {
    'resources/ns/shop/core_v1_pods.json': ['objects', PODS],
    'podlogs/shop/cart-0/logs/app.txt': ['log', LOG],
    'hosts/n1/configz.json': ['settings', '{"kubeletconfig":{"maxPods":9}}'],
    'plugins/systemd-logs/results/n1/systemd_logs': [
      'log',
      `${JSON.stringify({ __REALTIME_TIMESTAMP: '1741341480000000', _HOSTNAME: 'n1', SYSLOG_IDENTIFIER: 'kubelet', MESSAGE: klog(58, 'metadata: no', 'I').trim() })}\n`,
    ],
  },
  Insights: {
    'config/pod/shop/cart-0.json': ['objects', JSON.stringify(kindless(CART))],
    'config/pod/shop/web-0.json': ['objects', JSON.stringify(kindless(WEB))],
    'config/pod/shop/logs/cart-0/errors.log': ['log', LOG],
    'events/shop.json': ['nothing', '{"items":[{"namespace":"shop","reason":"BackOff"}]}'],
  },
  Prow: {
    'pods.json': ['objects', PODS],
    'pods/shop_cart-0_app_previous.log.gz': ['log', gzipSync(LOG)],
  },
  Harvester: { 'pods.yaml': ['objects', PODS], 'logs/shop/cart-0/app.log.1': ['log', LOG] },
  'an unknown layout': {
    a: ['objects', PODS],
    'cart-0.log': ['log', LOG],
    b: ['settings', SETTINGS],
    c: ['nothing', 'apiVersion: apps/v1\nkind: Deployment\nmetadata: { name: web }\n'],
    d: ['nothing', formatObjects([{ ...make.pod('new-0'), status: undefined }])],
  },
};

describe.each(Object.entries(LAYOUTS))('%s', (_, layout) => {
  const column = (index) =>
    Object.fromEntries(Object.entries(layout).map(([path, row]) => [path, row[index]]));

  it("joins a Pod to its log's last words", async () => {
    const { verdict, cluster } = await explain(column(1));
    expect([verdict, cluster.podCount]).toEqual(['failing', 2]);
    expect(cluster.unhealthyPods).toMatchObject([{ pod: 'shop/cart-0', cause: CAUSE }]);
    const [{ kind, file, line }] = cluster.unhealthyPods[0].evidence;
    const content = file.endsWith('.gz') ? gunzipSync(layout[file][1]).toString() : layout[file][1];
    const lines = content.toString(Buffer.isBuffer(content) ? 'utf16le' : undefined).split('\n');
    expect([kind, lines[line - 1].trim()]).toEqual(['log', CAUSE]);
  });

  it('accounts for each file', async () => {
    expect(outcomesOf(await explain(column(1)))).toEqual(column(0));
  });
});

it('reads an old dump, whose fields have their Go names', async () => {
  const old = {
    name: 'cart-0',
    namespace: 'shop',
    Spec: { NodeName: 'n1', Containers: [{ Name: 'app', Image: 'app' }] },
    Status: {
      Phase: 'Running',
      QOSClass: 'BestEffort',
      ContainerStatuses: [
        {
          Name: 'app',
          Ready: false,
          State: { Waiting: { Reason: 'CrashLoopBackOff' }, Running: null },
          LastTerminationState: { Terminated: { Reason: 'Error', ExitCode: 1 } },
        },
      ],
    },
  };
  const text = JSON.stringify({ selfLink: '/api/v1/pods', Items: [old] }, null, 4);
  const { verdict, cluster, files } = await explain({ dump: `${text}\n${section(LOG)}` });
  expect([verdict, files]).toEqual(['failing', [{ path: 'dump', readAs: 'objects' }]]);
  expect(cluster.unhealthyPods).toMatchObject([
    { pod: 'shop/cart-0', cause: CAUSE, evidence: [{ kind: 'log' }, { kind: 'status', line: 4 }] },
  ]);
});

it('reads the Nodes and Events of an old dump', async () => {
  const Conditions = [{ Type: 'Ready', Status: 'Unknown', Message: 'Kubelet stopped', Reason: '' }];
  const InvolvedObject = { Kind: 'Pod', Name: 'cart-0', UID: 'u1', APIVersion: 'v1' };
  const dumpOf = (item) => JSON.stringify({ Items: [item, null] });
  const items = await make.itemsOf({
    'nodes.json': dumpOf({ name: 'n1', Status: { Conditions, NodeInfo: { OSImage: 'Linux' } } }),
    'shop/events.json': dumpOf({ name: 'e', labels: { Tier: 'a' }, InvolvedObject, Count: 2 }),
  });
  expect(items.flatMap(({ object }) => object ?? [])).toMatchObject([
    { status: { conditions: [{ type: 'Ready', status: 'Unknown', message: 'Kubelet stopped' }] } },
    {
      metadata: { name: 'e', labels: { Tier: 'a' } },
      involvedObject: { kind: 'Pod', name: 'cart-0', uid: 'u1', apiVersion: 'v1' },
      count: 2,
    },
  ]);
});

it('counts the two trees and the journal of a kind export once', async () => {
  const cri = `${at(3)} stderr F ${klog(3, 'no such table')}`;
  const kubelet = journal(1, 'one') + journal(2, 'two');
  const contents = {
    [`n1/containers/cart-0_shop_app-${'a'.repeat(64)}.log`]: cri,
    'n1/journal.log': `Mar 07 09:00:00 n1 systemd[1]: Started kubelet.\n${kubelet}`,
    'n1/kubelet.log': kubelet,
    [`n1/pods/shop_cart-0_${'b'.repeat(32)}/app/0.log`]: cri,
  };
  const records = (await entriesOf(contents)).filter(({ kind }) => kind === 'klog');
  expect(records.map(({ message }) => message)).toEqual(['no such table', 'one', 'two']);
  expect(records[0].envelope).toMatchObject({ host: 'n1', pod: 'shop/cart-0', container: 'app' });
  const outcomes = Object.values(outcomesOf(await explain(contents)));
  expect(outcomes.sort()).toEqual(['copy', 'copy', 'log', 'log']);
});

it('keeps replicas, nodes and rotated logs that only look alike', async () => {
  const entries = await entriesOf({
    'pods/logs/shop/web-0/app.log': klog(1, 'same'),
    'pods/logs/shop/web-1/app.log': klog(1, 'same'),
    'n1/kubelet.log.1': journal(1, 'same'),
    'n1/kubelet.log': journal(2, 'same'),
    'n2/kubelet.log': journal(1, 'same', 'E', 'n2'),
  });
  expect(entries).toHaveLength(5);
});

it('tells Pods of one name apart by the namespace in the path', async () => {
  const other = make.pod('cart-0', make.RUNNING, { metadata: { namespace: 'test' } });
  const [entry] = await entriesOf({ pods: list(CART, other), 'logs/test/cart-0/app.log': LOG });
  expect(entry.envelope.pod).toBe('test/cart-0');
});

it.each([
  ['timestamp', '2025-03-07 12:05:00.1 +0200 EET m=+0.1\n'],
  ['metadata.yaml', 'bundlename: a\nbundlecreatedat: "2025-03-07T10:05:00Z"\n'],
  ['sos_commands/date/date_--utc', 'Fri Mar  7 10:05:00 UTC 2025\n'],
  ['bug-report.log', '2025-03-07T10:05:00.123456Z\tinfo\tFetching\n'],
  ['pods/logs/shop/web-0/app.log', klog(65, 'Working', 'I')],
])('takes the time from %s', async (path, text) => {
  const { cluster } = await explain({ nodes: list(NODE), [path]: text });
  expect(cluster.takenAt).toBe(at(65));
});

it('takes no time from a deletion that lies ahead', async () => {
  const leaving = make.pod('web-0', make.RUNNING, { metadata: { deletionTimestamp: at(600) } });
  const { cluster } = await explain({ nodes: list(NODE), pods: list(leaving) });
  expect(cluster.takenAt).toBe(at(60));
});

it("does not take a container's name out of its namespace's", async () => {
  const two = make.pod('cart-0', make.crashing(), { metadata: { namespace: 'a-operator' } });
  two.spec.containers.push({ name: 'operator' });
  const entries = await entriesOf({ pods: yaml(two), 'a-operator_cart-0_app.log': LOG });
  expect(entries[0].envelope.container).toBe('app');
});

const RUNS =
  'n1/pods/kube-system_kube-scheduler-n1_11111111222243338444555555555555/kube-scheduler';

it.each([
  [`${RUNS}/0.log`, `${RUNS}/1.log`],
  ['podlogs/kube-system-scheduler-previous', 'podlogs/kube-system-scheduler'],
  ['kube-system/kube-scheduler-exited.log', 'kube-system/kube-scheduler.log'],
])('lets a later run end the exit in %s', async (earlier, later) => {
  const exit = { [earlier]: klog(1, 'leaderelection lost', 'F') };
  expect((await explain(exit)).verdict).toBe('failing');
  const run = klog(6, 'Starting', 'I') + klog(9, 'Working', 'I');
  expect((await explain({ ...exit, [later]: run })).verdict).toBe('recovered');
});

it.each([
  ['that has only begun', klog(1, 'no', 'F'), `cart 1.2\n${klog(6, 'Caches are synced', 'I')}`],
  ['without times', 'level=fatal msg=no\n', 'level=info msg=Starting\n'],
])("does not let a container's run %s end its crash", async (_, earlier, later) => {
  const files = { [`${RUNS}/0.log`]: earlier, [`${RUNS}/1.log`]: later };
  expect((await explain(files)).verdict).toBe('failing');
});

it("reads a container's log that prints a table of Pods", async () => {
  const { cluster } = await explain({ PODS, 'cart-0.log': `a  0/1  Pending  0\n${LOG}` });
  expect(cluster.unhealthyPods[0].cause).toBe(CAUSE);
});

it.each([
  ['pods', 'NAMESPACE  NAME  READY  STATUS\nshop  a  0/1  CrashLoopBackOff  7\n', 'unknown'],
  ['pods', 'NAME  READY  STATUS\na  1/1  Running  7\nb  0/1  Completed  0\n', 'clear'],
  ['pods', 'NAME  READY  STATUS\na  0/1  Evicted  0\n', 'unknown'],
  ['pods', 'NAME  READY  STATUS\na  1/10  Running  0\n', 'unknown'],
  ['pods', 'NAME  READY  STATUS\na  0/1  OutOfcpu  0\n', 'unknown'],
  ['build', 'Step 1/5 Done\n', 'clear'],
  ['pods', 'NAME  READY  STATUS\na  10/10  Running  0\n', 'clear'],
  ['node-table', 'NAME  STATUS  ROLES\nn2  NotReady,SchedulingDisabled  worker\n', 'unknown'],
  ['describe', 'Name: a\n    State: Waiting\n      Reason:  ImagePullBackOff\n', 'unknown'],
  ['cluster-resources/pods-errors.json', '{\n  "shop": "pods is forbidden"\n}\n', 'unknown'],
  ['cluster-resources/pods-errors.json', 'null', 'clear'],
  [
    'events.yaml',
    'apiVersion: v1\nitems: []\nkind: List\nmetadata:\n  continue: "null"\n',
    'clear',
  ],
  ['events.yaml', 'apiVersion: v1\nitems: []\nkind: List\nmetadata:\n  continue: a\n', 'unknown'],
  [
    'a-previous',
    'Error from server: previous terminated container "a" in pod "a" not found',
    'clear',
  ],
])('judges a bundle whose %s has %j', async (path, text, verdict) => {
  expect((await explain({ nodes: yaml(NODE, WEB), [path]: text })).verdict).toBe(verdict);
});

it.each([
  ['1/1  Running', 'clear'],
  ['0/1  Pending', 'unknown'],
])('reads a long table to its last row, %s', async (last, verdict) => {
  const table = `NAME  READY  STATUS \n${'a  1/1  Running  0\n'.repeat(2000)}b  ${last}  0\n`;
  const chunks = () => [table.slice(0, -12), table.slice(-12)];
  expect((await explain({ nodes: yaml(NODE, WEB), table: chunks })).verdict).toBe(verdict);
});
