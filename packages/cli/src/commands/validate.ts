import type { Diagnostic } from '@kubeparse/core';
import { reviewFiles } from '@kubeparse/manifests';
import { type Command, Option } from 'commander';
import type { Context } from '../context.js';
import { type Ignoring, createIgnoring } from '../input/ignore.js';
import { readManifestFiles, readOldObjects } from '../input/manifest-files.js';
import { writeJsonArray } from '../output/json.js';
import { formatGithub } from '../views/ci/github.js';
import { formatJunit } from '../views/ci/junit.js';
import { writeSarif } from '../views/ci/sarif.js';
import {
  type FileResult,
  formatFindings,
  formatSkipped,
  formatVerdict,
  isUnrendered,
} from '../views/validate.js';
import { versionArgument } from './version-argument.js';

const FORMATS = ['text', 'json', 'github', 'sarif', 'junit'] as const;
type Format = (typeof FORMATS)[number];

interface ValidateOptions {
  kubernetesVersion?: string;
  strict?: boolean;
  warn?: boolean;
  security?: 'privileged' | 'baseline' | 'restricted';
  unrendered?: 'unknown' | 'error';
  listSkipped?: boolean;
  against?: string[];
  ignore?: string[];
  format: Format;
  json?: boolean;
}

const HELP = `
Pods, workloads, Services, Ingresses, ConfigMaps and Secrets are judged by the API server's rules,
and other built-in kinds by their schema. Custom resources are counted as not checked. In a folder,
patches, templates, test assertions and other files are skipped. Exits 1 on an error.

Examples:
  kubeparse validate manifests/ --ignore 'drafts/'
  helm template ./chart | kubeparse validate --kubernetes-version 1.34
  kubeparse validate --security restricted --against deployed/ manifests/
  kubeparse validate --json pod.yaml | jq -r '.[].path'`;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addValidateCommand(program: Command, context: Context): void {
  const command = program
    .command('validate')
    .description('find what a cluster would refuse in manifests')
    .argument('[files...]', 'YAML or JSON files, folders or globs; - is standard input')
    .addOption(
      new Option('--kubectl', 'give the verdict of kubectl apply (the default)').conflicts([
        'strict',
        'warn',
      ]),
    )
    .addOption(new Option('--strict', 'make unknown and duplicate fields errors').conflicts('warn'))
    .option('--warn', 'make unknown and duplicate fields warnings')
    .option(
      '--kubernetes-version <version>',
      'judge as this release does, such as 1.34',
      versionArgument,
    )
    .addOption(
      new Option('--security <level>', 'also check a Pod Security level').choices([
        'privileged',
        'baseline',
        'restricted',
      ]),
    )
    .option(
      '--against <old>',
      'also check updates of the objects in this file, folder or glob',
      collect,
    )
    .addOption(
      new Option(
        '--unrendered <verdict>',
        'what ${VAR} and SOPS values are; by default unknown in a search, and else an error',
      ).choices(['unknown', 'error']),
    )
    .option('--list-skipped', 'list the files that a search skipped, and why')
    .option('--ignore <glob>', 'leave out these files or folders; can be repeated', collect)
    .addOption(
      new Option('--format <format>', 'how to print the findings').choices(FORMATS).default('text'),
    )
    .addOption(new Option('--json', 'print the diagnostics as a JSON array').conflicts('format'))
    .addHelpText('after', HELP);
  command.action((args: string[], options: ValidateOptions) =>
    validate(args, options, command, context),
  );
}

