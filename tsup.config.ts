import type { Plugin } from 'esbuild';
import { WITH_TYPES, buildOptions, commandOptions } from './tsup.base.js';

// The umbrella inlines the packages through the tsconfig paths, so it builds without pnpm's links.
const ENTRIES = {
  index: 'src/index.ts',
  core: 'packages/core/src/index.ts',
  klog: 'packages/klog/src/index.ts',
  'klog-arbitraries': 'packages/klog/src/arbitraries.ts',
  yaml: 'packages/yaml/src/index.ts',
  kubelet: 'packages/kubelet/src/index.ts',
  pod: 'packages/pod/src/index.ts',
  'pod-arbitraries': 'packages/pod/src/arbitraries.ts',
  report: 'packages/report/src/index.ts',
  bundle: 'packages/bundle/src/index.ts',
  manifests: 'packages/manifests/src/index.ts',
};

/** Packages of types, which are copied into the declarations so that users need not install them. */
const INLINED_TYPES = ['@standard-schema/spec'];

/** The command imports the library's entries, which lie beside it, and so holds no copy of them. */
const importEntries: Plugin = {
  name: 'import-entries',
  setup(build) {
    build.onResolve({ filter: /^@kubeparse\// }, ({ path }) => ({
      path: `${path.replace('@kubeparse', '.')}.js`,
      external: true,
    }));
  },
};

export default [
  { ...buildOptions(ENTRIES), dts: WITH_TYPES && { resolve: INLINED_TYPES } },
  commandOptions(
    { bin: 'packages/cli/src/bin.ts' },
    { plugins: [importEntries], alsoBundled: INLINED_TYPES },
  ),
];
