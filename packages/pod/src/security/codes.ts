/** The controls of the Pod Security Standards, as diagnostic codes. Later releases may add to them. */
export type PodSecurityCode =
  | 'security/host-process'
  | 'security/host-namespaces'
  | 'security/privileged'
  | 'security/capabilities'
  | 'security/host-path'
  | 'security/host-ports'
  | 'security/host-probes'
  | 'security/app-armor'
  | 'security/se-linux'
  | 'security/proc-mount'
  | 'security/seccomp'
  | 'security/sysctls'
  | 'security/volume-types'
  | 'security/privilege-escalation'
  | 'security/run-as-non-root'
  | 'security/run-as-user';
