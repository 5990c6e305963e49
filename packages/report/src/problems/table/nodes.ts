import type { KnownProblem, ProblemType } from '../problem.js';

/** What is wrong with a node itself. */
export function nodeProblems(): KnownProblem<ProblemType>[] {
  return [
    {
      type: 'disk-full',
      summary: 'A disk is full, or nearly full',
      advice: 'Free space on the node: look at images, container logs and emptyDir volumes.',
      impact: 'node',
      pattern:
        /no space left on device(?<!inotify.{0,330})|garbage collection failed multiple times|[Ff]ailed to garbage collect required amount/,
      infoPattern: /^(?:\[imageGCManager\]: )?Disk usage on image filesystem is/,
    },
    {
      type: 'resource-limit',
      summary: 'The node ran out of open files or inotify watches',
      advice: 'Raise the fs.inotify sysctls, or the limit of open files.',
      impact: 'node',
      pattern: /too many open files|no space left on device/,
    },
    {
      type: 'eviction',
      summary: 'The node is short of a resource, and the kubelet may evict Pods',
      advice: 'Find what uses the resource, and give Pods requests and limits for it.',
      impact: 'node',
      pattern:
        /^[Ee]viction manager: (?:attempting to reclaim|unable to evict|pod .{0,300}failed to evict)/,
      infoPattern:
        /^[Ee]viction manager: (?:attempting to reclaim|must evict|pod (?:\S+ )?is evicted)/,
      subject: /resourceName="([^"]+)|to reclaim ([\w-]+)$/,
    },
    {
      type: 'runtime-unavailable',
      summary: 'The container runtime does not answer',
      advice: "Check that containerd or CRI-O runs, and that the kubelet has its socket's path.",
      impact: 'node',
      pattern:
        /container runtime is down|dial unix:? \S*(?:containerd|crio|docker)\S*|Cannot connect to the Docker daemon|validate service connection|(?:Status|Version|ListPodSandbox|ListContainers).{0,200} from runtime service failed/,
    },
    {
      type: 'pleg-stale',
      summary: 'The kubelet cannot list containers (PLEG), so the node is not ready',
      advice: 'The runtime is hanging or overloaded. See whether crictl ps answers.',
      impact: 'node',
      pattern: /pleg was last seen active/,
      symptomOf: ['runtime-unavailable'],
    },
    {
      type: 'runtime-starting',
      summary: 'The kubelet is waiting for the first answer of the runtime',
      advice: 'This takes a second at every start. If it lasts, see whether crictl ps answers.',
      impact: 'node',
      pattern: /pleg has yet to be successful|status check may not have completed yet/,
      normalAtStart: true,
      minRecords: 12,
    },
    {
      type: 'network-not-ready',
      summary: 'The node has no Pod network (CNI), so it is not ready',
      advice: 'Install a network plugin, or find out why its Pod does not run on this node.',
      impact: 'node',
      pattern:
        /NetworkPluginNotReady|runtime network not ready|[Nn]o networks found in|cni (?:plugin not initialized|config uninitialized)|no network config found|no CNI configuration file/,
      normalAtStart: true,
    },
    {
      type: 'node-not-ready',
      summary: 'A node is not ready',
      advice: "See the node's conditions: kubectl describe node NODE.",
      impact: 'node',
      pattern: /^Node not becoming ready/,
      infoPattern:
        /^Node (?:became not ready|\S+ is (?:NotReady|unresponsive)|is (?:NotReady|unresponsive))/,
      symptomOf: ['network-not-ready', 'pleg-stale', 'runtime-unavailable', 'runtime-starting'],
      normalAtStart: true,
    },
  ];
}
