import { maskSecrets } from '@kubeparse/core';
import type { LogEntry } from '@kubeparse/klog';

/** Masks an entry's credentials, which cannot be recognized once its text is taken apart. */
export function withoutSecrets<Entry extends LogEntry>(entry: Entry): Entry {
  if (entry.kind === 'refused') return entry;
  if (entry.kind === 'text') return { ...entry, text: maskSecrets(entry.text) };
  return { ...entry, message: maskSecrets(entry.message), fields: maskSecrets(entry.fields) };
}
