/** Holds a bounded number of items until one of their ids is asked for. */
export interface PendingItems<Item> {
  /** Past the capacity, the item that has waited longest is forgotten. */
  add(ids: readonly string[], item: Item): void;
  /** Removes and gives the items that have this id. */
  take(id: string): Item[];
}

interface Slot<Item> {
  ids: readonly string[];
  item: Item;
}

export function createPendingItems<Item>(capacity: number): PendingItems<Item> {
  const ring: Slot<Item>[] = [];
  const byId = new Map<string, Set<Slot<Item>>>();
  let added = 0;

  function release(slot: Slot<Item>): Item {
    for (const id of slot.ids) {
      const slots = byId.get(id);
      if (slots?.delete(slot) && slots.size === 0) byId.delete(id);
    }
    return slot.item;
  }

  return {
    add(ids, item) {
      if (capacity === 0) return;
      const index = added++ % capacity;
      const oldest = ring[index];
      if (oldest) release(oldest);
      const slot = { ids, item };
      ring[index] = slot;
      for (const id of ids) byId.set(id, (byId.get(id) ?? new Set<Slot<Item>>()).add(slot));
    },
    take: (id) => [...(byId.get(id) ?? [])].map(release),
  };
}
