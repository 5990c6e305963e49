import { createLogFilter, createLogParser } from '@kubeparse/klog';
import { InvalidArgumentError } from 'commander';

const DATE =
  /^(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(?:[T ]([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.\d{1,9})?)?(Z|[+-].+)?)?$/;

export function timeArgument(since: string): string {
  try {
    createLogFilter({ since });
  } catch {
    throw new InvalidArgumentError(
      'Write it like 09:15, 09:15:21, "03-07 09:15" or 2025-03-07T09:15:21Z.',
    );
  }
  return since;
}

export function utcOffsetArgument(text: string): number {
  const [matched, sign, hours = 0, minutes = 0] =
    /^(?:Z|UTC|([+-])(0\d|1[0-4])(?::?([0-5]\d))?)$/.exec(text) ?? [];
  if (!matched) throw new InvalidArgumentError('Write the zone like +01:00, -05:00 or Z.');
  const offset = Number(hours) * 60 + Number(minutes);
  return sign === '-' ? 0 - offset : offset;
}

export function yearArgument(text: string): number {
  if (!/^[12]\d{3}$/.test(text)) throw new InvalidArgumentError('Write the year with four digits.');
  return Number(text);
}

export function timeZoneArgument(timeZone: string): string {
  try {
    createLogParser({ timeZone });
  } catch {
    throw new InvalidArgumentError('Write the IANA name of a zone, like Europe/Berlin or UTC.');
  }
  return timeZone;
}

/** A time without a zone is taken as UTC, which is near enough to choose a year. */
export function referenceTimeArgument(text: string): Date {
  if (text === 'now') return new Date();
  const [, year, month, day, hour = 0, minute = 0, second = 0, zone = 'Z'] = DATE.exec(text) ?? [];
  if (!(Number(year) >= 1970 && Number(year) < 3000)) {
    throw new InvalidArgumentError('Write it like 2025-03-07, 2025-03-07T09:15:21Z or now.');
  }
  const date = Date.UTC(Number(year), Number(month) - 1, Number(day));
  const minutes = Number(hour) * 60 + Number(minute) - utcOffsetArgument(zone);
  return new Date(date + (minutes * 60 + Number(second)) * 1000);
}
