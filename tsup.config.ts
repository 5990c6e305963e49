import { buildOptions } from './tsup.base.js';

// The umbrella inlines the packages through the tsconfig paths, so it builds without pnpm's links.
export default buildOptions(
  {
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
  },
  'packages/cli/src',
);
