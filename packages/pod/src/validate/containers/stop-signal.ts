import { excerpt } from '@kubeparse/core/internal';
import type { PodSpec } from '../../generated/types.js';
import { checkChoice } from '../../general-rules/checks.js';
import type { Site } from '../../general-rules/site.js';

const LINUX_SIGNAL =
  /^SIG(?:ABRT|ALRM|BUS|CH?LD|CONT|FPE|HUP|ILL|INT|IOT?|KILL|PIPE|POLL|PROF|PWR|QUIT|SEGV|STKFLT|STOP|SYS|TERM|TRAP|TSTP|TTIN|TTOU|URG|USR[12]|VTALRM|WINCH|XCPU|XFSZ|RTMIN(?:\+(?:[1-9]|1[0-5]))?|RTMAX(?:-(?:[1-9]|1[0-4]))?)$/;

/** Checks the signal that stops a container, against those of the Pod's operating system. */
export function checkStopSignal(site: Site, signal: string | undefined, { os }: PodSpec): void {
  if (signal === undefined) return;
  if (!os) site.forbidden('`stopSignal` needs `os.name` in the Pod');
  else if (os.name === 'windows') checkChoice(site, signal, ['SIGKILL', 'SIGTERM']);
  else if (os.name === 'linux' && !LINUX_SIGNAL.test(signal)) {
    site.add(
      'pod/not-supported',
      `${excerpt(signal)} is not a Linux signal; use a name such as \`SIGTERM\``,
    );
  }
}
