import type { Changer } from '../agreement.js';
import type { Loose } from '../scenarios.js';
import type { Server } from '../server.js';

/** An object on the server. */
export interface Existing {
  path: string;
  manifest: Loose;
  stored: Loose;
  /** Whether it has changed since its creation, so that its manifest no longer describes it. */
  hasLived: boolean;
}

const MERGE = { 'content-type': 'application/strategic-merge-patch+json' };
const DEBUG = { spec: { ephemeralContainers: [{ name: 'debugger', image: 'busybox' }] } };
const STARTED = { status: { startTime: '2025-01-01T00:00:00Z' } };

/** Creates an object, if the server takes it, and sometimes does to it what a cluster would. */
export async function store(
  server: Server,
  manifest: Loose,
  name: string,
  { chance }: Changer,
): Promise<Existing | undefined> {
  const isDeleted = chance(4);
  manifest.metadata = { ...manifest.metadata, name };
  // With these, the manifest would count as a stored object.
  for (const field of ['namespace', 'uid', 'deletionTimestamp', 'deletionGracePeriodSeconds']) {
    manifest.metadata[field] = undefined;
  }
  if (isDeleted) manifest.metadata.finalizers = ['example.com/keep'];
  const annotations = {
    ...manifest.metadata.annotations,
    'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(manifest),
  };

  const group = manifest.apiVersion === 'v1' ? 'api' : 'apis';
  const list = `/${group}/${manifest.apiVersion}/namespaces/default/${manifest.kind.toLowerCase()}s`;
  const path = `${list}/${name}`;
  const created = { ...manifest, metadata: { ...manifest.metadata, annotations } };
  const response = await server.request('POST', list, created).catch(noAnswer);
  if (response?.status !== 201) return undefined;

  const isDebugged = manifest.kind === 'Pod' && chance(20);
  const hasStarted = manifest.kind === 'Job' && chance(20);
  if (isDebugged) await server.request('PATCH', `${path}/ephemeralcontainers`, DEBUG, MERGE);
  if (hasStarted) await server.request('PATCH', `${path}/status`, STARTED, MERGE);
  if (isDeleted) await server.request('DELETE', path);
  const { body: stored } = await server.request('GET', path);
  delete stored.metadata.managedFields;
  return { path, manifest, stored, hasLived: isDebugged || hasStarted || isDeleted };
}

/** Some invalid Jobs make the request's handler panic, and the server hangs up. */
export function noAnswer(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ECONNRESET') throw error;
}
