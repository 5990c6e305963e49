import { describe, expect, it } from 'vitest';
import {
  REFUSED,
  REGISTERED,
  UNKNOWN,
  backOff,
  bare,
  error,
  fatal,
  inContainer,
  info,
  podStarted,
  record,
  reportAsGiven,
  reportOf,
  syncError,
  text,
  times,
} from './support.js';

/** A fault for each state. Only the sign of that state, or of a Pod that is gone, ends it. */
const FAULTS = {
  connected: error(0, REFUSED),
  serving: error(0, 'etcdserver: no leader'),
  disarmed: error(0, 'etcdserver: alarm NOSPACE raised by peer 1a2b'),
  attached: error(0, 'Multi-Attach error for volume "a"'),
  answers: error(0, 'nfs: server 192.0.2.9 not responding, timed out'),
  deleted: error(0, 'unexpected items still remain in namespace: ci for gvr: pods'),
  'sees-ready-nodes': info(0, 'Controller detected that all Nodes are not-Ready'),
  booted: error(0, 'EXT4-fs (sdb1): Remounting filesystem read-only'),
  'node-ready': error(0, 'PLEG is not healthy: pleg was last seen active 3m1s ago'),
  scheduled: error(0, '"Error scheduling pod" err="0/3 nodes are available" pod="shop/web-0"'),
  'container-started': syncError(0, 'unmounted volumes=[data]'),
  'pod-started': syncError(0, 'ErrImagePull: manifest unknown'),
  'pod-ready': backOff(0),
};
const RUNNING = 'scheduled container-started';
const GONE = `${RUNNING} pod-started pod-ready`;
const probe = (name, status) =>
  `"SyncLoop (probe)" probe="${name}" status="${status}" pod="shop/web-0"`;

describe('signs', () => {
  it.each([
    [REGISTERED, 'connected'],
    ['"Node was previously registered" node="n1"', 'connected'],
    ['"Updating Pod CIDR" originalPodCIDR="" newPodCIDR="10.244.0.0/24"', 'connected'],
    ['Tunnel authorizer set Kubelet Port 10250', 'connected'],
    ['"SyncLoop ADD" source="api" pods=["shop/db-0"]', 'connected'],
    ['"SyncLoop ADD" source="file" pods=["shop/db-0"]', ''],
    ['"Caches are synced" controller="node"', 'connected serving'],
    ['"Caches populated" type="*v1.Node"', 'connected serving'],
    ['successfully acquired lease kube-system/a', 'connected serving'],
    ['lock is held by n2 and has not yet expired', 'connected serving'],
    ['Serving securely on [::]:6443', 'serving'],
    ['Start streaming server', 'serving'],
    ['nfs: server 192.0.2.9 OK', 'answers'],
    ['nfs: server 192.0.2.8 OK', ''],
    ['"Delete event for unscheduled pod" pod="shop/web-0"', GONE],
    ['ready to serve client requests', 'serving'],
    ['Your Kubernetes control-plane has initialized successfully!', 'connected serving'],
    ['This node has joined the cluster:', 'connected serving'],
    ['[discovery] Cluster info signature and contents are valid', 'connected'],
    ['[apiclient] All control plane components are healthy after 9 seconds', 'connected'],
    ['[kubelet-check] The kubelet is healthy after 1s', ''],
    ['embed: ready to serve client requests', 'serving'],
    ['raft: raft.node: 1a2b elected leader 1a2b at term 2', 'serving'],
    ['raft.node: 1a2b elected leader 1a2b at term 2', 'serving'],
    ['alarm disarmed', 'disarmed'],
    ['etcdserver: alarm disarmed action:DEACTIVATE alarm:NOSPACE', 'disarmed'],
    ['"Fast updating node status as it just became ready"', 'connected node-ready'],
    [
      'Controller detected that some Nodes are Ready. Exiting master disruption mode',
      'sees-ready-nodes',
    ],
    ['AttachVolume.Attach succeeded for volume "a" from node "n1"', 'attached'],
    ['AttachVolume.Attach succeeded for volume "b" from node "n1"', ''],
    ['"Namespace has been deleted" namespace="ci"', 'deleted'],
    ['Namespace has been deleted ci', 'deleted'],
    ['Namespace has been deleted shop', ''],
    ['Linux version 6.8.0', 'booted'],
    ['Node n1 is healthy again, removing all taints', 'node-ready'],
    ['"Node is healthy again, removed all taints" node="n1"', 'node-ready'],
    ['"Node is healthy again, removed all taints" node="n2"', ''],
    ['"Successfully bound pod to node" pod="shop/web-0" node="n1"', 'connected scheduled'],
    [
      '"SyncLoop (PLEG): event for pod" pod="shop/web-0" event={"ID":"u1","Type":"ContainerStarted","Data":"c1"}',
      RUNNING,
    ],
    [
      '"Observed pod startup duration" pod="shop/web-0" podStartSLOduration=2.1 podStartE2EDuration="2.1s"',
      `connected ${RUNNING} pod-started`,
    ],
    [probe('readiness', 'ready'), GONE],
    [probe('readiness', ''), ''],
    [probe('startup', 'started'), ''],
    ['"SyncLoop DELETE" source="api" pods=["shop/web-0"]', `connected ${GONE}`],
    ['"SyncLoop REMOVE" source="api" pods=["shop/web-0"]', GONE],
  ])('%s shows: %s', (sign, states) => {
    const ended = Object.keys(FAULTS).filter(
      (state) => reportOf([FAULTS[state], info(1, sign)]).problems[0].recovered,
    );
    expect(ended.join(' ')).toBe(states);
  });

  it('end a fault in lines without a time', () => {
    const [hung, well] = ['not responding, still trying', 'OK'].map(
      (state) => `[    5.000000] nfs: server a ${state}`,
    );
    expect(reportAsGiven(hung, well).verdict).toBe('recovered');
    expect(reportAsGiven(hung, well, hung).verdict).toBe('failing');
    const flapping = [hung, well, hung, well];
    expect(reportAsGiven(flapping).verdict).toBe('failing');
    expect(reportAsGiven(flapping, times(30, '[    9.000000] usb 1-1: new')).verdict).toBe(
      'recovered',
    );
  });

  it('end a fault that is read after them', () => {
    const [problem] = reportAsGiven(podStarted(5), FAULTS['pod-started']).problems;
    expect(problem.recovery?.inputLine).toBe(1);
  });
});

