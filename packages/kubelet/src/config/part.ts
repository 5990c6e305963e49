// A value together with its place in the input, wherever in a larger document it stands.
import type { JsonValue } from '@kubeparse/core';
import { getOwn, isJsonObject, setOwn } from '@kubeparse/core/internal';
import { type SourceValue, type Steps, partAt } from '@kubeparse/yaml/internal';

/** A document, a part of one, or several parts that were merged. */
export type Part = Pick<SourceValue, 'value' | 'findings' | 'locate' | 'written'>;

/** The part that `steps` lead to; nothing if it is absent or null. */
export function partOf(parent: Part, steps: Steps): Part | undefined {
  const value = partAt(parent.value, steps);
  if (value === undefined || value === null) return undefined;
  return {
    value,
    findings: parent.findings
      .filter((finding) => startsWith(finding.steps, steps))
      .map((finding) => ({ ...finding, steps: finding.steps.slice(steps.length) })),
    locate: (rest, which) => parent.locate([...steps, ...rest], which),
    written: (rest) => parent.written([...steps, ...rest]),
  };
}

/** The items of a list, or the part itself if it is not a list. */
export function itemsOf(part: Part): Part[] {
  const { value } = part;
  if (!Array.isArray(value)) return [part];
  const byItem = value.map((): Part['findings'] => []);
  for (const finding of part.findings) byItem[Number(finding.steps[0])]?.push(finding);
  return byItem.flatMap((findings, index) => partOf({ ...part, findings }, [index]) ?? []);
}

/** The parts at a dotted path, in which `*` stands for each item of a list. */
export function partsAt(root: Part, path: string): Part[] {
  return (path === '' ? [] : path.split('.')).reduce(
    (parts, name) =>
      parts.flatMap((part) => (name === '*' ? itemsOf(part) : (partOf(part, [name]) ?? []))),
    [root],
  );
}

/** The string at a dotted path; empty if there is none. */
export function stringAt(root: Part, path: string): string {
  const value = partsAt(root, path)[0]?.value;
  return typeof value === 'string' ? value : '';
}

/** A value that holds `part` at `steps`. A number in them stands for the only item of a list. */
export function nestedAt(steps: Steps, part: Part): Part {
  const inner = (outer: Steps): Steps => outer.slice(steps.length);
  return {
    value: steps.reduceRight<JsonValue>(
      (value, step) => (typeof step === 'number' ? [value] : { [step]: value }),
      part.value,
    ),
    findings: part.findings.map((finding) => ({ ...finding, steps: [...steps, ...finding.steps] })),
    locate: (outer, which) => part.locate(inner(outer), which),
    written: (outer) => part.written(inner(outer)),
  };
}

/** Merges maps in their order, and each value keeps its place. A later list or null replaces. */
export function mergeParts(parts: readonly Part[]): Part | undefined {
  // Merging halves keeps the work for very many parts close to linear.
  const middle = parts.length >> 1;
  const earlier = middle > 0 ? mergeParts(parts.slice(0, middle)) : undefined;
  const later = middle > 0 ? mergeParts(parts.slice(middle)) : undefined;
  if (!earlier || !later) return parts[0];
  const ownerOf = (steps: Steps): Part =>
    partAt(later.value, steps) === undefined ? earlier : later;
  return {
    value: merge(earlier.value, later.value),
    findings: earlier.findings.concat(later.findings),
    locate: (steps, which) => ownerOf(steps).locate(steps, which),
    written: (steps) => ownerOf(steps).written(steps),
  };
}

function merge(earlier: JsonValue | undefined, later: JsonValue): JsonValue {
  if (!isJsonObject(earlier) || !isJsonObject(later)) return later;
  const merged = { ...earlier };
  for (const [key, value] of Object.entries(later))
    setOwn(merged, key, merge(getOwn(earlier, key), value));
  return merged;
}

const startsWith = (steps: Steps, prefix: Steps): boolean =>
  prefix.every((step, index) => steps[index] === step);
