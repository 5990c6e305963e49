// The objects that the faults need. No kubelet runs, so a Node is only an object and no Pod starts.
import type { Cluster } from './cluster.js';

export const DEFAULT = '/api/v1/namespaces/default';

const labels = { app: 'web' };
const container = { name: 'web', image: 'web:1', resources: { requests: { cpu: '1' } } };
const podSpec = { containers: [container] };

export function addPod(cluster: Cluster): Promise<void> {
  return cluster.send('POST', `${DEFAULT}/pods`, { metadata: { name: 'web' }, spec: podSpec });
}

export function addDeployment(cluster: Cluster): Promise<void> {
  return cluster.send('POST', '/apis/apps/v1/namespaces/default/deployments', {
    metadata: { name: 'web' },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } },
  });
}

/** The first Pod, if there is one. */
export async function findPod(cluster: Cluster): Promise<{ spec: object } | undefined> {
  return (await cluster.request('GET', `${DEFAULT}/pods`)).body.items[0];
}

export async function isPodBound(cluster: Cluster): Promise<boolean> {
  return 'nodeName' in ((await findPod(cluster))?.spec ?? {});
}

/** Whether the API server stores a new object. */
export async function canWrite(cluster: Cluster, data = {}): Promise<boolean> {
  const configMap = { metadata: { generateName: 'note-' }, data };
  const { status } = await cluster.request('POST', `${DEFAULT}/configmaps?timeout=2s`, configMap);
  return status === 201;
}

export function addNode(cluster: Cluster, name: string, cpu = '4'): Promise<void> {
  return cluster.send('POST', '/api/v1/nodes', { metadata: { name }, status: nodeStatus(cpu) });
}

/** Says that a Node is ready, as its kubelet would. */
export function postStatus(cluster: Cluster, name: string, cpu = '4'): Promise<void> {
  return cluster.send('PATCH', `/api/v1/nodes/${name}/status`, { status: nodeStatus(cpu) });
}

export async function isNodeReady(cluster: Cluster, name: string): Promise<boolean> {
  const { body } = await cluster.request('GET', `/api/v1/nodes/${name}`);
  return body.status.conditions[0].status === 'True' && !body.spec.taints;
}

function nodeStatus(cpu: string): object {
  const capacity = { cpu, memory: '8Gi', pods: '110' };
  const lastHeartbeatTime = new Date().toISOString();
  const ready = { type: 'Ready', status: 'True', reason: 'KubeletReady', lastHeartbeatTime };
  return { capacity, allocatable: capacity, conditions: [ready] };
}
