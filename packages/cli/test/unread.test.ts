import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { example, kubeparse } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'kubeparse-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

describe("the server's answers", () => {
  const page = (name, metadata) =>
    save(name, JSON.stringify({ kind: 'PodList', apiVersion: 'v1', metadata, items: [{}] }));
  const [first, last] = [page('1.json', { continue: 'a' }), page('2.json', {})];

  it('are complete only with the last page', async () => {
    const part = await kubeparse(['pods', '--json', '--columns', first]);
    expect([part.code, JSON.parse(part.stdout).complete]).toEqual([1, false]);
    expect(part.stderr).toContain('one page of a list');
    const whole = await kubeparse(['pods', '--json', '--columns', first, last]);
    expect([whole.code, JSON.parse(whole.stdout).complete]).toEqual([0, true]);
  });

  it.each([['pods'], ['report', example('kubelet.log'), '--pod', 'a/b', '--pod-file']])(
    'fail %s if they are a refusal',
    async (...args) => {
      const file = save('403.json', '{"kind":"Status","status":"Failure","code":403}');
      const { code, stderr } = await kubeparse([...args, file]);
      expect([code, stderr]).toEqual([1, expect.stringContaining('failed with the code 403')]);
    },
  );
});
