import type { LogEntry } from '@kubeparse/klog';
import { maskSecrets } from '@kubeparse/kubelet';

const MAY_HAVE_SECRET = /manifest-url|:\/\/[^\s/@]{1,500}@/;
const URL_PASSWORD = /(:\/\/(?:[^\s/:@]{0,250}:)?)[^\s/@]{1,500}@/g;

/**
 * Masks the credentials in the parts of an entry that a report can quote. This comes before
 * anything else, because a credential cannot be recognized once its error is split into links.
 */
export function withoutSecrets(entry: LogEntry): LogEntry {
  if (entry.kind === 'refused') return entry;
  if (entry.kind === 'text') {
    return MAY_HAVE_SECRET.test(entry.text) ? { ...entry, text: mask(entry.text) } : entry;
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
  return typeof value === 'string' && MAY_HAVE_SECRET.test(value);
}

function mask(text: string): string {
  return maskSecrets({ error: text }).error.replace(URL_PASSWORD, '$1<masked>@');
}
