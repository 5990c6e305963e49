// Which releases have an API. A reader of Pods alone needs none of this.
import type { KindApi, Lifetime, Releases } from './read-header.js';

/** Whether an API or a field exists in any of the releases. */
export function existsIn({ from, to }: Releases, { first, last }: Lifetime): boolean {
  return first <= to && last >= from;
}

/** Such as "the CronJob of `batch/v1`", for a message. */
export function nameOfApi({ apiVersion, kind }: KindApi): string {
  return `the ${kind} of \`${apiVersion}\``;
}

/** Why none of the releases has an API. Nothing if one does. */
export function whyUnserved(api: KindApi, releases: Releases): string | undefined {
  if (existsIn(releases, api)) return undefined;
  const { from, to } = releases;
  return api.last < from
    ? `${nameOfApi(api)} was removed in 1.${api.last + 1}`
    : `1.${to} does not have ${nameOfApi(api)}, which came in 1.${api.first}`;
}
