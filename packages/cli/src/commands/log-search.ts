import type { LogEntry } from '@kubeparse/klog';
import { InvalidArgumentError, Option } from 'commander';

/** The options of `logs` that search for text and show what is around a match. */
export interface SearchOptions {
  grep?: string[];
  ignoreCase?: boolean;
  context?: number;
  beforeContext?: number;
  afterContext?: number;
}

export function searchOptions(): Option[] {
  return [
    new Option(
      '-g, --grep <text>',
      'only entries that contain this text, in any of their lines; repeat it for alternatives',
    ).argParser((text, earlier: string[] | undefined) => [...(earlier ?? []), text]),
    new Option('-i, --ignore-case', 'let --grep ignore the difference between A and a'),
    new Option('-C, --context <count>', 'also print this many entries around each match'),
    new Option('-B, --before-context <count>', 'the same, only before a match'),
    new Option('-A, --after-context <count>', 'the same, only after a match'),
  ].map((option) => (option.flags.endsWith('<count>') ? option.argParser(countArgument) : option));
}

function countArgument(text: string): number {
  if (!/^\d{1,5}$/.test(text)) throw new InvalidArgumentError('Write a number from 0 to 99999.');
  return Number(text);
}

/**
 * Gives `print` the entries that pass and those around them, as grep does with lines. `afterGap`
 * says that entries were left out since the last that was printed.
 */
export function withContext(
  passes: (entry: LogEntry) => boolean,
  print: (entry: LogEntry, afterGap: boolean) => void,
  { context = 0, beforeContext = context, afterContext = context }: SearchOptions,
): (entry: LogEntry) => void {
  if (beforeContext + afterContext === 0) {
    return (entry) => {
      if (passes(entry)) print(entry, false);
    };
  }
  let before: LogEntry[] = [];
  let skipped = 0;
  let toPrint = 0;
  let hasPrinted = false;
  return (entry) => {
    if (passes(entry)) {
      const earlier = before.slice(Math.max(0, before.length - beforeContext));
      let afterGap = hasPrinted && skipped > earlier.length;
      for (const each of [...earlier, entry]) {
        print(each, afterGap);
        afterGap = false;
      }
      [before, skipped, toPrint, hasPrinted] = [[], 0, afterContext, true];
    } else if (toPrint > 0) {
      toPrint--;
      print(entry, false);
    } else {
      skipped++;
      // Dropping half at a time keeps the cost of an entry constant.
      if (beforeContext > 0 && before.push(entry) >= 2 * beforeContext)
        before.splice(0, beforeContext);
    }
  };
}
