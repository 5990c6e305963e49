import type { KnownProblem, ProblemType } from '../problem.js';

const IMAGE = /image[ =]\\?"([^\s"\\]+)|Image:([^\s,]+)/;

/** Why a Pod does not run. A row for a step comes before those for the errors of any step. */
export function podProblems(): KnownProblem<ProblemType>[] {
  return [
    {
      type: 'crash-loop',
      summary: 'Containers keep exiting (CrashLoopBackOff)',
      advice: 'Read the log of the last run: kubectl logs --previous POD.',
      impact: 'pod',
      pattern: /[Bb]ack-off \S+ restarting failed container/,
      normalAtStart: true,
    },
    {
      type: 'image-pull-backing-off',
      summary: 'The kubelet is waiting before it pulls an image again',
      advice: 'The first failed pull has the cause: see kubectl describe pod POD.',
      impact: 'pod',
      pattern: /Back-off pulling image "[^"]*"$/,
      subject: IMAGE,
      symptomOf: ['image-pull-failed'],
    },
    {
      type: 'image-pull-failed',
      summary: 'An image cannot be pulled',
      advice:
        "Check the image's name and tag, the pull Secret, and the node's access to the registry.",
      impact: 'pod',
      pattern:
        /ErrImage\w+|InvalidImageName|ImageInspectError|SignatureValidationFailed|PullImage|[Ff]ailed to pull|Pull image|pull QPS exceeded/,
      subject: IMAGE,
    },
    {
      type: 'registry-failed',
      summary: 'Docker cannot get an image from a registry',
      advice: "Check the image's name and tag, and the node's access to the registry.",
      impact: 'degraded',
      pattern: /images\/create returned error|Not continuing with pull|Error getting v2 registry/,
      symptomOf: ['image-pull-failed'],
    },
    {
      type: 'object-not-synced',
      summary: 'The kubelet had not yet loaded a Secret, a ConfigMap or the Services',
      advice: 'This clears by itself after a start. If it lasts, check access to the API server.',
      impact: 'pod',
      pattern:
        /object "[^"]*"\/"[^"]*" not registered|failed to sync \w+ cache|services have not yet been read|configmap "kube-root-ca\.crt" not found/,
      symptomOf: ['api-server-unreachable', 'network-not-ready'],
      normalAtStart: true,
    },
    {
      type: 'missing-secret-or-configmap',
      summary: 'A Pod needs a Secret or a ConfigMap that does not exist',
      advice: "Create it in the Pod's namespace, or correct the name or the key in the Pod's spec.",
      impact: 'pod',
      pattern:
        /\b(?:secret|configmap) "[^"]+" not found|couldn't find key \S+ in|references non-existent/,
    },
    {
      type: 'csi-driver-missing',
      summary: "A volume's CSI driver is not registered on the node",
      advice: "Check that the driver's node Pod runs on this node.",
      impact: 'pod',
      pattern: /not found in the list of registered CSI drivers/,
    },
    {
      type: 'volume-wait-failed',
      summary: 'A Pod gave up waiting for its volumes',
      advice: 'See why they are not attached or mounted: kubectl describe pod POD.',
      impact: 'pod',
      pattern: /Unable to (?:attach or )?mount volumes|unmounted volumes=/,
      symptomOf: ['volume-failed', 'csi-driver-missing', 'missing-secret-or-configmap'],
    },
    {
      type: 'volume-failed',
      summary: 'A volume cannot be provisioned, attached or mounted',
      advice: "Check the claim's events, and the log of the storage driver.",
      impact: 'pod',
      pattern:
        /\b(?:Mount|Map|Attach)Volume\.\w+ failed|failed to provision volume|Multi-Attach error/,
    },
    {
      type: 'sandbox-failed',
      summary: "A Pod's sandbox cannot be created or removed",
      advice: 'Check the network plugin (CNI) on the node, and that it has free addresses.',
      impact: 'pod',
      pattern:
        /(?:Create|Run|Stop|Kill)PodSandbox|Failed to create sandbox|failed to (?:set ?up|destroy) network for sandbox|[Ee]rror adding .{0,200}to (?:CNI )?network/,
    },
    {
      type: 'container-start-failed',
      summary: 'A container cannot be created or started',
      advice: "Check the container's command, mounts and security settings against the cause.",
      impact: 'pod',
      pattern:
        /(?:Run|Create)Container(?:Config)?Error|PostStartHookError|(?:Start|Create)Container .{0,100}from runtime service failed/,
    },
    {
      type: 'liveness-probe-failed',
      summary: 'A container was restarted because its probe failed',
      advice: 'Check what the probe tests, and whether its timeout and delay are long enough.',
      impact: 'pod',
      pattern: /failed (?:liveness|startup) probe/,
      infoPattern:
        /^(?:Message for Container of pod$|Container "[^"]+" \(.{0,300}failed \w+ probe)/,
    },
    {
      type: 'probe-failed',
      summary: 'Probes fail',
      advice: 'A few failures are normal while a container starts. If they last, read its log.',
      impact: 'degraded',
      pattern: /^Probe (?:errored|failed)/,
      infoPattern: /^(?:Probe failed$|\w+ probe for ")/,
      normalAtStart: true,
      minRecords: 3,
    },
    {
      type: 'pod-rejected',
      summary: 'The kubelet refused to admit a Pod',
      advice: "Compare the Pod's requests and node selector with the node.",
      impact: 'pod',
      infoPattern: /^(?:Failed to admit pod|Predicate failed on Pod|Pod admission denied)/,
    },
    {
      type: 'pod-unschedulable',
      summary: 'The scheduler finds no node for a Pod',
      advice: "Compare the Pod's requests, selectors, tolerations and claims with the nodes.",
      impact: 'pod',
      pattern:
        /nodes are available|no nodes available to schedule|unbound (?:immediate )?PersistentVolumeClaims/,
      normalAtStart: true,
    },
    {
      type: 'pod-not-created',
      summary: 'A controller is not allowed to create its Pods',
      advice: 'The cause names the account, quota or policy that is in the way.',
      impact: 'pod',
      pattern: /pods "[^"]*" is forbidden: (?!User)/,
      normalAtStart: true,
    },
  ];
}
