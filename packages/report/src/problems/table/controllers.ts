import { MAX_RETRY_SECONDS } from '../faults.js';
import { table } from './row.js';

/** What the scheduler, the controllers and admission cannot do. */
export const CONTROLLERS = /* @__PURE__ */ table({
  'pod-unschedulable': {
    summary: 'The scheduler finds no node for a Pod',
    advice: "Compare the Pod's requests, selectors, tolerations and claims with the nodes.",
    impact: 'pod',
    pattern:
      /(?:\d|No) nodes are available|no nodes available to schedule|unbound (?:immediate )?PersistentVolumeClaims/,
    infoPattern: /^Pod \S+ is unschedulable/,
    symptomOf: ['node-group-failed', 'node-group-full', 'node-group-unfit'],
    closedBy: ['container-started', 'pod-bound'],
    retrySeconds: MAX_RETRY_SECONDS,
    normalAtStart: true,
  },
  'taint-eviction': {
    summary: 'A Pod was deleted because of a taint of its node, which may be lost',
    advice: 'See whether all nodes are ready: kubectl get nodes.',
    impact: 'pod',
    pattern: /^Deleting pod: taint-eviction-controller/,
    infoPattern: /^NoExecuteTaintManager is deleting/,
    symptomOf: ['node-lost', 'node-turned-not-ready'],
    // It may be the only trace of a lost node in a log, but people also set such taints.
    isDoubtful: true,
  },
  'node-group-full': {
    summary: 'The autoscaler cannot add nodes, because a group has its largest size',
    impact: 'pod',
    infoPattern: /^Skipping node group \S+ - max size reached/,
  },
  'node-group-unfit': {
    summary: 'An unschedulable Pod fits no node that the autoscaler could add to a group',
    advice: "Compare the Pod's requests, selectors and tolerations with the group's nodes.",
    // Another group may fit. So this ranks under any error that stops that one, and must last.
    impact: 'degraded',
    infoPattern: /^Pod \S+ can't be scheduled on /,
    symptomOf: ['node-group-full', 'cloud-access-denied'],
    normalAtStart: true,
    minRecords: 12,
  },
  'pod-not-created': {
    summary: 'A controller is not allowed to create its Pods',
    advice: 'The cause names the account, quota or policy that is in the way.',
    impact: 'pod',
    pattern: /^(?!Failed creating a mirror).{0,300}pods "[^"]*" is forbidden: (?!User)/,
    normalAtStart: true,
    minRecords: 3,
  },
  'job-failed': {
    summary: 'A Job has given up',
    advice: 'Read the log of its last Pod: kubectl logs job/NAME.',
    impact: 'pod',
    pattern: /Job (?:has reached the specified backoff limit|was active longer than)/,
    subject: / object="([^"]+)/,
    isLasting: true,
    // A later Job may have done its work, which the log does not show.
    isDoubtful: true,
  },
  'claim-unbound': {
    summary: 'A claim keeps waiting for a volume',
    advice: "Check the claim's StorageClass, and that its provisioner runs.",
    impact: 'pod',
    pattern: /aiting for a volume to be created|no persistent volumes available for this claim/,
    subject: / object="([^"]+)/,
    symptomOf: ['storage-class-missing', 'volume-failed'],
    minRecords: 12,
  },
  'storage-class-missing': {
    summary: 'A claim names a StorageClass that does not exist',
    advice: 'Create the class or a volume of that class, or correct the name in the claim.',
    impact: 'pod',
    pattern: /storageclass\S* "[^"]+" not found/,
    // A claim may be seen a moment before the volume that was made for it by hand.
    minRecords: 2,
  },
  'namespace-not-deleted': {
    summary: 'A namespace cannot be deleted, because objects are left in it',
    advice: 'See which they are: kubectl describe namespace NAME.',
    impact: 'degraded',
    pattern: /unexpected items still remain in namespace/,
    subject: /in namespace: (\S+)/,
    closedBy: ['settled'],
    normalAtStart: true,
    minRecords: 5,
  },
  'webhook-failed-open': {
    summary: 'An admission webhook does not answer, and requests skip it',
    advice: "Check the webhook's Pods and Service. Its rules are not applied meanwhile.",
    impact: 'degraded',
    pattern: /webhook, failing open/,
    subject: /webhook "([^"]+)"/,
  },
  'webhook-failed-closed': {
    summary: 'An admission webhook does not answer, and requests are refused (it fails closed)',
    advice: "Check the webhook's Pods and Service, or delete its configuration if it is gone.",
    impact: 'pod',
    pattern:
      /webhook, failing closed|Internal error occurred: failed calling (?:admission )?webhook/,
    subject: /webhook "([^"]+)"/,
  },
  'webhook-failed': {
    summary: 'A call to a webhook failed',
    advice: "Check the webhook's Pods and Service.",
    impact: 'degraded',
    pattern: /failed calling (?:admission )?webhook|conversion webhook for/,
    subject: /webhook "([^"]+)"/,
    symptomOf: ['webhook-failed-closed', 'webhook-failed-open'],
  },
  'aggregated-api-unavailable': {
    summary: 'An aggregated API is unavailable',
    advice: 'Find it with kubectl get apiservices, and check the Pods behind its Service.',
    impact: 'degraded',
    pattern:
      /failing or missing response from|[Oo]pen[Aa][Pp][Ii] spec|stale GroupVersion discovery|complete list of server APIs: \S+\/v|failed to discover some groups|couldn't get resource list for|metrics API: the server|could not get list of group versions|^error resolving \S+\/\S+: (?:no endpoints|service)/,
    subject: /\b(v\d\w*\.[\w.-]+\w)|(?:APIs:|list for) ([\w./-]+)/,
    normalAtStart: true,
    minRecords: 3,
  },
  'pod-metrics-missing': {
    summary: 'An autoscaler gets no metrics for its Pods',
    advice: 'This is normal while Pods start. If it lasts, see whether they are ready.',
    impact: 'degraded',
    pattern: /did not receive metrics for (?:targeted|any ready) pods/,
    subject: /metrics for (\w+\/[^\s:]+)/,
    minRecords: 12,
  },
  'proxy-config-refused': {
    summary: "A proxy of the service mesh refused istiod's settings, and keeps its old ones",
    advice: 'Correct the EnvoyFilter, Gateway or other object that the cause points to.',
    impact: 'degraded',
    pattern: /ADS:\w+: ACK ERROR /,
    // A proxy connects anew after about half an hour, and then refuses them again.
    retrySeconds: 2000,
    minRecords: 3,
  },
  'cloud-access-denied': {
    summary: "A controller lacks a permission in the cloud's account",
    advice: 'Give its role the action that the cause names.',
    impact: 'pod',
    pattern:
      /(?:is not|AccessDenied: Not) authorized to perform|AuthorizationFailed|googleapi: Error 403/,
  },
  'node-group-failed': {
    summary: 'The autoscaler cannot add nodes to a group, because its last attempt failed',
    advice: "Check the cloud's quota and capacity, and whether the group's new machines join.",
    impact: 'pod',
    pattern:
      /^(?:Scale-up timed out|Disabling scale-up) for node group|^Node group \S+ is not ready for scale/,
    subject: /group (\S+)/,
    symptomOf: ['cloud-access-denied'],
    retrySeconds: MAX_RETRY_SECONDS,
  },
});
