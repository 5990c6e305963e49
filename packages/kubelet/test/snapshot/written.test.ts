import { kubeletStatePaths, parseKubelets } from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { HEADER, findingsOf, indent, kubeletOf, mimeOf } from './support.js';

const UNIT = '/etc/systemd/system/kubelet.service';
const json = JSON.stringify;
const write = (path, text, delimiter = 'END') => `cat <<${delimiter} >${path}\n${text}\nEND\n`;
const unit = (flags) => write(UNIT, `[Service]\nExecStart=/usr/bin/kubelet ${flags}`);
const withConfig = (fields) => write('/c.yaml', HEADER + fields) + unit('--config=/c.yaml');
const read = (text, files) => kubeletOf(text, { version: '1.34', files });
const ARGS = 'KUBELET_EXTRA_ARGS=--max-pods=40';

it.each([
  `echo "${ARGS}" > /etc/default/kubelet`,
  `N=40\necho KUBELET_EXTRA_ARGS=--max-pods=$N | sudo tee -a /etc/default/kubelet >/dev/null`,
  `printf '%s=%s\\n' A b KUBELET_EXTRA_ARGS --max-pods=40 > /etc/default/kubelet`,
  `sudo sh -c 'echo ${ARGS} >> /etc/sysconfig/kubelet'`,
  `sudo bash -c 'cat > /etc/default/kubelet' <<END\n${ARGS}\nEND`,
  `tee /etc/default/kubelet <<< '${ARGS}'`,
  `echo ${btoa(ARGS)} | base64 -d > /etc/default/kubelet`,
  `echo -e '[Service]\\nExecStart=kubelet --max-pods=40' > ${UNIT}`,
  `echo "[Service]\nExecStart=kubelet --max-pods=40" > ${UNIT}`,
  `echo KUBELET_EXTRA_ARGS=--max-pods=9 > /etc/default/kubelet\necho ${ARGS} > /etc/default/kubelet`,
  'echo "maxPods: 40" >> /var/lib/kubelet/config.yaml',
  `echo "maxPods: 40" >> /c.yaml\n${unit('--config=/c.yaml')}`,
  `${withConfig('port: 1')}echo 'maxPods: 40' >> /c.yaml`,
  `${write('c.yaml', `${HEADER}maxPods: 40`)}sudo mv c.yaml /etc/k/\n${unit('--config /etc/k/c.yaml')}`,
  `${unit('\\$A')}${write(`${UNIT}.d/1.conf`, '[Service]\nEnvironment=A=--max-pods=40')}`,
  `${unit('--max-pods=40')}${write(`${UNIT}.d/1.conf`, '[Service]\nExecStart=x')}rm ${UNIT}.d/1.conf`,
  `${write('/k.yaml', `${HEADER}maxPods: 9`)}echo ${ARGS} > /etc/default/kubelet`,
  `${write(UNIT, '[Service]\nExecStart=/run.sh')}${write('/run.sh', 'exec kubelet --max-pods=40')}`,
  `write_files:\n- {path: /etc/default/kubelet, encoding: b64, content: ${btoa(ARGS)}}`,
  `#cloud-config\nruncmd:\n- echo ${ARGS} > /etc/default/kubelet\n- [systemctl, restart, kubelet]`,
  mimeOf(
    `Content-Type: text/x-shellscript\n\n${write(`${UNIT}.d/1.conf`, '[Service]\nEnvironment=A=--max-pods=40')}`,
    `Content-Type: text/cloud-config\n\nwrite_files:\n- {path: ${UNIT}, content: "[Service]\\nExecStart=kubelet $A"}`,
  ),
  write(UNIT, '[Service]\nExecStart=kubelet --max-pods=40').replaceAll('END', 'END-OF-UNIT'),
  `runcmd:\n- [sh, -c, 'echo ${ARGS} > /etc/default/kubelet']`,
  `runcmd:\n- /etc/eks/bootstrap.sh a --kubelet-extra-args --max-pods=40`,
  `storage:\n  files:\n  - path: /etc/default/kubelet\n    append: [{inline: ${ARGS}}]`,
  json({ storage: { files: [{ path: '/e', contents: { source: `data:,${escape(ARGS)}` } }] } }),
])('follows %j', (text) => {
  const kubelet = read(text);
  expect(kubelet.config.maxPods).toBe(40);
  expect(findingsOf(kubelet).filter((code) => code.endsWith('!'))).toEqual([]);
});

