import type { JsonValue } from '@kubeparse/core';
import type { Severity } from '../entry.js';

/** The names that loggers give their levels. logrus cuts them to four letters on a terminal. */
const LEVELS: readonly (readonly [RegExp, Severity])[] = [
  [/^(?:trace?|debug?|dbg|info?|notice)$/i, 'info'],
  [/^(?:warn(?:ing)?|wrn)$/i, 'warning'],
  [/^(?:err(?:or?)?|eror|dpanic)$/i, 'error'],
  [/^(?:fatal?|fatal error|panic?|crit(?:ical)?|alert|emerg(?:ency)?)$/i, 'fatal'],
];

export const severityOfName = (name: string | undefined): Severity | undefined =>
  name === undefined ? undefined : LEVELS.find(([pattern]) => pattern.test(name))?.[1];

/** The level in a syslog priority. Its low three bits count from 0, emergency, to 7, debug. */
export function severityOfPriority(priority: JsonValue | undefined): Severity | undefined {
  if (typeof priority !== 'string' || !/^\d{1,3}$/.test(priority)) return undefined;
  const level = Number(priority) % 8;
  return level <= 2 ? 'fatal' : level === 3 ? 'error' : level === 4 ? 'warning' : 'info';
}
