import { checkUpgrade, parseKubeletCommands, parseKubelets } from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { HEADER, findingsOf, indent, kubeletOf, logOf, versionLine } from './support.js';

const version = '1.34';
const INPUTS = {
  command: `kubelet --node-labels="a=b" \\\n  --eviction-hard='memory.available<5%' \\\n  --max-pods=58\n`,
  terminal: '$ kubelet --v=2 \\\n> --max-pods=58\n',
  redirected: 'kubelet --max-pods=58 \\\n  > /var/log/kubelet.log 2>&1\n',
  flags: '--v=2\n--max-pods=58\n',
  windows: 'C:\\k\\kubelet.exe --v=2 `\n  --max-pods=58\n',
  unit: '[Service]\nEnvironment="A=--v=2 --max-pods=58"\n\nExecStart=/bin/kubelet \\\n  $A\n',
  environment: 'KUBELET_EXTRA_ARGS="--v=2 --max-pods=58"\n',
  config: `${HEADER}evictionHard:\n  memory.available: "5%"\n\nmaxPods: 58\n`,
  script: `cat <<'END' > /etc/kubelet.yaml\n${HEADER}maxPods: 58\nEND\nkubelet --config=/etc/kubelet.yaml\n`,
  process: 'root 812 1 2 09:15 ? 00:12:01 kubelet --v=2 --max-pods=58\n',
  configz: '{"kubeletconfig":{"maxPods":58,"authentication":{},"syncFrequency":"1m0s"}}\n',
};
const quote = (text) => text.replace(/^(?=[^])/gm, '> ');
const escape = (text) =>
  text.replace(
    /[&<>"']/g,
    (char) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' })[char] ?? '&#x27;',
  );
const fence = (text) => `It's like this:\n\n\`\`\`sh\n${text}\`\`\`\n\nWhat's wrong?\n`;
const PASTES = {
  indented: (text) => indent(text, 4),
  quoted: quote,
  'quoted twice': (text) => quote(quote(text)),
  'quoted, with CRLF': (text) => quote(text).replaceAll('\n', '\r\n'),
  'quoted, with CR': (text) => quote(text).replaceAll('\n', '\r'),
  escaped: escape,
  'escaped twice': (text) => escape(escape(text)),
  fenced: fence,
  'fenced in a list': (text) => `1. Run:\n${indent(fence(text), 4)}`,
  'fenced, quoted and escaped': (text) => escape(quote(fence(text))),
};

describe.each(Object.entries(INPUTS))('a pasted %s', (_, text) => {
  const settingsOf = (input) => {
    const kubelet = kubeletOf(input, { version });
    const { form, config, givenFlags, complete } = kubelet;
    return { form, config, givenFlags, complete, findings: findingsOf(kubelet) };
  };
  it.each(Object.entries(PASTES))('is the same when %s', (_, paste) => {
    expect(settingsOf(text).config.maxPods).toBe(58);
    expect(settingsOf(paste(text))).toEqual(settingsOf(text));
  });
});

it.each([
  '$ kubelet --v=2 \\\n> --max-pods=58',
  '# kubelet --v=2 \\\n> --max-pods=58',
  'kubelet --v=2 \\\n>     --max-pods=58',
  'root@a:~# kubelet --v \\\n> 2 --max-pods=58',
  'PS C:\\k> .\\kubelet.exe --v=2 `\n>> --max-pods=58',
  'C:\\k>.\\kubelet.exe --v=2 ^\nMore? --max-pods=58',
  '`kubelet --v=2 --max-pods=58`',
  '```\nkubelet --v=2 --max-pods=58\n```',
])('reads all flags of %j', (text) => {
  expect(kubeletOf(text, { version }).givenFlags.toSorted()).toEqual(['max-pods', 'v']);
  expect(parseKubeletCommands(text).value[0].argv.at(-1)).toBe('--max-pods=58');
});

it('points at the place in the pasted text', () => {
  const { diagnostics } = parseKubelets(quote(fence(`${HEADER}maxPod: 5\n`)), { version });
  expect(diagnostics[0]).toMatchObject({ line: 6, column: 3 });
});

it('reads each block of a Markdown text, and names a broken one', () => {
  const text = [INPUTS.flags, INPUTS.config, `${HEADER}maxPods: "5\n`].map(fence).join('');
  const { ok, value } = parseKubelets(text, { version });
  expect([ok, value.map(({ form }) => form)]).toEqual([false, ['command', 'config']]);
});

it.each([
  '{"kind":"Status","apiVersion":"v1","status":"Failure","code":403}\n',
  'apiVersion: v1\ncode: 403\nkind: Status\nstatus: Failure\n',
  'Error from server (ServiceUnavailable): no route to the node\n',
  'Unauthorized\n',
])('names the failed request %j, also among answers', (failure) => {
  for (const text of [failure, INPUTS.configz + failure + INPUTS.configz]) {
    expect(findingsOf(parseKubelets(text))).toContain('input/failed-request!');
  }
});

it('names one page of a list', () => {
  const items = [{ kind: 'ConfigMap', data: { kubelet: INPUTS.config } }];
  const page = (metadata) => JSON.stringify({ kind: 'ConfigMapList', metadata, items });
  const first = page({ continue: 'a' });
  expect(findingsOf(parseKubelets(first))).toContain('input/partial-list!');
  expect(parseKubelets(`${first}\n${page({})}`).ok).toBe(true);
});

it('names a text that is nested too deeply', () => {
  const nested = [1, 2, 3, 4, 5].reduce(
    (inner, level) => `cat <<'E${level}' > /f${level}\n${inner}E${level}\n`,
    INPUTS.config,
  );
  expect(findingsOf(parseKubelets(`kubelet --v=2\n${nested}`))).toContain('input/too-deep!');
});

it('warns of a node without a start', () => {
  const of = (host, body) => logOf([body], { prefix: `Mar 07 09:15:02 ${host}[812]: ` });
  const log = of('a kubelet', versionLine('v1.34.1')) + of('b kubelet', 'x') + of('c etcd', 'x');
  const { diagnostics } = parseKubelets(log + of('a.example.com kubelet', 'x'));
  expect(diagnostics.map(({ message }) => /kubelet of (\S+),/.exec(message)?.[1])).toEqual(['b']);
});

describe('results share nothing that can be changed', () => {
  function partsOf(value, path = '', parts = new Map()) {
    if (typeof value !== 'object' || value === null) return parts;
    if (!Object.isFrozen(value)) parts.set(value, path);
    for (const [key, part] of Object.entries(value)) partsOf(part, `${path}.${key}`, parts);
    return parts;
  }
  const start = logOf(['FLAG: --max-pods="5"', versionLine('v1.34.1'), '"Started kubelet"']);
  it.each([
    'kubelet --feature-gates=Nope=true,CPUManager=true --config=/c\n',
    'kubelet --pod-infra-container-image=a --container-runtime=remote\n',
    INPUTS.configz,
    start,
  ])('%j', (text) => {
    for (const options of [{ version }, {}]) {
      const read = () => parseKubelets(text + text, { ...options, files: { '/c': HEADER } }).value;
      const [a, b] = read();
      const upgrade = (kubelet) => checkUpgrade(kubelet, { from: '1.32', to: '1.35' });
      const own = partsOf([a, upgrade(a)]);
      const others = partsOf([b, upgrade(b), read()]);
      expect([...own].filter(([part]) => others.has(part)).map(([, path]) => path)).toEqual([]);
    }
  });
});

it("reads the drop-ins of a unit's prefix", () => {
  const files = {
    '/etc/systemd/system/kube-kubelet.service': '[Service]\nExecStart=kubelet $A\n',
    '/etc/systemd/system/kube-.service.d/a.conf': '[Service]\nEnvironment=A=--max-pods=58\n',
  };
  expect(kubeletOf({ unit: 'kube-kubelet.service' }, { files }).config.maxPods).toBe(58);
});

it('names an HTML escape that it does not know', () => {
  const result = parseKubelets('kubelet --node-labels=&ldquo;a=b&rdquo; --max-pods=58');
  expect(findingsOf(result)).toContain('input/html!');
});

it('does not take a variable after a prompt for a file', () => {
  expect(kubeletOf('kubelet --v=2 \\\n> $EXTRA').complete).toBe(false);
  expect(kubeletOf('kubelet --v=2 \\\n> "$LOG_FILE"').complete).toBe(true);
});

it.each([
  [versionLine('v1.34.1'), ['log', 'command']],
  ['x', ['command']],
])('reads a block of Markdown beside a log with %s', (body, forms) => {
  const { ok, value } = parseKubelets(fence(logOf([body])) + fence(INPUTS.command));
  expect([ok, value.map(({ form }) => form)]).toEqual([true, forms]);
});
