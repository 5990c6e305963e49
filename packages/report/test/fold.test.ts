import { describe, expect, it } from 'vitest';
import {
  DISK_FULL,
  REFUSED,
  REGISTERED,
  STARTED,
  UNKNOWN,
  backOff,
  bare,
  during,
  error,
  errors,
  fatal,
  inContainer,
  info,
  podStarted,
  probeFailed,
  record,
  reportAsGiven,
  reportOf,
  syncError,
  text,
  times,
} from './support.js';

/** Each problem as its type, followed by those that are listed under it. */
const outline = ({ problems }) =>
  problems.map(({ type, related = [] }) => [type, ...related.map((each) => each.type)].join(' > '));
const outlineOf = (...lines) => outline(reportOf(lines));
const SYNCED = 'Caches are synced';
const firstOf = (...lines) => reportOf(lines).problems[0];
const LATER = info(9000);
const EXPIRED = 'x509: certificate has expired';
const DENIED = 'failed to list *v1.Node: Unauthorized';
const SLOW = 'failed calling webhook "a.example.com": EOF';
const pull = (second, pod = 'shop/web-0', why = 'manifest unknown') =>
  syncError(second, `ErrImagePull: ${why}`, pod);
const waiting = (second, pod?) => syncError(second, 'Back-off pulling image "a"', pod);
const liveness = (pod?) => [0, 10, 20].map((second) => probeFailed(second, 'Liveness', pod));

describe('ranking', () => {
  const lasting = (level, body) => during(0, 60, (second) => record(second, level, body));

  it('goes from an exit through a node, a Pod and an unknown error to a slowdown and a warning', () => {
    const { problems } = reportOf([
      lasting('W', 'cannot see the sun'),
      error(60, SLOW),
      errors(UNKNOWN, 0, 30, 60),
      pull(60),
      error(60, DISK_FULL),
      fatal(60),
    ]);
    expect(problems.map(({ impact, severity }) => impact ?? severity)).toEqual([
      'process',
      'node',
      'pod',
      'error',
      'degraded',
      'warning',
    ]);
  });

  it('puts minor problems last, even ongoing ones, and noise last of those', () => {
    const lines = [
      error(0, DISK_FULL),
      times(3, error(900, 'shim disconnected')),
      record(900, 'W', 'mind the gap'),
    ];
    expect(outlineOf(...lines)).toEqual(['disk-full', 'other', 'noise']);
  });

  it('puts what goes on before something worse that is over', () => {
    expect(outlineOf(error(0, DISK_FULL), pull(900))).toEqual(['image-pull-failed', 'disk-full']);
  });

  it('then goes by Pods, and then by records', () => {
    const many = times(5, backOff(0));
    expect(outlineOf(many, pull(0, 'a/b'), pull(0, 'a/c'))[0]).toBe('image-pull-failed');
    expect(outlineOf(pull(0, 'a/b'), many)[0]).toBe('crash-loop');
  });

  it("takes a fault inside an ordinary container for a Pod's", () => {
    const inside = inContainer('web', 'a/web-0', bare(0, 'F', UNKNOWN));
    const order = (...lines) => outline(reportAsGiven(lines.flat(), inside));
    expect(order(error(0, DISK_FULL))).toEqual(['disk-full', 'fatal-error']);
    expect(order(pull(0))).toEqual(['image-pull-failed', 'fatal-error']);
    expect(order(times(3, error(0, 'Multi-Attach error')))).toEqual([
      'fatal-error',
      'volume-failed',
    ]);
  });
});

