import { excerpt, warningOf } from '@kubeparse/core/internal';
import { type Location, type Report, locationOf, splitLines } from '../command.js';

/** One `Key=value` of a `[Service]` section, its continuation lines joined. */
export interface Setting {
  key: string;
  value: string;
  location: Location;
  /** It is from `systemctl show`, so its specifiers are already replaced. */
  isShown?: boolean;
  /** The words of a command that `systemctl show` prints. */
  words?: string[];
}

/** What is known of a unit's text. */
interface UnitSource {
  file: string | undefined;
  /** It is one whole file, and not something that a person copied. */
  isExact: boolean;
}

/** `systemctl cat` puts the path of each file above it, after an empty line. */
const FILE_HEADING = /^# (\/\S+\.(?:service|conf))\s*$/;
const SERVICE_KEY = /^(?:ExecStart|ExecStartPre|Environment|EnvironmentFile|UnsetEnvironment)$/;

export const looksLikeUnit = (text: string): boolean =>
  /^[ \t]*(?:\[(?:Unit|Service)\][ \t\r]*$|ExecStart=)/m.test(text);

/** The settings that make up the command line, from one file or from `systemctl cat`. */
export function readSettings(
  text: string,
  report: Report,
  { file, isExact }: UnitSource,
): Setting[] {
  const settings: Setting[] = [];
  const lines = splitLines(text);
  // An excerpt with no heading at all can only be of the service's section.
  let section = isExact || lines.some((line) => /^\s*\[/.test(line)) ? '' : '[Service]';
  let origin = { file, offset: 0 };
  let pending: { text: string; location: Location } | undefined;

  function finish(): void {
    if (!pending) return;
    const { location } = pending;
    const statement = pending.text.trim();
    pending = undefined;
    const equals = statement.indexOf('=');
    const key = statement.slice(0, Math.max(equals, 0)).trim();
    if (statement.startsWith('[')) {
      section = statement;
    } else if (statement.startsWith('-')) {
      const message = `systemd ignores ${excerpt(statement.split(/[=\s]/, 1).join(''))}: the line before must end in \`\\\`, with no space after it`;
      report(warningOf('unit/ignored', message, location));
    } else if (SERVICE_KEY.test(key) && section === '[Service]') {
      settings.push({ key, value: statement.slice(equals + 1).trim(), location });
    } else if (SERVICE_KEY.test(key)) {
      const message = `systemd ignores \`${key}\` outside a \`[Service]\` section`;
      report(warningOf('unit/ignored', message, location));
    }
  }

  for (const [index, line] of lines.entries()) {
    const heading = isExact ? undefined : FILE_HEADING.exec(line)?.[1];
    const isFirst = settings.length === 0 && section === '';
    if (heading !== undefined && (isFirst || !lines[index - 1]?.trim())) {
      finish();
      origin = { file: heading, offset: index + 1 };
    }
    // A comment does not end a continued line.
    if (/^\s*[#;]/.test(line)) continue;
    pending ??= { text: '', location: locationOf(origin.file, index + 1 - origin.offset) };
    const continues = endsInBackslash(line);
    pending.text += continues ? `${line.slice(0, -1)} ` : line;
    if (!continues) finish();
  }
  finish();
  return settings;
}

function endsInBackslash(line: string): boolean {
  let count = 0;
  while (line[line.length - 1 - count] === '\\') count++;
  return count % 2 === 1;
}
