export const EMPTY_HASH = 0x811c9dc5;

/** FNV-1a, over bytes or UTF-16 units. It goes on from the hash of what came before. */
export function hashOf(units: string | Uint8Array, before = EMPTY_HASH): number {
  let hash = before;
  for (let index = 0; index < units.length; index++) {
    const unit = typeof units === 'string' ? units.charCodeAt(index) : (units[index] ?? 0);
    hash = Math.imul(hash ^ unit, 0x01000193);
  }
  return hash >>> 0;
}
