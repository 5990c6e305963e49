import { maskSecrets } from '@kubeparse/core';
import type { LogEntry } from '@kubeparse/klog';

/**
 * Masks the credentials in the parts of an entry that a report can quote. This comes before
 * anything else, because a credential cannot be recognized once its error is split into links.
 */
export function withoutSecrets(entry: LogEntry): LogEntry {
  if (entry.kind === 'refused') return entry;
  if (entry.kind === 'text') return { ...entry, text: maskSecrets(entry.text) };
  return { ...entry, message: maskSecrets(entry.message), fields: maskSecrets(entry.fields) };
}
