import { errorOf } from '@kubeparse/core/internal';
import type { Excerpt } from '../config/read/excerpt.js';
import { type FoundKubelets, originAt } from './form.js';

/** A table or a dotted key of its TOML. */
const SETTINGS = /^[ \t]*(?:\[{1,2}settings[.\]]|settings\.kubernetes\.[^=\n]{1,200}=)/;

/** Bottlerocket has names of its own for the kubelet's settings, so they are named as not read. */
export function refuseBottlerocket({ text, file, place }: Excerpt): FoundKubelets | undefined {
  const line = text.split('\n').findIndex((one) => SETTINGS.test(one)) + 1;
  if (line === 0) return undefined;
  const message = "Bottlerocket's TOML settings are not read; give the node's /configz instead";
  const start = place(originAt({ file, line }));
  return { kubelets: [], diagnostics: [errorOf('tool/not-read', message, start)] };
}
