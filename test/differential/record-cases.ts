import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ask, errorsOf } from './compare.js';
import { POD_EDGE_CASES, WORKLOAD_EDGE_CASES } from './edge-cases.js';
import { GATES, needsLaterGate } from './gates.js';
import type { Loose } from './scenarios.js';
import { heldFields } from './schema.js';
import { type Server, withServer } from './server.js';
import { shrink } from './shrink.js';
import { intoWorkload } from './workloads.js';

/** Longer cases are left to tests that build their input. */
const MAX_LENGTH = 1200;

/**
 * Keeps one small object for each rule that the Pods break and for each struct that a valid one
 * holds, with the server's answer, so that the unit tests have outside truth without a server.
 */
export async function recordCases(pods: Loose[], folder: string): Promise<void> {
  const seen = new Set<string>();
  await withServer([], async (server) => {
    const objects = [...pods, ...pods.map(intoWorkload)];
    await write(server, folder, 'default-gates.jsonl', [
      ...POD_EDGE_CASES,
      ...(await choose(objects, server.version, seen)),
    ]);
  });
  await withServer(GATES, async (server) => {
    const objects = pods.filter((pod) => !needsLaterGate(pod));
    await write(server, folder, 'all-gates.jsonl', [
      ...POD_EDGE_CASES,
      ...(await choose(objects, undefined, seen)),
    ]);
  });
}

/** The same for workloads: one for each rule, and one for each field that a valid one holds. */
export async function recordWorkloadCases(workloads: Loose[], folder: string): Promise<void> {
  await withServer([], async (server) => {
    const chosen = await choose(workloads, server.version, new Set());
    await write(server, folder, 'workloads.jsonl', [...WORKLOAD_EDGE_CASES, ...chosen]);
  });
}

async function write(server: Server, folder: string, name: string, objects: Loose[]) {
  const rows: string[] = [];
  for (const object of objects)
    rows.push(`${JSON.stringify({ object, ...(await ask(server, object)) })}\n`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), rows.join(''));
  console.log(`${name}: ${rows.length} cases`);
}

async function choose(
  objects: Loose[],
  version: string | undefined,
  seen: Set<string>,
): Promise<Loose[]> {
  const chosen: Loose[] = [];
  for (const object of objects) {
    const subjects = subjectsOf(object, version);
    const wanted = subjects.find((subject) => !seen.has(subject));
    if (wanted === undefined) continue;
    const small = await shrink(object, (candidate) => {
      const left = subjectsOf(candidate, version);
      return left.includes(wanted) && left.every((subject) => subjects.includes(subject));
    });
    if (JSON.stringify(small).length > MAX_LENGTH) continue;
    for (const subject of subjectsOf(small, version)) seen.add(subject);
    chosen.push(small);
  }
  return chosen;
}

/** The rules that an object breaks or, if there are none, the structs that it holds. */
function subjectsOf(object: Loose, version: string | undefined): string[] {
  const errors = errorsOf(object, version);
  if (errors.length > 0) {
    return errors.map(({ code, path = '', message }) => {
      if (/wrong-type|malformed-value|out-of-range/.test(code)) return code;
      const field = path
        .replace(/\[[^\]]*\]/g, '')
        .split('.')
        .slice(-2)
        .join('.');
      return `${code} ${field} ${message.replace(/`[^`]*`|-?\d+|an empty string/g, '')}`;
    });
  }
  const fields = [...heldFields([object])];
  if (object.kind !== 'Pod') return fields;
  return fields.map((field) => `${field.split('.')[0]} in ${version}`);
}
