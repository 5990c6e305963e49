// The data that the generators of both the kubelet and the Pod package read.
import { readFileSync } from 'node:fs';

/** A gate's state, from one release until its next change. */
export interface GateSpan {
  from: string;
  stage: string;
  default: boolean;
  locked: boolean;
  defaultFromSource?: boolean;
}

/** A gate from the release that added it to the one that removed it. */
export interface GateHistory {
  stages: GateSpan[];
  removed: string | null;
}

/** A gate's state in the patch releases that differ from the rest of their minor release. */
export type GatePatch = { gate: string; from: string; to?: string } & (GateSpan | { stage: null });

export const readData = (path: string): unknown =>
  JSON.parse(readFileSync(new URL(`../data/${path}`, import.meta.url), 'utf8'));

export const minorOf = (version: string): number => Number(version.split('.')[1]);

export const { gates, patches } = readData('feature-gates.json') as {
  gates: Record<string, GateHistory>;
  patches: GatePatch[];
};

const data = readData('releases.json') as {
  releases: Record<string, { binary?: string; source: string | null }>;
};

/** The releases in the tables, oldest first. */
export const releases = Object.entries(data.releases).map(([version, { binary, source }]) => ({
  minor: minorOf(version),
  hasBinary: binary !== undefined,
  isProvisional: source === null,
}));

const minors = releases.map(({ minor }) => minor);
export const oldestMinor = Math.min(...minors);
export const newestMinor = Math.max(...minors);

/** The declarations that tell a package which releases it covers. */
export function releaseConstants(): string[] {
  const provisional = releases.filter((release) => release.isProvisional).map(({ minor }) => minor);
  return [
    `export const MINORS: readonly number[] = [${minors.join(', ')}];`,
    `export const PROVISIONAL_MINORS: readonly number[] = [${provisional.join(', ')}];`,
  ];
}
