import { type Answer, type Difference, ask, compare } from './compare.js';
import type { Loose } from './scenarios.js';
import { heldFields, possibleFields } from './schema.js';
import type { Server } from './server.js';
import { shrink } from './shrink.js';

const MIN_AGREEMENT = 0.995;
const MIN_VALID = 1 / 4;

const general = (text: string) =>
  text.replace(/\[[^\]]*\]|\.\d+/g, '[]').replace(/\b(init|ephemeral)Containers/, 'containers');
const kindOf = ({ aspect, details }: Difference) =>
  `${aspect} ${general(details[0] ?? '').replace(/: \S+ on the server.*/, '')}`;

/** Compares the answers on each object, prints the figures, and tells whether they are good enough. */
export async function measure(
  server: Server,
  objects: Loose[],
  version: string | undefined,
  shown: number,
): Promise<boolean> {
  const results: { object: Loose; answer: Answer; difference: Difference | undefined }[] = [];
  const queue = objects.entries();
  await Promise.all(
    Array.from({ length: 4 }, async () => {
      for (const [index, object] of queue) {
        const answer = await ask(server, object);
        results[index] = { object, answer, difference: compare(object, answer, version) };
      }
    }),
  );

  const kinds = new Map<string, Loose>();
  for (const { object, difference } of results)
    if (difference) kinds.set(kindOf(difference), object);
  for (const [kind, object] of [...kinds].slice(0, shown)) {
    const differenceOf = async (candidate: Loose) =>
      compare(candidate, await ask(server, candidate), version);
    const small = await shrink(object, async (candidate) => {
      const difference = await differenceOf(candidate);
      return difference !== undefined && kindOf(difference) === kind;
    });
    const { aspect, details = [] } = (await differenceOf(small)) ?? {};
    const text = [
      `${aspect}: ${details.slice(0, 3).join('; ')}`,
      `  ${JSON.stringify(small)}`,
    ].join('\n');
    console.log(
      text.replace(/(.)\1{19,}/g, (run, letter) => `${letter}×${run.length}`).slice(0, 1500),
    );
  }

  const valid = results.filter(({ answer }) => answer.valid);
  const refused = results.filter(({ answer }) => answer.stage === 'validate');
  const shares = [
    report('equal verdicts', results, ({ difference }) => difference?.aspect !== 'verdict'),
    report('equal causes', refused, ({ difference }) => !difference),
    report('equal defaults', valid, ({ difference }) => !difference),
  ];
  const validShare = report('valid', results, ({ answer }) => answer.valid);
  const causes = new Set(
    refused.flatMap(({ answer }) =>
      answer.causes.map(({ field, reason }) => reason + general(field)),
    ),
  );
  console.log(`kinds of cause: ${causes.size}; kinds of difference: ${kinds.size}`);
  const fields = possibleFields(objects);
  const reached = heldFields(objects);
  report('fields reached', fields, (field) => reached.has(field));
  const accepted = heldFields(valid.map(({ object }) => object));
  report('fields reached in valid objects', fields, (field) => accepted.has(field));
  return validShare >= MIN_VALID && shares.every((share) => share >= MIN_AGREEMENT);
}

function report<T>(label: string, items: T[], counts: (item: T) => boolean): number {
  const count = items.filter(counts).length;
  const share = count / items.length;
  console.log(
    `${label}: ${count} of ${items.length} (${(Math.floor(share * 1e4) / 100).toFixed(2)}%)`,
  );
  return share;
}
