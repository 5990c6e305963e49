// As in ParseThresholdConfig (pkg/kubelet/eviction/helpers.go), which runs after validation.
import { parseDuration } from '@kubeparse/core';
import { excerpt } from '@kubeparse/core/internal';
import { signOf } from './amounts.js';
import { type Findings, type Subject, problem } from './rule.js';

const SIGNAL =
  /^(?:(?:memory|allocatableMemory|pid)\.available|(?:node|image|container)fs\.(?:available|inodesFree))$/;
const FIRST_WITH_CONTAINER_FS = 29;
const THRESHOLD = 'a quantity above 0, or a percentage from 0% to 100%';

/** Each map of signals, the test of its values, and what that test expects. */
const FIELDS = [
  ['evictionHard', isThreshold, THRESHOLD],
  ['evictionSoft', isThreshold, THRESHOLD],
  ['evictionSoftGracePeriod', isGracePeriod, 'a duration such as `1m30s`'],
  ['evictionMinimumReclaim', isReclaim, 'a quantity from 0 up, or a percentage above 0%'],
] as const;

export function* eviction({ config, minor }: Subject): Findings {
  const isSignal = (name: string): boolean =>
    SIGNAL.test(name) && (minor >= FIRST_WITH_CONTAINER_FS || !name.startsWith('containerfs'));
  for (const [field, test, expected] of FIELDS) {
    for (const [signal, value] of Object.entries(config[field] ?? {})) {
      if (!isSignal(signal)) {
        const why = 'is not an eviction signal of this release, such as `memory.available`';
        yield problem('not-supported', [field, signal], why);
      } else if (!test(value.trim())) {
        yield problem('invalid', [field, signal], `is ${excerpt(value)}, and must be ${expected}`);
      }
    }
  }
  for (const [signal, value] of Object.entries(config.evictionSoft ?? {})) {
    const isOff = value === '0%' || value === '100%';
    if (isOff || Object.hasOwn(config.evictionSoftGracePeriod ?? {}, signal)) continue;
    const why = 'needs a duration in `evictionSoftGracePeriod`';
    yield problem('required', ['evictionSoft', signal], why);
  }
}

function isThreshold(value: string): boolean {
  const share = percentageOf(value);
  return (share >= 0 && share <= 100) || signOf(value) > 0;
}

function isReclaim(value: string): boolean {
  return percentageOf(value) > 0 || signOf(value) >= 0;
}

function isGracePeriod(value: string): boolean {
  return (parseDuration(value).value ?? -1) >= 0;
}

/** `NaN` if the string is no percentage. */
function percentageOf(value: string): number {
  return Number(/^([\d.e+-]+)%+$/i.exec(value)?.[1]);
}
