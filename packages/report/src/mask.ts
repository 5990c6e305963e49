import type { LogEntry } from '@kubeparse/klog';
import { maskSecrets } from '@kubeparse/kubelet';

const URL_WITH_USER = /:\/\/[^\s/@]{1,500}@/;
const URL_PASSWORD = /(:\/\/(?:[^\s/:@]{0,250}:)?)[^\s/@]{1,500}@/g;

/**
 * Masks the credentials in the parts of an entry that a report can quote. This comes before
 * anything else, because a credential cannot be recognized once its error is split into links.
 */
export function withoutSecrets(entry: LogEntry): LogEntry {
  if (entry.kind === 'refused') return entry;
  if (entry.kind === 'text') {
    return hasSecret(entry.text) ? { ...entry, text: mask(entry.text) } : entry;
  }
  const { severity, message, fields } = entry;
  if (severity === 'info' && (fields.err ?? fields.output ?? fields.message) === undefined)
    return entry;
  if (!hasSecret(message) && !Object.values(fields).some(hasSecret)) return entry;
  const masked = Object.entries(fields).map(
    ([key, value]) => [key, hasSecret(value) ? mask(value) : value] as const,
  );
  return { ...entry, message: mask(message), fields: Object.fromEntries(masked) };
}

function hasSecret(value: unknown): value is string {
  if (typeof value !== 'string') return false;
  return value.includes('manifest-url') || (value.includes('@') && URL_WITH_USER.test(value));
}

function mask(text: string): string {
  return maskSecrets({ error: text }).error.replace(URL_PASSWORD, '$1<masked>@');
}
