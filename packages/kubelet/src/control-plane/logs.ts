// Components in a log: a FLAG dump, or the line in which k3s and rke2 announce one.
import { parseLog } from '@kubeparse/klog';
import { originAt } from '../forms/form.js';
import { gapOf } from '../gaps.js';
import { readDeprecations, toDumpedFlag } from '../startup/lines/flags.js';
import { componentNamed } from './commands.js';
import { COMPONENTS, type FoundComponent } from './component.js';

/** For each of `COMPONENTS`, flags that no other program has together. */
const SIGNATURES = [
  ['kubelet-client-key'],
  ['terminated-pod-gc-threshold'],
  ['write-config-to', 'leader-elect'],
  ['proxy-mode'],
];
/** Flags that are empty by default, so that a value in a dump shows them to be given. */
const EMPTY_BY_DEFAULT =
  /^(?:cloud-(?:config|provider)|log-(?:dir|file)|policy-config(?:-file|map)|feature-gates)$/;
const ANNOUNCEMENT = /Running (kube-[a-z-]+) (--(?:[^"\\]|\\.)*)/;
const VERSION =
  /^(?:Version:|Starting(?: Kubernetes Scheduler| k3s| rke2)?|Version info) (v1\.\d+\.\d+)/;

/** What one process has logged since its start. */
interface Start {
  host: string;
  line: number;
  flags: Map<string, string>;
  deprecated: Set<string>;
  version?: string | undefined;
}

/** The latest start of each component on each host. */
export function readLog(log: string, file: string | undefined): FoundComponent[] {
  const marks = ['Running kube-', ...SIGNATURES.flat().map((name) => `FLAG: --${name}=`)];
  if (!marks.some((mark) => log.includes(mark))) return [];
  const starts: Start[] = [];
  const current = new Map<string, Start>();
  const notices = new Map<string, Set<string>>();
  const latest = new Map<string, FoundComponent>();
  for (const entry of parseLog(log)) {
    if (entry.kind === 'refused') continue;
    const host = JSON.stringify([entry.envelope?.host, entry.envelope?.pod]);
    const process = `${host} ${String(entry.envelope?.pid)}`;
    const text = entry.kind === 'text' ? entry.text : entry.message;
    for (const { name } of readDeprecations(text)) {
      notices.set(process, (notices.get(process) ?? new Set<string>()).add(name));
    }
    const flag = toDumpedFlag(entry);
    let start = current.get(process);
    if (flag && (!start || start.flags.has(flag.name))) {
      const deprecated = notices.get(process) ?? new Set();
      start = { host, line: entry.inputLine, flags: new Map(), deprecated };
      notices.delete(process);
      current.set(process, start);
      starts.push(start);
    }
    if (flag) start?.flags.set(flag.name, flag.value);
    const stated = entry.kind === 'klog' ? entry.fields.version : undefined;
    if (start)
      start.version ??= VERSION.exec(typeof stated === 'string' ? `${text} ${stated}` : text)?.[1];

    const [, name = '', args = ''] = ANNOUNCEMENT.exec(text.slice(0, 65_536)) ?? [];
    const component = componentNamed(name);
    if (!component) continue;
    const origin = originAt({ file, line: entry.inputLine });
    const gaps = [
      gapOf(
        'tool-settings',
        'the log does not tell your flags from those of k3s or rke2, which an upgrade replaces',
      ),
    ];
    latest.set(`${host} ${component}`, {
      component,
      form: 'log',
      ...origin,
      argv: args.split(' '),
      gaps,
    });
  }
  for (const start of starts) {
    const found = describeDump(start, file);
    if (found) latest.set(`${start.host} ${found.component}`, found);
  }
  return [...latest.values()];
}

function describeDump(
  { flags, deprecated, line, version }: Start,
  file: string | undefined,
): FoundComponent | undefined {
  const component = COMPONENTS.find((_, column) =>
    SIGNATURES[column]?.every((name) => flags.has(name)),
  );
  if (!component) return undefined;
  const givenFlags = [...flags]
    .filter(
      ([name, value]) => deprecated.has(name) || (value !== '' && EMPTY_BY_DEFAULT.test(name)),
    )
    .map(([name]) => name);
  const argv = Array.from(flags, ([name, value]) => `--${name}=${value}`);
  const gaps =
    flags.has('feature-gates') && flags.has('vmodule')
      ? []
      : [gapOf('partial-input', 'the log has only a part of the dump')];
  return { component, form: 'log', ...originAt({ file, line }), version, argv, givenFlags, gaps };
}
