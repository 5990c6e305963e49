// Logs, metrics and traces.
import { parseQuantity, quantityToNumber } from '@kubeparse/core';
import { excerpt } from '@kubeparse/core/internal';
import { specOf } from '../../flags/table.js';
import {
  type Findings,
  type Subject,
  inRange,
  nanoseconds,
  needsGate,
  oneOf,
  problem,
} from './rule.js';

const MAX_VERBOSITY = 2 ** 31 - 1;
/** The flags of the text logger, which releases up to 1.25 have. */
const TEXT_ONLY_FLAG =
  /^(?:add-dir-header|(?:also)?logtostderr|log-(?:backtrace-at|dir|file|file-max-size)|one-output|skip-(?:log-)?headers|stderrthreshold)$/;

export function* logging(subject: Subject): Findings {
  const { config, flags, minor } = subject;
  const { format, flushFrequency, verbosity, vmodule = [], options } = config.logging ?? {};
  yield oneOf('logging.format', format, ['text', 'json']);
  yield needsGate(subject, 'logging.format', format === 'json', 'LoggingBetaOptions');
  yield inRange('logging.verbosity', verbosity, 0, MAX_VERBOSITY);
  if (minor >= 31 && nanoseconds(flushFrequency) <= 0) {
    yield problem('out-of-range', 'logging.flushFrequency', 'must be above 0s');
  }

  if (format !== 'text') {
    const why = 'works only with the log format `text`';
    if (vmodule.length > 0) yield problem('conflict', 'logging.vmodule', why);
    else if (minor < 23 && flags.vmodule?.length) yield problem('conflict', '--vmodule', why);
    for (const [name, value] of Object.entries(flags)) {
      const isChanged = TEXT_ONLY_FLAG.test(name) && String(value) !== specOf(name, minor)?.dumped;
      if (isChanged) yield problem('conflict', `--${name}`, why);
    }
  }
  for (const [index, item] of vmodule.entries()) {
    const path = ['logging', 'vmodule', index];
    if (!/^[^=,]+$/.test(item.filePattern)) {
      yield problem(
        'invalid',
        [...path, 'filePattern'],
        'must not be empty, nor have `=` or `,` in it',
      );
    }
    yield inRange([...path, 'verbosity'], item.verbosity, 0, MAX_VERBOSITY);
  }
  for (const logger of ['json', 'text'] as const) {
    const { splitStream = false, infoBufferSize = 0 } = options?.[logger] ?? {};
    const size = parseQuantity(infoBufferSize);
    const isBuffered = size.ok && quantityToNumber(size.value) !== 0;
    const path = `logging.options.${logger}`;
    yield needsGate(subject, `${path}.splitStream`, splitStream, 'LoggingAlphaOptions');
    yield needsGate(subject, `${path}.infoBufferSize`, isBuffered, 'LoggingAlphaOptions');
  }
}

export function* observation(subject: Subject): Findings {
  const { config, minor } = subject;
  const { enableSystemLogQuery: queries = false, showHiddenMetricsForVersion: hidden } = config;
  yield needsGate(subject, 'enableSystemLogQuery', queries, 'NodeLogQuery');
  if (queries && !config.enableSystemLogHandler) {
    yield problem('conflict', 'enableSystemLogQuery', 'needs `enableSystemLogHandler`');
  }
  if (hidden) yield oneOf('showHiddenMetricsForVersion', hidden, [`1.${minor - 1}`]);

  const { tracing } = config;
  yield needsGate(subject, 'tracing', tracing !== undefined, 'KubeletTracing');
  yield inRange('tracing.samplingRatePerMillion', tracing?.samplingRatePerMillion, 0, 1_000_000);
  if (tracing?.endpoint !== undefined && !isGrpcTarget(tracing.endpoint)) {
    const why = `is ${excerpt(tracing.endpoint)}; write \`host:port\`, or a dns, unix or unix-abstract URL`;
    yield problem('invalid', 'tracing.endpoint', why);
  }
}

function isGrpcTarget(endpoint: string): boolean {
  const url = endpoint.includes('//') ? endpoint : `dns://${endpoint}`;
  const [, host] = /^(?:dns|unix|unix-abstract):(?:\/\/)?([^/?#]*)/i.exec(url) ?? [];
  return (
    host !== undefined && !/\s/.test(host) && /^\d*$/.test(/:([^:\]]*)$/.exec(host)?.[1] ?? '')
  );
}
