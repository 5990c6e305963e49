// Extreme inputs must not take quadratic time, throw, or give a result that JSON cannot hold.
import {
  findPodTimelines,
  maskSecrets,
  parseKubeletCommands,
  parseKubeletConfig,
  resolveKubeletUnit,
} from '@kubeparse/kubelet';
import { expect, it } from 'vitest';
import { detailsOf, eventsOf, line } from './events/support.js';

it('puts an event on a timeline once, however often it names the Pod', () => {
  const events = eventsOf([line(0, '"SyncLoop ADD" source="api" pods=[a/b a/b a/b]')]);
  expect(findPodTimelines(events, 'a/b')[0].events).toHaveLength(1);
});

it('takes no endless name for that of a Pod', () => {
  const body = `"Error syncing pod, skipping" err="x" pod="a/${'b'.repeat(2000)}"`;
  expect(detailsOf(line(0, body))).toBeUndefined();
});

it('reads the exit code -0 as 0', () => {
  const body = '"Generic (PLEG): container finished" podID="a" containerID="b" exitCode="-0"';
  expect(detailsOf(line(0, body)).exitCode).toBe(0);
});

it('takes no endless number for a pid', () => {
  const { value } = parseKubeletCommands(`UID PID CMD\n0 ${'9'.repeat(310)} kubelet --v=2`);
  expect(value).toEqual([{ argv: ['--v=2'], program: 'kubelet', format: 'ps', line: 2 }]);
});

it('joins many words to a long flag in a process list', () => {
  const flag = `--${'a'.repeat(50_000)}=x${' y'.repeat(50_000)}`;
  expect(parseKubeletCommands(`root 1 kubelet ${flag}`).value[0].argv).toEqual([flag]);
});

it('reads an environment file once, where it is named last', () => {
  const named = ['a', 'b', 'a'].map((name) => `EnvironmentFile=/${name}\n`).join('');
  const files = {
    '/etc/systemd/system/kubelet.service': `[Service]\n${named}ExecStart=kubelet $V`,
    '/a': 'V=--v=1\nexport W=1',
    '/b': 'V=--v=2',
  };
  expect(resolveKubeletUnit({ files })).toMatchObject({
    value: { argv: ['--v=1'] },
    diagnostics: [{ code: 'unit/ignored', file: '/a' }],
  });
});

it('refuses a config that is too long to be a string', () => {
  const { diagnostics } = parseKubeletConfig(new Uint8Array(2 ** 30));
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining('maxInputSize') }]);
});

it('masks a refused header of any length', () => {
  const refusalOf = (value) => `invalid argument "${value}" for "--manifest-url-header" flag`;
  expect(maskSecrets({ error: refusalOf('a'.repeat(15e6)) }).error).toBe(refusalOf('<masked>'));
});
