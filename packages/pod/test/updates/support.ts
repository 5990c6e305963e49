import { readFileSync } from 'node:fs';
import { applyDefaults } from '../../src/index.js';
import { app, podWith } from '../judging/support.js';

/** The rows of the `cases.jsonl` beside a test, which the differential test recorded. */
export const recordedCases = (url) =>
  readFileSync(new URL('cases.jsonl', url), 'utf8')
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row));

/** A copy of an object, after `edit` has changed it in place. */
export function edited(object, edit) {
  const copy = structuredClone(object);
  edit(copy);
  return copy;
}

/** The object with the metadata that a server gives it. */
export const stored = (object) => ({
  ...object,
  metadata: { namespace: 'default', ...object.metadata, uid: 'a1', resourceVersion: '7' },
});

const selecting = (spec = {}) => ({
  selector: { matchLabels: { app: 'web' } },
  template: { metadata: { labels: { app: 'web' } }, spec: { containers: [app], ...spec } },
});

export const job = (spec = {}) => ({
  kind: 'Job',
  metadata: { name: 'web' },
  spec: { manualSelector: true, ...selecting({ restartPolicy: 'Never' }), ...spec },
});

export const statefulSet = (storage) => ({
  kind: 'StatefulSet',
  metadata: { name: 'web' },
  spec: {
    ...selecting(),
    volumeClaimTemplates: [
      {
        metadata: { name: 'data' },
        spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } },
      },
    ],
  },
});

/** What a stock cluster makes of `podWith()`, after `kubectl debug`. */
export function livePod() {
  const spec = {
    nodeName: 'node-1',
    serviceAccountName: 'default',
    priority: 0,
    preemptionPolicy: 'PreemptLowerPriority',
    volumes: [
      { name: 'token', projected: { sources: [{ serviceAccountToken: { path: 'token' } }] } },
    ],
    tolerations: ['not-ready', 'unreachable'].map((taint) => ({
      key: `node.kubernetes.io/${taint}`,
      operator: 'Exists',
      effect: 'NoExecute',
      tolerationSeconds: 300,
    })),
    ephemeralContainers: [{ name: 'debug', image: 'busybox', targetContainerName: 'app' }],
  };
  const pod = podWith(spec, {
    volumeMounts: [{ name: 'token', mountPath: '/token', readOnly: true }],
  });
  return stored({ ...applyDefaults(pod), status: { phase: 'Running' } });
}
