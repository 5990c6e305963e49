import type { Release } from '../../defaults/release.js';
import type { JobSpec } from '../../generated/workload-types.js';
import { checkChoice, checkLength, checkRequired, given } from '../../general-rules/checks.js';
import { DNS_SUBDOMAIN, type Format } from '../../general-rules/formats.js';
import type { Site } from '../../general-rules/site.js';
import { checkNotNegative } from './counts.js';
import { checkFailurePolicy } from './failure-policy.js';
import { checkSuccessPolicy } from './success-policy.js';
import { checkTemplate } from './template.js';

const MAX_CONTROLLER_NAME = 63;
/** The most Pods that an Indexed Job runs at once, and the most indexes that may fail. */
const MAX_INDEXES = 100_000;
/** The same, for a Job with more than `MAX_INDEXES` completions that counts failures by index. */
const MAX_INDEXES_OF_HUGE_JOB = 10_000;

const CONTROLLER_NAME: Format = {
  test: (text) => DNS_SUBDOMAIN.test(/^([^/]*)\/[\w/.~%!$&'()*+,;=:-]+$/.exec(text)?.[1] ?? ''),
  expected: 'the name of a controller: use a domain and a path, such as `example.com/controller`',
};

/** Checks what the spec of a Job has in common with the Job template of a CronJob. */
export function checkJobSpec(site: Site, spec: JobSpec, release: Release): void {
  checkNotNegative(
    site,
    spec,
    'parallelism',
    'completions',
    'activeDeadlineSeconds',
    'backoffLimit',
    'backoffLimitPerIndex',
    'maxFailedIndexes',
    'ttlSecondsAfterFinished',
  );
  if (spec.managedBy !== undefined) {
    checkRequired(site.at('managedBy'), spec.managedBy, CONTROLLER_NAME);
    checkLength(site.at('managedBy'), spec.managedBy, MAX_CONTROLLER_NAME);
  }
  checkCompletionMode(site, spec);
  checkFailurePolicy(site.at('podFailurePolicy'), spec);
  checkReplacementPolicy(site.at('podReplacementPolicy'), spec);
  checkTemplate(site.at('template'), spec.template, release);
  checkPodsEnd(site.at('template', 'spec', 'restartPolicy'), spec);
}

function checkCompletionMode(site: Site, spec: JobSpec): void {
  const { completionMode = 'NonIndexed' } = spec;
  checkChoice(site.at('completionMode'), completionMode, ['NonIndexed', 'Indexed']);
  if (spec.maxFailedIndexes !== undefined && spec.backoffLimitPerIndex === undefined) {
    site.at('backoffLimitPerIndex').required('`maxFailedIndexes` needs `backoffLimitPerIndex`');
  }
  if (completionMode === 'Indexed') {
    checkIndexed(site, spec);
    return;
  }
  // Under a mode that it does not know, the server objects only to the success policy.
  const indexedOnly =
    completionMode === 'NonIndexed'
      ? given(spec, ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'])
      : given(spec, ['successPolicy']);
  for (const name of indexedOnly) {
    site.at(name).key().invalid(`\`${name}\` needs \`completionMode: Indexed\``);
  }
}

function checkIndexed(site: Site, spec: JobSpec): void {
  const { completions, maxFailedIndexes } = spec;
  if (completions === undefined)
    site.at('completions').required('an Indexed Job needs `completions`');
  else if (maxFailedIndexes !== undefined && maxFailedIndexes > completions) {
    const message = `\`maxFailedIndexes\` cannot be more than \`completions\` (${completions})`;
    site.at('maxFailedIndexes').invalid(message);
  }

  const isHuge = (completions ?? 0) > MAX_INDEXES && spec.backoffLimitPerIndex !== undefined;
  const [job, max] = isHuge
    ? [
        `a Job with \`backoffLimitPerIndex\` and over ${MAX_INDEXES} completions`,
        MAX_INDEXES_OF_HUGE_JOB,
      ]
    : ['an Indexed Job', MAX_INDEXES];
  if (isHuge && maxFailedIndexes === undefined) {
    site.at('maxFailedIndexes').required(`${job} needs \`maxFailedIndexes\``);
  }
  for (const name of ['parallelism', 'maxFailedIndexes'] as const) {
    if ((spec[name] ?? 0) > max) site.at(name).invalid(`in ${job}, \`${name}\` is at most ${max}`);
  }
  checkSuccessPolicy(site.at('successPolicy'), spec);
}

function checkReplacementPolicy(site: Site, spec: JobSpec): void {
  const { podReplacementPolicy: policy = 'Failed' } = spec;
  if (!spec.podFailurePolicy) checkChoice(site, policy, ['TerminatingOrFailed', 'Failed']);
  else if (policy !== 'Failed') {
    const message = 'a Job with a `podFailurePolicy` needs `podReplacementPolicy: Failed`';
    site.add('pod/not-supported', message);
  }
}

function checkPodsEnd(site: Site, { template, podFailurePolicy }: JobSpec): void {
  const { restartPolicy } = template.spec;
  if (restartPolicy === 'Always') {
    site.required(
      'the Pods of a Job must be able to end; set `restartPolicy` to `OnFailure` or `Never`',
    );
  } else if (restartPolicy === 'OnFailure' && podFailurePolicy) {
    site.invalid('a Job with a `podFailurePolicy` needs `restartPolicy: Never`');
  }
}
