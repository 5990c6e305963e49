import { buildOptions } from '../../tsup.base.js';

export default buildOptions(['src/index.ts', 'src/arbitraries.ts', 'src/internal.ts']);
