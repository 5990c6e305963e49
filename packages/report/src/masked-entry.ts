import { maskSecrets } from '@kubeparse/core';
import type { KlogRecord, LogEntry } from '@kubeparse/klog';

/** Masks an entry's credentials, which cannot be recognized once its text is taken apart. */
export function withoutSecrets<Entry extends LogEntry>(entry: Entry): Entry {
  if (entry.kind === 'refused') return entry;
  if (entry.kind === 'text') return { ...entry, text: maskSecrets(entry.text) };
  return { ...entry, message: maskSecrets(entry.message), fields: maskSecrets(entry.fields) };
}

/**
 * A group reads the fields of its first record alone, so they are masked only when they are read.
 * V8 would keep a getter, and with it the record's chunk of input, until a full garbage collection.
 */
export function forGrouping(record: KlogRecord): KlogRecord {
  const fields = new Proxy({}, { get: (_, key: string) => maskSecrets(record.fields)[key] });
  return { ...record, message: maskSecrets(record.message), fields };
}
