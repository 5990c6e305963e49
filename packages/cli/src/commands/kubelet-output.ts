// What `kubeparse kubelet` prints, as text or as JSON.
import {
  type ComponentSnapshot,
  type KubeletSnapshot,
  checkUpgrade,
  diffKubelets,
  findLatestKubelets,
  maskSecrets,
} from '@kubeparse/kubelet';
import type { Context } from '../context.js';
import { COMPONENTS } from '../input/components.js';
import { writeJsonArray } from '../output/json.js';
import { formatDifferences } from '../views/kubelet-diff.js';
import { formatKubelet } from '../views/kubelet-settings.js';
import { formatUpgrade } from '../views/kubelet-upgrade.js';

/** A kubelet, with what the output calls it. */
export type NamedKubelet = KubeletSnapshot & { input: string };

export interface PrintOptions {
  vendorBuild?: boolean;
  flags?: boolean;
  gates?: boolean;
  showSecrets?: boolean;
  json?: boolean;
}

const masked = <T extends object>(value: T, { showSecrets }: PrintOptions): T =>
  showSecrets ? value : maskSecrets(value);

export async function printKubelets(
  kubelets: readonly NamedKubelet[],
  options: PrintOptions,
  { out, colors, width }: Context,
): Promise<void> {
  // Gates hold no secrets, and the starts of a restart loop share one large table of them.
  const shown = kubelets.map((kubelet) => ({
    ...masked({ ...kubelet, gates: {} }, options),
    gates: kubelet.gates,
  }));
  if (options.json) return writeJsonArray(out, shown);
  const view = { colors, width, flags: options.flags ?? false, gates: options.gates ?? false };
  for (const [index, kubelet] of shown.entries()) {
    out.write((index > 0 ? '\n' : '') + formatKubelet(kubelet, kubelet.input, view));
    await out.flush();
    if (out.isClosed) return;
  }
}

export async function printDifferences(
  inputs: readonly NamedKubelet[][],
  options: PrintOptions,
  context: Context,
): Promise<void> {
  const latest = inputs.map(findLatestKubelets);
  const [before, after] = latest.map((kubelets) => kubelets.at(-1));
  if (!before || !after) return;
  for (const kubelets of latest.filter(({ length }) => length > 1)) {
    const message = `the input has ${kubelets.length} kubelets, and only this one is compared`;
    const file = kubelets.at(-1)?.input ?? '';
    context.report({ severity: 'warning', code: 'cli/not-compared', message, file });
  }
  const comparison = masked(diffKubelets(before, after), options);
  if (!options.json) {
    context.out.write(formatDifferences(before.input, after.input, comparison, context));
    return;
  }
  await writeJsonArray(context.out, comparison.differences);
  const { length } = comparison.notCompared;
  if (length === 0) return;
  const message = `${length} settings were not compared, because one input does not show them`;
  context.report({ severity: 'warning', code: 'cli/not-compared', message });
}

export async function printUpgrades(
  kubelets: readonly NamedKubelet[],
  components: readonly ComponentSnapshot[],
  to: string,
  options: PrintOptions,
  context: Context,
): Promise<void> {
  const subjects = [...findLatestKubelets(kubelets), ...namedComponents(components)];
  // An installer's settings often state no version, but the other inputs of the cluster do.
  const versions = new Set(subjects.flatMap(({ version }) => version ?? []));
  const [shared] = versions.size === 1 ? versions : [];
  const upgrades = subjects.flatMap((subject) => {
    const component = 'component' in subject ? subject.component : 'kubelet';
    const { input, version: from = component === 'kubelet' ? undefined : shared } = subject;
    if (from !== undefined) {
      const result = checkUpgrade(subject, { from, to, vendorBuild: options.vendorBuild });
      return { input, component, ...masked(result, options) };
    }
    const message = 'the input does not say which version it runs; add --kubernetes-version';
    context.report({ severity: 'error', code: 'upgrade/no-version', message, file: input });
    return [];
  });
  if (options.json) await writeJsonArray(context.out, upgrades);
  else context.out.write(upgrades.map((upgrade) => formatUpgrade(upgrade, context)).join('\n'));

  const seen = new Set<string>(upgrades.map(({ component }) => component));
  const unseen = ['kubelet', ...COMPONENTS].filter((name) => !seen.has(name));
  if (upgrades.length > 0 && unseen.length > 0) {
    const message = `not checked, because no input shows them: ${unseen.join(', ')}`;
    context.report({ severity: 'warning', code: 'cli/not-seen', message });
  }
  for (const { input, component, diagnostics } of upgrades.filter(({ ok }) => !ok)) {
    const isUnknown = diagnostics.some(({ code }) => code === 'upgrade/unknown-version');
    const message = isUnknown
      ? `an upgrade to ${to} cannot be checked`
      : `the ${component} will not start with ${to}`;
    context.fail('cli/upgrade-blocked', message, input);
  }
}

/** A bundle has a kube-proxy for each node, and a static Pod both as a file and as an object. */
function namedComponents(
  components: readonly ComponentSnapshot[],
): (ComponentSnapshot & { input: string })[] {
  const distinct = new Map<string, ComponentSnapshot>();
  for (const one of components) {
    const key = JSON.stringify([one.component, one.version, one.flags, one.givenFlags]);
    if (!distinct.has(key)) distinct.set(key, one);
  }
  return Array.from(distinct.values(), (one) => ({
    ...one,
    input: one.file === undefined ? 'the command line' : `${one.file}:${one.line ?? 1}`,
  }));
}
