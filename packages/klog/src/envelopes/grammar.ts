// The patterns of line prefixes, as text. The wrappers use them to take a prefix off a line, and a
// collapsed log is split where one starts.

/** RFC 3339, and journalctl's variant without a colon in the zone. */
export const ISO_TIME =
  '\\d\\d\\d\\d-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?(?:Z|[+-]\\d\\d:?\\d\\d)';

/** What follows the month in syslog's time, and in journalctl's `short` modes. */
export const DAY_AND_CLOCK = '\\d\\d? \\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?';

/** What follows the weekday in journalctl's `short-full` and `with-unit`. */
export const DATE_AND_ZONE = '\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)? [\\w+-]{1,6}';

/** What follows the time in the journal and in syslog. It captures host, process and pid. */
export const WRITER = ' (?:([\\w.-]{1,255}) )?([\\w.@/()\\\\-]{1,255})(?:\\[(\\d{1,10})\\])?:';

/** What follows the time in a container runtime's file. It captures the stream and the tag. */
export const CRI_TAGS = ' (stdout|stderr) ([FP])(?::\\S*)?';

/** `kubectl logs --prefix`. */
export const KUBECTL_PREFIX = '\\[pod/(?<pod>[\\w.-]{1,253})/(?<container>[\\w.-]{1,63})\\]';
