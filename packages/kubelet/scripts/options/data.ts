import { readdirSync } from 'node:fs';
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { minorOf, readData } from '../releases.js';

/** A flag as one release's binary showed it. */
export interface ObservedFlag {
  type: string;
  default: string;
  deprecated: boolean;
  field: string | null;
  pairSeparator?: string;
  splitsOnComma?: boolean;
}

/** A field of the configuration, by its struct tag. */
export interface ObservedField {
  type: string;
  pointer: boolean;
  since: string;
  removed: string | null;
}

interface Amendments {
  flags: Record<string, Record<string, null | string | Partial<ObservedFlag>>>;
  windowsFlags: Record<string, ObservedFlag>;
  defaults: Record<string, Record<string, JsonValue>>;
  itemTypes: Record<string, { name: string; about: string; reference: string; required: string[] }>;
  enums: Record<string, string[]>;
  gates: Record<string, { gate: string; example: JsonValue }>;
}

export const observedFlags = readData('kubelet-flags.json') as Record<
  string,
  Record<string, ObservedFlag>
>;

export const { fields } = readData('kubelet-config-fields.json') as {
  fields: Record<string, ObservedField>;
};

export const amendments = readData('kubelet-amendments.json') as Amendments;

/** The releases whose whole default configuration was observed, oldest first. */
export const observedDefaults = readdirSync(new URL('../../data/defaults', import.meta.url))
  .filter((name) => name.endsWith('.with-config.json'))
  .sort((a, b) => minorOf(a) - minorOf(b))
  .map((name) => ({
    minor: minorOf(name),
    withFile: readData(`defaults/${name}`) as JsonObject,
    flagsOnly: readData(`defaults/${name.replace('with-config', 'flags-only')}`) as JsonObject,
  }));
