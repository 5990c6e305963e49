/** Anything that `JSON.parse` can return. */
export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject;

/** A JSON object. As with `JSON.parse`, `__proto__` may be one of its own keys. */
export interface JsonObject {
  [key: string]: JsonValue;
}

/** Tells an object from an array, `null` and the scalars. */
export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Sets a key that came from the input. Plain assignment to `__proto__` would swap the prototype. */
export function setOwn<T>(object: Record<string, T>, key: string, value: T): void {
  if (key === '__proto__') {
    Object.defineProperty(object, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  } else {
    object[key] = value;
  }
}

/** Reads a key that came from the input, so that `constructor` finds nothing inherited. */
export function getOwn<T>(object: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** A copy that shares no parts, not even with itself: safe to change, and holding no chunk of input. */
export function copyJson<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data)) as Data;
}
