// `npm start [-- ARGS]`: installs and builds if need be, then runs the command. It needs only Node
// and npm. Set-up talks on standard error, so that standard output is the command's alone.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const INSTALL =
  'npx --yes --package=pnpm@10.34.10 -c "pnpm install --frozen-lockfile --ignore-scripts"';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const userDirectory = process.env.INIT_CWD ?? process.cwd();
const bin = join(root, 'dist/bin.js');

/** When the file last changed; 0 if it is missing. */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function buildInputs() {
  const sources = readdirSync(join(root, 'packages'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => {
      const folder = join(root, 'packages', name, 'src');
      const files = changedAt(folder) ? readdirSync(folder, { recursive: true }) : [];
      return [join(folder, '../package.json'), ...files.map((file) => join(folder, file))];
    });
  const settings = [
    'pnpm-lock.yaml',
    'tsconfig.base.json',
    'tsup.base.ts',
    'tsup.config.ts',
    'tsup.notices.ts',
    'src/index.ts',
  ];
  return [...sources, ...settings.map((file) => join(root, file))];
}

/** Runs one step of the set-up, away from the standard input and output that are the user's. */
function setUp(title, command, args, options) {
  console.error(`${title}...`);
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    ...options,
  });
  if (status === 0) return;
  console.error(`${title} failed${error ? `: ${error.message}` : ''}.`);
  process.exit(1);
}

// pnpm keeps a copy of the lock file that it installed from.
const installed = join(root, 'node_modules/.pnpm/lock.yaml');
if (changedAt(installed) < changedAt(join(root, 'pnpm-lock.yaml'))) {
  setUp('Installing the dependencies', INSTALL, [], { shell: true });
  // An install that finds nothing to do leaves the copy as old as it was.
  utimesSync(installed, new Date(), new Date());
}

const builtAt = changedAt(bin);
if (buildInputs().some((path) => changedAt(path) > builtAt)) {
  setUp('Building', process.execPath, [join(root, 'node_modules/tsup/dist/cli-default.js')], {
    env: { ...process.env, KUBEPARSE_SKIP_TYPES: '1' },
  });
}

let args = process.argv.slice(2);
if (args.length === 0) {
  args = ['kubelet', relative(userDirectory, join(root, 'packages/cli/examples/kubelet.log'))];
  console.error(`$ kubeparse ${args.join(' ')}    (for more: npm start -- --help)\n`);
}
const { status } = spawnSync(process.execPath, [bin, ...args], {
  cwd: userDirectory,
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
