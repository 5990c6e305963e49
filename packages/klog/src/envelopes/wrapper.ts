import type { JsonObject } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { Envelope, Severity } from '../entry.js';
import { parseJson } from '../fields/value-scanner.js';

/** What a {@link Wrapper} found in a line. */
export interface Unwrapped {
  /** The line as the program inside wrote it. */
  payload: string;
  /** What the wrapper says about it. Lines can be one record only if all but `timestamp` agree. */
  envelope?: Envelope;
  /** The level that the wrapper gives the line. A level in the line itself overrides it. */
  severity?: Severity | undefined;
  /** `true` if this is only a piece of a line, and the stream's next payload goes on with it. */
  partial?: boolean;
}

/**
 * Takes one layer off a line, or gives `undefined` for a line that is not wrapped in it.
 *
 * @example
 * ```ts
 * import { type Wrapper, parseLog } from 'kubeparse/klog';
 *
 * const compose: Wrapper = (line) => {
 *   const [, container, payload] = /^(\S+) +\| (.*)$/.exec(line) ?? [];
 *   return container && payload !== undefined ? { payload, envelope: { container } } : undefined;
 * };
 * const log = 'api | I0304 09:00:01.000002       1 run.go:9] Ready';
 * const [entry] = parseLog(log, { wrappers: [compose] });
 * if (entry?.kind === 'klog') console.log(entry.envelope?.container); // api
 * ```
 */
export type Wrapper = (line: string) => Unwrapped | undefined;

/** The built-in wrappers. Later releases may add names. */
export type WrapperName =
  | 'ansi'
  | 'cri'
  | 'dmesg'
  | 'docker'
  | 'github-actions'
  | 'grep'
  | 'journal'
  | 'json'
  | 'kubectl'
  | 'markdown'
  | 'stern'
  | 'syslog'
  | 'talos'
  | 'timestamp';

/** What the built-in wrappers can find. */
export interface WrapperMatch extends Unwrapped {
  /** The wrapper left the message out. */
  withheld?: boolean;
  /** The number that grep gave the line. */
  lineInFile?: number | undefined;
}

/** Builds an envelope from what a pattern captured, leaving out what is absent. */
export function envelopeOf(
  parts: Partial<Record<keyof Envelope | 'namespace', unknown>>,
): Envelope {
  const envelope: Record<string, string | number> = {};
  const { namespace } = parts;
  for (const key in parts) {
    const value = parts[key as keyof Envelope];
    if (!isText(value) || key === 'namespace') continue;
    if (key === 'pod' && isText(namespace)) envelope[key] = `${namespace}/${value}`;
    else if (key !== 'pid') envelope[key] = value;
    else if (/^\d{1,15}$/.test(value)) envelope[key] = Number(value);
  }
  return envelope;
}

/** Whether a value is a string with something in it. */
export const isText = (value: unknown): value is string =>
  typeof value === 'string' && value !== '';

/** A wrapper that is a prefix. The pattern's named groups are the fields of its envelope. */
export function prefixWrapper(pattern: RegExp): Wrapper {
  return (line) => {
    const match = pattern.exec(line);
    if (!match) return undefined;
    const payload = line.slice(match[0].length);
    return match.groups ? { payload, envelope: envelopeOf(match.groups) } : { payload };
  };
}

/** The object that a line is, if it has the key. Looking for that first spares other lines the parser. */
export function objectWith(key: string, line: string): JsonObject | undefined {
  const value = /^ *\{/.test(line) && line.includes(key) ? parseJson(line) : undefined;
  return isJsonObject(value) ? value : undefined;
}
