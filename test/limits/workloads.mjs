import assert from 'node:assert/strict';
import { checkManifests } from 'kubeparse/pod';

const COUNT = 50_000;
const many = (make) => Array.from({ length: COUNT }, (_, index) => make(`a${index}`, index));
const labels = () => Object.fromEntries(many((name) => [name, 'b']));
const app = { name: 'app', image: 'nginx' };

const job = (spec, containers = [app]) => ({
  template: { spec: { restartPolicy: 'Never', containers } },
  ...spec,
});

/** `checkManifests` finds `count` faults in a workload. */
const finds = (count, apiVersion, kind, spec) => () => {
  const text = JSON.stringify({ apiVersion, kind, metadata: { name: 'web' }, spec: spec() });
  assert.equal(checkManifests(text).length, count);
};

export const cases = Object.entries({
  'a workload whose selector has 100,000 conditions': finds(0, 'apps/v1', 'Deployment', () => ({
    selector: {
      matchLabels: labels(),
      matchExpressions: many((key) => ({ key, operator: 'Exists' })),
    },
    template: { metadata: { labels: labels() }, spec: { containers: [app] } },
  })),
  'a workload with 50,000 claims, volumes and mounts': finds(0, 'apps/v1', 'StatefulSet', () => {
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: 1 } } };
    const volumeMounts = many((name) => ({ name, mountPath: `/${name}` }));
    return {
      selector: { matchLabels: { a: 'b' } },
      volumeClaimTemplates: many((name) => ({ metadata: { name }, spec })),
      template: {
        metadata: { labels: { a: 'b' } },
        spec: { containers: [{ ...app, volumeMounts }], volumes: many((name) => ({ name })) },
      },
    };
  }),
  'a workload with 50,000 failure rules and containers': finds(1, 'batch/v1', 'Job', () => {
    const rules = many((containerName) => ({
      action: 'Count',
      onExitCodes: { containerName, operator: 'In', values: [1] },
    }));
    return job(
      { podFailurePolicy: { rules } },
      many((name) => ({ ...app, name })),
    );
  }),
  'a workload with 50,000 values of the wrong type, and as many faults': finds(
    2 * COUNT,
    'batch/v1',
    'Job',
    () =>
      job(
        {},
        many((name) => ({ name, tty: 1 })),
      ),
  ),
  'a workload with 50,000 equal ports, variables and paths': finds(
    3 * (COUNT - 1),
    'batch/v1',
    'Job',
    () => {
      const ports = many(() => ({ containerPort: 80 }));
      const spec = job({}, [{ ...app, ports, env: many(() => ({ name: 'A' })) }]);
      const items = many(() => ({ key: 'a', path: 'a/b' }));
      spec.template.spec.volumes = [{ name: 'data', configMap: { name: 'a', items } }];
      return spec;
    },
  ),
  'a workload with a schedule, a zone and indexes of 5 MB': finds(4, 'batch/v1', 'CronJob', () => {
    const successPolicy = { rules: [{ succeededIndexes: '0'.repeat(5e6) + 'x' }] };
    return {
      schedule: `${'1,'.repeat(2.5e6)}${'9'.repeat(5e6)} * * * *`,
      timeZone: 'a/'.repeat(2.5e6),
      jobTemplate: { spec: job({ completionMode: 'Indexed', completions: 1, successPolicy }) },
    };
  }),
}).map(([name, run]) => ({ name, heapMb: 512, seconds: 60, run }));
