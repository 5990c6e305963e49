// Renders what differs between releases. The gates' histories are those of the kubelet package.
import { gates, minorOf, releaseConstants } from '../../kubelet/scripts/releases.js';
import { type Member, type Struct, elementOf, loadGates } from './model.js';

/** The releases and the gates of a Pod. Its fields have their histories in its schema. */
export function renderPodReleases(): string {
  return `
    ${releaseConstants().join('\n')}

    ${renderGates('Gate', 'GATES', loadGates('pod'))}`;
}

/** The gates and the fields by release of a workload, without its Pod template. */
export function renderWorkloadReleases(workload: Struct[], pod: Struct[]): string {
  const structs = new Set(workload);
  // The loop also visits what it adds, so it finds every struct of a Pod that lies outside a template.
  for (const { name, members } of structs) {
    const used = name === 'PodTemplateSpec' ? [] : members.map(({ type }) => elementOf(type));
    for (const struct of pod) if (used.includes(struct.name)) structs.add(struct);
  }
  return `import type { FieldHistories } from '../defaults/field-histories.js';

    ${renderGates('WorkloadGate', 'WORKLOAD_GATES', loadGates('workload'))}

    ${renderFields('WORKLOAD_FIELDS', 'WorkloadGate', [...structs])}`;
}

/** The release from which a gate is on by default for good, if there is one yet. */
export function enabledFrom(gate: string): number | undefined {
  const stages = gates[gate]?.stages;
  if (!stages) throw new Error(`No release has the feature gate ${gate}`);
  const first = stages[stages.findLastIndex((stage) => !stage.default) + 1];
  return first && minorOf(first.from);
}

function renderGates(type: string, constant: string, names: string[]): string {
  const enabled = names.filter((name) => enabledFrom(name) !== undefined);
  const rows = enabled.map((name) => `${name}: ${String(enabledFrom(name))}`);
  return `/** A feature gate that is named in the amendments. */
    export type ${type} = ${names.map((name) => `'${name}'`).join(' | ')};

    /** The first 1.x release that has each gate on by default. A gate that none has on is left out. */
    export const ${constant}: Readonly<Partial<Record<${type}, number>>> = { ${rows.join(',\n')} };`;
}

function renderFields(constant: string, gateType: string, structs: Struct[]): string {
  const rows = structs.flatMap((struct) => {
    const fields = struct.members.flatMap((member) => renderField(member, struct));
    return fields.length > 0 ? `${struct.name}: { ${fields.join(', ')} }` : [];
  });
  return `/** The fields that some release lacks, or has behind a gate. */
    export const ${constant}: FieldHistories<${gateType}> = { ${rows.join(',\n')} };`;
}

function renderField(member: Member, struct: Struct): string[] {
  const [since, gate, removed] = historyParts(member, struct);
  const facts = [
    since && `since: ${since}`,
    removed && `removed: ${removed}`,
    gate && `gate: '${gate}'`,
  ].filter(Boolean);
  return facts.length > 0 ? [`${member.name}: { ${facts.join(', ')} }`] : [];
}

/** The release that added a field, its gate and the release that removed it; each may be empty. */
export function historyParts({ since, gate, removed }: Member, { members }: Struct): string[] {
  // A struct that came as a whole needs no release: the field that holds it has one.
  const isWhole = members.every((other) => other.since === since);
  return [
    since && !isWhole ? String(minorOf(since)) : '',
    gate ?? '',
    removed ? String(minorOf(removed)) : '',
  ];
}