async function validate(
  args: string[],
  options: ValidateOptions,
  command: Command,
  context: Context,
): Promise<void> {
  const ignoring = createIgnoring(options.ignore ?? []);
  const results = await review(args, options, ignoring, command, context);
  const verdict = formatVerdict(results, {
    hasOld: !!options.against,
    ignored: ignoring.paths.size,
  });
  const format = options.json ? 'json' : options.format;
  if (options.listSkipped) {
    const stream = format === 'text' ? context.out : context.io.stderr;
    stream.write(formatSkipped(results));
  }
  await print(results, format, verdict, context);

  if (results.some(hasError)) {
    context.fail('cli/invalid', verdict);
  } else if (format === 'text' || format === 'github') {
    context.out.write(`${context.colors.green(verdict)}\n`);
  } else if (
    ignoring.paths.size > 0 ||
    results.some(isUnrendered) ||
    results.some(
      ({ skipped, objects }) => skipped ?? objects.some(({ checked }) => checked === 'none'),
    )
  ) {
    // An empty list of findings must not hide what was not checked.
    context.io.stderr.write(`${verdict}\n`);
  }
}

async function review(
  args: string[],
  options: ValidateOptions,
  ignoring: Ignoring,
  command: Command,
  context: Context,
): Promise<FileResult[]> {
  const { kubernetesVersion: version, strict, warn, security, unrendered, against } = options;
  const inputs = [...(args.length > 0 ? args : ['-']), ...(against ?? [])];
  if (inputs.indexOf('-') !== inputs.lastIndexOf('-')) {
    command.error('error: standard input (-) can be read only once');
  }
  const failures: Diagnostic[] = [];
  const reading = redirected(context, failures);
  const files = await readManifestFiles(args, ignoring, command, reading);
  const old = await readOldObjects(against ?? [], ignoring, command, reading);
  const reviews = reviewFiles(files, {
    version,
    validation: warn ? 'warn' : strict ? 'strict' : 'kubectl',
    security: security === 'privileged' ? undefined : security,
    unrendered,
    against: old,
  });

  const objects = reviews.flatMap((result) => result.objects);
  if (reviews.length > 0 && reviews.every(({ skipped }) => skipped)) {
    const message = 'no file is a manifest; render a chart or a kustomization first';
    reading.fail('cli/empty', message, args[0]);
  } else if (
    strict &&
    objects.length === 0 &&
    reading.errorCount === 0 &&
    !reviews.some(hasError)
  ) {
    reading.fail('cli/empty', 'there is no object to check', files[0]?.file);
  } else if (against && reading.errorCount === 0 && !objects.some(({ compared }) => compared)) {
    // It is no error, because every object may be new.
    const message = 'no object was compared with --against; check the names and namespaces';
    reading.report({
      severity: 'warning',
      code: 'cli/not-compared',
      message,
      file: against[0] ?? '',
    });
  }
  return [
    ...failures.map((failure) => ({
      file: failure.file ?? '',
      objects: [],
      diagnostics: [failure],
    })),
    ...reviews.map((result, index) => ({ content: files[index]?.content, ...result })),
  ];
}

function hasError({ diagnostics }: FileResult): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

async function print(
  results: FileResult[],
  format: Format,
  verdict: string,
  { out, colors }: Context,
): Promise<void> {
  switch (format) {
    case 'text':
      for (const result of results.filter(({ diagnostics }) => diagnostics.length > 0)) {
        out.write(formatFindings(result, colors));
        await out.flush();
      }
      return;
    case 'json':
      return writeJsonArray(
        out,
        results.flatMap(({ diagnostics }) => diagnostics),
      );
    case 'github':
      out.write(formatGithub(results));
      return;
    case 'sarif':
      return writeSarif(out, results, verdict);
    case 'junit':
      out.write(await formatJunit(results));
  }
}

/** Diagnostics are this command's answer, so those of reading go to `taken` and not to standard error. */
function redirected(context: Context, taken: Diagnostic[]): Context {
  return {
    ...context,
    get errorCount() {
      return taken.filter(({ severity }) => severity === 'error').length;
    },
    report: (diagnostic) => void taken.push(diagnostic),
    fail(code, message, file) {
      taken.push({ severity: 'error', code, message, ...(file !== undefined && { file }) });
    },
  };
}
