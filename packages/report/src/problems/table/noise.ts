/**
 * What healthy programs log as warnings and errors, each with its summary. A pattern matches the
 * start of the message or the innermost error, never a word in between. Words that are a fault in
 * other programs name their `component`.
 */
export const NOISE: readonly (readonly [summary: string, pattern: RegExp, component?: string])[] = [
  ['The add-on manager has no add-ons of some kind', /^no objects passed to/, 'kube-addon-manager'],
  [
    'Delegated authentication is being set up',
    /^(?:Unable to get configmap\/extension-apiserver|Error looking up in-cluster auth|Continuing without auth|To require authentication|No auth\w+-kubeconfig|Auth\w+ is disabled|AnonymousAuth is not|Neither --kubeconfig nor)/,
  ],
  [
    'The API server updates its own endpoints',
    /^(?:Resetting endpoints for master|(?:Unable to remove|Error removing) (?:old )?endpoints|Found stale data, removed)|Service default\/kubernetes is not allocated; repairing$/,
  ],
  [
    'The API server keeps its earlier limits on requests',
    /^Unable to derive new concurrency limits/,
  ],
  [
    'The API server stored an object without noting who set its fields',
    /^\[SHOULD NOT HAPPEN\] failed to update managedFields/,
  ],
  [
    'A watch ended, or a client fell back to another way',
    /^(?:Terminating all watchers|The watchlist request)|(?:revision has been compacted|provided watch is too old\.?|too old resource version: \d.*|Too large resource version: \d.*|no items received|falling back to slow path)$/,
  ],
  [
    'A request to etcd took less than a second',
    /^(?:apply request|etcdserver: .{0,900}) took too long(?: \(|: took )[\d.]+ms|^request stats$/,
  ],
  [
    'A note repeats another record',
    /^(?:Failed to stop sandbox$|Unable to write event \(retry limit|Retrying syncing|interesting pod\/)/,
  ],
  [
    'Two writers changed one object',
    /(?:the latest version and try again|informer cache is out of date|UID in object meta: ?\S*|because it is being terminated|\("lease not found"\))"?$/,
  ],
  [
    'A request was cancelled, or a connection was closed',
    /^(?:kex_exchange_identification|Error proxying data|Error on socket receive|error encountered while streaming|http: superfluous|no RequestInfo found|Unable to write all bytes|Error setting up exec|Proxy error: write failed|(?:embed: )?rejected connection.{0,60}EOF|\S{0,30} ?failed to receive watch request.{0,80}CANCEL|(?:http: TLS handshake error|.{0,120}(?:HandleStreams failed|failed to create ServerTransport)).{0,120}(?:EOF|reset by peer)"?$)|(?:context canceled|operation was canceled|broadcaster already stopped|sql: \w+ is closed|closed network connection|loopyWriter.{0,80}transport is closing"?)$/,
  ],
  [
    'A web server was asked for a file that it does not have',
    /^\d+#\d+: \*\d+ open\(\) .{0,400}No such file or directory\), client/,
  ],
  [
    'Statistics were not available',
    /^(?:Failed to process watch event|Error while processing event|Image garbage collection failed once|[Ee]viction manager: (?:no observation|failed to (?:construct|check))|Unable to (?:fetch (?:container|pod) log|find cadvisor) stats|ContainerStats resp: |Failed to get the info of the filesystem with.{0,600}cached partitions map|unable to read \/sys\/devices\/system\/cpu|unable to parse "max \d+" as a uint|Failed to get usage for snapshot.{0,400}no such file|Error getting (?:keys: empty key|volume limit)|[Ff]ailed to (?:create existing container|update stats|get system container stats|collect filesystem stats)|Failed updating cpu usage|Housekeeping took|Cannot read vendor id|Nodes topology is not available|loading cgroup for |failed to find cgroups of kubelet|Registration of the \w+ container factory|Factory "\w+" was unable to handle|Error trying to work out if we can handle|Unable to (?:find|get) network stats|Unable to get Process Stats|Could not get instant cpu stats|Set backoffDuration to|unable to determine file system type|error while reading "\/proc\/)|^(?!Image garbage).{0,900}(?:unable to find data in memory cache|no imagefs label for configured runtime)$/,
  ],
  [
    'A container or a Pod was already gone',
    /^(?:RemoveStaleState|\[cpumanager\] reconcileState: ignoring|copy shim log|ShouldRestart failed.{0,40}restart canceled|Container (?:\S+ )?not found in pod's|cleaning up after shim|cleanup warnings|shim disconnected|CNI failed to retrieve network namespace path|Failed to read pod IP from plugin.{0,400}(?:invalid network status for|terminated container)|\w+ cleanup: failed to (?:unmount IPC|delete container from containerd: no such)|stream copy error: reading from a closed fifo|Could not generate persistent MAC address|(?:ContainerStatus|(?:Delete|Remove|Stop)Container|ExecSync).{0,400}(?:(?<!file )not found|NotFound|does not exist|is stopping|CONTAINER_EXITED))|No such container: \w+"?$|(?<!fetch token.{0,300})no relationship found between node \S+ and this object"?$/,
  ],
  [
    'The controller manager has seen a new node',
    /^(?:Failed to update statusUpdateNeeded|Missing timestamp for Node|Can't get CPU or zone information)/,
  ],
  [
    'A mirror Pod is being replaced',
    /^(?:[Ff]ailed creating a mirror pod.{0,300}(?:already exists|no PriorityClass)|Trying to delete pod|Deleted mirror pod)/,
  ],
  [
    'A feature is deprecated, or not in use',
    /^(?:Skipping API |Your kernel does not support |Setting \w+ feature gate|unrecognized feature gate|Skipping "[\w-]+"$|Allowed annotations are specified|Skipping invalid sysctl.{0,300}with host net enabled$|No files matching import glob|Failed to check cloud provider has instance.{0,200}not present in|Could not set up iptables canary|Nameserver limits|Kube-proxy configuration may|Error cleaning up nftables|failed to send usage report|Failed to create nfacct|.{0,40}: \[?couldn't start monitor for.{0,120}unable to monitor quota|can't open port|could not use snapshotter \w+ in metadata plugin|failed to load plugin (?!.{0,200}(?:\.cri\b|CRI))|(?:WARNING: )?[^:]{0,200}\b(?:is|are|been) deprecated)|OpenAPI spec does not exist$/,
  ],
  [
    'A program describes its start',
    /^(?:Failed to read data from checkpoint|Failed to create registration probe file.{0,300}no such file|failed to load cni during init|failed to reload cni configuration(?!.{0,200}\.conf(?:list)?").{0,300}no network config found|(?:Writing|Failed to sync parent directory of) clean shutdown.{0,120}no such file|failed to initialize a tracing|Unable to read config path|failed to acquire lease [^:]*$|(?:etcdmain: )?forgot to set Type=notify|(?:auth: )?simple token is not crypto|Running http and grpc server on single port|Failed to (?:read|load) .{0,100}[Yy]ou can ignore this message|\w+ probe already exists|plugin\/kubernetes: Unhandled Error$|plugin\/errors: 2 \S+ HINFO)|(?:finished without leader elect|no cloud provider provided.{0,80})$/,
  ],
];
