// The specifiers of systemd.unit(5), such as `%H`.
import { warningOf } from '@kubeparse/core/internal';
import type { Location, Report } from '../command.js';

/** The specifiers that are the same for every system service. */
const FIXED: Readonly<Record<string, string>> = {
  '%': '%',
  C: '/var/cache',
  E: '/etc',
  L: '/var/log',
  S: '/var/lib',
  t: '/run',
};
/** A `%` before anything but a letter, a digit or another `%` is ordinary text. */
const SPECIFIER = /%([A-Za-z\d%])/g;
const NOT_A_SPECIFIER = /[\deFkKOQxXzZ]/;

/** The first specifier that systemd does not know, as in a URL's `%2F`. */
export function unknownSpecifierIn(text: string): string | undefined {
  return text.match(SPECIFIER)?.find((specifier) => NOT_A_SPECIFIER.test(specifier));
}

/** Replaces the fixed specifiers. The others stay, with a warning, and are added to `kept`. */
export function expandSpecifiers(
  text: string,
  location: Location,
  report: Report,
  kept?: Set<string>,
): string {
  return text.replace(SPECIFIER, (specifier, letter: string) => {
    const value = FIXED[letter];
    if (value !== undefined) return value;
    const message = `\`${specifier}\` is a specifier that only the node can fill in; a percent sign is \`%%\``;
    report(warningOf('command/unexpanded', message, location));
    kept?.add(specifier);
    return specifier;
  });
}
