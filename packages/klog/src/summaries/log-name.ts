/** What logrotate, the kubelet and gzip put after the name of a log that was rotated. */
const ROTATION = /(?<=\.log|\.txt|messages|syslog)(?:[.-]\d[\d.T_-]{0,30})?(?:\.gz)?$/;
/** What Rancher's and Talos's collectors put after the name of a container's earlier run. */
const EARLIER_RUN = /-(?:previous|exited)(?=(?:\.log)?$)/;

/** The name that the rotated files and earlier runs of one log share: `kubelet.log` for `kubelet.log.2.gz`. */
export function logNameOf(source = ''): string {
  return source.replace(ROTATION, '').replace(EARLIER_RUN, '');
}