describe('an exit that gives no reason', () => {
  const exit = (second) => fatal(second, 'Error creating leases: context deadline exceeded');

  it('carries the fault that was open before it', () => {
    expect(firstOf(error(0, EXPIRED), exit(120))).toMatchObject({
      type: 'certificate-expired',
      summary: 'A process exited. A certificate has expired, or is not valid yet',
      impact: 'process',
      ongoing: true,
      related: [{ type: 'fatal-error' }],
    });
    expect(outlineOf(error(0, UNKNOWN), exit(1))).toEqual(['other > fatal-error']);
    expect(outlineOf(exit(0), error(120, EXPIRED))).toEqual(['certificate-expired > fatal-error']);
  });

  it('names a lost lease', () => {
    expect(firstOf(error(0, REFUSED), fatal(1, 'leaderelection lost')).summary).toBe(
      'A component lost its leader lease and exited. The API server cannot be reached',
    );
  });

  it.each([
    ['an old fault', [error(0, EXPIRED)]],
    ['a much later fault', [error(242, EXPIRED)]],
    ['a fault that was closed', [error(100, EXPIRED), info(101, REGISTERED)]],
    ["another program's fault", [record(120, 'E', EXPIRED, 'n2')]],
    ["a Pod's fault", [pull(120)]],
    ['a warning', [record(120, 'W', UNKNOWN)]],
    ['noise', [error(120, 'shim disconnected')]],
  ])('does not carry %s', (_, lines) => {
    expect(outlineOf(lines, exit(121))).toContain('fatal-error');
  });

  it('goes by the order of lines without a time', () => {
    const [fault, last] = [`level=error msg="${EXPIRED}"`, 'panic: timed out'];
    expect(outline(reportAsGiven(fault, last))).toEqual(['certificate-expired > fatal-error']);
    expect(outline(reportAsGiven(last, fault))).toContain('fatal-error');
  });

  it('goes by their order if only one of them has a time', () => {
    const untimed = `level=error msg="${EXPIRED}"`;
    expect(outline(reportAsGiven(untimed, bare(0, 'F', 'timed out')))).toEqual([
      'certificate-expired > fatal-error',
    ]);
  });

  it("is also kubeadm's, if that names only its phase", () => {
    const phase = 'error execution phase preflight';
    expect(outline(reportAsGiven(bare(0, 'E', EXPIRED), phase))).toHaveLength(1);
  });

  it("is kubeadm's, if the checks that failed follow it", () => {
    const failed = [
      'error execution phase preflight: [preflight] Some fatal errors occurred:',
      '\t[ERROR NumCPU]: too few',
    ];
    const done = [bare(90, 'I', 'Trying again'), bare(120, 'I', 'Done')];
    expect(outline(reportAsGiven(failed))).toEqual(['preflight-failed > fatal-error']);
    expect(reportAsGiven(bare(0, 'I', 'Trying'), failed, done).verdict).toBe('recovered');
    expect(reportAsGiven(done, failed).verdict).toBe('failing');
  });

  it("is kubeadm's, if a check that follows it quotes a record", () => {
    const { problems } = reportAsGiven(
      'error execution phase preflight: [preflight] Some fatal errors occurred:',
      `\t[ERROR ImagePull]: output: ${bare(0, 'E', '"PullImage from image service failed" err="EOF"')}`,
    );
    expect(outline({ problems })).toEqual(['image-pull-failed > fatal-error']);
  });

  it("is kubeadm's, if it or kind only says that it failed", () => {
    const [sorry, kind] = [
      'Unfortunately, an error has occurred:',
      'ERROR: failed to create cluster: command "kubeadm init" failed with error: exit status 1',
    ];
    const exit = 'error execution phase wait-control-plane: context deadline exceeded';
    expect(reportAsGiven(sorry).verdict).toBe('failing');
    expect(reportAsGiven(kind, sorry, exit).problems).toMatchObject([
      { cause: exit, related: [{}, {}] },
    ]);
  });

  it("is kubeadm's, if a health check failed long before and no sign ended that", () => {
    const check = '[kubelet-check] The kubelet is not healthy after 4m0.1s';
    const exit =
      "error execution phase wait-control-plane: couldn't initialize a Kubernetes cluster";
    const done = 'Your Kubernetes control-plane has initialized successfully!';
    const led = ['start-check-failed > control-plane-not-started'];
    expect(outline(reportAsGiven(check, times(30, 'Some advice'), exit))).toEqual(led);
    expect(outlineOf(text(0, 'sh', check), text(200, 'sh', exit))).toEqual(led);
    expect(reportAsGiven(check, done).problems).toMatchObject([{ ongoing: false, minor: true }]);
    expect(reportAsGiven(check, done, exit).problems[0].type).toBe('control-plane-not-started');
  });

  it('carries a warning that a connection was refused, if its program kept trying', () => {
    const refused = (second) => record(second, 'W', 'dial tcp 127.0.0.1:23000: connection refused');
    expect(outlineOf(during(0, 10, refused), exit(20))).toEqual(['other > fatal-error']);
    expect(outlineOf(during(0, 5, refused), exit(20))).toEqual(['fatal-error', 'other']);
  });

  it('does not carry a fault without a time that a sign has closed', () => {
    const { problems } = reportAsGiven(
      '[kubelet-check] The kubelet is not healthy after 4m0.1s',
      '[apiclient] All control plane components are healthy after 50 seconds',
      'error execution phase upload-config: timed out waiting for the condition',
    );
    expect(problems[0].type).toBe('fatal-error');
  });

  it("is minikube's, if the command that it ran gives the reason", () => {
    const own = (level, body) => bare(0, level, body).replace('a.go', 'out.go');
    const { problems } = reportAsGiven(
      own('I', 'Setting OutFile to fd 1 ...'),
      own('W', 'X Exiting due to GUEST_START: wait: Process exited with status 1'),
      'error execution phase certs/apiserver: x509: certificate signed by unknown authority',
    );
    expect(problems).toMatchObject([{ type: 'certificate-untrusted', ongoing: true }]);
  });

  it('is no error that merely timed out', () => {
    expect(outlineOf(error(0, EXPIRED), error(1, 'the moon timed out'))).toHaveLength(2);
  });
});

