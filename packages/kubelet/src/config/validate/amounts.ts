import { parseQuantity, quantityToNumber } from '@kubeparse/core';
import { excerpt } from '@kubeparse/core/internal';
import { type Findings, type Problem, type Subject, type Where, problem } from './rule.js';

/** The maps of quantities, percentages and durations that the configuration holds as strings. */
const AMOUNT_MAPS = [
  'evictionHard',
  'evictionMinimumReclaim',
  'evictionSoft',
  'evictionSoftGracePeriod',
  'kubeReserved',
  'qosReserved',
  'systemReserved',
] as const;

/** Only Go's JSON decoder trims a quantity. The kubelet parses these strings as they are, and exits. */
export function* untrimmedAmounts({ config }: Subject): Findings {
  yield checkTrimmed('containerLogMaxSize', config.containerLogMaxSize);
  for (const field of AMOUNT_MAPS) {
    for (const [key, text] of Object.entries(config[field] ?? {}))
      yield checkTrimmed([field, key], text);
  }
}

function checkTrimmed(where: Where, text = ''): Problem | undefined {
  if (text === text.trim()) return undefined;
  return problem('invalid', where, `is ${excerpt(text)}; remove the whitespace around the value`);
}

/** -1, 0 or 1; `NaN` if the string is no quantity. */
export function signOf(text: string): number {
  const { value } = parseQuantity(text);
  return value ? Math.sign(quantityToNumber(value)) : NaN;
}
