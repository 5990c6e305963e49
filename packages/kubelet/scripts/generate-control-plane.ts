import { writeFileSync } from 'node:fs';
import { renderControlPlane } from './render-control-plane.js';

writeFileSync(
  new URL('../src/generated/control-plane-flags.ts', import.meta.url),
  renderControlPlane(),
);