describe('a symptom', () => {
  it.each([
    [380, 1],
    [379, 2],
    [720, 1],
    [721, 2],
  ])('lies within two minutes of its cause: at %i s it makes %i problems', (second, count) => {
    expect(outlineOf(errors(EXPIRED, 500, 600), error(second, DENIED), LATER)).toHaveLength(count);
  });

  it('can last until the sign that ends its cause', () => {
    const lines = [error(0, EXPIRED), error(400, DENIED), info(401, REGISTERED)];
    expect(outlineOf(...lines)).toEqual(['certificate-expired > credentials-refused']);
  });

  it('that goes on has no cause that is over', () => {
    expect(outlineOf(error(0, EXPIRED), error(100, DENIED))).toHaveLength(2);
    expect(outlineOf(pull(0), podStarted(1), waiting(900))).toHaveLength(2);
  });

  it("stays under its Pod's cause after a relapse, and however late it is", () => {
    const both = ['image-pull-failed > image-pull-backing-off'];
    expect(outlineOf(pull(0), podStarted(1), pull(2), podStarted(3), waiting(4))).toEqual(both);
    expect(outlineOf(pull(0), waiting(900), LATER)).toEqual(both);
  });

  it('takes the latest of the causes of one type', () => {
    const [early, late] = ['a', 'b'].map(
      (name) => `failed to pull image "${name}": ${name} is odd`,
    );
    const lines = [times(3, error(0, early)), error(5, late), error(6, 'Not continuing with pull')];
    expect(outlineOf(...lines)).toEqual([
      'image-pull-failed',
      'image-pull-failed > registry-failed',
    ]);
  });

  it('needs a cause with a time, unless both are of one Pod', () => {
    const untimed = (body) => `level=error msg=${JSON.stringify(body)}`;
    expect(outline(reportAsGiven(untimed(EXPIRED), untimed(DENIED)))).toHaveLength(2);
  });

  it('without a time has no cause with one', () => {
    const untimed = times(10, 'level=error msg="Not continuing with pull"');
    expect(outline(reportAsGiven(inContainer('docker', 'a/b', untimed), pull(0)))).toHaveLength(2);
  });

  it('needs no Pod to be named, nor its namespace', () => {
    const gaveUp = syncError(1, 'unmounted volumes=[data]');
    const mount =
      'Operation for "x" failed. No retries permitted until later. Error: MountVolume.SetUp failed for volume "data" (UniqueName: "x") pod "web-0" (UID: "11111111-2222-4333-8444-555555555555") : disk gone';
    for (const cause of [mount, 'failed to provision volume']) {
      expect(outlineOf(error(0, cause), gaveUp)).toEqual(['volume-failed > volume-wait-failed']);
    }
    expect(outlineOf(pull(0), error(1, 'Not continuing with pull'))).toHaveLength(1);
  });

  it('brings its other wordings along, in one flat list', () => {
    const lines = [
      error(0, EXPIRED),
      error(1, DENIED),
      error(1, 'User "system:anonymous" cannot get'),
    ];
    expect(outlineOf(lines)).toEqual([
      'certificate-expired > credentials-refused > credentials-refused',
    ]);
  });

  it('never lowers the impact of its cause', () => {
    expect(firstOf(backOff(0), times(5, probeFailed(1, 'Readiness')))).toMatchObject({
      impact: 'pod',
      related: [{ impact: 'degraded', minor: false }],
    });
  });

  it('needs no host to be named', () => {
    for (const lines of [
      [bare(0, 'E', EXPIRED), error(1, DENIED)],
      [error(0, EXPIRED), bare(1, 'E', DENIED)],
    ]) {
      expect(outline(reportAsGiven(lines))).toEqual(['certificate-expired > credentials-refused']);
    }
  });

  it('makes a minor cause serious, but a minor one changes nothing', () => {
    const start = [info(0, STARTED), error(1, REFUSED), LATER];
    expect(firstOf(start, error(100, 'node "n1" not found'))).toMatchObject({
      type: 'api-server-unreachable',
      minor: false,
    });
    expect(firstOf(start, error(2, 'node "n1" not found')).minor).toBe(true);
  });

  it('raises the impact of its cause, unless it is over and the cause is not', () => {
    const forbidden = (...seconds) =>
      errors('nodes is forbidden: User "a" cannot list', ...seconds);
    const missing = errors('node "n1" not found', 0, 30);
    expect(firstOf(forbidden(0, 30), missing)).toMatchObject({
      type: 'access-forbidden',
      impact: 'node',
    });
    expect(firstOf(forbidden(0, 30), missing, LATER).impact).toBe('node');
    expect(firstOf(forbidden(0, 200, 400), missing).impact).toBe('pod');
  });
});