it.each([
  ['[discovery] Cluster info signature and contents are valid', 'failing'],
  ['[apiclient] All control plane components are healthy after 9 seconds', 'failing'],
  ['[kubelet-check] The kubelet is healthy after 1s', 'failing'],
  ['This node has joined the cluster:', 'recovered'],
])('after a failed run of kubeadm, takes "%s" for %s', (line, verdict) => {
  const failed = [bare(0, 'I', 'Trying'), 'error execution phase upload-config: no moon'];
  expect(reportAsGiven(failed, bare(5, 'I', line)).verdict).toBe(verdict);
});

describe("kubeadm's hint", () => {
  const HINT = 'To see the stack trace of this error execute with --v=5 or higher';
  const exitsOf = (...lines) =>
    reportAsGiven(...lines).problems.filter(({ impact }) => impact === 'process');

  it.each([
    ['another line', '[init] Using Kubernetes version: v1.34.1', 2],
    ['a record', bare(0, 'W', 'falling back to the local version'), 1],
  ])('marks the error before it, after %s', (_, first, inputLine) => {
    expect(exitsOf(first, 'no moon', HINT)).toMatchObject([
      { cause: 'no moon', inputLine, ongoing: true },
    ]);
  });

  it.each(['[init] Starting', bare(0, 'I', 'GET /api/v1/nodes')])(
    'gives way to a stack, whose first error leads after %s',
    (first) => {
      const frame = ['k8s.io/kubernetes/cmd/kubeadm/app/cmd.run', '\t/src/cmd/init.go:30'];
      const lines = [first, 'no moon', frame, frame, 'error execution phase certs', frame];
      expect(exitsOf(...lines)).toMatchObject([{ cause: 'no moon', related: [{}] }]);
    },
  );

  it('gives the error before a stack its cause', () => {
    const lines = [
      bare(0, 'I', 'Trying'),
      'no moon',
      'cannot join',
      'k8s.io/kubernetes/cmd/kubeadm/app.Run',
    ];
    expect(exitsOf(lines)).toMatchObject([{ cause: 'cannot join: no moon' }]);
  });

  it('adds nothing to an error that is marked, but does to the next', () => {
    const marked = ['error execution phase certs: no sun', '[certs] Try again', HINT];
    expect(exitsOf(marked)).toHaveLength(1);
    expect(exitsOf(marked, 'no moon', HINT)).toHaveLength(2);
  });

  it("goes by its own program's lines alone", () => {
    const own = (line: string) => text(1, 'cloud-init', line);
    expect(exitsOf(own('no moon'), text(1, 'containerd', 'Pulled'), own(HINT))).toEqual([]);
    expect(exitsOf(fatal(0), own('no moon'), own(HINT))).toHaveLength(2);
  });

  it('marks nothing on its own, or in an attempt of minikube', () => {
    expect(exitsOf(HINT)).toEqual([]);
    expect(exitsOf(bare(0, 'I', 'Setting OutFile to fd 1 ...'), 'no moon', HINT)).toEqual([]);
  });

  it.each([
    ['password:', '  two secret words'],
    ['cannot parse -----BEGIN RSA PRIVATE KEY-----', 'c2VjcmV0secret'],
  ])('does not show the line after "%s"', (...lines) => {
    for (const first of ['[init] Starting', bare(0, 'I', 'Trying')]) {
      const causes = exitsOf(first, lines, HINT).map(({ cause }) => cause);
      expect(causes).toEqual([
        expect.stringMatching(/^(?:kubeadm ended with an error|cannot parse <masked>)$/),
      ]);
    }
  });

  it('does not show a credential in that error', () => {
    const error = 'the bootstrap token "abcdef.0123456789abcdefX" was not of the form';
    expect(exitsOf(error, HINT)[0].cause).toContain('<masked>');
  });
});

