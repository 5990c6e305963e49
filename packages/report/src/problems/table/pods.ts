import { table } from './row.js';

const IMAGE = /image[ =]\\?"([^\s"\\]+)|Image:([^\s,]+)/;
const CONTAINER = /failed container=([\w.-]+)/;
const STATIC_ADVICE = 'Read the log of its last run on the node: crictl ps -a, then crictl logs.';
/** What the crash loops of all but static Pods share. */
const CRASH_LOOP = {
  advice: 'Read the log of the last run: kubectl logs --previous POD.',
  subject: CONTAINER,
  symptomOf: [
    'container-start-failed',
    'container-out-of-memory',
    'probe-restart',
    'liveness-probe-failed',
    'fatal-error',
  ],
  closedBy: ['pod-ready', 'pod-ended'],
  normalAtStart: true,
} as const;

/** Why a Pod does not run. A row for a step comes before those for the errors of any step. */
export const PODS = /* @__PURE__ */ table({
  'etcd-crash-loop': {
    summary: 'etcd keeps exiting (CrashLoopBackOff)',
    advice: STATIC_ADVICE,
    impact: 'node',
    pattern: /restarting failed container=etcd pod=etcd\S*_(?:kube-system|openshift-etcd)\(/,
    symptomOf: ['fatal-error'],
    closedBy: ['pod-ready'],
  },
  'api-server-crash-loop': {
    summary: 'The API server keeps exiting (CrashLoopBackOff)',
    advice: STATIC_ADVICE,
    impact: 'node',
    pattern: /restarting failed container=kube-apiserver pod=/,
    symptomOf: ['control-plane-manifest-invalid', 'etcd-crash-loop', 'fatal-error'],
    closedBy: ['pod-ready'],
  },
  'network-plugin-crash-loop': {
    summary: 'The network plugin (CNI) keeps exiting (CrashLoopBackOff)',
    impact: 'node',
    pattern:
      /restarting failed container=(?:aws-node|calico-node|cilium-agent|kube-flannel|weave) pod=/,
    ...CRASH_LOOP,
  },
  'crash-loop': {
    summary: 'Containers keep exiting (CrashLoopBackOff)',
    impact: 'pod',
    pattern: /[Bb]ack-off (?:\S+ )?restarting failed container/,
    ...CRASH_LOOP,
  },
  'image-pull-backing-off': {
    summary: 'The kubelet is waiting before it pulls an image again',
    advice: 'The first failed pull has the cause: see kubectl describe pod POD.',
    impact: 'pod',
    pattern: /Back-off pulling image "[^"]*"$/,
    subject: /image "([^\s"]+)/,
    symptomOf: ['image-pull-failed'],
    closedBy: ['pod-started'],
  },
  'image-pull-failed': {
    summary: 'An image cannot be pulled',
    adviceFor: [
      [/policy of Never/, 'Load the image onto the node, or change imagePullPolicy.'],
      [/denied|[Uu]nauthorized|\b40[13]\b/, "Check the image's name, and the Pod's pull Secret."],
      [/not found|manifest unknown|invalid reference/, "Check the image's name and tag."],
      [/dial |timeout|deadline|x509/, "Check the node's access to the registry."],
    ],
    impact: 'pod',
    pattern:
      /ErrImage\w+|^ImagePullBackOff|InvalidImageName|ImageInspectError|^Pull ?[Ii]mage|[Ff]ailed to pull \w* ?\w* ?image/,
    subject: IMAGE,
    closedBy: ['pod-started'],
  },
  'registry-failed': {
    summary: 'Docker cannot get an image from a registry',
    impact: 'degraded',
    pattern:
      /images\/create returned error|Not continuing with pull|next endpoint for pull|Error getting v2 registry/,
    symptomOf: ['image-pull-failed', 'image-pull-backing-off'],
    minRecords: 3,
  },
  'object-not-synced': {
    summary: 'The kubelet had not yet loaded a Secret, a ConfigMap or the Services',
    advice: 'This clears by itself after a start. If it lasts, check access to the API server.',
    impact: 'pod',
    pattern:
      /object "[^"]*"\/"[^"]*" not registered|failed to sync \w+ cache|couldn't propagate object cache|fetch token.{0,300}no relationship found|services have not yet been read|configmap "kube-root-ca\.crt" not found/,
    symptomOf: ['api-server-unreachable', 'network-not-ready'],
    closedBy: ['container-started', 'node-ready'],
    normalAtStart: true,
    minRecords: 5,
  },
  'missing-secret-or-configmap': {
    summary: 'A Pod needs a Secret or a ConfigMap that does not exist',
    advice: "Create it in the Pod's namespace, or correct the name or the key in the Pod's spec.",
    impact: 'pod',
    pattern:
      /^(?:Couldn't get|Error syncing pod|.{0,900}(?:MountVolume|ConfigError|[Cc]ontainer.{0,80}start failed)).{0,900}(?:(?:secret|configmap) "[^"]+" not found|couldn't find key|references non-existent)/,
    closedBy: ['pod-started'],
    normalAtStart: true,
  },
  'csi-driver-missing': {
    summary: "A volume's CSI driver is not registered on the node",
    advice: "Check that the driver's node Pod runs on this node.",
    impact: 'pod',
    pattern: /not found in the list of registered CSI drivers/,
    closedBy: ['container-started'],
  },
  'socket-not-ready': {
    summary: 'A container keeps waiting for the storage or network driver beside it',
    advice: "Read the driver's own log. Its container may have exited.",
    impact: 'pod',
    infoPattern: /^(?:Still connecting\b|Retrying waiting for IPAM-D)/,
    isWait: true,
    normalAtStart: true,
    minRecords: 6,
  },
  'volume-wait-failed': {
    summary: 'A Pod gave up waiting for its volumes',
    advice: 'See why they are not attached or mounted: kubectl describe pod POD.',
    impact: 'pod',
    pattern: /Unable to (?:attach or )?mount volumes|unmounted volumes=/,
    symptomOf: [
      'volume-in-use',
      'volume-failed',
      'csi-driver-missing',
      'missing-secret-or-configmap',
    ],
    closedBy: ['container-started'],
  },
  'volume-in-use': {
    summary: 'A volume cannot be attached, because another node has it',
    advice: 'Stop the Pod that uses it there. A lost node gives it up after six minutes.',
    impact: 'pod',
    pattern: /Multi-Attach error for volume "/,
    subject: /for volume "([^"]+)/,
    closedBy: ['settled'],
    keepsPodPending: true,
    // It is logged once for each Pod, also in a rolling update that goes well.
    isLasting: true,
    normalAtStart: true,
  },
  'volume-failed': {
    summary: 'A volume cannot be provisioned, attached or mounted',
    advice: "Check the claim's events, and the log of the storage driver.",
    impact: 'pod',
    pattern:
      /\b(?:Mount|Map|Attach)Volume\.\w+ failed|failed to provision volume|Multi-Attach error/,
    closedBy: ['container-started'],
    backsOff: true,
  },
  'sandbox-failed': {
    summary: "A Pod's sandbox cannot be created or removed",
    adviceFor: [[/network|CNI|plugin/, 'Check the network plugin (CNI) on the node.']],
    impact: 'pod',
    pattern:
      /(?:[Cc]reate|Run|Stop|Kill)PodSandbox|Failed to create (?:pod )?sandbox|(?:set ?up|destroy) network for sandbox|[Ee]rror adding .{0,200}to (?:CNI )?network/,
    symptomOf: ['network-plugin-crash-loop'],
    symptomIf: /network|CNI|plugin/,
    closedBy: ['pod-started'],
  },
  'container-start-failed': {
    summary: 'A container cannot be created or started',
    advice: "Check the container's command, mounts and security settings against the cause.",
    impact: 'pod',
    pattern:
      /(?:Run|Create)Container(?:Config)?Error|PostStartHookError|(?:Start|Create)Container .{0,100}from runtime service failed/,
    closedBy: ['pod-started'],
  },
  'liveness-probe-failed': {
    summary: "A container's liveness probe fails, so the kubelet restarts it",
    advice: 'Check what the probe tests, and whether its timeout and delay are long enough.',
    impact: 'pod',
    pattern: /^Liveness probe failed/,
    closedBy: ['pod-ready'],
    minRecords: 3,
  },
  'probe-restart': {
    summary: 'A container was restarted because its probe failed',
    advice: 'Check what the probe tests, and whether its timeout and delay are long enough.',
    impact: 'pod',
    pattern: /failed (?:liveness|startup) probe/,
    symptomOf: ['liveness-probe-failed', 'probe-failed'],
    closedBy: ['pod-ready'],
  },
  'probe-failed': {
    summary: 'A container is not ready, because its probe fails',
    advice: 'A few failures are normal while a container starts. If they last, read its log.',
    impact: 'degraded',
    pattern: /^(?:Readiness|Startup) probe failed/,
    symptomOf: ['liveness-probe-failed', 'crash-loop'],
    closedBy: ['pod-ready'],
    normalAtStart: true,
    minRecords: 5,
  },
  'pod-rejected': {
    summary: 'The kubelet refused to admit a Pod',
    advice: "Compare the Pod's requests and node selector with the node.",
    impact: 'pod',
    infoPattern: /^(?:Failed to admit pod|Predicate failed on Pod|Pod admission denied)/,
    symptomOf: ['eviction'],
    symptomIf: /Pressure/,
    closedBy: ['container-started'],
  },
});
