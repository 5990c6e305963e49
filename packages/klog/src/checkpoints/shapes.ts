import { isJsonObject } from '@kubeparse/core/internal';

/** Gives a value as the format declares it, without any other key, or throws. `path` names its place. */
export type Shape<Value> = (value: unknown, path: string) => Value;

/** The type that a shape declares. */
export type ValueOf<Declared> = Declared extends Shape<infer Value> ? Value : never;

export function damaged(cause: string): never {
  throw new TypeError(`The checkpoint is damaged: ${cause}.`);
}

/** A value that is kept as it is, if it passes the test. */
export const shape =
  <Value>(fits: (value: unknown) => boolean): Shape<Value> =>
  (value, path) =>
    fits(value) ? (value as Value) : damaged(`${path} is not what \`checkpoint()\` gave`);

export const text = /* @__PURE__ */ shape<string>((value) => typeof value === 'string');
export const number = /* @__PURE__ */ shape<number>((value) => typeof value === 'number');
export const flag = /* @__PURE__ */ shape<boolean>((value) => typeof value === 'boolean');
const anyList = /* @__PURE__ */ shape<unknown[]>(Array.isArray);
const anyObject = /* @__PURE__ */ shape<Record<string, unknown>>(isJsonObject);

export const oneOf = <const Name extends string>(...names: Name[]): Shape<Name> =>
  shape((value) => names.includes(value as Name));

export const optional =
  <Value>(inner: Shape<Value>): Shape<Value | undefined> =>
  (value, path) =>
    value === undefined || value === null ? undefined : inner(value, path);

export const list =
  <Item>(item: Shape<Item>): Shape<Item[]> =>
  (value, path) =>
    anyList(value, path).map((each, index) => item(each, `${path}[${index}]`));

export const pair =
  <First, Second>(first: Shape<First>, second: Shape<Second>): Shape<readonly [First, Second]> =>
  (value, path) => {
    const [a, b] = anyList(value, path);
    return [first(a, `${path}[0]`), second(b, `${path}[1]`)];
  };

/** One of two shapes: the first for an object that has the key. */
export const byKey =
  <With, Without>(key: string, has: Shape<With>, lacks: Shape<Without>): Shape<With | Without> =>
  (value, path) =>
    (isJsonObject(value) && key in value ? has : lacks)(value, path);

export const object =
  <Value>(fields: { [Key in keyof Value]: Shape<Value[Key]> }): Shape<Value> =>
  (value, path) => {
    const given = anyObject(value, path);
    const copy: Partial<Value> = {};
    for (const key in fields) copy[key] = fields[key](given[key], `${path}.${key}`);
    return copy as Value;
  };
