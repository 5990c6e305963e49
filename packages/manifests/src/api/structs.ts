// The schema of each built-in kind, with the fields of the releases asked for.
import { getOwn } from '@kubeparse/core/internal';
import { type Releases, existsIn } from '@kubeparse/pod/internal';
import { type Steps, type StructType, compileSchema } from '@kubeparse/yaml/internal';
import { STRUCTS } from '../generated/structs.js';

interface Field {
  name: string;
  /** In the decoder's notation. */
  type: string;
  first: number;
  last: number;
}

/** The struct of what objects of every kind have. */
export const ANY_OBJECT = 'Object';
const ANY_OBJECT_ROW = 'apiVersion kind metadata:ObjectMeta';

const compiled = new Map<string, StructType>();

/** The struct of this name in the table, compiled on first use. */
export function structOf(root: string, releases: Releases): StructType {
  const key = `${root} ${releases.from} ${releases.to}`;
  const known = compiled.get(key);
  if (known) return known;

  const schema: Record<string, Record<string, string>> = {};
  const reached = new Set([root]);
  for (const name of reached) {
    const fields = fieldsOf(name).filter((field) => existsIn(releases, field));
    for (const { type } of fields) if (isStruct(elementOf(type))) reached.add(elementOf(type));
    schema[shown(name)] = Object.fromEntries(
      fields.map((field) => [field.name, shown(field.type)]),
    );
  }
  const struct = compileSchema(schema, shown(root));
  compiled.set(key, struct);
  return struct;
}

/** When the field at `steps` existed, if it is one that other releases have. */
export function lifetimeOf(root: string, steps: Steps): Pick<Field, 'first' | 'last'> | undefined {
  let field: Field | undefined = { name: '', type: root, first: 0, last: Infinity };
  for (const step of steps) {
    if (!field) break;
    const { type }: Field = field;
    field =
      type === elementOf(type)
        ? fieldsOf(type).findLast(({ name }) => name === step)
        : { ...field, type: type.slice('[]'.length) };
  }
  return field;
}

function fieldsOf(struct: string): Field[] {
  const row = struct === ANY_OBJECT ? ANY_OBJECT_ROW : getOwn(STRUCTS, struct);
  return (row?.split(' ') ?? []).map((entry) => {
    const [name = '', type = '', first = '', last = ''] = entry.split(':');
    return { name, type: type || 'string', first: Number(first), last: Number(last || Infinity) };
  });
}

const isStruct = (name: string): boolean => Object.hasOwn(STRUCTS, name);
const elementOf = (type: string): string => type.replace(/^(?:\[\]|\{\})+/, '');
/** Messages name a struct as Go does. No kind reaches two structs of one name. */
const shown = (type: string): string => type.replace(/_\d+$/, '');
