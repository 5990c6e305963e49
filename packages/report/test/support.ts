import { parseLog } from '@kubeparse/klog';
import { extractReport } from '@kubeparse/report';

const clock = (second: number) =>
  new Date(Date.UTC(2025, 2, 7, 9, 0, second)).toISOString().slice(11, 19);

/** A journal line of any program, `second` seconds after 09:00. */
export const text = (second: number, process: string, body: string, host = 'n1') =>
  `Mar 07 ${clock(second)} ${host} ${process}[812]: ${body}`;

export const bare = (second: number, level: string, body: string) =>
  `${level}0307 ${clock(second)}.000000     812 a.go:1] ${body}`;

export const record = (second: number, level: string, body: string, host = 'n1') =>
  text(second, 'kubelet', bare(second, level, body), host);

export const error = (second: number, body: string) => record(second, 'E', body);
export const info = (second: number, body = '"Working"') => record(second, 'I', body);

export const syncError = (second: number, err: string, pod = 'shop/web-0') =>
  error(second, `"Error syncing pod, skipping" err=${JSON.stringify(err)} pod="${pod}"`);

/** One line every five seconds, from `first` to `last`. */
export const during = (first: number, last: number, line: (second: number) => string) =>
  Array.from({ length: (last - first) / 5 + 1 }, (_, index) => line(first + 5 * index));

/** The report of lines that are put in the order of their times. */
export const reportOf = (lines, options?) => {
  const sorted = lines.flat().toSorted((a, b) => a.slice(0, 15).localeCompare(b.slice(0, 15)));
  return extractReport(parseLog(sorted.join('\n')), options);
};

export const STARTED = '"Kubelet version" kubeletVersion="v1.34.1"';
export const REGISTERED = '"Successfully registered node" node="n1"';
export const REFUSED =
  'Get "https://192.0.2.1:6443/api/v1/nodes": dial tcp 192.0.2.1:6443: connect: connection refused';
export const DISK_FULL = 'write /var/lib/a: no space left on device';
export const UNKNOWN = 'cannot reach the moon';

export const fatal = (second: number, body = 'it is all over') => record(second, 'F', body);

/** The same error at each of the seconds. */
export const errors = (body: string, ...seconds: number[]) =>
  seconds.map((second) => error(second, body));

export const times = (count: number, line: string) => Array<string>(count).fill(line);

export const backOff = (second: number, container = 'app', pod = 'shop/web-0') =>
  syncError(
    second,
    `failed to "StartContainer" for "${container}" with CrashLoopBackOff: "back-off 10s restarting failed container=${container} pod=${pod.split('/').reverse().join('_')}(u1)"`,
    pod,
  );

export const probeFailed = (second: number, probe: string, pod = 'shop/web-0') =>
  info(
    second,
    `"Probe failed" probeType="${probe}" pod="${pod}" podUID="u1" containerName="app" probeResult="failure" output="dial tcp 192.0.2.8:8080: connect: connection refused"`,
  );

export const podStarted = (second: number, pod = 'shop/web-0') =>
  info(
    second,
    `"Observed pod startup duration" pod="${pod}" podStartSLOduration=2.1 podStartE2EDuration="2.1s"`,
  );

/** The lines of one container, as `kubectl cluster-info dump` prints them. */
export const inContainer = (container: string, pod: string, ...lines: (string | string[])[]) => [
  `==== START logs for container ${container} of pod ${pod} ====`,
  ...lines.flat(),
  `==== END logs for container ${container} of pod ${pod} ====`,
];

/** The report of lines in the given order. */
export const reportAsGiven = (...lines: (string | string[])[]) =>
  extractReport(parseLog(lines.flat().join('\n')));
