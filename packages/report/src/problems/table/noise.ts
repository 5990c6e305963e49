import type { KnownProblem } from '../problem.js';

/** Warnings and errors that healthy programs log. */
export function noise(): KnownProblem<'noise'>[] {
  const row = (summary: string, pattern: RegExp): KnownProblem<'noise'> => ({
    type: 'noise',
    summary,
    impact: 'none',
    pattern,
  });
  return [
    row(
      'Delegated authentication is being set up',
      /extension-apiserver-authentication|Continuing without authentication configuration|authentication-tolerate-lookup-failure|No auth\w+-kubeconfig provided|^Auth\w+ is disabled|AnonymousAuth is not allowed|Neither --kubeconfig nor --master/,
    ),
    row(
      'The API server updates its own endpoints',
      /Resetting endpoints for master service|(?:remove|removing) (?:old )?endpoints from kubernetes service|refusing to erase all endpoints|Found stale data, removed previous endpoints/,
    ),
    row(
      'A watch ended and was started again',
      /required revision has been compacted|resourceVersion for the provided watch is too old|too old resource version|very short watch|^Terminating all watchers/,
    ),
    row(
      'A request to etcd took less than a second',
      /took too long(?: \(|: took )[\d.]+ms|^request stats$|^retrying of unary invoker failed: context canceled$/,
    ),
    row(
      'A note repeats another record',
      /^(?:Failed to stop sandbox$|Retrying syncing|journal has been rotated)/,
    ),
    row('Two writers changed one object', /the object has been modified|Precondition failed: UID/),
    row(
      'A client closed its connection',
      /not an metav1\.Status: .{0,60}context canceled$|^(?:Error proxying data|Error on socket receive|error encountered while streaming)|^http: superfluous|^no RequestInfo found/,
    ),
    row(
      'Statistics were not available yet',
      /unable to find data (?:in memory cache|for container)|Failed to process watch event|Error while processing event \(|garbage collection failed once|invalid capacity 0|no observation found for eviction signal|failed to construct signal|no imagefs label|Unable to fetch container log stats|[Ff]ailed to (?:create existing container|update stats for container|get system container stats)|Registration of the \w+ container factory|Rkt api service/,
    ),
    row(
      'A container or a Pod was already gone',
      /no relationship found between node|(?:ContainerStatus|DeleteContainer|RemoveContainer|get container status).{0,300}(?:not found|NotFound|No such container|does not exist)|RemoveStaleState|not found in pod's containers|No such container|container is stopping|^(?:cleaning up after shim|cleanup warnings)|shim disconnected/,
    ),
    row(
      'A mirror Pod already exists',
      /[Ff]ailed creating a mirror pod.{0,300}already exists|^Trying to delete pod|^Deleted mirror pod/,
    ),
    row(
      'A feature is deprecated, or not in use',
      /Skipping API .{1,80} has no resources|\b(?:is|are|now|been) deprecated|^(?:Setting (?:GA|deprecated)|unrecognized) feature gate|no cloud provider (?:provided|specified)|^Skipping "|unsupported in this build|insecure cipher|not recommended for production|simple token is not|^WARNING: (?:No|bridge-nf)|kernel does not support|nfacct|you can ignore this|skip (?:loading )?plugin|can't open port|quotas disabled|nodePortAddresses is unset/,
    ),
    row(
      'A program describes its start',
      /checkpoint is not found|duplicate metrics collector|assuming iptables proxy|[Ff]lexvolume plugin directory|Missing timestamp for Node|statusUpdateNeeded|resyncPeriod .{1,60} is smaller|Hairpin mode set|AddFlags more than once|unable to monitor quota|cache has not been filled|clusterCIDR not specified|finished without leader elect|failed to update managedFields|^FindExpandablePlugin| HINFO: |^plugin\/kubernetes: (?:Unhandled Error$|starting server with unsynced)/,
    ),
  ];
}
