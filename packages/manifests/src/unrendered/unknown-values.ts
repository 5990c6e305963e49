// Values that a tool replaces before the object reaches a cluster.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { Steps } from '@kubeparse/yaml/internal';

/** `${VAR}` with its variants, also as {@link maskVariables} writes it. `$${VAR}` is Flux's escape. */
const VARIABLE = /(?<!\$)\$[{‹][A-Za-z_][^{}‹›\n]{0,200}[}›]/;
/** envsubst takes `$VAR` too, but inside other text that may as well be a password. */
const BARE_VARIABLE = /^\$[A-Z][A-Z\d_]+$/;
const YTT_VALUE = /([:-] +)#@ .*/g;
const STAND_IN = 'unrendered';
const ENCRYPTED = 'ENC[AES256_GCM,';

/** Whether a key or a value holds a variable. */
function hasVariable(value: JsonValue | undefined): boolean {
  return typeof value === 'string' && (VARIABLE.test(value) || BARE_VARIABLE.test(value));
}

/** Whether SOPS can decrypt an object: it needs the block that it wrote. */
export function isEncrypted({ sops }: JsonObject): boolean {
  return isJsonObject(sops) && typeof sops.mac === 'string';
}

/** Where an object has keys or values that are not known yet. */
export function findUnknown(object: JsonObject): Steps[] {
  const hasSops = isEncrypted(object);
  const places: Steps[] = [];
  const visit = (value: JsonValue, steps: Steps): void => {
    const isSecret = hasSops && typeof value === 'string' && value.startsWith(ENCRYPTED);
    if (isSecret || hasVariable(value) || hasVariable(steps.at(-1))) {
      places.push(steps);
    } else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) visit(item, [...steps, index]);
    } else if (isJsonObject(value)) {
      for (const [key, item] of Object.entries(value)) visit(item, [...steps, key]);
    }
  };
  visit(object, []);
  return places;
}

/** Puts a variable in the place of each value that ytt computes, which YAML reads as a comment. */
export function maskYttValues(text: string): string {
  return text.replace(YTT_VALUE, (_, lead: string) => `${lead}$‹ytt›`);
}

/** A workload with plain text for the variables of its selector. Its template is only checked if that is valid. */
export function withUsableSelector(object: JsonObject): JsonObject {
  const { spec } = object;
  if (!isJsonObject(spec) || !spec.template || !isJsonObject(spec.selector)) return object;
  const known = (value: JsonValue): JsonValue => {
    if (Array.isArray(value)) return value.map(known);
    if (!isJsonObject(value)) return hasVariable(value) ? STAND_IN : value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [hasVariable(key) ? STAND_IN : key, known(item)]),
    );
  };
  return { ...object, spec: { ...spec, selector: known(spec.selector) } };
}

/** Swaps the braces of variables for other brackets, since `{ app: ${APP} }` is not YAML. No place moves. */
export function maskVariables(text: string): string {
  return text.replace(new RegExp(VARIABLE, 'g'), (variable) => `$‹${variable.slice(2, -1)}›`);
}
