// What `kubeparse kubelet` prints, as text or as JSON.
import {
  type KubeletSnapshot,
  checkUpgrade,
  diffKubelets,
  findLatestKubelets,
  maskSecrets,
} from '@kubeparse/kubelet';
import type { Context } from '../context.js';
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
  if (options.json) return writeJsonArray(out, shown.map(toJsonItem));
  const view = { colors, width, flags: options.flags ?? false, gates: options.gates ?? false };
  for (const [index, kubelet] of shown.entries()) {
    out.write((index > 0 ? '\n' : '') + formatKubelet(kubelet, kubelet.input, view));
    await out.flush();
    if (out.isClosed) return;
  }
}

/** For a log, the fields of the start-up are at the top, and its `flags` is the whole dump. */
function toJsonItem({ input, startup, missingFiles, ...snapshot }: NamedKubelet): object {
  const { config, sources, diagnostics } = snapshot;
  const missing = missingFiles.length > 0 && { missingFiles };
  return {
    input,
    ...snapshot,
    ...missing,
    ...startup,
    config,
    sources,
    diagnostics,
    node: snapshot.node,
  };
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
  to: string,
  options: PrintOptions,
  context: Context,
): Promise<void> {
  const upgrades = findLatestKubelets(kubelets).flatMap((kubelet) => {
    const { input, version } = kubelet;
    if (version !== undefined) {
      return {
        input,
        ...masked(checkUpgrade(kubelet, { to, vendorBuild: options.vendorBuild }), options),
      };
    }
    const message = 'the input does not say which version it runs; add --kubernetes-version';
    context.report({ severity: 'error', code: 'upgrade/no-version', message, file: input });
    return [];
  });
  if (options.json) await writeJsonArray(context.out, upgrades);
  else context.out.write(upgrades.map((upgrade) => formatUpgrade(upgrade, context)).join('\n'));
  for (const { input, diagnostics } of upgrades.filter(({ ok }) => !ok)) {
    const isUnknown = diagnostics.some(({ code }) => code === 'upgrade/unknown-version');
    const message = isUnknown
      ? `an upgrade to ${to} cannot be checked`
      : `the kubelet will not start with ${to}`;
    context.fail('cli/upgrade-blocked', message, input);
  }
}