describe('exits', () => {
  const isExit = (...lines) => reportAsGiven(...lines).problems[0]?.impact === 'process';
  const minikube = (body, file = 'out.go') => [
    bare(0, 'I', 'Setting OutFile to fd 1 ...'),
    bare(1, 'W', body).replace('a.go', file),
  ];

  it.each([
    [fatal(0)],
    ...[
      'command failed',
      'Failed to run kubelet',
      'failed to run Kubelet',
      'Failed to start ContainerManager',
      'Failed to start cAdvisor',
      'Failed to construct kubelet dependencies',
      'Failed to set feature gates from initial flags-based config',
      'Failed to initialize internal modules',
      'Failed to register CRI auth plugins',
      'Failed to listen and serve',
      'Kubelet failed to get node info',
      "Couldn't connect to docker",
      'No valid client certificate is found and the server is responsive, exiting.',
      'The currently active client certificate has expired and the server is responsive, exiting.',
      'Error building controller context',
      'Unable to get any supported resources from server',
      'scheduler cache is corrupted',
      'Error registering network: no lease',
      'Failed to create SubnetManager: no Pod',
      'Failed to check br_netfilter: no such file',
      'Failed to find any valid interface to use: no route',
      'Error starting controllers',
      'problem running manager',
      'unable to start manager',
      'Failed to start manager',
      'Failed to run manager',
      'unable to create controller',
      'Manager exited non-zero',
    ].map((message) => [error(0, `"${message}" err="no moon"`)]),
    ['2025-03-07T09:00:00Z\tERROR\tsetup\tproblem running manager\t{"error": "no moon"}'],
    ...[
      'Error: no moon',
      'error: no moon',
      'failed to start daemon: no moon',
      'Error starting daemon: no moon',
      'panic: no moon',
      'fatal error: concurrent map writes',
      'level=fatal msg="no moon"',
    ].map((line) => [text(0, 'kubelet', line)]),
    ['error execution phase preflight: no moon'],
    ["couldn't initialize a Kubernetes cluster"],
    ['[preflight] Some fatal errors occurred:'],
    ['error: error execution phase preflight: no moon'],
    ['\terror execution phase preflight: no moon'],
    ['node-1  | ERROR: failed to create cluster: no moon'],
    ['❌  Exiting due to DRV_AS_ROOT: no moon'],
    [text(0, 'cloud-init', 'error execution phase check-etcd: no moon'), info(900)],
    inContainer('kube-proxy', 'kube-system/a', 'Error: no moon'),
    inContainer('planner', 'shop/planner-0', bare(0, 'I', 'Starting'), 'Error: no moon'),
    minikube('X Exiting due to GUEST_START: no moon').slice(1),
    minikube('X Exiting due to GUEST_START: no moon'),
    ...['X', '❌', '⛔', '💣'].map((mark) =>
      minikube(`${mark}  Beenden aufgrund von GUEST_START: no moon`),
    ),
  ])('finds one in %s', (...lines) => {
    expect(isExit(...lines)).toBe(true);
  });

  it.each([
    [info(0, '"command failed"')],
    [error(0, 'command failed to print')],
    [error(0, '"command failed" err="finished without leader elect"')],
    [fatal(0, 'finished without leader elect')],
    [text(0, 'kernel', 'Error: no moon')],
    [text(0, 'modprobe', 'FATAL: Module moon not found')],
    ['error: unexpected EOF'],
    ['level=info msg="looking for error execution phase preflight"'],
    minikube('X The driver should not be used as root'),
    inContainer('web', 'shop/web-0', 'Error: no moon'),
    minikube('X Exiting due to GUEST_START: no moon', 'logs.go'),
    [...minikube('! This is slow'), 'Error: no moon'],
  ])('finds none in %s', (...lines) => {
    expect(isExit(...lines)).toBe(false);
  });

  it('of minikube with -o json are told from its advice', () => {
    const lines = [
      'No moon, and it may fail again',
      'Suggestion: Wait',
      'Documentation: a',
      'Related issues:',
      'You have chosen to disable the CNI',
      'With 2 GiB, you may encounter application failures',
      '1 GiB is less than the recommended minimum',
      '8 GiB does not leave room for system overhead',
      'Docker is nearly out of disk space',
      'https://example.com',
      '',
    ];
    const { verdict, problems } = reportAsGiven(
      lines.map((line) => bare(0, 'W', line).replace('a.go', 'out_reason.go')),
    );
    expect(verdict).toBe('failing');
    expect(problems.filter(({ impact }) => impact)).toMatchObject([
      { cause: 'No moon, and it may fail again' },
    ]);
  });

  it.each([
    [
      'I',
      '  - podman: Not healthy: no moon',
      'DRV_NOT_HEALTHY: Found driver(s) but none were healthy. See above for suggestions',
    ],
    ['I', 'podman: Not healthy: no moon', 'DRV_NOT_HEALTHY: See above'],
    ['W', 'X "docker version": no moon', 'MK_USAGE: Ensure your Docker is running and is healthy.'],
  ])("of minikube that point back are led by its %s line '%s'", (level, cause, exit) => {
    const [start, end] = minikube(`X Exiting due to ${exit}`);
    const { verdict, problems } = reportAsGiven(
      start,
      bare(1, 'W', '! This is slow').replace('a.go', 'out.go'),
      bare(1, level, cause).replace('a.go', 'out.go'),
      end,
    );
    expect([verdict, problems[0].impact]).toEqual(['failing', 'process']);
    expect(problems[0].cause).toContain('no moon');
  });

  it.each([
    ['timed out waiting for the condition', 1],
    ['Timeout waiting for initialization', 1],
    ['context deadline exceeded', 1],
    ['lost master', 1],
    ['stopped leading', 1],
    ['cannot run: exit status 1', 1],
    ["kubelet.service: Failed with result 'exit-code'.", 1],
    ['kubelet.service: Main process exited, code=exited, status=1/FAILURE', 1],
    ['timed out: no such planet', 2],
  ])('with the words "%s" and an open fault make %i problems', (words, count) => {
    expect(reportOf([error(0, UNKNOWN), record(1, 'F', words)]).problems).toHaveLength(count);
  });
});

it.each([
  [[], 'failing'],
  [['"Controller observed a Node deletion" node="n2"'], 'recovered'],
  [['Controller observed a Node deletion: n2'], 'recovered'],
  [['Controller observed a Node deletion: n3'], 'failing'],
])('takes a lost node that is followed by %j as %s', (messages, verdict) => {
  const lost = info(0, '"Node is unresponsive. Adding it to the Taint queue" node="n2"');
  expect(reportOf([lost, ...messages.map((one) => info(9, one)), info(900)]).verdict).toBe(verdict);
});

it('does not end a fault without a fraction in its time by an earlier sign of the same second', () => {
  const synced = 'I0307 09:00:00.500000       1 a.go:1] Caches are synced';
  const exit = (second) => `time="2025-03-07T09:00:0${second}Z" level=fatal msg="no moon"`;
  for (const second of [0, 1]) expect(reportAsGiven(synced, exit(second)).verdict).toBe('failing');
});
