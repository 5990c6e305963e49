import type { Loose } from './scenarios.js';
import { workload } from './workload-scenarios.js';

const container = (name: string, fields: Loose = {}) => ({ name, image: 'nginx', ...fields });
const pod = (metadata: Loose, spec: Loose = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web', ...metadata },
  spec: { containers: [container('app')], ...spec },
});
const projecting = (source: Loose) =>
  pod({}, { volumes: [{ name: 'a', projected: { sources: [source] } }] });
const tolerating = (text: string) =>
  pod({ annotations: { 'scheduler.alpha.kubernetes.io/tolerations': text } });
const managed = (fields: Loose) => {
  const fieldsV1 = { 'f:metadata': { 'f:labels': { 'f:a': {} } } };
  return pod({
    managedFields: [
      { operation: 'Update', apiVersion: 'v1', fieldsType: 'FieldsV1', fieldsV1, ...fields },
    ],
  });
};
const claim = { name: 'A', resourceClaimName: 'a' };

/** Objects at edges of the rules that the generator seldom reaches. They are always recorded. */
export const POD_EDGE_CASES: Loose[] = [
  tolerating('[{"Key":"a","EFFECT":"NoExecute","tolerationseconds":5}]'),
  tolerating('[{"key":"a","TolerationSeconds":5}]'),
  pod({ annotations: { 'kubernetes.io/config.mirror': 'a' } }, { resourceClaims: [{ name: 'a' }] }),
  pod({}, { resourceClaims: [claim, claim] }),
  pod({}, { initContainers: [container('init', { restartPolicyRules: [{}] })] }),
  projecting({ clusterTrustBundle: { name: ':a', path: 'a' } }),
  projecting({ podCertificate: { signerName: 'example.com/a', keyType: 'ED25519', keyPath: 'a' } }),
  managed({ manager: 'é b' }),
  managed({ manager: 'a\n' }),
  managed({ manager: 'a'.repeat(129), subresource: 'a'.repeat(257) }),
  managed({ manager: 'a\n', operation: 'Other' }),
  managed({ manager: 'a\n', fieldsV1: {} }),
  {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name: 'web' },
    spec: {
      template: {
        spec: {
          restartPolicy: 'Never',
          containers: [container('app', { image: ' a' })],
          ephemeralContainers: [container('debug', { image: ' a' })],
        },
      },
    },
  },
];

const annotated = (kind: string, key: string, values: string[]) =>
  values.map((value) => workload(kind, {}, { annotations: { [key]: value } }));

/** The same for the workloads' own fields. */
export const WORKLOAD_EDGE_CASES: Loose[] = [
  ...annotated('Deployment', 'deprecated.deployment.rollback.to', ['', '2', 'a', '-1']),
  ...annotated('DaemonSet', 'deprecated.daemonset.template.generation', ['', '2', '-1']),
  workload('CronJob', { schedule: '* */9223372036854775807 * * *' }),
  workload('CronJob', { schedule: '* */9223372036854775808 * * *' }),
  workload('DaemonSet', { updateStrategy: { type: 'OnDelete', rollingUpdate: {} } }),
  workload('StatefulSet', { ordinals: {} }),
  workload('StatefulSet', {
    selector: { matchExpressions: [{}] },
    template: { spec: { restartPolicy: 'always' } },
  }),
  workload('Job', {}, { name: 'a'.repeat(64) }),
];
