// Invented values in the kubelet's wordings. `json` is the message and fields in the JSON format;
// each of `text` is the same record in one release's text format, the newest first.
const pod = 'shop/web-0';
const ref = { name: 'web-0', namespace: 'shop' };
const old = 'web-0_shop(7d1e)';
const named = { pod, podUid: '7d1e' };
const keys = { pod: ref, podUID: '7d1e' };
const quote = JSON.stringify;

const syncError = (err: string) => ({
  json: ['Error syncing pod, skipping', { err, ...keys }],
  text: [
    `"Error syncing pod, skipping" err=${quote(err)} pod="${pod}" podUID="7d1e"`,
    `"Error syncing pod, skipping" err=${quote(err)} pod="${pod}" podUID=7d1e`,
    `Error syncing pod 7d1e ("${old}"), skipping: ${err}`,
  ],
});
const start = (container: string, why: string) =>
  `failed to "StartContainer" for "${container}" with ${why}`;
const backOff = (container: string, delay: string) =>
  start(
    container,
    `CrashLoopBackOff: "back-off ${delay} restarting failed container=${container} pod=${old}"`,
  );
const ONE_LOOP = backOff('app', '2m40s');
const TWO_LOOPS = `[${backOff('app', '10s')}, ${backOff('proxy', '5m0s')}]`;
const NO_IMAGE = start('app', 'ImagePullBackOff: "Back-off pulling image \\"example.com/app:2\\""');
const NO_SANDBOX = `failed to "CreatePodSandbox" for "${old}" with CreatePodSandboxError: "no IP left"`;
const NO_SECRET = start('app', 'CreateContainerConfigError: "secret \\"db\\" not found"');
const NO_NETWORK = 'NetworkReady=false reason:NetworkPluginNotReady message:no CNI';
const EXPIRED = 'x509: certificate has expired or is not yet valid';
const OLD_CLIENT = 'part of the existing bootstrap client certificate in /a is expired: 2024';
const REFUSED =
  'Get "https://192.0.2.1:6443/x": dial tcp 192.0.2.1:6443: connect: connection refused';
const LATE = 'PLEG is not healthy: pleg was last seen active 3m5.5s ago; threshold is 3m0s';
const VOLUME =
  'for volume "data" (UniqueName: "kubernetes.io/configmap/7d1e-data") pod "web-0" (UID: "7d1e")';
const RETRY =
  'Operation for "{volumeName:x podName:7d1e nodeName:}" failed. No retries permitted until 2025-03-07 09:00:01.5 +0000 UTC m=+9.1 (durationBeforeRetry 500ms). Error:';
const SIGNER = 'kubernetes.io/kubelet-serving';
const CONDITION =
  '{Type:Ready Status:False LastHeartbeatTime:2025-03-07 09:00:00.1 +0000 UTC m=+1.5 Reason:KubeletNotReady Message:no network}';

const podChanges = Object.entries({
  ADD: 'added',
  UPDATE: 'updated',
  DELETE: 'deleted',
  REMOVE: 'removed',
}).map(([verb, done]) => ({
  event: { type: `pod-${done}`, pods: [pod, 'shop/db-0'], from: 'api' },
  json: [`SyncLoop ${verb}`, { source: 'api', pods: [ref, { ...ref, name: 'db-0' }] }],
  text: [
    `"SyncLoop ${verb}" source="api" pods=["${pod}","shop/db-0"]`,
    `"SyncLoop ${verb}" source="api" pods="[${pod} shop/db-0]"`,
    `"SyncLoop ${verb}" source="api" pods=[${pod} shop/db-0]`,
    `SyncLoop (${verb}, "api"): "${old}, db-0_shop(9a)"`,
  ],
}));

const lifecycle = Object.entries({ started: 'ContainerStarted', died: 'ContainerDied' }).map(
  ([done, Type]) => ({
    event: { type: `container-${done}`, ...named, containerId: 'c4f0' },
    json: [
      'SyncLoop (PLEG): event for pod',
      { pod: ref, event: { ID: '7d1e', Type, Data: 'c4f0' } },
    ],
    text: [
      `"SyncLoop (PLEG): event for pod" pod="${pod}" event={"ID":"7d1e","Type":"${Type}","Data":"c4f0"}`,
      `"SyncLoop (PLEG): event for pod" pod="${pod}" event=&{ID:7d1e Type:${Type} Data:c4f0}`,
      `SyncLoop (PLEG): "${old}", event: &pleg.PodLifecycleEvent{ID:"7d1e", Type:"${Type}", Data:"c4f0"}`,
    ],
  }),
);

