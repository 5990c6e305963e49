import * as fc from 'fast-check';
import type { CronJobSpec, JobSpec, PodFailurePolicyRule } from '../generated/workload-types.js';
import { podTemplate } from './template.js';
import { distinct, dnsLabel, few, merged, range, struct } from './values.js';

/** The spec of a plain, a work-queue or an Indexed Job, with or without a failure policy. */
export function jobSpec(): fc.Arbitrary<JobSpec> {
  const limits = struct(
    {},
    {
      activeDeadlineSeconds: range(1, 86_400),
      backoffLimit: range(0, 10),
      ttlSecondsAfterFinished: range(0, 86_400),
      suspend: fc.boolean(),
      managedBy: dnsLabel().map((name) => `example.com/${name.slice(0, 20)}`),
    },
  );
  return merged(merged(failureHandling(), completion()), limits);
}

/** The spec of a CronJob, with a schedule in any of its notations. */
export function cronJobSpec(): fc.Arbitrary<CronJobSpec> {
  return struct(
    { schedule: schedule(), jobTemplate: struct({ spec: jobSpec() }) },
    {
      timeZone: fc.constantFrom('Etc/UTC', 'Europe/Lisbon', 'America/Argentina/Ushuaia', 'EST'),
      concurrencyPolicy: fc.constantFrom('Allow', 'Forbid', 'Replace'),
      startingDeadlineSeconds: range(0, 3600),
      successfulJobsHistoryLimit: range(0, 10),
      failedJobsHistoryLimit: range(0, 10),
      suspend: fc.boolean(),
    },
  );
}

function failureHandling(): fc.Arbitrary<JobSpec> {
  return fc.oneof(
    struct(
      { template: fc.oneof(podTemplate('Never'), podTemplate('OnFailure')) },
      { podReplacementPolicy: fc.constantFrom('TerminatingOrFailed', 'Failed') },
    ),
    struct({
      template: podTemplate('Never'),
      podFailurePolicy: struct({ rules: few(failureRule()) }),
    }),
  );
}

function failureRule(): fc.Arbitrary<PodFailurePolicyRule> {
  const action = fc.constantFrom('FailJob', 'Ignore', 'Count');
  const values = distinct(range(1, 255), (code) => code).map((all) => all.sort((a, b) => a - b));
  const condition = struct(
    { type: fc.constantFrom('DisruptionTarget', 'example.com/Drained') },
    { status: fc.constantFrom('True', 'False') },
  );
  return fc.oneof(
    struct({ action, onExitCodes: struct({ operator: fc.constantFrom('In', 'NotIn'), values }) }),
    struct({ action, onPodConditions: few(condition, 2) }),
  );
}

function completion(): fc.Arbitrary<Partial<JobSpec>> {
  const parallelism = range(0, 20);
  // Each rule fits the smallest number of completions that is drawn.
  const rule = fc.oneof(
    struct({ succeededCount: range(1, 5) }),
    struct({ succeededIndexes: fc.constantFrom('0,1', '0,2-4') }, { succeededCount: range(1, 2) }),
  );
  const indexed = struct(
    { completionMode: fc.constant('Indexed'), completions: range(5, 1000) },
    { parallelism, successPolicy: struct({ rules: few(rule, 2) }) },
  );
  const perIndex = struct({ backoffLimitPerIndex: range(0, 3) }, { maxFailedIndexes: range(0, 5) });
  return fc.oneof(
    struct({}, { parallelism, completions: range(0, 20) }),
    indexed,
    merged(indexed, perIndex),
  );
}

function schedule(): fc.Arbitrary<string> {
  const field = (min: number, max: number, ...named: string[]): fc.Arbitrary<string> =>
    fc.oneof(
      fc.constantFrom('*', ...named),
      few(range(min, max)).map(String),
      range(1, max).map((step) => `*/${step}`),
      range(min, max).map((from) => `${from}-${max}`),
    );
  return fc.oneof(
    fc
      .tuple(
        field(0, 59),
        field(0, 23),
        field(1, 31, '?'),
        field(1, 12, 'jan'),
        field(0, 6, 'MON-FRI'),
      )
      .map((fields) => fields.join(' ')),
    fc.constantFrom('@hourly', '@daily', '@weekly', '@monthly', '@yearly', '@every 1h30m'),
  );
}
