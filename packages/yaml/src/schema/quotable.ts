// Keeps the credentials of a value out of what is said about it.
import { MASK, hasSignOfSecret, maskKey } from '@kubeparse/core/internal';
import type { Mismatch } from './walk.js';

/** Gives a test of whether messages may quote parts of a value. Most decodings never ask. */
export function createQuotable(value: unknown): () => boolean {
  let isQuotable: boolean | undefined;
  return () => (isQuotable ??= isFree(value));
}

function isFree(value: unknown): boolean {
  try {
    // An escaped line break would hide the start of the line after it.
    return !hasSignOfSecret(JSON.stringify(value).replaceAll('\\n', '\n'));
  } catch {
    // A caller's value may hold a cycle or a BigInt, and then nothing is known of it.
    return false;
  }
}

/** Masks the keys that are really values: `password:abc`, or the `c` of `{ password: ab,c }`. */
export function withoutSecretKeys(mismatch: Mismatch, isQuotable: () => boolean): Mismatch {
  const { fault, steps, value } = mismatch;
  const masked = steps.map((step) => (typeof step === 'string' ? maskKey(step) : step));
  const isBareWord = fault.problem === 'unknown-field' && value === null;
  if (isBareWord && masked.at(-1) === steps.at(-1)) masked.splice(-1, 1, MASK);
  const isSame = masked.every((step, index) => step === steps[index]);
  return isSame || isQuotable() ? mismatch : { ...mismatch, steps: masked };
}
