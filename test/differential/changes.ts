import type { Loose } from './scenarios.js';
import type { Type } from './schema.js';
import { ANNOTATIONS, FIELDS, LABELS, NEEDED, QUANTITIES, RESOURCES, TYPES } from './vocabulary.js';
import type { Words } from './words.js';

/** List lengths on both sides of the limits that the server has. */
const LENGTHS = [3, 4, 7, 20, 21, 32, 33];
/** Values of every JSON type, to put where another is expected. */
const MISFITS = ['text', '7', 7, 1.5, 2 ** 40, true, [], ['a'], {}];

/** Ways of changing a Pod or a workload, with every choice drawn from `next`. */
export function changerOf(next: () => number) {
  const pick = <T>(items: readonly T[]): T => items[next() % items.length] as T;
  const chance = (percent: number) => next() % 100 < percent;
  const word = ([usual, edgy]: Words, isEdgy: boolean) =>
    pick(isEdgy && edgy.length > 0 ? edgy : usual);

  function scalar(type: Type, struct: string, field: string, isEdgy: boolean): unknown {
    if (isEdgy && chance(20)) {
      if (type.name === 'string') return '';
      if (type.name === 'integer') return pick([0, -1]);
    }
    const own = FIELDS[`${struct}.${field}`];
    const choices: Words | undefined = type.values && [
      type.values,
      ['Other', String(type.values[0]).toLowerCase()],
    ];
    const words = own ?? choices ?? FIELDS[field] ?? TYPES[type.name];
    if (!words) throw new Error(`vocabulary.ts has no values for ${struct}.${field}`);
    const value = word(words, isEdgy);
    return type.name === 'integer' && !type.is64Bit ? Math.min(Number(value), 2 ** 31 - 1) : value;
  }

  function entry(type: Type, struct: string, field: string, isEdgy: boolean): Loose {
    const inKey = isEdgy && chance(50);
    if (type.name === 'Quantity') {
      const name =
        struct === 'VolumeResourceRequirements' && !inKey ? 'storage' : word(RESOURCES, inKey);
      return { [String(name)]: word(QUANTITIES, isEdgy && chance(60)) };
    }
    if (field !== 'annotations' || (inKey && chance(30))) {
      return { [String(word(LABELS.keys, inKey))]: word(LABELS.values, isEdgy && !inKey) };
    }
    const [key, values] = pick(Object.entries(ANNOTATIONS));
    return { [key]: isEdgy && chance(10) ? '' : word(values, isEdgy) };
  }

  /** A value with what the server needs in it, and little else. */
  function grow(
    type: Type,
    struct: string,
    field: string,
    isEdgy = false,
    wanted?: string,
  ): unknown {
    const { element, fields, required = [] } = type;
    if (element && type.name === 'list') return [grow(element, struct, field, isEdgy)];
    if (element) return entry(element, struct, field, isEdgy);
    if (!fields) return scalar(type, struct, field, isEdgy);
    const needed = (NEEDED[type.name]?.split(' ') ?? []).map((names) => {
      const options = names.split('|');
      return options.find((name) => name === wanted) ?? pick(options);
    });
    const grown: Loose = Object.fromEntries(
      [...required, ...needed].map((name) => [name, grow(fields[name] as Type, type.name, name)]),
    );
    if (/Exist/.test(grown.operator) && chance(80)) delete grown.values;
    if (type.name === 'PersistentVolumeClaim') grown.metadata.name = `c${next() % 100}`;
    if (grown.type === 'Localhost') grown.localhostProfile = 'a';
    if (type.name.endsWith('Container') && chance(80)) grown.name = `c${next() % 100}`;
    return grown;
  }

  /** Follows a route, making what is missing on the way, and changes the field at its end. */
  function change(holder: Loose, type: Type, route: string[], isMisfit: boolean): void {
    const [field = '', ...rest] = route;
    const [inner = ''] = rest;
    const member = type.fields?.[field] as Type;
    const element = member.name === 'list' ? member.element : undefined;
    const fresh = (of: Type, isEdgy = false) => grow(of, type.name, field, isEdgy, inner);
    const old = holder[field];

    if (rest.length > 0) {
      if (!element) return change((holder[field] ??= fresh(member)), member, rest, isMisfit);
      const list: Loose[] = (holder[field] ??= []);
      const holding = list.filter((item) => inner in item);
      const isUnion = field === 'volumes' || field === 'sources';
      if (list.length === 0 || chance(isUnion && holding.length === 0 ? 85 : 10)) {
        const added = fresh(element) as Loose;
        list.push(added);
        return change(added, element, rest, isMisfit);
      }
      const item = pick(holding.length > 0 ? holding : list);
      if (field === 'initContainers' && /Probe|lifecycle/.test(inner) && chance(80))
        item.restartPolicy = 'Always';
      return change(item, element, rest, isMisfit);
    }

    const isEdgy = chance(55);
    if (isMisfit && !type.isRoot) holder[field] = structuredClone(pick(MISFITS));
    else if (old !== undefined && !type.isRoot && chance(12))
      holder[field] = chance(50) ? undefined : null;
    else if ((member.element || member.fields) && !type.isRoot && chance(10))
      holder[field] = element ? [] : {};
    else if (element && old?.length && chance(35)) {
      const copies = chance(80) ? 1 : pick(field === 'values' ? [255, 256] : LENGTHS) - old.length;
      for (let made = 0; made < copies; made++) old.push(structuredClone(old[0]));
    } else if (element)
      holder[field] = [...(chance(50) ? (old ?? []) : []), fresh(element, isEdgy)];
    else if (member.element) holder[field] = { ...old, ...(fresh(member, isEdgy) as Loose) };
    else if (!type.isRoot) holder[field] = fresh(member, isEdgy);
  }

  return { pick, chance, change };
}
