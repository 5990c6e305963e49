import { detach } from '@kubeparse/core/internal';

/** Sets a key in a map that forgets its older half whenever it is full. */
export function remember<Value>(map: Map<string, Value>, key: string, value: Value): void {
  if (map.size >= MAX_REMEMBERED) {
    for (const old of [...map.keys()].slice(0, MAX_REMEMBERED / 2)) map.delete(old);
  }
  map.set(map.has(key) ? key : detach(key), value);
}

/** Far more than the Pods that a node has at one time. */
const MAX_REMEMBERED = 10_000;
