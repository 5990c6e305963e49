import type { Release } from '../../defaults/release.js';
import type { CronJob, CronJobSpec } from '../../generated/workload-types.js';
import { checkChoice } from '../../general-rules/checks.js';
import { byteLength } from '../../general-rules/formats.js';
import { nameOf, nameSite } from '../../general-rules/metadata.js';
import type { Site } from '../../general-rules/site.js';
import { checkNotNegative } from './counts.js';
import { checkJobSpec } from './job-spec.js';
import { findScheduleFault } from './schedule.js';
import { findTimeZoneFault } from './time-zone.js';

/** The controller adds 11 characters to name a Job, whose name has at most 63. */
const MAX_NAME = 52;
const ZONE_PREFIX = /^(?:CRON_)?TZ=([^ ]*) /;

/** Checks a CronJob beyond the metadata that every object has. */
export function checkCronJob(
  root: Site,
  cronJob: CronJob,
  release: Release,
  stored?: CronJob,
): void {
  const { metadata, spec } = cronJob;
  const site = root.at('spec');
  if (byteLength(nameOf(metadata)) > MAX_NAME) {
    const generated = metadata.name ? '' : ', with the 5 that are generated';
    const message = `the name of a CronJob can have at most ${MAX_NAME} characters${generated}`;
    nameSite(root.at('metadata'), metadata).invalid(message);
  }

  // From 1.29, `validateScheduleFormat` takes a zone in a schedule only if the stored one has one.
  const allowsZone = release.minor < 29 || ZONE_PREFIX.test(stored?.spec.schedule ?? '');
  checkSchedule(site.at('schedule'), spec, allowsZone);
  const zoneFault = spec.timeZone === undefined ? undefined : findTimeZoneFault(spec.timeZone);
  if (zoneFault) site.at('timeZone').invalid(zoneFault);
  checkChoice(site.at('concurrencyPolicy'), spec.concurrencyPolicy, ['Allow', 'Forbid', 'Replace']);
  checkNotNegative(
    site,
    spec,
    'startingDeadlineSeconds',
    'successfulJobsHistoryLimit',
    'failedJobsHistoryLimit',
  );

  const job = site.at('jobTemplate', 'spec');
  const { selector, manualSelector } = spec.jobTemplate.spec;
  const message = 'each Job of a CronJob gets a generated selector; remove this field';
  if (selector) job.at('selector').key().invalid(message);
  if (manualSelector) job.at('manualSelector').key().add('pod/not-supported', message);
  checkJobSpec(job, spec.jobTemplate.spec, release);
}

function checkSchedule(site: Site, { schedule, timeZone }: CronJobSpec, allowsZone: boolean): void {
  if (schedule === '') {
    site.required('`schedule` is required, such as `0 3 * * *` or `@daily`');
    return;
  }
  const mayNameZone = allowsZone && timeZone === undefined;
  const [prefix, zone] = ZONE_PREFIX.exec(schedule) ?? [];
  let fault: string | undefined;
  if (prefix === undefined) fault = findScheduleFault(schedule);
  else if (!mayNameZone) fault = 'a schedule cannot name a time zone; use the field `timeZone`';
  else {
    const zoneFault = zone && zone !== 'Local' ? findTimeZoneFault(zone) : undefined;
    fault = zoneFault ?? findScheduleFault(schedule.slice(prefix.length).trim());
  }
  if (fault) site.invalid(fault);
}
