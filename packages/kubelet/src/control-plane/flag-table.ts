import { specsOf } from '../flags/table.js';
import { COMPONENT_FLAGS } from '../generated/control-plane-flags.js';
import { COMPONENTS, type ComponentName } from './component.js';

/** Minor releases. No source shows what those between `absentUntil` and `first`, or `last` and `absentFrom`, do. */
export interface FlagHistory {
  absentUntil: number;
  first: number;
  last: number;
  absentFrom: number;
}

const histories = new Map<string, FlagHistory>();

/** The releases of a component that take a flag; nothing if no known release does. */
export function historyOf(component: ComponentName, flag: string): FlagHistory | undefined {
  for (const name of histories.size === 0 ? COMPONENTS : []) {
    for (const [absentUntil, first, last, absentFrom, flags] of COMPONENT_FLAGS[name]) {
      const history = { absentUntil, first, last, absentFrom };
      for (const one of flags.split(' ')) histories.set(`${name} ${one}`, history);
    }
  }
  return histories.get(`${component} ${flag}`);
}

/** The name in `--name=value`, in which pflag reads `_` as `-`. */
export const flagNameIn = (word: string): string | undefined =>
  /^--?([a-z][\w.-]*)(?:=|$)/i.exec(word)?.[1]?.replaceAll('_', '-');

/** The components that fit flags without a program best. There are none if a kubelet fits as well. */
export function componentsTaking(argv: readonly string[]): ComponentName[] {
  // Kubelets older than the tables had `--allow-privileged` too, and many files still have it.
  const names = argv
    .flatMap((word) => flagNameIn(word) ?? [])
    .filter((name) => name !== 'allow-privileged');
  const kubelets = names.filter((name) => specsOf(name).length > 0);
  const counts = COMPONENTS.map((component) =>
    kubelets.every((name) => historyOf(component, name))
      ? names.filter((name) => historyOf(component, name)).length
      : 0,
  );
  const best = Math.max(...counts);
  return COMPONENTS.filter((_, index) => counts[index] === best && best > kubelets.length);
}
