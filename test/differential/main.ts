// Compares kubeparse's answers with those of a real API server; see docs/contributing.md.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { measureFormat } from './format.js';
import { GATES, needsLaterGate } from './gates.js';
import { generateWorkloads } from './generate-workloads.js';
import { generatePods } from './generate.js';
import { measureManifests } from './manifests/measure.js';
import { measure } from './measure.js';
import { recordCases, recordWorkloadCases } from './record-cases.js';
import { recordCorpus } from './record-corpus.js';
import { checkFixtures } from './security/fixtures.js';
import { measureSecurity } from './security/measure.js';
import { withServer } from './server.js';
import { measureUpdates } from './updates/measure.js';
import { measureWarnings } from './warnings/measure.js';

async function main(): Promise<void> {
  const { values: options } = parseArgs({
    options: {
      count: { type: 'string', default: '5000' },
      seed: { type: 'string', default: String(randomInt(2 ** 31)) },
      show: { type: 'string', default: '10' },
      workloads: { type: 'boolean' },
      manifests: { type: 'boolean' },
      security: { type: 'boolean' },
      'security-fixtures': { type: 'string' },
      updates: { type: 'boolean' },
      warnings: { type: 'boolean' },
      apply: { type: 'boolean' },
      format: { type: 'boolean' },
      'all-gates': { type: 'boolean' },
      'record-corpus': { type: 'string' },
      'record-cases': { type: 'string' },
    },
  });
  const { 'all-gates': allGates, 'record-corpus': corpus, 'record-cases': cases } = options;
  if (corpus) return withServer([], (server) => recordCorpus(server, corpus));

  const integer = (name: 'count' | 'seed' | 'show', least: number): number => {
    const value = Number(options[name]);
    if (Number.isSafeInteger(value) && value >= least) return value;
    throw new Error(`--${name} takes an integer of ${least} or more`);
  };
  const shown = integer('show', 0);
  const run = { count: integer('count', 1), seed: integer('seed', 0), shown, record: cases };
  if (options.format) return finish(measureFormat(run));
  const fixtures = options['security-fixtures'];
  if (fixtures !== undefined) return finish(checkFixtures(fixtures));
  if (options.manifests || options.security || options.updates || options.apply) {
    const isGoodEnough = await withServer(
      [],
      (server) => {
        console.log(`kube-apiserver ${server.version}, seed ${run.seed}`);
        if (options.manifests) return measureManifests(server, run);
        if (options.security) return measureSecurity(server, run);
        return measureUpdates(server, options.apply ? 'apply' : 'replace', run);
      },
      ['PodSecurity'],
    );
    return finish(isGoodEnough);
  }

  if (options.warnings) {
    const isGoodEnough = await withServer([], (server) => {
      console.log(`kube-apiserver ${server.version}, seed ${run.seed}`);
      return measureWarnings(server, run);
    });
    return finish(isGoodEnough);
  }

  const generated = (options.workloads ? generateWorkloads : generatePods)(run.count, run.seed);
  if (cases) return (options.workloads ? recordWorkloadCases : recordCases)(generated, cases);

  const objects = allGates ? generated.filter((object) => !needsLaterGate(object)) : generated;
  const isGoodEnough = await withServer(allGates ? GATES : [], (server) => {
    console.log(`kube-apiserver ${server.version}, seed ${options.seed}`);
    // Before 1.34 the server stores StatefulSets whose Pods it will refuse, and we refuse them.
    const judgesAll = Number(server.version.split('.')[1]) >= 34;
    const compared = objects.filter(({ kind }) => judgesAll || kind !== 'StatefulSet');
    return measure(server, compared, allGates ? undefined : server.version, shown);
  });
  finish(isGoodEnough);
}

function finish(isGoodEnough: boolean): void {
  if (!isGoodEnough) process.exitCode = 1;
}

await main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
});