describe('a variable hides only its own setting', () => {
  it.each([
    withConfig('maxPods: $N\nport: 1'),
    withConfig('maxPods: $(nproc)\nport: 1'),
    `if a; then N=1; else N=2; fi\n${withConfig('maxPods: ${N}\nport: 1')}`,
    unit('--max-pods=${N} --port=1'),
    `A="--max-pods=$(nproc) --port=1"\n${unit('$A')}`,
    write(UNIT, '[Service]\nExecStart=kubelet --max-pods=${pods} --port=1', "'END'"),
    "kubelet '--max-pods=${pods}' --port=1",
  ])('%j', (text) => {
    const kubelet = read(text);
    expect(kubelet).toMatchObject({ complete: false, config: { port: 1, healthzPort: 10248 } });
    expect(kubelet.config.maxPods).toBeUndefined();
    expect(findingsOf(kubelet)).toEqual(['command/unexpanded']);
  });

  it.each([unit('$MORE --port=1'), withConfig('port: 1\n$MORE')])(
    'unless it is many: %j',
    (text) => {
      const { config } = read(text);
      expect([config.port, config.maxPods]).toEqual([1, undefined]);
    },
  );
});

it.each([
  `${withConfig('maxPods: 40')}sed -i 's/40/50/' /c.yaml`,
  `${withConfig('maxPods: 40')}jq .maxPods=50 /c.yaml > /tmp/c && mv /tmp/c /c.yaml`,
  `${withConfig('maxPods: 40')}echo "$(jq .maxPods=50 /c.yaml)" > /c.yaml`,
  `${withConfig('maxPods: 40')}curl -sSLo /c.yaml https://example.com/c`,
  `${unit('--max-pods=40')}sudo sed -i.bak -e s/40/50/ ${UNIT}`,
  `if a; then\n${unit('--max-pods=40')}else\n${unit('--max-pods=50')}fi`,
  `echo ${ARGS} > /etc/default/kubelet\nsed -i s/40/50/ /etc/default/kubelet`,
  `write_files:\n- {path: /etc/default/kubelet, encoding: gz+b64, content: H4sI}`,
  `write_files:\n- {path: /etc/default/kubelet, encoding: b64, content: '*'}`,
])('claims nothing after %j', (text) => {
  const kubelet = read(text);
  expect([kubelet.complete, kubelet.config.maxPods]).toEqual([false, undefined]);
  expect(findingsOf(kubelet)).toEqual(['input/not-followed']);
});

it('is complete although another file is edited', () => {
  expect(read(`${unit('--v=2')}sed -i /swap/d /etc/fstab`).complete).toBe(true);
});

it("writes over the node's own files", () => {
  const files = {
    [UNIT]: '[Service]\nEnvironmentFile=/e\nExecStart=kubelet $A $KUBELET_EXTRA_ARGS',
    '/e': 'A=--port=1\n',
  };
  const kubelet = read(`echo ${ARGS} >> /e`, files);
  expect(kubelet).toMatchObject({ complete: true, config: { maxPods: 40, port: 1 } });
});

it('points at the line of the input', () => {
  const butane = `storage:\n  files:\n  - path: /c\n    contents:\n      inline: |\n${indent(`${HEADER}maxPods: x\n`, 8)}systemd:\n  units:\n  - {name: kubelet.service, contents: "[Service]\\nExecStart=kubelet --config=/c"}`;
  const { diagnostics } = parseKubelets(butane, { file: 'node.bu' });
  expect(diagnostics).toMatchObject([{ file: 'node.bu', line: 8, column: 18 }]);
});

