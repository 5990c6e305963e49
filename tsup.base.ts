import { rmSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import type { Options } from 'tsup';
import { writeNotices } from './tsup.notices.js';

// The builds of a package run at the same time, so none may empty the folder itself.
rmSync('dist', { recursive: true, force: true });

/** Declarations take most of the build's time, and running the code does not need them. */
export const WITH_TYPES = process.env.KUBEPARSE_SKIP_TYPES === undefined;

const SHARED: Options = {
  target: 'es2022',
  // Without it, each CJS entry would carry its own copy of the shared code.
  splitting: true,
  // Drops the bare imports of shared chunks, about which users' bundlers would warn.
  treeshake: { moduleSideEffects: false },
  silent: true,
};

/** Some helpers are CommonJS, and load Node's own modules with `require`. */
const DEFINE_REQUIRE = `import { createRequire } from 'node:module';
const require = createRequire(import.meta.url);`;

/** Entry points as ESM, CJS and declarations. */
export function buildOptions(entry: string[] | Record<string, string>): Options {
  return { ...SHARED, entry, format: ['esm', 'cjs'], dts: WITH_TYPES };
}

/**
 * The command as ESM, with a chunk for each subcommand. Its helpers are dev dependencies, so they are
 * bundled. `alsoBundled` names other packages whose notices belong beside theirs.
 */
export function commandOptions(
  entry: Record<string, string>,
  { plugins = [], alsoBundled = [] }: { plugins?: Plugin[]; alsoBundled?: string[] } = {},
): Options {
  return {
    ...SHARED,
    entry,
    format: 'esm',
    banner: { js: DEFINE_REQUIRE },
    esbuildPlugins: [...plugins, writeNotices(alsoBundled)],
    esbuildOptions(options) {
      options.chunkNames = 'cli-[name]-[hash]';
    },
  };
}
