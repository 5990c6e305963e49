import type { Steps } from '../source/path.js';
import { formatPath, typeAfter } from './path.js';
import type { SchemaType, StructType } from './schema.js';

/** From a CronJob's spec, the fields of its containers are this many structs away. */
const MAX_DISTANCE = 5;
/** A name that fits more places than this at one distance, such as `path`, gives no hint. */
const MAX_PLACES = 3;

/** A struct in which a field could be written. */
interface Place {
  readonly struct: StructType;
  readonly path: string;
}

/**
 * For a field that its struct does not have, names the nearest struct that has it with such a value.
 * The search widens one level at a time, both down and up from where the field was written.
 */
export function misplacedHint(steps: Steps, value: unknown, root: StructType): string {
  const name = String(steps.at(-1));
  const enclosing = enclosingPlaces(steps, root);
  if (enclosing[0]?.struct.name === 'LabelSelector' && typeof value === 'string') {
    return '; a label belongs under `matchLabels`';
  }
  const parent = enclosing[1]?.struct;
  if (parent?.fields.has(name)) return `; it belongs one level up, in ${parent.name}`;

  const seen = new Set(enclosing.map(({ struct }) => struct));
  let places = enclosing.slice(0, 1);
  for (let distance = 1; distance <= MAX_DISTANCE; distance++) {
    const inner = places
      .flatMap(placesIn)
      .filter(({ struct }) => !seen.has(struct) && (distance === 1 || !isAlternative(struct)));
    places = [...enclosing.slice(distance, distance + 1), ...inner];
    for (const { struct } of inner) seen.add(struct);
    const fitting = places.filter(({ struct }) => fits(value, struct.fields.get(name)?.type));
    if (fitting.length > MAX_PLACES) return '';
    const path = fitting[0]?.path;
    if (path !== undefined) return `; it belongs ${path ? `in \`${path}\`` : 'at the top level'}`;
  }
  return '';
}

/** The structs that hold the field at `steps`, innermost first. */
function enclosingPlaces(steps: Steps, root: StructType): Place[] {
  const places: Place[] = [];
  let type: SchemaType | undefined = root;
  for (const [index, step] of steps.entries()) {
    if (type?.kind === 'struct') {
      places.unshift({ struct: type, path: formatPath(root, steps.slice(0, index)) });
    }
    type = typeAfter(type, step);
  }
  return places;
}

/** The structs directly inside another. A status is the server's to write, so it is left out. */
function placesIn({ struct, path }: Place): Place[] {
  const places: Place[] = [];
  for (const { name, type } of struct.fields.values()) {
    const inner = type.kind === 'list' ? type.element : type;
    if (inner.kind !== 'struct' || name === 'status') continue;
    const step = type.kind === 'list' ? `${name}[]` : name;
    places.push({ struct: inner, path: path ? `${path}.${step}` : step });
  }
  return places;
}

/** A volume has one source of many. A field of another source is not one that was misplaced. */
function isAlternative({ name }: StructType): boolean {
  return name.endsWith('Source');
}

function fits(value: unknown, type: SchemaType | undefined): boolean {
  if (!type) return false;
  if (value === null || type.kind === 'json') return true;
  if (Array.isArray(value)) return type.kind === 'list';
  if (typeof value !== 'object') return type.kind === 'scalar';
  // A struct of the same name may be something else, as a volume's `image` is to a chart's.
  const keys = Object.keys(value);
  if (type.kind === 'struct') return keys.length === 0 || keys.some((key) => type.fields.has(key));
  return type.kind === 'map';
}