describe('probes', () => {
  it('lead the crash loop that they cause, with the address that refused', () => {
    const lines = [liveness(), probeFailed(20, 'Readiness'), backOff(30)];
    expect(outlineOf(...lines)).toEqual(['liveness-probe-failed > crash-loop > probe-failed']);
    expect(firstOf(...lines).cause).toContain('192.0.2.8:8080');
  });

  it('explain nothing if they failed once, or in another Pod', () => {
    expect(outlineOf(probeFailed(0, 'Liveness'), backOff(30))).toHaveLength(2);
    expect(outlineOf(liveness('shop/other-web-0'), backOff(30))).toHaveLength(2);
  });
});

describe('a crash loop', () => {
  const apiServer = backOff(1, 'kube-apiserver', 'kube-system/kube-apiserver-n1');

  it('of a static Pod explains an unreachable API server', () => {
    const etcd = backOff(0, 'etcd', 'kube-system/etcd-n1');
    expect(outlineOf(etcd, apiServer, errors(REFUSED, 2, 3))).toEqual([
      'etcd-crash-loop > api-server-crash-loop > api-server-unreachable',
    ]);
  });

  it('goes under an exit that a row explains', () => {
    expect(firstOf(backOff(1), text(0, 'app', bare(0, 'F', DISK_FULL)))).toMatchObject({
      type: 'disk-full',
      impact: 'process',
      related: [{ type: 'crash-loop' }],
    });
  });

  it("goes under its own container's exit", () => {
    const exitOf = (pod) => inContainer('app', pod, bare(0, 'F', UNKNOWN));
    const under = ['fatal-error > crash-loop'];
    expect(outline(reportAsGiven(backOff(1), exitOf('shop/web-0')))).toEqual(under);
    expect(outline(reportAsGiven(backOff(1), exitOf('shop/db-0')))).toHaveLength(2);
    expect(
      outline(reportAsGiven(backOff(1), inContainer('app', 'shop/web-0', 'level=fatal msg=no'))),
    ).toEqual(under);
    expect(outlineOf(backOff(1), text(0, 'app', bare(0, 'F', UNKNOWN)))).toEqual(under);
    expect(outlineOf(backOff(1), fatal(0))).toHaveLength(2);
  });

  it('is over if its container has shown that it works since the last back-off', () => {
    const runs = inContainer('app', 'shop/web-0', bare(0, 'F', UNKNOWN), bare(20, 'I', SYNCED));
    expect(reportAsGiven(backOff(5), runs).verdict).toBe('recovered');
    expect(reportAsGiven(backOff(25), runs).verdict).toBe('failing');
  });
});

