import fc from 'fast-check';
import { workloadArbitrary } from '../../packages/pod/src/arbitraries/workload.js';
import { changerOf } from './changes.js';
import { generatePods } from './generate.js';
import type { Loose } from './scenarios.js';
import { schemaOf } from './schema.js';
import { WORKLOAD_SCENARIOS } from './workload-scenarios.js';
import { intoWorkload } from './workloads.js';

/**
 * Workloads that start out valid, or nearly, and are then changed in up to three of their own fields.
 * They start from a scenario, from the published generator, or from a changed Pod as their template.
 */
export function generateWorkloads(count: number, seed: number): Loose[] {
  const rich = fc.sample(workloadArbitrary(), { seed, numRuns: Math.ceil(count / 10) });
  const wrapped = generatePods(Math.ceil(count / 5), seed).map(intoWorkload);
  const workloads = fc.noBias(fc.infiniteStream(fc.noBias(fc.nat()))).map((numbers) => {
    const { pick, chance, change } = changerOf(() => numbers.next().value);
    const scenario = chance(65) ? pick(WORKLOAD_SCENARIOS) : undefined;
    const start = scenario?.workload ?? pick<Loose>(chance(50) ? rich : wrapped);
    const workload = JSON.parse(JSON.stringify(start));
    const { type, routes } = schemaOf(workload.kind);
    const all = [...routes.values()];
    const near = all.flat().filter((route) => scenario?.focus.test(route.join('.')));
    for (let left = pick([1, 1, 1, 2, 2, 3]); left > 0; left--) {
      const route = near.length > 0 && chance(80) ? pick(near) : pick(pick(all));
      // Only the last change may break a type, as the others rely on the workload's shape.
      change(workload, type, route, left === 1 && chance(4));
    }
    return workload;
  });
  return fc.sample(workloads, { seed, numRuns: count });
}
