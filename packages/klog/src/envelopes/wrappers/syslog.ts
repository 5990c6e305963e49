import { severityOfPriority } from '../../neighbours/levels.js';
import { type Wrapper, envelopeOf } from '../wrapper.js';

const RFC_5424 =
  /^<(\d{1,3})>1 (\S{1,40}) (\S{1,255}) (\S{1,48}) (\S{1,128}) \S{1,32} (?:-|(?:\[(?:[^\]\\]|\\.){1,2000}\]){1,20})(?: \uFEFF?|$)/;

/** Syslog as RFC 5424 lays it out. The older RFC 3164 layout is the journal's. */
export const syslog: Wrapper = (line) => {
  const match = RFC_5424.exec(line);
  if (!match) return undefined;
  const [, priority, timestamp, host, process, pid] = match.map((part) =>
    part === '-' ? undefined : part,
  );
  const payload = restoreControls(line.slice(match[0].length));
  return {
    payload,
    envelope: envelopeOf({ host, process, pid, timestamp }),
    severity: severityOfPriority(priority),
  };
};

/** rsyslog writes control characters in octal. Only a leading `#011` proves that it has done so. */
export function restoreControls(payload: string): string {
  if (!payload.startsWith('#011')) return payload;
  return payload.replace(/#0([0-3][0-7])/g, (_, octal: string) =>
    String.fromCharCode(parseInt(octal, 8)),
  );
}
