import { type WrapperName, createLogParser } from '@kubeparse/klog';
import { InvalidArgumentError, Option } from 'commander';
import type { LogOptions } from '../input/log.js';
import {
  referenceTimeArgument,
  timeZoneArgument,
  utcOffsetArgument,
  yearArgument,
} from './time-arguments.js';

/** The options that say how a log is to be read. */
export interface ReadingOptions {
  year?: number;
  referenceTime?: Date;
  utcOffset?: number;
  timeZone?: string;
  wrapper?: WrapperName[];
}

export function readingOptions(): Option[] {
  return [
    new Option('--year <year>', 'the year of the first record').argParser(yearArgument),
    new Option(
      '--reference-time <time>',
      'when the log ends, as RFC 3339, a date or now; it gives the year where the log has none',
    ).argParser(referenceTimeArgument),
    new Option('--time-zone <name>', "the zone of the writer's clock, such as Europe/Berlin")
      .argParser(timeZoneArgument)
      .conflicts('utcOffset'),
    new Option('--utc-offset <+hh:mm>', 'the same as a fixed offset').argParser(utcOffsetArgument),
    new Option(
      '--wrapper <name>',
      'what is around each line, outermost first, or none; may be repeated (default: detect)',
    ).argParser(addWrapper),
  ];
}

export function toLogOptions(options: ReadingOptions): LogOptions {
  const { year, referenceTime, utcOffset, timeZone, wrapper } = options;
  return { year, referenceTime, utcOffsetMinutes: utcOffset, timeZone, wrappers: wrapper };
}

function addWrapper(name: string, earlier: readonly WrapperName[] | undefined): WrapperName[] {
  const wrappers = [...(earlier ?? []), ...(name === 'none' ? [] : [name as WrapperName])];
  try {
    // The library knows the names, and lists them when it is given another.
    createLogParser({ wrappers });
  } catch (error) {
    throw new InvalidArgumentError(`${(error as Error).message}.`);
  }
  return wrappers;
}
