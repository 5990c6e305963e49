import { type Part, nestedAt, partOf, stringAt } from '../config/part.js';

const MAX_STEPS = 20;

/** What an `add` or `replace` operation of RFC 6902 makes of an empty document. */
export function fromJsonPatch(operation: Part): Part | undefined {
  const value = partOf(operation, ['value']);
  const [root, ...names] = stringAt(operation, 'path').split('/');
  const sets = /^(?:add|replace)$/.test(stringAt(operation, 'op'));
  if (!value || !sets || root !== '' || names.length > MAX_STEPS) return undefined;
  const steps = names.map((name) =>
    /^(?:-|\d+)$/.test(name) ? 0 : name.replaceAll('~1', '/').replaceAll('~0', '~'),
  );
  return nestedAt(steps, value);
}
