// What a gate that is off does beyond dropping one field (`dropDisabledFields` in pkg/api/pod).
import type { Steps } from '@kubeparse/yaml/internal';
import type { PodSpec } from '../generated/types.js';
import { CONTAINER_LISTS } from './containers.js';
import type { Drop } from './field-histories.js';
import type { Gate, Release } from './release.js';
import { CONTAINERS, select } from './select.js';

/** What dropping did to a Pod. */
export interface Dropped {
  readonly fields: Drop<Gate>[];
  /** Where list items were written that moved up because one before them was dropped. */
  readonly writtenAt: Map<unknown, number>;
}

/** The release that added the gate `ContainerRestartRules`. Earlier ones refuse what it drops. */
const FIRST_WITH_RESTART_RULES = 34;

/** Takes out what depends on a value or a place as well as on a gate. */
export function dropDisabledValues(spec: PodSpec, release: Release, dropped: Dropped): void {
  if (!release.enables('ImageVolume')) dropImageVolumes(spec, dropped);
  if (!release.enables('ContainerRestartRules')) dropRestartPolicies(spec, release, dropped);
  dropEmptiedLifecycles(spec, dropped);

  if (release.enables('ProcMountType')) return;
  select(spec, `${CONTAINERS}.securityContext`, (context, steps) => {
    if ((context.procMount ?? 'Default') === 'Default') return;
    context.procMount = 'Default';
    dropped.fields.push({ gate: 'ProcMountType', steps: ['spec', ...steps, 'procMount'] });
  });
}

function dropRestartPolicies(spec: PodSpec, release: Release, { fields }: Dropped): void {
  const gateOf = (list: string, policy: string): Gate | undefined => {
    const isInit = list === 'initContainers';
    if (isInit && !release.enables('SidecarContainers')) return 'SidecarContainers';
    if (release.minor < FIRST_WITH_RESTART_RULES || (isInit && policy === 'Always'))
      return undefined;
    return 'ContainerRestartRules';
  };
  for (const list of CONTAINER_LISTS) {
    spec[list]?.forEach((container, index) => {
      const gate =
        container.restartPolicy === undefined ? undefined : gateOf(list, container.restartPolicy);
      if (!gate) return;
      delete container.restartPolicy;
      fields.push({ gate, steps: ['spec', list, index, 'restartPolicy'] });
    });
  }
}

/** A lifecycle that held nothing but a stop signal goes with it. */
function dropEmptiedLifecycles(spec: PodSpec, { fields }: Dropped): void {
  for (const { steps, gate, isUnknown } of fields) {
    if (gate !== 'ContainerStopSignals' || isUnknown) continue;
    const [, list, index] = steps;
    const container = spec[list as (typeof CONTAINER_LISTS)[number]]?.[Number(index)];
    if (container?.lifecycle && Object.keys(container.lifecycle).length === 0)
      delete container.lifecycle;
  }
}

function dropImageVolumes(spec: PodSpec, { fields, writtenAt }: Dropped): void {
  const names = new Set(spec.volumes?.flatMap(({ name, image }) => (image ? [name] : [])));
  if (!spec.volumes || names.size === 0) return;
  const without = <Item>(items: Item[], steps: Steps, goes: (item: Item) => boolean): Item[] =>
    items.filter((item, index) => {
      if (goes(item)) fields.push({ gate: 'ImageVolume', steps: ['spec', ...steps, index] });
      else writtenAt.set(item, index);
      return writtenAt.has(item);
    });
  spec.volumes = without(spec.volumes, ['volumes'], ({ image }) => image !== undefined);
  for (const list of CONTAINER_LISTS) {
    spec[list]?.forEach((container, index) => {
      if (!container.volumeMounts) return;
      const steps = [list, index, 'volumeMounts'];
      container.volumeMounts = without(container.volumeMounts, steps, ({ name }) =>
        names.has(name),
      );
    });
  }
}
