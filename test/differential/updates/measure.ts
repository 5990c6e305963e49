import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { validateUpdate } from '../../../packages/pod/src/index.js';
import { type Changer, type Outcome, type RunOptions, measureAgreement } from '../agreement.js';
import { type Answer, answerOf, compareCauses } from '../compare.js';
import type { Loose } from '../scenarios.js';
import type { Server } from '../server.js';
import { edit, generateStarts } from './generate.js';
import { type Existing, noAnswer, store } from './store.js';

/** An update with the server's answer. */
export interface UpdateCase extends Answer {
  before: Loose;
  after: Loose;
  method: 'replace' | 'apply';
}

/** How many objects one run of kubectl applies, as starting it costs far more than a request. */
const OBJECTS_PER_RUN = 50;

/** kubectl merges the items of a list that repeat a key, where kubeparse reports the repeat. */
const APPLY_GOAL = 0.98;

/** Compares `validateUpdate` with dry runs of PUT requests, or of `kubectl apply`. */
export function measureUpdates(
  server: Server,
  method: UpdateCase['method'],
  options: RunOptions,
): Promise<boolean> {
  const drawStart = generateStarts(Math.ceil(options.count / 2), options.seed);
  return measureAgreement(
    { ...options, ...(method === 'apply' && { goal: APPLY_GOAL }) },
    async (changer, index) => {
      const existing: Existing[] = [];
      for (let at = 0; at < (method === 'apply' ? OBJECTS_PER_RUN : 1); at++) {
        const one = await store(server, drawStart(changer), `web-${index}-${at}`, changer);
        if (one) existing.push(one);
      }
      const cases = await (method === 'apply' ? apply : replace)(server, existing, changer);
      return cases.map((row) => outcomeOf(row, server.version));
    },
  );
}

/** Compares our answer with the one in a case. */
export function outcomeOf(row: UpdateCase, version: string): Outcome {
  const { before, after, method = 'replace', valid, stage, causes } = row;
  const errors = validateUpdate(before, after, { version, method }).filter(
    ({ severity }) => severity === 'error',
  );
  const isSameVerdict = valid === (errors.length === 0);
  const hasCauses = stage === 'validate';
  const differences = hasCauses || !isSameVerdict ? compareCauses(errors, causes, after) : [];
  if (!isSameVerdict) differences.push(row.message ?? 'no cause');
  // The rules for a new object have recorded cases of their own.
  const subjects = errors
    .filter(({ message }) => /existing|gated|must stay|only change|delete/.test(message))
    .map(({ code, path = '' }) => `${after.kind} ${code} ${path.replace(/\[.*\]/, '')}`);
  if (valid) subjects.push(`${after.kind} valid`);
  return { row, isValid: valid, isSameVerdict, hasCauses, differences, subjects };
}

async function replace(server: Server, existing: Existing[], changer: Changer) {
  const cases: UpdateCase[] = [];
  for (const { path, manifest, stored, hasLived } of existing.flatMap((one) => [one, one, one])) {
    const before = hasLived || changer.chance(50) ? stored : manifest;
    // A Job's own manifest can seldom replace it, which would hide every other verdict.
    const share = manifest.kind === 'Job' ? 90 : 60;
    const after = edit(before === stored && changer.chance(share) ? stored : manifest, changer);
    const response = await server.request('PUT', `${path}?dryRun=All`, after).catch(noAnswer);
    if (!response) continue;
    const answer = response.status === 200 ? { valid: true, causes: [] } : answerOf(response);
    cases.push({ before, after, method: 'replace', ...answer });
  }
  return cases;
}

/** kubectl prints the name of each object that the server took, so only verdicts are compared. */
async function apply({ kubeconfig }: Server, existing: Existing[], changer: Changer) {
  const edits = existing.map(({ manifest, stored, hasLived }) => ({
    before: hasLived || changer.chance(50) ? stored : manifest,
    after: edit(manifest, changer),
  }));
  // With its built-in types, kubectl makes the same patch without parsing OpenAPI for each object.
  const flags = [
    '--openapi-patch=false',
    '--dry-run=server',
    '--validate=false',
    '--output=name',
    '--filename=-',
  ];
  const places = [
    `--kubeconfig=${kubeconfig}`,
    `--cache-dir=${join(dirname(kubeconfig), 'cache')}`,
  ];
  const [stdout, stderr] = await new Promise<[string, string]>((resolve, reject) => {
    execFile(
      'kubectl',
      ['apply', ...flags, ...places],
      { maxBuffer: 2 ** 28 },
      (error, ...output) => {
        if (error && error.code !== 1) reject(error);
        else resolve(output);
      },
    ).stdin?.end(edits.map(({ after }) => JSON.stringify(after)).join('\n'));
  });
  const accepted = new Set(stdout.split('\n').map((line) => line.split('/')[1]));
  return edits.map(({ before, after }): UpdateCase => {
    const { name } = after.metadata;
    const message = stderr
      .split('\n')
      .findLast((line) => line.includes(`"${name}"`))
      ?.slice(-300);
    const valid = accepted.has(name);
    return {
      before,
      after,
      method: 'apply',
      valid,
      causes: [],
      ...(!valid && message && { message }),
    };
  });
}
