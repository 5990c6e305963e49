import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const LIBRARIES = ['core', 'klog', 'yaml', 'kubelet', 'pod', 'report', 'manifests', 'bundle'];
const packages = fileURLToPath(new URL('packages', import.meta.url));

export default defineConfig({
  resolve: {
    // Tests run on the sources, so they need no build.
    alias: [
      { find: /^kubeparse$/, replacement: `${packages}/../src/index.ts` },
      { find: /^@?kubeparse\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@?kubeparse\/(\w+)\/(\w+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // A guard against hangs on a busy machine; no test asserts a time.
    testTimeout: 120_000,
    coverage: {
      include: LIBRARIES.map((name) => `packages/${name}/src/**`),
      reporter: ['text-summary', 'json'],
      thresholds: Object.fromEntries(
        LIBRARIES.map((name) => [`packages/${name}/src/**`, { lines: 95 }]),
      ),
    },
  },
});
