const ROUNDS = 15;
/** A slow peer gets fewer rounds than the rest. */
const MAX_MS_EACH = 8000;

/** The median milliseconds of each function. They take turns, so that a busy spell hits them alike. */
export function measure(runs) {
  const samples = runs.map(() => []);
  for (const run of runs) run();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, run] of runs.entries()) {
      if (round >= 3 && samples[index].reduce((sum, ms) => sum + ms) > MAX_MS_EACH) continue;
      const start = performance.now();
      run();
      samples[index].push(performance.now() - start);
    }
  }
  return samples.map((list) => list.toSorted((a, b) => a - b)[list.length >> 1]);
}

/** A ratio beside its goal, if it has one. A miss does not fail the run. */
function formatRatio(ratio, goal) {
  const verdict =
    goal === undefined ? '' : `  goal ${goal.toFixed(2)} ${ratio > goal ? 'missed' : 'met'}`;
  return `${ratio.toFixed(2).padStart(6)}x${verdict}`;
}

/** Prints each contender's speed, and its time against that of the first. `check` throws on a wrong result. */
export function compare(title, size, contenders) {
  console.log(`\n${title} (${(size / 1e6).toFixed(1)} MB)`);
  for (const { run, check } of contenders) check?.(run({ isChecked: true }));
  const medians = measure(contenders.map(({ run }) => run));
  for (const [index, { name, goal }] of contenders.entries()) {
    const speed = (size / 1000 / medians[index]).toFixed(0).padStart(5);
    console.log(
      `  ${name.padEnd(42)}${speed} MB/s ${formatRatio(medians[index] / medians[0], goal)}`,
    );
  }
}