describe('a manifest that the kubelet cannot read', () => {
  const invalid = (file) => (second) =>
    error(second, `Could not process manifest file: /etc/k/${file}: couldn't parse as pod(EOF)`);
  const refused = during(0, 60, (second) => error(second, REFUSED));

  it("explains an unreachable API server, if it is that server's", () => {
    expect(outlineOf(during(0, 60, invalid('kube-apiserver.yaml')), refused)).toEqual([
      'control-plane-manifest-invalid > api-server-unreachable',
    ]);
  });

  it.each(['web.yaml', 'kube-apiserver.yaml.bak'])('explains nothing, if it is %s', (file) => {
    expect(outlineOf(during(0, 60, invalid(file)), refused)).toEqual([
      'api-server-unreachable',
      'other',
    ]);
  });
});

describe('a Pod that its node needs', () => {
  const NO_NETWORK = 'Container runtime network not ready: NetworkPluginNotReady';
  const sandbox = (pod: string, why = 'no network') =>
    syncError(0, `CreatePodSandboxError: ${why}`, pod);

  it.each([
    ['sandbox-failed', sandbox('kube-system/kube-apiserver-n1')],
    ['image-pull-failed', pull(0, 'kube-system/etcd-n1')],
    ['container-start-failed', syncError(0, 'RunContainerError: no', 'kube-system/etcd-n1')],
  ])('explains an unreachable API server with %s', (type, line) => {
    expect(outlineOf(line, errors(REFUSED, 0, 5))).toEqual([`${type} > api-server-unreachable`]);
  });

  it.each([
    ['image-pull-failed', pull(0, 'calico-system/calico-node-b7x2k')],
    ['image-pull-backing-off', waiting(0, 'kube-flannel/kube-flannel-ds-b7x2k')],
    ['crash-loop', backOff(0, 'install-cni', 'kube-system/cilium-b7x2k')],
  ])("explains a node without a network, and other Pods' sandboxes, with %s", (type, line) => {
    expect(outlineOf(line, errors(NO_NETWORK, 0, 5), sandbox('shop/web-0'))).toEqual([
      `${type} > network-not-ready > sandbox-failed`,
    ]);
  });

  it.each([
    'shop/etcd-0',
    'kube-system/etcd-backup-29012345-x7k2p',
    'kube-system/kube-apiserver-proxy-x7k2p',
    'kube-system/cilium-envoy-b7x2k',
  ])('is not %s', (pod) => {
    expect(outlineOf(pull(0, pod), errors(REFUSED, 0, 5), errors(NO_NETWORK, 0, 5))).toHaveLength(
      3,
    );
  });

  it('explains no sandbox that fails for another reason than the network', () => {
    const lines = [pull(0, 'kube-system/cilium-b7x2k'), sandbox('shop/web-0', 'no such runtime')];
    expect(outlineOf(lines)).toHaveLength(2);
  });

  it('mends nothing by being deleted', () => {
    const pod = 'kube-system/cilium-b7x2k';
    const deleted = info(7, `"SyncLoop DELETE" source="api" pods=["${pod}"]`);
    expect(reportOf([errors(NO_NETWORK, 0, 5), pull(6, pod), deleted]).problems).toMatchObject([
      { type: 'network-not-ready', ongoing: true },
      { type: 'image-pull-failed', ongoing: false },
    ]);
  });

  it('explains nothing while only its probe fails, and no crash loop of another Pod', () => {
    const pod = 'kube-system/calico-node-b7x2k';
    expect(outlineOf(liveness(pod), errors(NO_NETWORK, 0, 20))).toHaveLength(2);
    expect(outlineOf(syncError(0, 'RunContainerError: no', pod), backOff(0))).toHaveLength(2);
  });
});

