// `systemctl status` of a unit that does not run, which has a command but no row of a process.
import { warningOf } from '@kubeparse/core/internal';
import { gapOf } from '../../gaps.js';
import { type FoundCommand, type Report, locationOf } from '../command.js';
import { dropLastFlag } from '../process-list.js';
import { findInvocation, rejoinValues } from '../program.js';
import { readService } from './service.js';

/** The line with the command that systemd ran last. Its variables are not filled in. */
export const LAST_PROCESS = /^[ \t>]*Process: \d+ ExecStart=(.*)/m;
const OUTCOME = ' (code=';

export function readFailedStatus(
  lines: readonly string[],
  file: string | undefined,
  report: Report,
): FoundCommand[] {
  return lines.flatMap((line, index) => {
    const text = LAST_PROCESS.exec(line)?.[1];
    if (text === undefined) return [];
    const [value = '', outcome] = text.split(OUTCOME);
    const words = rejoinValues(value.trim().split(/ +/));
    if (!findInvocation(words)) return [];
    const location = locationOf(file, index + 1);
    const cutAt = words.findIndex((word) => /…|\.\.\./.test(word));
    const isCut = outcome === undefined || cutAt !== -1;
    if (isCut) {
      if (cutAt !== -1) words.length = cutAt + 1;
      dropLastFlag(words);
      const message = 'the line is cut off, so flags may be missing; use `systemctl status --full`';
      report(warningOf('command/truncated', message, location));
    }
    const setting = { key: 'ExecStart', value, words, location, isShown: true };
    const command = readService([setting], {}, report, false);
    return command
      ? { ...command, ...(isCut && { gap: gapOf('partial-input', 'the command is cut off') }) }
      : [];
  });
}
