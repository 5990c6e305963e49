import type { Changer } from '../agreement.js';
import { generateWorkloads } from '../generate-workloads.js';
import { generatePods } from '../generate.js';
import type { Loose } from '../scenarios.js';
import { POD, type Type, WORKLOADS } from '../schema.js';
import { workload } from '../workload-scenarios.js';

/** What a client sends back unchanged, or what would make the request one for another object. */
const NOT_EDITED = ['name', 'namespace'];
const SERVERS_OWN = ['managedFields', 'resourceVersion', 'status'];
const ZEROS: Loose = { string: '', integer: 0, boolean: false, list: [], Quantity: 0 };

const POD_FIELDS =
  /^(activeDeadline|tolerations|schedulingGates|nodeSelector|affinity|\w*ontainers)/;
const requirement = { key: 'zone', operator: 'In', values: ['a'] };
const nodeAffinity = {
  requiredDuringSchedulingIgnoredDuringExecution: {
    nodeSelectorTerms: [{ matchExpressions: [requirement] }, {}],
  },
};
const scheduled = {
  containers: [{ name: 'app', image: 'nginx:1' }],
  nodeSelector: { disk: 'ssd' },
  affinity: { nodeAffinity },
  tolerations: [{ key: 'gpu', effect: 'NoExecute', tolerationSeconds: 60 }],
  schedulingGates: [{ name: 'quota' }, { name: 'budget' }],
  activeDeadlineSeconds: 30,
};
const pod = (spec: Loose) => ({ apiVersion: 'v1', kind: 'Pod', metadata: {}, spec });

/** The states in which more may change, which the generators of new objects seldom reach. */
const SCENARIOS: Loose[] = [
  pod(scheduled),
  pod({ containers: scheduled.containers, imagePullSecrets: [{}] }),
  pod({ ...scheduled, affinity: undefined, activeDeadlineSeconds: undefined }),
  pod({ ...scheduled, schedulingGates: undefined }),
  ...[{ suspend: true }, { completionMode: 'Indexed', completions: 2, parallelism: 2 }].map(
    (spec) =>
      workload('Job', { ...spec, template: { spec: { ...scheduled, restartPolicy: 'Never' } } }),
  ),
];

/** Objects to create and then to update. The server refuses about half of them, which are skipped. */
export function generateStarts(count: number, seed: number): (changer: Changer) => Loose {
  const pods = generatePods(count, seed);
  const workloads = generateWorkloads(count, seed);
  // The other kinds have no immutable field but the selector.
  const strict = workloads.filter(({ kind }) => kind === 'Job' || kind === 'StatefulSet');
  return ({ pick }) =>
    copyOf(pick(pick([pods, pods, pods, workloads, workloads, strict, SCENARIOS])));
}

/** A copy of an object with up to three changes, each in a struct that it already has. */
export function edit(object: Loose, { pick, chance, change }: Changer): Loose {
  const root = WORKLOADS[object.kind]?.type ?? POD;
  let copy = copyOf(object);
  for (let left = pick([0, 1, 1, 1, 1, 1, 1, 2, 2, 3]); left > 0; left--) {
    const structs = structsIn(copy, root).slice(1);
    // A kind of struct first, so that a rare one gets as much attention as a container.
    const name = pick([...new Set(structs.map(([, type]) => type.name))]);
    const [holder, type] = pick(structs.filter(([, other]) => other.name === name));
    const skipped = holder === copy.metadata ? [...SERVERS_OWN, ...NOT_EDITED] : SERVERS_OWN;
    let fields = Object.keys(type.fields ?? {}).filter((field) => !skipped.includes(field));
    if (name === 'PodSpec' && chance(50)) fields = fields.filter((field) => POD_FIELDS.test(field));
    const present = fields.filter((field) => field in holder);
    const field = pick(present.length > 0 && chance(35) ? present : fields);
    const member = type.fields?.[field] as Type;

    if (name.endsWith('Container') && chance(20))
      holder.image = pick(['nginx:2', 'nginx', 'a:latest']);
    else if (name === 'JobSpec' && chance(15))
      holder.completions = holder.parallelism = pick([1, 3]);
    else if (chance(25)) holder[field] = field in holder ? undefined : zeroOf(member);
    else if (Array.isArray(holder[field]) && chance(20)) holder[field].reverse().pop();
    else change(holder, type, [field], false);
    copy = copyOf(copy);
  }
  return copy;
}

function copyOf(object: Loose): Loose {
  return JSON.parse(JSON.stringify(object));
}

function zeroOf(type: Type): unknown {
  return type.fields || type.name === 'map' ? {} : (ZEROS[type.name] ?? null);
}

function structsIn(value: unknown, type: Type | undefined): [Loose, Type][] {
  if (Array.isArray(value)) return value.flatMap((item) => structsIn(item, type?.element));
  if (!value || typeof value !== 'object' || !type?.fields) return [];
  const inner = Object.entries(value)
    .filter(([field]) => !SERVERS_OWN.includes(field))
    .flatMap(([field, member]) => structsIn(member, type.fields?.[field]));
  return [[value, type], ...inner];
}
