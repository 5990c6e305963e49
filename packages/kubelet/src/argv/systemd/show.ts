// The output of `systemctl show`, which has a unit's settings after systemd has read them.
import { locationOf, splitLines } from '../command.js';
import { rejoinValues } from '../program.js';
import type { Setting } from './unit-file.js';

const PROPERTY = /^\s*(ExecStart(?:Pre)?|Environment|EnvironmentFiles?|UnsetEnvironment)=(.+)/;
const COMMAND = /argv\[\]=(.*?)(?: ; \w+=|$)/;
const FILE = /^(.*) \(ignore_errors=(yes|no)\)\s*$/;

export const looksLikeShow = (text: string): boolean => /^[ \t]*ExecStart=\{ path=/m.test(text);

/** The settings in the output, and whether it has every variable that the command can use. */
export function readShownSettings(
  text: string,
  file: string | undefined,
): { settings: Setting[]; hasAllVariables: boolean } {
  const settings = splitLines(text).flatMap((line, index): Setting | [] => {
    const [, key, value = ''] = PROPERTY.exec(line) ?? [];
    if (key === undefined) return [];
    const shown = { key, value, location: locationOf(file, index + 1), isShown: true };
    const command = COMMAND.exec(value)?.[1];
    if (command !== undefined) return { ...shown, words: rejoinValues(command.trim().split(/ +/)) };
    const [, path, optional] = FILE.exec(value) ?? [];
    if (path === undefined) return shown;
    return { ...shown, key: 'EnvironmentFile', value: optional === 'yes' ? `-${path}` : path };
  });
  // With `-p`, only the properties that were asked for are printed.
  const isWhole =
    /^(?:Id|FragmentPath)=/m.test(text) ||
    (/^EnvironmentFiles?=/m.test(text) && /^Environment=/m.test(text));
  return { settings, hasAllVariables: isWhole && !text.includes('[unprintable]') };
}