describe("the runtime's record of a Pod's failed step", () => {
  const echo = (second: number, why = 'manifest unknown') =>
    error(second, `"PullImage from image service failed" err="${why}" image="a"`);

  it("is over when the Pod's fault is", () => {
    expect(reportOf([echo(0), pull(0), podStarted(15), info(20)]).verdict).toBe('recovered');
  });

  it("counts with the Pod's own records if it has their cause", () => {
    const why = 'pull access denied for shop/web, repository does not exist or may require a login';
    expect(reportOf([echo(0, why), pull(0, undefined, why)]).problems).toMatchObject([
      { records: 2 },
    ]);
  });

  it('is not listed as recovered while the Pod still waits', () => {
    const lines = [echo(0), pull(0), during(15, 300, (second) => waiting(second))];
    expect(reportOf(lines).problems).toMatchObject([{ type: 'image-pull-failed', ongoing: true }]);
  });

  it('belongs to the Pod with the same image, whatever the words', () => {
    const own = syncError(0, 'ErrImagePull: failed to pull image "a": EOF');
    expect(reportOf([echo(0), own, podStarted(15)]).verdict).toBe('recovered');
  });

  it("still shows a cause that the Pod's latest has replaced", () => {
    const { problems } = reportOf([echo(0, 'no moon'), pull(0, undefined, 'no moon'), pull(200)]);
    expect(problems.map(({ cause }) => cause.split(': ').at(-1))).toEqual([
      'manifest unknown',
      'no moon',
    ]);
  });

  it('does not belong to a Pod with another image, whatever the error', () => {
    const own = syncError(0, 'ErrImagePull: failed to pull image "b": manifest unknown');
    expect(reportOf([echo(0), own, podStarted(15)]).verdict).toBe('failing');
  });

  it.each([
    ['has another cause', echo(0, 'access denied')],
    ["comes after the Pod's last", echo(5)],
    ["began before the Pod's first", [echo(-5), echo(0)]],
    ['is of another node', echo(0).replace(' n1 ', ' n2 ')],
  ])('stays open if it %s', (_, line) => {
    expect(reportOf([line, pull(0), podStarted(15), info(20)]).verdict).toBe('failing');
  });
});

