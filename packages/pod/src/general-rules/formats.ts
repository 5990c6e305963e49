import { isDnsName, isDnsPart, isLabelKey, isLabelValue } from '@kubeparse/core/internal';

/** A kind of string that the server checks, and how to tell someone what it takes. */
export interface Format {
  readonly test: (text: string) => boolean;
  /** Completes "... is not". */
  readonly expected: string;
}

const ENDS = 'with a letter or digit at each end';

/** The length by which Go measures a string. */
export function byteLength(text: string): number {
  return /\P{ASCII}/u.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** Whether Go's `TrimSpace` would change a string. */
export function isPadded(text: string): boolean {
  return /^\p{White_Space}|\p{White_Space}$/u.test(text);
}

export const DNS_LABEL: Format = {
  test: (text) => text.length <= 63 && isDnsPart(text),
  expected: `a DNS label: use up to 63 lower-case letters, digits and \`-\`, ${ENDS}`,
};

export const DNS_SUBDOMAIN: Format = {
  test: isDnsName,
  expected: `a DNS name: use up to 253 lower-case letters, digits, \`-\` and \`.\`, ${ENDS} of each part`,
};

export const QUALIFIED_NAME: Format = {
  test: isLabelKey,
  expected: `a qualified name: after an optional prefix such as \`example.com/\`, use up to 63 letters, digits, \`-\`, \`_\` and \`.\`, ${ENDS}`,
};

export const PREFIXED_KEY: Format = {
  test: (text) => text.includes('/') && isLabelKey(text),
  expected: 'a qualified name with a prefix, such as `example.com/name`',
};

export const ANNOTATION_KEY: Format = {
  test: (text) => isLabelKey(text.toLowerCase()),
  expected: QUALIFIED_NAME.expected,
};

export const LABEL_VALUE: Format = {
  test: isLabelValue,
  expected: `a label value: use up to 63 letters, digits, \`-\`, \`_\` and \`.\`, ${ENDS}`,
};

export const PORT_NAME: Format = {
  test: (text) =>
    text.length <= 15 && isDnsPart(text) && /[a-z]/.test(text) && !text.includes('--'),
  expected: `a port name: use up to 15 lower-case letters, digits and single \`-\`, with at least one letter and no \`-\` at an end`,
};

export const DATA_KEY: Format = {
  test: (text) => /^[\w.-]{1,253}$/.test(text) && text !== '.' && !text.startsWith('..'),
  expected:
    'a key of a ConfigMap or Secret: use up to 253 letters, digits, `-`, `_` and `.`, not starting with `..`',
};

export const NO_BACKSTEPS: Format = {
  test: (text) => !text.split('/').includes('..'),
  expected: 'a path that is allowed here: write it without `..`',
};

export const RELATIVE_PATH: Format = {
  test: (text) => !text.startsWith('/') && NO_BACKSTEPS.test(text),
  expected: 'a path that is allowed here: write it without a leading `/` and without `..`',
};

/** The kubelet keeps its own files in a projected volume under names that start with `..`. */
export const PROJECTED_PATH: Format = {
  test: (text) => RELATIVE_PATH.test(text) && !text.startsWith('..'),
  expected: RELATIVE_PATH.expected,
};

/**
 * The format of a `generateName`. Random characters will follow it, so it may end in `-`. The server
 * then takes that dash and the byte before it for one letter (`maskTrailingDash` in apimachinery's
 * `api/validation/generic.go`).
 */
export function asPrefix({ test, expected }: Format): Format {
  return { test: (prefix) => test(prefix.replace(/\p{ASCII}-$/u, 'x')), expected };
}
