import { createPodSchema, decodePod } from '@kubeparse/pod';
import fc from 'fast-check';
import { expect, it } from 'vitest';

const pod = (container = {}, metadata = {}) => ({
  metadata: { name: 'web', ...metadata },
  spec: { containers: [{ name: 'app', image: 'nginx', ...container }] },
});
const validate = (value, options?) => createPodSchema(options)['~standard'].validate(value);
const pathsOf = (value, options?) => validate(value, options).issues?.map(({ path }) => path);
const APP = ['spec', 'containers', 0];

it('identifies itself, and gives a valid Pod without defaults', () => {
  expect(createPodSchema()['~standard']).toMatchObject({ version: 1, vendor: 'kubeparse' });
  expect(validate(pod())).toStrictEqual({ value: pod() });
});

it.each([
  [null, []],
  [{ kind: 'Service' }, ['kind']],
  [pod({ args: ['a', 1] }), [...APP, 'args', 1]],
  [pod({ ports: [{ containerPort: '80' }] }), [...APP, 'ports', 0, 'containerPort']],
  [pod({ livenessProbe: { _exec: { command: 1 } } }), [...APP, 'livenessProbe', 'exec', 'command']],
  [pod({}, { labels: { 'a.b/c[0]': 1 } }), ['metadata', 'labels', 'a.b/c[0]']],
  [pod({}, { labels: { 7: 1 } }), ['metadata', 'labels', '7']],
  [pod({ ports: [{ containerPort: 80_000 }] }), [...APP, 'ports', 0, 'containerPort']],
  [pod({}, { labels: { 'a.b/c': '-' } }), ['metadata', 'labels', 'a.b/c']],
])('leads to the fault in %j', (value, path) => {
  expect(validate(value)).toEqual({ issues: [{ message: expect.any(String), path }] });
});

it('makes an unknown field an issue unless strict is off, whatever its name', () => {
  const name = fc.oneof(fc.string(), fc.constantFrom('spec.containers', 'ports[0]', '[0]', '.'));
  fc.assert(
    fc.property(name, (key) => {
      const value = { ...pod({ [key]: 1 }), [key]: 1 };
      fc.pre(decodePod(value).ok);
      expect(pathsOf(value, { strict: false })).toBeUndefined();
      expect(pathsOf(value)).toHaveLength(2);
      expect(pathsOf(value, { strict: true })).toEqual(
        expect.arrayContaining([[...APP, key], [key]]),
      );
    }),
  );
});

it('judges as the given version does, and refuses one that is none', () => {
  const gated = pod({ lifecycle: { stopSignal: 'SIGNOPE' } });
  expect(pathsOf(gated)).toContainEqual([...APP, 'lifecycle', 'stopSignal']);
  expect(pathsOf(gated, { version: '1.34' })).toBeUndefined();
  expect(() => createPodSchema({ version: 'latest' })).toThrow(RangeError);
});
