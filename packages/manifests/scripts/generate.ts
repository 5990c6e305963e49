import { writeFileSync } from 'node:fs';
import { renderFiles } from './render.js';

for (const [name, text] of Object.entries(renderFiles())) {
  writeFileSync(new URL(`../src/generated/${name}`, import.meta.url), text);
}
