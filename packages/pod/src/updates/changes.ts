import { compareQuantities } from '@kubeparse/core';
import { excerpt, getOwn, isSecretName } from '@kubeparse/core/internal';
import type { SchemaType, StructType } from '@kubeparse/yaml/internal';
import { amountOf } from '../defaults/resources.js';
import type { Site } from '../general-rules/site.js';
import type { Update } from './update.js';
import { valueIfAbsent } from './zero-values.js';

/** The innermost field that differs, with its two values. A missing value is `undefined`. */
export interface Change {
  readonly site: Site;
  readonly before: unknown;
  readonly after: unknown;
}

type Fields = Readonly<Record<string, unknown>>;

/** The fields that hold any text. The old value comes from a cluster, and may be a credential. */
const FREE_TEXT = /^(?:env|args|command|httpHeaders|annotations|options|volumeAttributes|value)$/;

/**
 * The changes in a part of an object, by the rules of upstream's `Semantic.DeepEqual`. `pick` gives
 * the object with only that part in it.
 */
export function changesIn<Kind>(
  { before, after, struct, site }: Update<Kind>,
  pick: (object: Kind) => object,
): Change[] {
  return compare({ site, before: pick(before), after: pick(after) }, struct);
}

/** Says which field changed and how, as the start of a message. */
export function describeChange({ site, before, after }: Change, kind: string): string {
  const field = `\`${site.writtenPath}\``;
  const existing = `an existing ${kind}`;
  if (before === undefined) return `${field} cannot be added to ${existing}`;
  if (after === undefined) return `${field} cannot be removed from ${existing}`;
  const isHidden = site.steps
    .map(String)
    .some((step) => FREE_TEXT.test(step) || isSecretName(step));
  if (isHidden && !Array.isArray(before)) return `${field} cannot change in ${existing}`;
  const show = (value: unknown): string => {
    if (Array.isArray(value)) return value.length === 1 ? '1 item' : `${value.length} items`;
    return excerpt(typeof value === 'string' && value ? value : JSON.stringify(value));
  };
  return `${field} cannot change from ${show(before)} to ${show(after)} in ${existing}`;
}

/** Reports each change in the immutable field at `site`, under that field's path. */
export function refuseChanges<Kind>(
  update: Update<Kind>,
  site: Site,
  pick: (object: Kind) => object,
  advice = `delete the ${update.kind} and create it again`,
): void {
  for (const change of changesIn(update, pick)) {
    change.site.namedAs(site).invalid(`${describeChange(change, update.kind)}; ${advice}`);
  }
}

function compare(pair: Change, type: SchemaType): Change[] {
  const { site, before, after } = pair;
  if (before === after) return [];
  if (before === undefined || after === undefined) return [pair];
  // The casts hold because both values were decoded with this type.
  switch (type.kind) {
    case 'struct':
      return compareFields(site, before as Fields, after as Fields, type);
    case 'map':
      return Object.keys({ ...(before as Fields), ...(after as Fields) }).flatMap((key) =>
        compare(
          {
            site: site.entry(key),
            before: getOwn(before as Fields, key),
            after: getOwn(after as Fields, key),
          },
          type.element,
        ),
      );
    case 'list': {
      const [oldItems, newItems] = [before, after] as [unknown[], unknown[]];
      if (oldItems.length !== newItems.length) return [pair];
      return site
        .each(newItems)
        .flatMap(([item, at], index) =>
          compare({ site: at, before: oldItems[index], after: item }, type.element),
        );
    }
    case 'json':
      return JSON.stringify(before) === JSON.stringify(after) ? [] : [pair];
    case 'scalar':
      return isSameScalar(before as string, after as string, type.scalar.zero) ? [] : [pair];
  }
}

function compareFields(site: Site, before: Fields, after: Fields, struct: StructType): Change[] {
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    const type = struct.fields.get(name)?.type;
    if (!type) return [];
    const absent = valueIfAbsent(struct.name, name, type);
    const pair = { before: before[name] ?? absent, after: after[name] ?? absent };
    return compare({ site: site.at(name), ...pair }, type);
  });
}

/** Quantities and times compare by value. The schema tells them by their zero values. */
function isSameScalar(before: string, after: string, zero: unknown): boolean {
  if (zero === '0') return compareQuantities(amountOf(before), amountOf(after)) === 0;
  return zero === null && new Date(before).getTime() === new Date(after).getTime();
}
