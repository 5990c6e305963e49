import { WITH_TYPES, buildOptions, commandOptions } from '../../tsup.base.js';

const index = 'src/index.ts';

export default [
  { ...commandOptions({ index, bin: 'src/bin.ts' }), dts: WITH_TYPES && { entry: { index } } },
  { ...buildOptions({ index }), format: 'cjs' },
];
