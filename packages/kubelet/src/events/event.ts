import type { KlogTime } from '@kubeparse/klog';

/** Where and when a record was written. */
export interface EventPlace {
  /** The node, if a wrapper such as the journal's prefix names it. */
  host?: string;
  /** The log that `inputLine` is in, if the parser was given the option `source`. */
  source?: string;
  /** The record's time. */
  time: KlogTime;
  /** The line on which the record starts. */
  inputLine: number;
}

/** What every event has, your own included, and the four ways in which one can name a Pod. */
export interface EventBase<Type extends string = string> extends EventPlace {
  /** Tells the events apart. */
  type: Type;
  /** `namespace/name`. */
  pod?: string;
  /** The UID that the kubelet uses: for a static Pod a hash, not the mirror Pod's UID. */
  podUid?: string;
  /** The container's name in the Pod's spec. */
  container?: string;
  /** The runtime's id, without a scheme such as `containerd://`. */
  containerId?: string;
}

/** The details of each built-in event, by its `type`. Later releases may add types. */
export interface KubeletEventMap {
  /** A kubelet process finished setting up. */
  'kubelet-started': object;

  /** The kubelet learned of Pods. After a restart it learns of all of them again. */
  'pod-added': PodChange;
  /** The spec, labels or annotations of Pods changed. */
  'pod-updated': PodChange;
  /** Pods were asked to terminate. */
  'pod-deleted': PodChange;
  /** Pods are gone from the API server, or from the folder of static Pods. */
  'pod-removed': PodChange;
  /** All containers of a Pod were seen running for the first time. Logged since 1.26. */
  'pod-started': {
    pod: string;
    /** Since the Pod's creation, so including any wait for the node. */
    e2eSeconds: number;
    /** The same without image pulls. Absent where the kubelet's arithmetic overflowed. */
    sloSeconds?: number;
  };
  /** A Pod could not be brought to its spec, for a reason that has no event of its own. */
  'pod-sync-failed': { pod: string; error: string };
  /** The folder of a deleted Pod's volumes was removed, which is the last trace of it. */
  'pod-cleaned-up': { podUid: string };

  /** A container, or the Pod's sandbox, was seen running. */
  'container-started': { pod: string; podUid: string; containerId: string };
  /** A container, or the Pod's sandbox, was seen stopped. */
  'container-died': { pod: string; podUid: string; containerId: string };
  /** A container's exit code is known. A `container-died` for the same id follows. */
  'container-finished': { podUid: string; containerId: string; exitCode: number };
  /** A running container is to be replaced: it failed a probe, or its definition changed. */
  'container-restarting': { pod: string; container: string; reason: string };
  /** The kubelet began to stop a container. */
  'container-killed': { containerId: string; gracePeriodSeconds?: number };
  /** The kubelet began to delete a stopped container. */
  'container-removed': { containerId: string };
  /** CrashLoopBackOff: a restart was delayed. It repeats at every sync, not at every restart. */
  'container-backing-off': {
    pod: string;
    /** One record lists all of the Pod's containers that are waiting. */
    backOffs: { container: string; seconds: number }[];
    /** The whole error, which may name other containers' failures too. */
    error: string;
  };
  /** A pull failed, or was delayed after failing. Some records name the image, some the Pod. */
  'image-pull-failed': { image?: string; error: string };
  /** The Pod's sandbox could not be made, most often because its network setup failed. */
  'sandbox-failed': { pod: string; error: string };

  /** One run of a probe failed, or could not be made. */
  'probe-failed': { pod: string; container: string; probe: ProbeKind; output: string };
  /** A probe's verdict changed, after its threshold. The record does not name the container. */
  'probe-changed': { pod: string; probe: ProbeKind; passing: boolean };

  /** The kubelet began to prepare a Pod's volume. */
  'volume-requested': { podUid: string; volume: string };
  /** A volume was set up. ConfigMaps, Secrets and tokens are set up again to refresh them. */
  'volume-mounted': { podUid: string; volume: string };
  /** One volume could not be set up, or, without `volume`, the Pod gave up waiting for some. */
  'volume-mount-failed': { volume?: string; error: string };
  /** A volume was torn down. */
  'volume-unmounted': { podUid: string; volume: string };

  /** The kubelet is about to create its Node object. Every kubelet does so when it starts. */
  'node-registering': { node?: string };
  /** That attempt failed, and will be repeated. */
  'node-registration-failed': { node?: string; error?: string };
  /** The Node object exists and belongs to this kubelet. */
  'node-registered': { node?: string };
  /** The Ready condition turned false. It repeats until the API server has stored it. */
  'node-not-ready': {
    node?: string;
    /** The condition's message. Its own `reason` is always `KubeletNotReady`. */
    reason?: string;
  };
  /** The Ready condition turned true. */
  'node-ready': { node?: string };
  /** The kubelet has no Node object to read. This is normal only until it has registered. */
  'node-not-found': { node: string };
  /** The runtime has no Pod network (CNI), so the node is not ready. It repeats every 5 seconds. */
  'network-not-ready': { reason: string };

  /** The disk that holds images is fuller than the threshold of image garbage collection. */
  'image-disk-full': { usagePercent: number };
  /** Image garbage collection failed repeatedly, most often because all images are in use. */
  'image-gc-failed': { error: string };
  /** A resource is short, and cleaning up did not free enough of it. */
  'eviction-needed': { resource: string };
  /** The kubelet evicted a Pod. Evictions through the API are `pod-deleted`. */
  'pod-evicted': { pod: string };
  /** A Pod that was to be evicted could not be stopped. */
  'eviction-failed': { pod: string; error: string };
  /** Pods are not synced, because the loop that lists containers (PLEG) has stopped making rounds. */
  'pleg-unhealthy': {
    error: string;
    /** The time since its last round. */
    inactiveSeconds?: number;
  };
  /** Pods are not synced, because the container runtime does not answer. */
  'runtime-down': { error: string };

  /** The kubelet began to request a certificate. Before 1.22 the log does not say which. */
  'certificate-rotating': { signer?: string };
  /** The request failed, or was not signed in time. */
  'certificate-rotation-failed': { signer?: string; error: string };
  /** The next rotation was planned. Both times are RFC 3339 in UTC. The JSON format loses them. */
  'certificate-rotation-scheduled': { signer?: string; expiration: string; deadline: string };
  /** A new client certificate is in use. */
  'certificate-rotated': object;
  /** The kubelet's client certificate has expired, or the API server's is outside its validity. */
  'certificate-expired': { error: string };

  /** A regular request got no answer at all, as opposed to a refusal. */
  'api-server-unreachable': { request: 'lease' | 'node-status' | 'event'; error: string };
  /** The API server refused the kubelet's credentials or rights, or TLS verification failed. */
  'api-server-refused': { request: 'lease' | 'node-status' | 'event'; error: string };
}

/** The details of the events that tell of several Pods at once. */
export interface PodChange {
  /** Each as `namespace/name`; never empty. If there is just one, it is also the event's `pod`. */
  pods: string[];
  /** Where the kubelet has them from: `api`, or `file` or `http` for static Pods. */
  from?: string;
}

/** The three probes that a container can have. */
export type ProbeKind = 'liveness' | 'readiness' | 'startup';

/**
 * Something that happened on a node, as told by one record. Narrow it by `type`, or name one type
 * as in `KubeletEvent<'pod-started'>`. {@link KubeletEventMap} describes each.
 */
export type KubeletEvent<Type extends keyof KubeletEventMap = keyof KubeletEventMap> = {
  [Each in Type]: EventBase<Each> & KubeletEventMap[Each];
}[Type];
