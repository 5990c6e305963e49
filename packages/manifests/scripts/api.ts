import { readFileSync } from 'node:fs';

/** The first and the last 1.x release that have something. */
export type Releases = [first: number, last: number];

/** The content of `data/api.json`: the OpenAPI documents of all releases, merged. */
export interface Api {
  source: string;
  /** By API version and kind, such as `apps/v1 Deployment`. Only kinds that can be created. */
  kinds: Record<string, { struct: string; namespaced: boolean; releases: Releases }>;
  /** For each field of each struct, the types that it has had, in the decoder's notation. */
  structs: Record<string, Record<string, Record<string, Releases>>>;
}

export const API_FILE = new URL('../data/api.json', import.meta.url);

export function readApi(): Api {
  return JSON.parse(readFileSync(API_FILE, 'utf8')) as Api;
}

/** The struct or scalar inside any lists and maps. */
export function elementOf(type: string): string {
  return type.replace(/^(?:\[\]|\{\})+/, '');
}
