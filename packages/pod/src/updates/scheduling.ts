import { excerpt, getOwn } from '@kubeparse/core/internal';
import type {
  NodeSelectorRequirement,
  NodeSelectorTerm,
  Pod,
  PodSpec,
  Toleration,
} from '../generated/types.js';
import type { Update } from './update.js';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

/** The affinity of a spec without its node affinity, which some updates may change. */
export function podAffinityOf({ affinity }: PodSpec): object {
  return { ...affinity, nodeAffinity: undefined };
}

/** A Pod may gain tolerations, and change the `tolerationSeconds` of those it has. */
export function checkTolerationsKept({ before, after, site }: Update<Pod>): void {
  const identityOf = ({ key = '', operator = '', value = '', effect }: Toleration): string =>
    JSON.stringify([key, operator, value, effect ?? '']);
  const kept = new Set(after.spec.tolerations?.map(identityOf));
  for (const toleration of before.spec.tolerations ?? []) {
    if (kept.has(identityOf(toleration))) continue;
    const taints = toleration.key ? excerpt(toleration.key) : 'every key';
    const message = `the toleration of ${taints} must stay in an existing Pod; only its \`tolerationSeconds\` can change`;
    site.at('spec', 'tolerations').forbidden(message);
  }
}

/** A Pod may only lose scheduling gates. */
export function checkNoNewGates({ before, after, site }: Update<Pod>): void {
  const gates = new Set(before.spec.schedulingGates?.map(({ name }) => name));
  const items = site.at('spec', 'schedulingGates').each(after.spec.schedulingGates);
  // Of two gates with one name, the server reports the last.
  for (const [name, item] of new Map(items.map(([gate, at]) => [gate.name, at]))) {
    if (gates.has(name)) continue;
    const message = `the scheduling gate ${excerpt(name)} cannot be added to an existing Pod; gates can only be removed`;
    item.at('name').forbidden(message);
  }
}

/** While a Pod has a scheduling gate, its choice of nodes may be narrowed, but not widened. */
export function checkNodesNarrowed({ before, after, site }: Update<Pod>): void {
  const selector = site.at('spec', 'nodeSelector');
  for (const [key, value] of Object.entries(before.spec.nodeSelector ?? {})) {
    if (getOwn(after.spec.nodeSelector ?? {}, key) === value) continue;
    const message = `${excerpt(key)} must stay ${excerpt(value)}; a gated Pod's \`nodeSelector\` can only gain keys`;
    selector.entry(key).namedAs(selector).invalid(message);
  }

  const termsOf = ({ spec }: Pod): NodeSelectorTerm[] =>
    spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms ?? [];
  const [oldTerms, newTerms] = [termsOf(before), termsOf(after)];
  const terms = site.at('spec', 'affinity', 'nodeAffinity', REQUIRED, 'nodeSelectorTerms');
  if (oldTerms.length > 0 && oldTerms.length !== newTerms.length) {
    terms.invalid(`a gated Pod cannot gain or lose terms; it has ${oldTerms.length}`);
    return;
  }
  for (const [index, term] of oldTerms.entries()) {
    if (isExtendedBy(term, newTerms[index] ?? {})) continue;
    const message =
      "a gated Pod's term can only gain requirements, at the end of its lists, and only if it has some";
    terms.at(index).invalid(message);
  }
}

function isExtendedBy(before: NodeSelectorTerm, after: NodeSelectorTerm): boolean {
  // An empty term matches no node, so any requirement would widen it.
  const isEmpty = (term: NodeSelectorTerm): boolean =>
    !term.matchExpressions?.length && !term.matchFields?.length;
  if (isEmpty(before)) return isEmpty(after);
  const textOf = (requirements: NodeSelectorRequirement[] = []): string =>
    requirements
      .map(({ key, operator, values = [] }) => JSON.stringify([key, operator, values]))
      .join('');
  return (['matchExpressions', 'matchFields'] as const).every((list) =>
    textOf(after[list]).startsWith(textOf(before[list])),
  );
}
