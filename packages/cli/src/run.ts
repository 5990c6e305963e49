import { maskSecrets } from '@kubeparse/core';
import { Command, CommanderError } from 'commander';
import { version } from '../package.json';
import { type Context, createContext } from './context.js';
import type { Io } from './io.js';
import { printableLines } from './output/text.js';

type AddCommand = (program: Command, context: Context, args: readonly string[]) => void;

/** Each command is loaded on demand, so that it does not pay for the tables of the others. */
const COMMANDS: Readonly<Record<string, () => Promise<AddCommand>>> = {
  logs: async () => (await import('./commands/logs.js')).addLogsCommand,
  report: async () => (await import('./commands/report.js')).addReportCommand,
  kubelet: async () => (await import('./commands/kubelet.js')).addKubeletCommand,
  pods: async () => (await import('./commands/pods.js')).addPodsCommand,
  validate: async () => (await import('./commands/validate.js')).addValidateCommand,
};

const EXIT = { ok: 0, badInput: 1, usage: 2 } as const;

const HELP = `
Each command reads files or standard input, gzipped or not.

Examples:
  journalctl -u kubelet | kubeparse kubelet
  kubeparse report kubelet.log
  kubeparse logs --severity error kubelet.log.gz
  kubectl get pods -A -o yaml | kubeparse pods
  kubeparse validate manifests/

Exit codes: 0 success, 1 bad input, 2 bad usage.`;

/**
 * Runs the command to its end. It never exits the process.
 *
 * @param args The arguments, without the program's name.
 * @returns The exit code: 0, 1 for bad input, or 2 for bad usage.
 */
export async function run(args: readonly string[], io: Io): Promise<number> {
  const context = createContext(io);
  const program = createProgram(context);
  for (const addCommand of await loadCommands(args[0])) addCommand(program, context, args);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    // Commander also ends --help and --version by throwing.
    if (error.exitCode !== 0) return EXIT.usage;
  }
  await context.out.flush();
  const { failure } = context.out;
  if (failure) context.fail('cli/unwritable', `cannot write the output: ${failure.message}`);
  return context.errorCount > 0 ? EXIT.badInput : EXIT.ok;
}

/** The named command. For any other first argument it is all of them, which the help lists. */
function loadCommands(first: string | undefined): Promise<AddCommand[]> {
  const all = Object.entries(COMMANDS);
  const named = all.filter(([name]) => name === first);
  return Promise.all((named.length > 0 ? named : all).map(([, load]) => load()));
}

function createProgram(context: Context): Command {
  return new Command('kubeparse')
    .description('Read what Kubernetes writes: logs, kubelet settings and manifests.')
    .version(version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .helpCommand('help [command]', 'print the help of a command')
    .addHelpText('after', HELP)
    .showHelpAfterError('Add --help for the options and examples.')
    .exitOverride()
    .configureOutput({
      writeOut: (text) => {
        context.out.write(text);
      },
      // Usage errors quote the arguments, which a shell pattern may have taken from file names.
      writeErr: (text) => context.io.stderr.write(printableLines(maskSecrets(text)).join('\n')),
      getOutHelpWidth: () => context.width,
      getErrHelpWidth: () => context.width,
    });
}