describe('one fault', () => {
  it("is the node's lack of a resource, if it then refuses Pods", () => {
    const lines = [
      'eviction manager: attempting to reclaim memory',
      'Failed to admit pod a_b(u1) - node has conditions: [MemoryPressure]',
    ];
    expect(outlineOf(lines.map((line) => record(0, 'W', line)))).toEqual([
      'eviction > pod-rejected',
    ]);
    const other = [lines[0], 'Predicate failed on Pod: a_b(u1), for reason: NodeAffinity'];
    expect(outlineOf(other.map((line) => record(0, 'W', line)))).toHaveLength(2);
  });

  it("is the API server's crash loop, if the node then cannot register", () => {
    const loop = backOff(0, 'kube-apiserver', 'kube-system/kube-apiserver-n1');
    expect(outlineOf(loop, error(0, '"Error getting node" err="node \\"n1\\" not found"'))).toEqual(
      ['api-server-crash-loop > node-not-registered'],
    );
  });

  it("is the network plugin's, if sandboxes fail while that crashes", () => {
    const sandbox = (second) => syncError(second, 'failed to setup network for sandbox: no file');
    const plugin = backOff(0, 'kube-flannel', 'kube-system/flannel-0');
    expect(outlineOf(plugin, during(0, 10, sandbox))).toEqual([
      'network-plugin-crash-loop > sandbox-failed',
    ]);
  });

  it('is one problem across Pods', () => {
    expect(reportOf([pull(0, 'shop/a'), pull(0, 'shop/b')]).problems).toMatchObject([
      { records: 2, pods: ['shop/a', 'shop/b'] },
    ]);
  });

  it('shows one real cause, and three of the other values', () => {
    const lines = [...'abcde'].map((name) => error(0, `cannot read "db-${name}" in time`));
    expect(reportOf(lines).problems).toMatchObject([
      { records: 5, cause: 'cannot read "db-e" in time', otherValues: ['db-a', 'db-b', 'db-c'] },
    ]);
  });

  it('has no other values in times and the ports of clients', () => {
    const lines = [41000, 41007].map((port) => error(0, `bad hello from 192.0.2.9:${port}`));
    expect(firstOf(lines).otherValues).toBe(undefined);
  });

  it('is one problem across nodes and wordings, unless it is over on one of them', () => {
    const elsewhere = record(0, 'E', 'mkdir: no space left on device', 'n2');
    expect(outlineOf(error(0, DISK_FULL), elsewhere)).toEqual(['disk-full > disk-full']);
    expect(outlineOf(error(900, DISK_FULL), elsewhere)).toEqual(['disk-full', 'disk-full']);
  });

  it('is led on one node by the wording that goes on', () => {
    const lines = [errors('mkdir: no space left on device', 0, 1), error(900, DISK_FULL)];
    expect(reportOf(lines).problems).toMatchObject([
      { cause: DISK_FULL, records: 1, related: [{ records: 2 }] },
    ]);
  });

  it('is one exit if its last words differ only at their start', () => {
    expect(outlineOf(fatal(0, 'cannot run: no moon'), fatal(0, 'giving up: no moon'))).toHaveLength(
      1,
    );
    expect(outlineOf(fatal(0, 'cannot run: no moon'), fatal(0, 'cannot run: no sun'))).toHaveLength(
      2,
    );
  });

  it('is not two exits of one type on two nodes', () => {
    const lines = [fatal(0, DISK_FULL), record(0, 'F', 'mkdir: no space left on device!', 'n2')];
    expect(outlineOf(lines)).toHaveLength(2);
  });

  it('is not the faults of two Pods that have different causes', () => {
    expect(outlineOf(pull(0, 'a/b'), pull(0, 'a/c', 'access denied'))).toHaveLength(2);
    expect(
      outlineOf(error(0, 'Multi-Attach error'), error(0, 'failed to provision volume')),
    ).toHaveLength(2);
  });

  it("is a controller's refusals, however they are worded", () => {
    const refusals = ['exceeded quota', 'no account'].map((why) =>
      error(0, `pods "a" is forbidden: ${why}`),
    );
    expect(outlineOf(refusals)).toEqual(['pod-not-created > pod-not-created']);
  });
});

it('puts a retry loop that gave up under the error just before it', () => {
  const gaveUp = 'cannot make a balancer: timed out waiting for the condition';
  const [first, ...others] = reportOf([error(10, UNKNOWN), errors(gaveUp, 5, 11)]).problems;
  expect([first.cause, first.related.length, others]).toEqual([UNKNOWN, 1, []]);
  expect(outlineOf(error(5, UNKNOWN), error(11, gaveUp))).toHaveLength(2);
  expect(outlineOf(error(5, gaveUp), error(6, UNKNOWN))).toHaveLength(2);
});

it("leads minikube's exit with the error of the command that failed", () => {
  const own = (level, body) => bare(0, level, body).replace('a.go', 'out.go');
  const { problems } = reportAsGiven(
    own('I', 'Setting OutFile to fd 1 ...'),
    own('W', 'X Exiting due to GUEST_PROVISION: podman start: exit status 125'),
    ['stdout:', '', 'stderr:', 'time="2025-03-07T09:00:00Z" level=warning msg="old"'],
    'Error: no such container',
  );
  expect(problems[0]).toMatchObject({ cause: 'no such container', ongoing: true });
});

it("does not take a kubelet's lost connection for the API server's", () => {
  const lost = (port) =>
    error(0, `Get "https://192.0.2.1:${port}/a": http2: client connection lost`);
  expect([outlineOf(lost(10250)), outlineOf(lost(443))]).toEqual([
    ['other'],
    ['api-server-unreachable'],
  ]);
});
