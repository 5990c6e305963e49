import { joinPatterns } from '../patterns.js';
import { readStated } from './stated.js';

/** A shell's prompt that names the user and the host, as in `admin@node-a:~$ `. */
export const LOGIN_PROMPT =
  /^(?:\([\w.-]{1,64}\) )?\[?[\w.-]{1,64}@[\w.-]{1,253}[: ][^\s$#%]{0,255} ?[$#%](?: |$)/;

/** The shapes of line that no message has, though they state no time and no level. */
const OWN_LINE = /* @__PURE__ */ joinPatterns([
  '^(?:',
  // Headings and rules: tail, minikube, kubectl cluster-info dump, test runners, grep, Markdown.
  '(?:\\* )?==> .* <==\\s*$|={3,} \\S|-{3,} .* -{3,}\\s*$|(?:\\*|--|(?:```|~~~)\\w*)\\s*$',
  // Prompts that name no user: sh, bash in a container, PowerShell, zsh themes.
  '|(?:[\\w.:~/-]{1,64} ?)?\\$ \\S|(?:(?:ba)?sh-[\\d.]+|[~/]\\S{0,255} )# |PS [A-Z]:\\\\.{0,255}> |[➜❯] ',
  // A tag, as kubeadm and CI runners start their lines; a time of day; the time since boot.
  '|(?:##\\[\\w+\\]|\\[[A-Za-z][\\w/-]{1,40}\\] +\\S)|\\[?\\d\\d:\\d\\d:\\d\\d|\\[ *\\d+\\.\\d{6}\\]',
  ')',
]);

/** How pflag says that a flag is deprecated. */
export const FLAG_NOTICE = 'Flag (?:shorthand -|--)\\S{1,255} has been deprecated';

/** What a log can have before its first record, or between the records of two starts. */
const OPENING = /* @__PURE__ */ joinPatterns([
  '^(?:',
  FLAG_NOTICE,
  '|Error: |==> .* <==\\s*$|==== (?:START|END) logs ',
  '|-- (?:Boot|Reboot|Logs begin|Journal begins)|Log file created at: )',
]);

/** Whether a line without a header is known to be a log's own, so that what precedes it is a margin. */
export const opensLog = (text: string): boolean => OPENING.test(text);

/** What programs print beside klog without any of those marks. */
const NOTICE = /* @__PURE__ */ joinPatterns([
  '^(?:',
  '\\{\\s*".*\\}\\s*$', // a one-line JSON object
  '|(?:panic|fatal error): |error execution phase ',
  '|',
  FLAG_NOTICE,
  '|(?:\\* )?Log file created at: ',
  '|-- (?:Boot|Reboot|Logs begin|Journal begins|No entries).*--\\s*$|[\\w@.-]+\\.service: ', // systemd
  '|STEP: |<< Timeline', // ginkgo
  '|[+-] (?:\\S+ ){1,2}› \\S+$', // stern
  ')',
]);

/** The start of a line of logfmt, of logrus on a terminal, or of Go's own logger. */
const OTHER_LOGGER = /^(?:(?:time|ts|level)=|[A-Z]{4}\[\d|\d{4}\/\d\d\/\d\d \d\d:)/;

/** Text that was copied from a rendered page may have non-breaking spaces. */
export const withPlainSpaces = (text: string): string =>
  text.includes('\xa0') ? text.replaceAll('\xa0', ' ') : text;

/** Whether a header later in the line would be part of another program's message. */
export const mayQuoteRecord = (text: string): boolean =>
  OTHER_LOGGER.test(text) || NOTICE.test(text);

/**
 * Whether a line stands for itself, and so ends the record before it: it has a time or a level of
 * its own, or is a heading, a prompt or a known notice. `isIntroduced` says that the line before it
 * ends in a colon, as before the output of a command, where a level alone proves nothing.
 */
export function standsAlone(written: string, isIntroduced: boolean): boolean {
  const text = withPlainSpaces(written);
  if (OWN_LINE.test(text) || LOGIN_PROMPT.test(text) || NOTICE.test(text)) return true;
  const { time, severity } = readStated(text);
  return (
    time !== undefined || (severity !== undefined && (!isIntroduced || OTHER_LOGGER.test(text)))
  );
}
