/** Why a value that the schema does not describe cannot be kept. */
export type Flaw = 'not-json' | 'too-deep' | 'cycle';

/** More levels than this could overflow the stack, whatever the caller allows. */
const DEPTH_CEILING = 2000;
/** Marks a value whose fields are still being looked at. */
const OPEN = -1;

/** Whether a value has named fields: a plain object or a class's, but no array, `Date` or `Map`. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' &&
    value !== null &&
    (isPlain(value) || Object.prototype.toString.call(value) === '[object Object]')
  );
}

/** Whether an object is like those of `JSON.parse`. */
export function isPlain(value: object): boolean {
  return Object.getPrototypeOf(value) === Object.prototype;
}

/** Checks that a caller's value can be written as JSON of at most `levels` levels. */
export function findFlaw(root: unknown, levels: number): Flaw | undefined {
  // The fewest levels that each part is known to fit. Without it, shared parts cost exponential time.
  const fits = new Map<object, number>();

  function visit(value: unknown, left: number): Flaw | undefined {
    if (!Array.isArray(value) && !isRecord(value)) return isLeaf(value) ? undefined : 'not-json';
    if (left <= 0) return 'too-deep';
    const children: unknown[] = Object.values(value);
    if (children.length === 0) return undefined;
    const known = fits.get(value);
    if (known === OPEN) return 'cycle';
    if (known !== undefined && known <= left) return undefined;
    fits.set(value, OPEN);
    for (const child of children) {
      const flaw = visit(child, left - 1);
      if (flaw) return flaw;
    }
    fits.set(value, left);
    return undefined;
  }

  return visit(root, Math.min(levels, DEPTH_CEILING));
}

function isLeaf(value: unknown): boolean {
  return (
    typeof value === 'string' ||
    typeof value === 'boolean' ||
    Number.isFinite(value) ||
    value === null ||
    value === undefined
  );
}
