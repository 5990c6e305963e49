import { severityOfName, severityOfPriority } from '../../neighbours/levels.js';
import { joinPatterns } from '../../patterns.js';
import { findRecord } from '../../records/read-record.js';
import { type Wrapper, envelopeOf } from '../wrapper.js';

// prettier-ignore
const PREFIX = /* @__PURE__ */ joinPatterns([
  '^(?:<(\\d{1,3})>|[a-z\\d]{3,8} *: *([a-z]{3,7}) *: )?(?:', // -r, -x
  '\\[ *\\+?\\d+\\.\\d{6}\\]', // since the boot, or since the line before
  '|\\[[A-Z][a-z][a-z][ \\d]\\d \\d\\d:\\d\\d\\]', // -H
  '|\\[(\\S{1,12} \\S{1,12} +\\d\\d? \\d\\d:\\d\\d:\\d\\d \\d{4})\\]', // -T
  '|(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d,\\d{6}[+-]\\d\\d:?\\d\\d)', // --time-format iso
  '|(?<=^kern.+)\\[([\\dT:.-]+Z)\\]:', // Talos
  ')(?:\\[ *[TC]\\d+\\])?(?: |$)',
]);
/** journalctl's `short-monotonic` has the same stamp. The kernel names a pid so only for a crash. */
const JOURNAL_WRITER = /^(?:\S+ )?(?:kernel|\S+\[\d+\]):(?! segfault)/;

/** The kernel's messages as `dmesg` prints them. They get the `process` that they have in the journal. */
export const dmesg: Wrapper = (line) => {
  const match = PREFIX.exec(line);
  if (!match) return undefined;
  const [prefix, priority, level, localTime, isoTime, talosTime] = match;
  const payload = line.slice(prefix.length);
  if (JOURNAL_WRITER.test(payload) || findRecord(payload) !== -1) return undefined;
  return {
    payload,
    envelope: envelopeOf({ process: 'kernel', timestamp: localTime ?? isoTime ?? talosTime }),
    severity: severityOfPriority(priority) ?? severityOfName(level),
  };
};
