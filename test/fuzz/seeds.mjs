// First inputs for the targets, cut from the corpora, the examples and the tests' events.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tsImport } from 'tsx/esm/api';
import { ROOT } from '../support/commands.mjs';

const { WORDINGS } = await tsImport(
  '../../packages/kubelet/test/events/wordings.ts',
  import.meta.url,
);

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const example = (name) => read(`packages/cli/examples/${name}`);
const corpus = (name) => read(`test/corpus/${name}`);
const rows = (name) =>
  corpus(name)
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row));
const files = (folder, ending) =>
  readdirSync(join(ROOT, 'test/corpus', folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => corpus(`${folder}/${name}`));

const collapse = (text) => text.replace(/\s+/g, ' ');
const records = (log) => log.split(/^(?=[IWEF]\d{4} |\{"ts")/m);
const inGroups = (items, size) =>
  items.flatMap((_, index) =>
    index % size === 0 ? items.slice(index, index + size).join('') : [],
  );

const logs = () => files('klog', '.log').flatMap((log) => inGroups(records(log), 3));
const starts = () => files('kubelet/startup', '.log');
const resolutions = () => rows('kubelet/resolve.jsonl');
const manifests = () => [
  ...rows('pod/validate.jsonl').map(({ yaml }) => yaml),
  ...['cluster.yaml', 'mistakes.yaml', 'pods.yaml'].map(example),
];
const UNIT = 'node/usr/lib/systemd/system/kubelet.service';
const unitFiles = () => [`${UNIT}.d/10-node.conf`, 'node/etc/default/kubelet', UNIT].map(example);

const RECORD = 'I1026 02:30:01.000002      71 run.go:9] up';
const EXPORTED = { '@timestamp': 1741078801000, kubernetes: { pod: { name: 'a' } }, log: RECORD };
const STREAM = {
  stream: { pod: 'a' },
  values: [
    ['1741078802000000000', 'a=1 msg=b'],
    ['1741078801000000000', RECORD],
  ],
};
const LOKI = { data: { resultType: 'streams', result: [STREAM, STREAM] } };
const NEIGHBOURS = [
  'time="2025-03-04T09:00:06Z" level=error msg="no \\"peer\\""',
  '{"level":"warn","ts":1741078806.5,"msg":"slow"}',
  '2025/03/04 09:00:06 [error] no\n1.74e+09\tINFO\ta\nERRO[0001] b\nError: c',
  '192.0.2.7 - - [04/Mar/2025:09:00:06 +0000] "GET /" 200',
  '==== START logs for container a of pod b/c ====\n==== END logs for container a of pod b/c ====',
  `* ==> etcd [0123456789ab] <==\n==> a_b_${'0'.repeat(32)}/c/0.log <==\nme@n1:~$ ls`,
  '-- Logs begin at Fri 2025-10-01 08:00:00 UTC, end at Fri 2025-11-01 08:00:00 UTC. --',
  `Mar 04 09:00:01 n1 k[7]: [4.2K blob data]\nMar 04 09:00:01 n1 k[7]: ${RECORD}>`,
  `{"pod": "a", "container": "b", "message": "${RECORD}"}\ncp-1: ${RECORD}`,
  JSON.stringify(EXPORTED),
  JSON.stringify({ hits: [EXPORTED] }, null, 2),
  JSON.stringify(LOKI),
  JSON.stringify(LOKI, null, 2),
  '<3>[  12.000001] usb 1-1: no\nkern  :err   : [Tue Mar  4 09:00:06 2025] a\n2025-03-04T09:00:06,000001+00:00 b',
  '2025-03-04T09:00:06Z\tERROR\tsetup\ta.go:1\tno\t{"error": "b"}',
];

export const SEEDS = {
  neighbours: () => NEIGHBOURS.map((lines) => `${RECORD}\n${lines}\n${RECORD}\n`),
  klog: () => [
    ...logs(),
    ...logs().map(collapse),
    ...records(starts().join('')).filter((line) => line.startsWith('{')),
  ],
  wrappers: () => rows('klog/envelopes.jsonl').flatMap(({ text }) => [text, collapse(text)]),
  traces: () => records(corpus('klog/trace.log')),
  dumps: () =>
    [...files('klog', '.log'), ...starts()]
      .join('')
      .match(/(?:&?[\w.]*\{\w+:|map\[).{0,1500}[\]}]/g),
  causes: () => [
    ...SEEDS.events(),
    'time="2025-03-04T09:00:01Z" level=error msg="dial tcp 10.0.0.1:2379: i/o timeout"\n',
    '{"level":"warn","ts":"2025-03-04T09:00:01Z","msg":"slow","error":"a: b"}\n',
    'E0304 09:00:01.000002 1 a.go:9] container &Container{Name:a,} failed: rpc error: code = A desc = "b: c"\n',
  ],
  report: () => [
    ...SEEDS.causes(),
    'Mar 04 09:00:01 n1 kubelet[9]: no\nMar 04 09:00:01 n1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1\n',
    'Mar 04 09:00:01 n1 kernel: Out of memory: Killed process 9 (kubelet)\n',
    `{\n    "kind": "PodList",\n${['"reason": "ErrImagePull",', '"message": "a \\"b\\""'].map((line) => `${' '.repeat(32)}${line}\n`).join('')}}\n`,
  ],
  bundle: () => [
    ...['nodes.json', 'shop/pods.json', 'shop/events.json'].map(
      (name) => example(`bundle/${name}`) + example('bundle/shop/cart-0/logs.txt'),
    ),
    `ann@cp-1:~$ kubectl get pods\n${example('bundle/shop/pods.json')}+ date\n`,
    `# logs/shop/cart-0/app-previous.log\n${example('bundle/shop/pods.json')}`,
    '{"Items": [{"name": "a", "Spec": {"Containers": [{"Name": "b"}]}, "Status": {"Phase": "Failed", "PodIP": ""}}]}',
  ],
  events: () => [
    ...['outage.log', 'kubelet.log'].flatMap((name) => inGroups(example(name).split(/^/m), 4)),
    ...WORDINGS.flatMap(({ text, json: [msg, fields] }) => [
      ...text.map((body) => `E0304 09:00:01.000002      71 run.go:9] ${body}\n`),
      `${JSON.stringify({ ts: 1741338000000, msg, ...fields })}\n`,
    ]),
  ],
  startups: () =>
    starts().flatMap((log) => {
      const lines = records(log);
      return [lines.filter((line) => !line.includes('FLAG')).join(''), ...inGroups(lines, 30)];
    }),
  flags: () => resolutions().map(({ argv }) => argv.join('\n')),
  gates: () =>
    (corpus('kubelet/resolve.jsonl') + starts().join('')).match(
      /(?:\b[A-Z]\w+=(?:true|false),?)+/g,
    ),
  commands: () =>
    resolutions().flatMap(({ argv }) => [
      `A="${argv[0]}"\nsudo sh -c 'kubelet $A' \\\n  ${argv.join(' ')} \${A:-x} 2>&1`,
      `UID PID CMD\nroot 71 /usr/bin/kubelet ${argv.join(' ')}`,
      `kubelet\0${argv.join('\0')}\0`,
      `time="2025-03-04T09:00:01Z" level=info msg="Running kubelet ${argv.join(' ')}"`,
    ]),
  kubelets: () => [
    'kind: InitConfiguration\nnodeRegistration:\n  kubeletExtraArgs: [{name: v, value: "2"}]\n---\nkind: KubeletConfiguration\nport: 7',
    'apiVersion: kind.x-k8s.io/v1alpha4\nfeatureGates: {A: true}\nnodes:\n- kubeadmConfigPatches:\n  - |\n    kind: KubeletConfiguration\n    port: 7',
    'apiVersion: cluster.x-k8s.io/v1\nkind: KubeadmConfig\nspec:\n  files: [{path: /p/kubeletconfiguration, content: "port: 7"}]\n  joinConfiguration: {patches: {directory: /p}}',
    'Content-Type: multipart/mixed; boundary=b\n--b\n\napiVersion: node.eks.aws/v1\nkind: NodeConfig\nspec: {kubelet: {flags: [--v=2], config: {port: 7}}}\n--b\nContent-Transfer-Encoding: base64\n\nYQ==',
    'apiVersion: karpenter.sh/v1\nkind: ANodeClass\nspec:\n  kubelet: {maxPods: 4}\n  userData: bootstrap.sh --kubelet-extra-args "--v=$A"',
    '- {op: add, path: /machine/kubelet/extraArgs/v, value: 2}',
    'kubelet-arg: [v=2]\nKUBELET_ARGS: --v=2',
    'KUBELET_ARGS="--v=2"\nexport A=1',
    'node-a\n{"kubeletconfig":{"maxPods":4,"featureGates":{"A":true}}}\n{"maxPods":4}',
    'kind: ConfigMap\ndata:\n  kubelet: |\n    kind: KubeletConfiguration\n    staticPodURLHeader: {a: [b]}',
    'kubelet flagz\naddress=0.0.0.0\nconfig=\nfeature-gates=A=true\nvolume-plugin-dir=/a',
    'kubernetes_build_info{git_version="v1.34.1"} 1\nkubernetes_feature_enabled{name="AllAlpha",stage="ALPHA"} 1',
    'ExecStart={ path=kubelet ; argv[]=kubelet $A ; pid=0 }\nEnvironmentFiles=/e (ignore_errors=yes)',
    'echo "KUBELET_ARGS=--v=$V" | tee -a /e\nprintf "%s\\n" a >/c\nmv /c /d\nsed -i s/a/b/ /d',
    'write_files:\n- {path: /e, encoding: b64, content: QT0tLXY9Mg==}\nruncmd:\n- [kubelet, --v=2]',
    'systemd: {units: [{name: kubelet.service, contents: "[Service]\\nExecStart=kubelet"}]}\nstorage: {files: [{path: /c, contents: {source: "data:,a%20b"}}]}',
    'Process: 7 ExecStart=kubelet --v=2 $A (code=exited, status=1)',
    'cat >/c <<E\nkind: KubeletConfiguration\nE\nA=(--v=2)\nif a; then A+=(--config=/c); fi\nkubelet "${A[@]}"',
    'sc create a binPath= "C:\\k\\kubelet.exe --v=%V% ^\n --config=\\"c\\""',
    '812 kubelet --v=2 --kubeconfig=/a\nb --max-pods=4\n813 k3s server --kubelet-arg v=2',
  ],
  controlPlane: () => [
    'spec: {containers: [{image: r/kube-proxy:v1.33.1, command: [sh, -c, "kube-proxy --v=$A"]}]}',
    'kubernetesVersion: v1.33.1\napiServer: {extraArgs: [{name: feature-gates, value: "kube:A=true"}]}',
    'data:\n  config.conf: |\n    kind: KubeProxyConfiguration\n    featureGates: {A: true}',
    '[Service]\nEnvironment=A=--emulated-version=1.32\nExecStart=/bin/kube-scheduler $A',
    'k3s server --kube-apiserver-arg v=2\n812 kube-apiserver --v 2',
    'I0307 09:15:02.000100 1 flags.go:64] FLAG: --proxy-mode=""\nmsg="Running kube-proxy --v=2"',
  ],
  units: () => [
    unitFiles().join('\f'),
    ...resolutions().map(({ argv }) => `${unitFiles()[0]}\fEXTRA_ARGS='${argv.join(' ')}'\n`),
  ],
  config: () =>
    resolutions()
      .flatMap(({ config, dropIns }) =>
        config ? [config, ...Object.values(dropIns)].join('\f') : [],
      )
      .concat(
        files('kubelet/startup', '.json').map((text) =>
          JSON.stringify({ kubeletconfig: JSON.parse(text).config }),
        ),
      ),
  scalars: () => [
    ...rows('pod/quantity.jsonl').map(({ input }) => String(input)),
    ...corpus('klog/modern.log').match(/"(?:[^"\\\n]|\\.)*"|\b\d[\d.hm]*[mnµ]?s\b/g),
    ...starts()
      .join('')
      .match(/\bv1\.\d+\.\d+/g),
  ],
  yaml: () =>
    rows('pod/yaml.jsonl').flatMap(({ text, base64, objects = [] }) => [
      text ?? Buffer.from(base64, 'base64'),
      JSON.stringify(objects[0] ?? []),
    ]),
  stream: () =>
    rows('pod/yaml.jsonl').flatMap(({ text = '', objects = [] }) => [
      text,
      JSON.stringify({ items: objects.concat(objects), kind: 'List' }),
      objects.map((object) => JSON.stringify({ type: 'ADDED', object })).join('\n'),
      `apiVersion: v1\nitems:\n${`- ${text.replaceAll('\n', '\n  ')}\n`.repeat(2)}kind: PodList\n`,
    ]),
  editing: () => SEEDS.yaml(),
  pods: () => [...manifests(), ...rows('pod/status.jsonl').map(({ pod }) => JSON.stringify(pod))],
  workloads: () => rows('workloads/workloads.jsonl').map(({ yaml }) => yaml),
  security: () => [
    ...rows('workloads/security.jsonl').map(({ pod }) => JSON.stringify(pod)),
    ...rows('workloads/workloads.jsonl').map(({ yaml }) => yaml),
  ],
  updates: () =>
    rows('workloads/updates.jsonl').map(({ before, after }) => `${before}---\n${after}`),
  manifests: () => [
    ...read('packages/manifests/test/cases/server.jsonl')
      .trim()
      .split('\n')
      .map((row) => JSON.parse(row))
      .map(({ before, text }) => (before ? `${before}---\n# Source: a.yaml\n${text}` : text)),
    ...['mistakes.yaml', 'shop/budget.yaml', 'shop/service.yaml'].map(example),
    'patches: [{ path: ../a.yaml }]\nresources: [a.yaml]\n',
  ],
  collapsed: () =>
    files('pod/dumps', '.yaml').flatMap((dump) => {
      const [head, ...items] = dump.split(/^(?=- |kind: List)/m);
      const tail = items.pop();
      return items.map((item) => collapse(head + item + tail));
    }),
};
