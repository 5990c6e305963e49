import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { changerOf } from './changes.js';

const MIN_VALID = 1 / 4;

export type Changer = ReturnType<typeof changerOf>;

/** One case, after the server and kubeparse have both answered. */
export interface Outcome {
  /** The input and the server's answer, as a row of a recorded file. */
  row: object;
  isValid: boolean;
  isSameVerdict: boolean;
  /** Whether the server named the causes of a refusal. */
  hasCauses: boolean;
  /** The causes that only one side names. */
  differences: string[];
  /** What the case shows. A recording keeps the smallest case of each subject. */
  subjects: string[];
}

export interface RunOptions {
  count: number;
  seed: number;
  shown: number;
  /** The share of equal verdicts that is good enough. */
  goal?: number;
  /** The file to write the recording to. */
  record?: string | undefined;
}

/**
 * Compares `count` cases, prints the figures, and tells whether they are good enough. `draw` gives
 * no outcome for an input that the server refuses before it reaches the rules under test.
 */
export async function measureAgreement(
  { count, seed, shown, goal = 0.995, record }: RunOptions,
  draw: (changer: Changer, index: number) => Promise<Outcome[]>,
): Promise<boolean> {
  const outcomes: Outcome[] = [];
  for (let first = 0; outcomes.length < count; first += 8) {
    const batch = Array.from({ length: 8 }, (_, offset) =>
      draw(changerAt(seed + first + offset), first + offset),
    );
    outcomes.push(...(await Promise.all(batch)).flat());
  }
  outcomes.length = count;

  const kindOf = (text: string) => text.replace(/\[[^\]]*\]/g, '[]').replace(/".*/s, '');
  const different = smallestOfEach(outcomes, ({ isSameVerdict, differences }) =>
    differences
      .slice(0, 1)
      .map((text) => `${isSameVerdict ? 'causes' : 'verdict'}: ${kindOf(text)}`),
  );
  for (const [kind, { row }] of [...different].slice(0, shown)) {
    console.log(`${kind}\n  ${JSON.stringify(row).slice(0, 3000)}`);
  }
  if (record) {
    const kept = new Set(
      smallestOfEach(outcomes, ({ subjects, differences }) =>
        differences.length > 0 ? [] : subjects,
      ).values(),
    );
    writeFileSync(record, [...kept].map(({ row }) => `${JSON.stringify(row)}\n`).join(''));
  }

  const share = (label: string, among: Outcome[], counts: (outcome: Outcome) => boolean) => {
    const { length } = among.filter(counts);
    const percent = (Math.floor((length / among.length) * 1e4) / 100).toFixed(2);
    console.log(`${label}: ${length} of ${among.length} (${percent}%)`);
    return length / among.length;
  };
  const explained = outcomes.filter(({ hasCauses }) => hasCauses);
  const verdicts = share('equal verdicts', outcomes, ({ isSameVerdict }) => isSameVerdict);
  if (explained.length > 0)
    share('equal causes', explained, ({ differences }) => differences.length === 0);
  const valid = share('valid', outcomes, ({ isValid }) => isValid);
  console.log(`kinds of difference: ${different.size}`);
  return verdicts >= goal && valid >= MIN_VALID;
}

/** Each case has its own stream of choices, so the order of the answers cannot change the cases. */
function changerAt(seed: number): Changer {
  const [numbers] = fc.sample(fc.noBias(fc.infiniteStream(fc.noBias(fc.nat()))), {
    seed,
    numRuns: 1,
  });
  return changerOf(() => numbers?.next().value);
}

function smallestOfEach(outcomes: Outcome[], keysOf: (outcome: Outcome) => string[]) {
  const sizeOf = ({ row }: Outcome) => JSON.stringify(row).length;
  const smallest = new Map<string, Outcome>();
  for (const outcome of outcomes) {
    for (const key of keysOf(outcome)) {
      const other = smallest.get(key);
      if (!other || sizeOf(outcome) < sizeOf(other)) smallest.set(key, outcome);
    }
  }
  return smallest;
}