/** For records whose fields are all text: both formats, and then the older wordings. */
const plain = (event, message: string, fields = {}, ...older: string[]) => ({
  event,
  json: [message, 'pod' in fields ? { ...fields, pod: ref } : fields],
  text: [
    quote(message) +
      Object.entries(fields)
        .map(([key, value]) => ` ${key}=${quote(value)}`)
        .join(''),
    ...older,
  ],
});

export const WORDINGS = [
  ...podChanges,
  ...lifecycle,
  plain({ type: 'kubelet-started' }, 'Started kubelet', {}, 'Started kubelet'),
  plain({ type: 'pod-added', pod, pods: [pod], from: 'file' }, 'SyncLoop ADD', {
    source: 'file',
    pods: [pod],
  }),
  {
    event: { type: 'pod-started', pod, e2eSeconds: 64.5, sloSeconds: 2.5 },
    json: [
      'Observed pod startup duration',
      { pod: ref, podStartSLOduration: 2.5, podStartE2EDuration: '1m4.5s' },
    ],
    text: [
      `"Observed pod startup duration" pod="${pod}" podStartSLOduration=2.5 podStartE2EDuration="1m4.5s"`,
      `"Observed pod startup duration" pod="${pod}" podStartSLOduration=2.5 pod.CreationTimestamp="2025-03-07 05:30:00 -0330 NST" watchObservedRunningTime="2025-03-07 09:01:04.5 +0000 UTC m=+70.1"`,
    ],
  },
  plain({ type: 'pod-started', pod, e2eSeconds: 7 }, 'Observed pod startup duration', {
    pod,
    podStartSLOduration: -9.2e9,
    podStartE2EDuration: '7s',
  }),
  plain({ type: 'pod-cleaned-up', podUid: '7d1e' }, 'Cleaned up orphaned pod volumes dir', {
    podUID: '7d1e',
  }),
  plain(
    { type: 'container-finished', podUid: '7d1e', containerId: 'c4f0', exitCode: 137 },
    'Generic (PLEG): container finished',
    { podID: '7d1e', containerID: 'c4f0', exitCode: 137 },
  ),
  {
    event: {
      type: 'container-restarting',
      pod,
      container: 'app',
      containerId: 'c4f0',
      reason: 'it hangs',
    },
    json: [
      'Message for Container of pod',
      {
        containerName: 'app',
        containerStatusID: { Type: 'cri-o', ID: 'c4f0' },
        pod: ref,
        containerMessage: 'it hangs',
      },
    ],
    text: [
      `"Message for Container of pod" containerName="app" containerStatusID={"Type":"cri-o","ID":"c4f0"} pod="${pod}" containerMessage="it hangs"`,
      `"Message for Container of pod" containerName="app" containerStatusID={Type:cri-o ID:c4f0} pod="${pod}" containerMessage="it hangs"`,
      'Container "app" ({"docker" "c4f0"}) of pod web-0_shop(): it hangs',
    ],
  },
  plain(
    {
      type: 'container-killed',
      ...named,
      container: 'app',
      containerId: 'c4f0',
      gracePeriodSeconds: 30,
    },
    'Killing container with a grace period',
    { pod, podUID: '7d1e', containerName: 'app', containerID: 'cri-o://c4f0', gracePeriod: 30 },
  ),
  plain(
    { type: 'container-killed', containerId: 'c4f0', gracePeriodSeconds: 2 },
    'Killing container with a grace period override',
    { containerID: 'docker://c4f0', gracePeriod: 2 },
    'Killing container "docker://c4f0" with a 2 second grace period',
  ),
  plain(
    { type: 'container-removed', containerId: 'c4f0' },
    'RemoveContainer',
    { containerID: 'c4f0' },
    '[topologymanager] RemoveContainer - Container ID: c4f0',
  ),
  {
    event: {
      type: 'container-backing-off',
      ...named,
      container: 'app',
      backOffs: [{ container: 'app', seconds: 160 }],
      error: ONE_LOOP,
    },
    ...syncError(ONE_LOOP),
  },
  {
    event: {
      type: 'container-backing-off',
      ...named,
      backOffs: [
        { container: 'app', seconds: 10 },
        { container: 'proxy', seconds: 300 },
      ],
      error: TWO_LOOPS,
    },
    ...syncError(TWO_LOOPS),
  },
  {
    event: {
      type: 'image-pull-failed',
      ...named,
      container: 'app',
      image: 'example.com/app:2',
      error: NO_IMAGE,
    },
    ...syncError(NO_IMAGE),
  },
  { event: { type: 'sandbox-failed', ...named, error: NO_SANDBOX }, ...syncError(NO_SANDBOX) },
  {
    event: { type: 'pod-sync-failed', ...named, container: 'app', error: NO_SECRET },
    ...syncError(NO_SECRET),
  },
  plain(
    { type: 'image-pull-failed', image: 'app:2', error: 'not found' },
    'Failed to pull image',
    { err: 'not found', image: 'app:2' },
    'Pull image "app:2" failed: not found',
  ),
  plain(
    { type: 'sandbox-failed', pod, error: 'no IP' },
    'CreatePodSandbox for pod failed',
    { err: 'no IP', pod },
    'CreatePodSandbox for pod "web-0_shop()" failed: no IP',
  ),
  plain(
    { type: 'probe-failed', ...named, container: 'app', probe: 'readiness', output: 'status 503' },
    'Probe failed',
    { probeType: 'Readiness', pod, podUID: '7d1e', containerName: 'app', output: 'status 503\n' },
    `Readiness probe for "${old}:app" failed (failure): status 503`,
  ),
  plain(
    { type: 'probe-failed', ...named, container: 'app', probe: 'startup', output: 'no shell' },
    'Probe errored',
    { err: 'no shell', probeType: 'Startup', pod, podUID: '7d1e', containerName: 'app' },
    `Startup probe for "${old}:app" errored: no shell`,
  ),
  plain({ type: 'probe-changed', pod, probe: 'readiness', passing: true }, 'SyncLoop (probe)', {
    probe: 'readiness',
    status: 'ready',
    pod,
  }),
  plain(
    { type: 'probe-changed', pod, probe: 'readiness', passing: false },
    'SyncLoop (probe)',
    { probe: 'readiness', status: 'not ready', pod },
    `"SyncLoop (probe)" probe="readiness" status="" pod="${pod}"`,
  ),
  plain(
    { type: 'probe-changed', pod, probe: 'liveness', passing: false },
    'SyncLoop (probe)',
    { probe: 'liveness', status: 'unhealthy', pod },
    'SyncLoop (container unhealthy): "web-0_shop()"',
  ),
  plain(
    { type: 'volume-requested', ...named, volume: 'data' },
    `operationExecutor.VerifyControllerAttachedVolume started ${VOLUME} `,
    { pod },
  ),
  plain(
    { type: 'volume-mounted', podUid: '7d1e', volume: 'data' },
    `MountVolume.SetUp succeeded ${VOLUME} `,
    {},
    `MountVolume.SetUp succeeded ${VOLUME} `,
  ),
  plain(
    { type: 'volume-unmounted', podUid: '7d1e', volume: 'data' },
    'UnmountVolume.TearDown succeeded for volume "x/7d1e-data" (OuterVolumeSpecName: "data") pod "7d1e" (UID: "7d1e"). PluginName "x"',
  ),
  {
    event: {
      type: 'volume-mount-failed',
      podUid: '7d1e',
      volume: 'data',
      error: 'configmap "data" not found',
    },
    json: [`${RETRY} MountVolume.SetUp failed ${VOLUME} : configmap "data" not found`, {}],
    text: [
      `${RETRY} MountVolume.SetUp failed ${VOLUME} : configmap "data" not found`,
      `${RETRY} ${quote(`MountVolume.SetUp failed ${VOLUME} : configmap "data" not found`)}`,
    ],
  },
  plain(
    { type: 'volume-mount-failed', pod, error: 'timed out' },
    'Unable to attach or mount volumes for pod; skipping pod',
    { err: 'timed out', pod },
    'Unable to attach or mount volumes for pod "web-0_shop()": timed out; skipping pod',
  ),
  {
    event: { type: 'node-registering', node: 'n1' },
    json: ['Attempting to register node', { node: { name: 'n1' } }],
    text: ['"Attempting to register node" node="n1"', 'Attempting to register node n1'],
  },
  plain(
    { type: 'node-registration-failed', node: 'n1', error: REFUSED },
    'Unable to register node with API server',
    { err: REFUSED, node: 'n1' },
    `"Unable to register node with API server, error getting existing node" err=${quote(REFUSED)} node="n1"`,
    `Unable to register node "n1" with API server: ${REFUSED}`,
  ),
  plain(
    { type: 'node-registered', node: 'n1' },
    'Successfully registered node',
    { node: 'n1' },
    'Successfully registered node n1',
  ),
  plain(
    { type: 'node-not-ready', reason: 'no network' },
    'Node became not ready',
    { condition: { type: 'Ready', message: 'no network' } },
    `"Node became not ready" condition=${CONDITION}`,
    `Node became not ready: ${CONDITION}`,
  ),
  plain(
    { type: 'node-ready', node: 'n1' },
    'Recording event message for node',
    { node: 'n1', event: 'NodeReady' },
    'Recording NodeReady event message for node n1',
  ),
  plain({ type: 'node-ready' }, 'Fast updating node status as it just became ready'),
  plain(
    { type: 'eviction-needed', resource: 'memory' },
    'Eviction manager: must evict pod(s) to reclaim',
    { resourceName: 'memory' },
    'eviction manager: must evict pod(s) to reclaim memory',
  ),
  plain(
    { type: 'pod-evicted', pod },
    'Eviction manager: pod is evicted successfully',
    { pod },
    'eviction manager: pod web-0_shop() is evicted successfully',
  ),
  plain(
    { type: 'eviction-failed', pod, error: 'timeout' },
    'Eviction manager: pod failed to evict',
    { err: 'timeout', pod },
    'eviction manager: pod web-0_shop() failed to evict timeout',
  ),
  plain(
    { type: 'pleg-unhealthy', error: LATE, inactiveSeconds: 185.5 },
    'Skipping pod synchronization',
    { err: LATE },
    `skipping pod synchronization - ${LATE}`,
  ),
  plain(
    { type: 'network-not-ready', reason: 'no CNI' },
    'Container runtime network not ready',
    { networkReady: NO_NETWORK },
    `Container runtime network not ready: ${NO_NETWORK}`,
  ),
  plain(
    { type: 'node-not-found', node: 'n1' },
    'Error getting node',
    { err: 'node "n1" not found' },
    'node "n1" not found',
  ),
  plain(
    { type: 'image-disk-full', usagePercent: 97 },
    'Disk usage on image filesystem is over the high threshold, trying to free bytes down to the low threshold',
    { usage: 97 },
    '[imageGCManager]: Disk usage on image filesystem is at 97% which is over the high threshold (85%).',
  ),
  plain(
    { type: 'image-gc-failed', error: 'freed 0' },
    'Image garbage collection failed multiple times in a row',
    { err: 'freed 0' },
  ),
  plain(
    { type: 'api-server-refused', request: 'lease', error: 'Unauthorized' },
    'Failed to update lease',
    { err: 'Unauthorized' },
  ),
  plain({ type: 'certificate-expired', error: EXPIRED }, 'Failed to update lease', {
    err: EXPIRED,
  }),
  plain(
    { type: 'certificate-expired', error: OLD_CLIENT },
    'Unhandled Error',
    { err: OLD_CLIENT },
    OLD_CLIENT,
  ),
  plain(
    { type: 'runtime-down', error: 'container runtime is down' },
    'Skipping pod synchronization',
    { err: 'container runtime is down' },
  ),
  plain(
    { type: 'certificate-rotating', signer: SIGNER },
    'Rotating certificates',
    { logger: SIGNER },
    `${SIGNER}: Rotating certificates`,
  ),
  plain(
    { type: 'certificate-rotation-failed', signer: SIGNER, error: 'EOF' },
    'Certificate request was not signed',
    { err: 'EOF', logger: `${SIGNER}.UnhandledError` },
    `"Unhandled Error" err="${SIGNER}: certificate request was not signed: EOF"`,
    `${SIGNER}: Failed while requesting a signed certificate from the control plane: EOF`,
  ),
  {
    event: {
      type: 'certificate-rotation-scheduled',
      signer: SIGNER,
      expiration: '2026-03-07T09:00:00Z',
      deadline: '2026-01-01T12:00:00Z',
    },
    json: [
      'Certificate rotation deadline determined',
      {
        logger: SIGNER,
        expiration: '2026-03-07 09:00:00 +0000 UTC',
        deadline: '2026-01-01 12:00:00 +0000 UTC',
      },
    ],
    text: [
      `"Certificate rotation deadline determined" logger="${SIGNER}" expiration="2026-03-07 09:00:00 +0000 UTC" deadline="2026-01-01 13:00:00.25 +0100 CET"`,
      `${SIGNER}: Certificate expiration is 2026-03-07 09:00:00 +0000 UTC, rotation deadline is 2026-01-01 12:00:00.25 +0000 UTC`,
    ],
  },
  plain(
    { type: 'certificate-rotated' },
    'Certificate rotation detected, closing connections',
    {},
    'certificate rotation detected, closing connections',
  ),
  plain(
    { type: 'api-server-unreachable', request: 'lease', error: REFUSED },
    'Failed to ensure lease exists, will retry',
    { err: REFUSED },
    `failed to ensure lease exists, will retry in 200ms, error: ${REFUSED}`,
  ),
  plain(
    { type: 'api-server-unreachable', request: 'node-status', error: REFUSED },
    'Error updating node status, will retry',
    { err: REFUSED },
    `Error updating node status, will retry: ${REFUSED}`,
  ),
  plain(
    { type: 'api-server-unreachable', request: 'event', error: REFUSED },
    'Unable to write event (may retry after sleeping)',
    { err: REFUSED },
    `Unable to write event: '&v1.Event{Reason:"Starting"}': '${REFUSED}'(may retry after sleeping)`,
  ),
];