describe('the status of a failed unit', () => {
  const status = (rest) => `× kubelet.service\n    Process: 7 ExecStart=/usr/bin/kubelet ${rest}\n`;
  it('is judged as a kubelet that does not run', () => {
    const kubelet = read(status('--max-pods=40 --network-plugin=cni (code=exited, status=1)'));
    expect([kubelet.config.maxPods, findingsOf(kubelet)]).toEqual([40, ['flag/removed!']]);
  });
  it.each(['--port=1 $ARGS (code=exited, status=1)', '--port=1 --max-pods=4>'])('%s', (rest) => {
    const { complete, config } = read(status(rest));
    expect([complete, config.port, config.maxPods]).toEqual([false, 1, undefined]);
  });
});

it.each([
  ['msg="Starting k3s v1.33.2+k3s1 (0a)"\nmsg="Running kubelet --v=2"', 'v1.33.2+k3s1'],
  ['apt-get install kubelet=1.33.2-1.1\nkubelet --v=2', 'v1.33.2'],
  ['wget https://dl.k8s.io/v1.33.2/bin/linux/amd64/kubelet\nkubelet --v=2', 'v1.33.2'],
  ['yum install kubelet-1.33.2 || yum install kubelet-1.32.1\nkubelet --v=2', undefined],
])('takes the version from %j', (text, version) => {
  expect(kubeletOf(text).version).toBe(version);
});

it('compares the policies with the state files', () => {
  const [cpu, memory] = kubeletStatePaths({ flags: { 'root-dir': '/k' } });
  const files = { [cpu]: '{"policyName":"static"}', [memory]: '{"policyName":"None"}' };
  expect(findingsOf(read('kubelet --root-dir=/k', files))).toEqual(['node/state-file!']);
  expect(findingsOf(read(`rm -f ${cpu}\nkubelet --root-dir=/k`, files))).toEqual([]);
  expect(findingsOf(read('kubelet --v=2', files))).toEqual([]);
});

it('does not take the input for one of the units that it writes', () => {
  const path = '/etc/systemd/system/agent.service';
  const script = `${write(path, '[Service]\nExecStart=kubelet --max-pods=40')}sed -i s/4/5/ ${path}`;
  expect(findingsOf(parseKubelets(script))).toEqual(['command/not-found!']);
});

it('doubts its files after an edit of one that a variable names', () => {
  expect(read(`${unit('--v=2')}for f in /etc/*; do sed -i s/2/4/ $f; done`).complete).toBe(false);
});

it('doubts a write in a function, and not one in braces', () => {
  const complete = (start) => read(`${start}\n${unit('--v=2')}}`).complete;
  expect([complete('f() {'), complete('{')]).toEqual([false, true]);
});

describe('broken cloud-init', () => {
  const broken = `#cloud-config\nwrite_files:\n\t- path: ${UNIT}\n    content: |\n      [Service]\n      ExecStart=/usr/bin/kubelet --v=2\n`;

  it.each([
    ['alone', broken],
    [
      'beside a script',
      mimeOf(
        `Content-Type: text/cloud-config\n\n${broken}`,
        `Content-Type: text/x-shellscript\n\n${unit('--v=2')}`,
      ),
    ],
  ])('is refused %s, and not read as the unit in it', (_, text) => {
    const result = parseKubelets(text);
    expect(result.value ?? []).toEqual([]);
    expect(findingsOf(result)).toEqual(['config/syntax!']);
    expect(result.diagnostics[0].message).toContain('tab');
  });

  it('does not stop the script that holds it', () => {
    expect(read(write('/user-data', 'runcmd:\n\t- a') + unit('--max-pods=40')).config.maxPods).toBe(
      40,
    );
  });
});
