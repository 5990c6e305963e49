import { parseDuration } from '@kubeparse/core';
import { excerpt } from '@kubeparse/core/internal';
import { alternatives } from '../../general-rules/checks.js';
import { toInteger } from './counts.js';

/** One of the five fields of a schedule. Its `names` stand for the numbers from `min` on. */
interface CronField {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly names?: readonly string[];
}

const FIELDS: readonly CronField[] = [
  { label: 'minute', min: 0, max: 59 },
  { label: 'hour', min: 0, max: 23 },
  { label: 'day of the month', min: 1, max: 31 },
  {
    label: 'month',
    min: 1,
    max: 12,
    names: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'],
  },
  {
    label: 'day of the week',
    min: 0,
    max: 6,
    names: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'],
  },
];

const SHORTHANDS = [
  '@yearly',
  '@annually',
  '@monthly',
  '@weekly',
  '@daily',
  '@midnight',
  '@hourly',
];
const EVERY = '@every ';

/** Says why the server's cron parser (`ParseStandard` of robfig/cron 3) refuses a schedule. */
export function findScheduleFault(schedule: string): string | undefined {
  if (schedule.startsWith(EVERY)) {
    return parseDuration(schedule.slice(EVERY.length)).diagnostics[0]?.message;
  }
  if (schedule.startsWith('@')) {
    if (SHORTHANDS.includes(schedule)) return undefined;
    return `${excerpt(schedule)} is not a schedule; use ${alternatives([...SHORTHANDS, '@every 2h'])}`;
  }

  const written = schedule.match(/\P{White_Space}+/gu) ?? [];
  if (written.length !== FIELDS.length) {
    const labels = FIELDS.map(({ label }) => label).join(', ');
    return `a schedule has ${FIELDS.length} fields (${labels}), but this has ${written.length}`;
  }
  for (const [index, field] of FIELDS.entries()) {
    // Empty items between commas are skipped.
    for (const item of written[index]?.match(/[^,]+/g) ?? []) {
      const advice = adviceOn(item, field);
      if (advice) return `${excerpt(item)} is not valid as the ${field.label}; ${advice}`;
    }
  }
  return undefined;
}

/** What to write in place of a bad item. An item is a value or a range, with an optional `/step`. */
function adviceOn(item: string, { min, max, names = [] }: CronField): string | undefined {
  const [range = '', step = '1', ...moreSteps] = item.split('/');
  if (moreSteps.length > 0 || (toInteger(step) ?? 0) <= 0) {
    return 'after one `/`, write a step of 1 or more';
  }
  const bounds = range.split('-');
  // The parser ignores whatever follows a wildcard, as in `*-5`.
  if (bounds[0] === '*' || bounds[0] === '?') return undefined;

  const values = bounds.map((bound) => {
    const index = names.indexOf(bound.toLowerCase());
    return index === -1 ? (toInteger(bound) ?? NaN) : min + index;
  });
  if (values.length > 2 || !values.every((value) => value >= min && value <= max)) {
    const byName = names.length > 0 ? ` or \`${names[0] ?? ''}\` to \`${names.at(-1) ?? ''}\`` : '';
    return `use ${min} to ${max}${byName}, a range of those, or \`*\``;
  }
  const [first = min, last = first] = values;
  return first > last ? 'a range cannot wrap around, so write it as two with a comma' : undefined;
}
