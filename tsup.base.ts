import { rmSync } from 'node:fs';
import type { Options } from 'tsup';

const COMMANDS = ['logs', 'report', 'kubelet', 'pods', 'validate'];
const COMMAND_ENTRIES = ['bin', ...COMMANDS.map((name) => `commands/${name}`)];

const SHARED: Options = {
  target: 'es2022',
  sourcemap: true,
  // Drops the bare imports of shared chunks, about which users' bundlers would warn.
  treeshake: { moduleSideEffects: false },
  silent: true,
};

/**
 * The builds of the umbrella or of a scoped package: its entry points as ESM, CJS and declarations,
 * and the command, if `cli` names the folder of its source.
 */
export function buildOptions(entry: string[] | Record<string, string>, cli?: string): Options[] {
  // The builds run at the same time, so neither may empty the folder itself.
  rmSync('dist', { recursive: true, force: true });
  const library: Options = {
    ...SHARED,
    entry,
    format: ['esm', 'cjs'],
    // Without it, each CJS entry would carry its own copy of the shared code.
    splitting: true,
    // Declarations take most of the build's time, and running the code does not need them.
    dts: process.env.KUBEPARSE_SKIP_TYPES === undefined,
  };
  if (cli === undefined) return [library];
  // Shared chunks would hold whole packages. A bundle for each command holds only what it uses.
  const commands: Options = {
    ...SHARED,
    entry: Object.fromEntries(COMMAND_ENTRIES.map((name) => [name, `${cli}/${name}.ts`])),
    format: 'esm',
    splitting: false,
    external: [/^\.\/commands\//],
  };
  return [library, commands];
}
