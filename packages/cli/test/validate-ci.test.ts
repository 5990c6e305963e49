import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { example, kubeparse } from './support.js';

const map = (rest = '', name = 'a') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name} }\n${rest}\n`;
const BAD = map('data: { port: 8080 }');
const WIDGET = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: { name: a }\n';

const page = (token) =>
  `{"apiVersion":"v1","kind":"ConfigMapList","metadata":{"continue":"${token}"},"items":[{"metadata":{"name":"a"}}]}`;

const root = mkdtempSync(join(tmpdir(), 'kubeparse-'));
afterAll(() => rmSync(root, { recursive: true }));

function folder(files) {
  const base = mkdtempSync(join(root, 'app-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(base, name)), { recursive: true });
    writeFileSync(join(base, name), content);
  }
  return base;
}

async function filesAtFault(base, ...args) {
  const { stdout } = await kubeparse(['validate', '--json', ...args]);
  return JSON.parse(stdout).map(({ file, code }) => `${relative(base, file)} ${code}`.trim());
}

describe('folders and globs', () => {
  const base = folder({
    'a.yaml': BAD,
    '.hidden/b.YML': BAD,
    'drafts/deep/c.json': '{"apiVersion":"v1","kind":"Secret"}',
    'drafts/d.txt': BAD,
    'node_modules/e.yaml': BAD,
    '[f].yaml': gzipSync(BAD),
  });
  symlinkSync(base, join(base, 'drafts/loop'));
  const found = async (...args) =>
    (await filesAtFault(base, ...args)).map((one) => one.split(' ')[0]);

  it('searches a folder in order, and each file once', async () => {
    expect(await found(base, join(base, 'a.yaml'))).toEqual([
      '.hidden/b.YML',
      '[f].yaml',
      'drafts/deep/c.json',
      'a.yaml',
    ]);
  });

  it('takes a glob, unless a file has that name', async () => {
    expect(await found(`${base}/**/*.{json,txt}`)).toEqual(['drafts/d.txt', 'drafts/deep/c.json']);
    expect(await found(`${base}/dra*`)).toEqual(['drafts/deep/c.json']);
    expect(await found(`${base}/[f].yaml`)).toEqual(['[f].yaml']);
  });

  it('leaves out what --ignore matches, at any depth', async () => {
    expect(await found(base, '--ignore', 'drafts/', '--ignore', '*.yaml')).toEqual([
      '.hidden/b.YML',
    ]);
  });

  it('fails if --ignore leaves nothing, but not if it leaves something', async () => {
    const app = folder({ 'a.yaml': BAD, 'b.yaml': map() });
    const [a, b] = [join(app, 'a.yaml'), join(app, 'b.yaml')];
    expect(await filesAtFault(app, a, '--ignore', 'a.*')).toEqual(['a.yaml cli/empty']);
    expect(await filesAtFault(app, app, '--ignore', '*.yaml')).toEqual(['cli/empty']);
    expect(await kubeparse(['validate', '--json', a, b, '--ignore', 'a.*'])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('ignored 1 path'),
    });
  });

  it('anchors an --ignore that starts with a dot or is absolute', async () => {
    const app = folder({ 'test/a.yaml': BAD, 'prod/test/b.yaml': BAD });
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(app);
    onTestFinished(() => cwd.mockRestore());
    for (const glob of [
      './test',
      './test/',
      './t*',
      `../${basename(app)}/test`,
      join(app, 'test'),
    ]) {
      expect(await filesAtFault(app, app, '--ignore', glob)).toEqual([
        'prod/test/b.yaml manifests/wrong-type',
      ]);
    }
    expect(await filesAtFault(app, app, '--ignore', '')).toHaveLength(2);
  });

  it('finds what a glob matches, whatever links lead to the same folder', async () => {
    const app = folder({ 'prod/a.yaml': BAD, 'shop.example/b.yaml': BAD, 'c.example': BAD });
    symlinkSync('prod', join(app, 'current'));
    const names = async (glob) =>
      (await filesAtFault(app, app + glob)).map((one) => one.split(' ')[0]);
    expect(await names('/p*/*.yaml')).toEqual(['prod/a.yaml']);
    expect(await names('/cu*/*.yaml')).toEqual(['current/a.yaml']);
    expect(await names('/**/a.yaml')).toEqual(['prod/a.yaml']);
    expect(await names('/*.example')).toEqual(['c.example', 'shop.example/b.yaml']);
  });

  it.runIf(process.platform === 'linux')('names each path that it cannot read', async () => {
    const app = folder({ 'a.yaml': map() });
    const latin1 = (name) => Buffer.concat([Buffer.from(`${app}/`), Buffer.from(name, 'latin1')]);
    mkdirSync(latin1('caf\xe9'));
    writeFileSync(latin1('caf\xe9.yaml'), BAD);
    writeFileSync(latin1('caf\xe9.txt'), '');
    symlinkSync('nowhere', join(app, 'gone'));
    execFileSync('mkfifo', [join(app, 'pipe.yaml')]);
    const { stdout } = await kubeparse(['validate', '--json', app]);
    expect(JSON.parse(stdout).map(({ file, severity }) => `${basename(file)} ${severity}`)).toEqual(
      ['caf\ufffd error', 'caf\ufffd.yaml error', 'gone warning', 'pipe.yaml error'],
    );
  });

  it('counts the ignored paths, and matches none above the working directory', async () => {
    const above = basename(process.cwd());
    const { stderr } = await kubeparse([
      'validate',
      base,
      example('shop'),
      '--ignore',
      'drafts',
      '--ignore',
      above,
    ]);
    expect(stderr).toMatch(/in 5 files; .*; ignored 1 path /);
  });

  it('fails if a search finds no manifest, or a link leads nowhere', async () => {
    const chart = folder({ 'values.yaml': 'a: 1' });
    expect(await filesAtFault(chart, chart)).toEqual(['cli/empty']);
    expect(await filesAtFault(chart, `${chart}/*.yml`)).toEqual(['*.yml cli/empty']);
    symlinkSync('nowhere', join(chart, 'link.yaml'));
    expect(await filesAtFault(chart, chart)).toContain('link.yaml cli/unreadable');
  });

  it('counts unrendered values, and lists what was skipped on request', async () => {
    const app = folder({ 'a.yaml': map('immutable: ${FIXED}'), 'b.yaml': '{% if a %}' });
    const { code, stdout } = await kubeparse(['validate', '--list-skipped', app]);
    expect(code).toBe(0);
    expect(stdout).toContain('b.yaml: skipped: line 1 has the syntax of Jinja templates\n');
    expect(stdout).toContain('; unrendered values in 1 file; skipped 1 template\n');
    expect(await kubeparse(['validate', '--unrendered', 'error', app])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('--unrendered unknown'),
    });
  });

  it('counts what was checked, what was not, and what was skipped', async () => {
    const app = folder({
      'all.yaml': [map(), WIDGET, map().replace('ConfigMap', 'Namespace')].join('---\n'),
      'kustomization.yaml': 'resources: [all.yaml]',
      'templates/a.yaml': '{{ include "a" . }}',
      'values.yaml': '',
    });
    const verdict =
      'no errors in 1 file; 2 objects checked (1 by schema only), 1 not checked (Widget); skipped 1 kustomize file, 1 template, 1 other file\n';
    expect(await kubeparse(['validate', app])).toEqual({ code: 0, stdout: verdict, stderr: '' });
    expect(await kubeparse(['validate', '--json', app])).toEqual({
      code: 0,
      stdout: '[]\n',
      stderr: verdict,
    });
  });
});

describe('options', () => {
  it('gives the verdict of kubectl, which differs from that of --strict', async () => {
    const codes = (text) =>
      Promise.all(
        [[], ['--kubectl'], ['--strict'], ['--warn']].map(
          async (flags) => (await kubeparse(['validate', ...flags], text)).code,
        ),
      );
    expect(await codes(map('colour: red'))).toEqual([1, 1, 1, 0]);
    expect(await codes(map('data: { a: b, a: c }'))).toEqual([0, 0, 1, 0]);
  });

  it.each([
    '--kubectl --strict',
    '--kubectl --warn',
    '--strict --warn',
    '--json --format sarif',
    '--security high',
    '--against -',
  ])('refuses %s', async (args) => {
    expect((await kubeparse(['validate', ...args.split(' ')], map())).code).toBe(2);
  });

  it('checks Pod Security', async () => {
    const pod =
      'apiVersion: v1\nkind: Pod\nmetadata: { name: a }\nspec: { containers: [{ name: a, image: a }] }';
    const code = async (level) => (await kubeparse(['validate', '--security', level], pod)).code;
    expect([await code('privileged'), await code('baseline'), await code('restricted')]).toEqual([
      0, 0, 1,
    ]);
  });

  it('checks updates, and fails if the old objects cannot be read', async () => {
    const old = folder({ 'a.yaml': map('immutable: true'), 'values.yaml': 'a: [' });
    const { stdout, stderr } = await kubeparse(
      ['validate', '--against', old],
      `${map()}---\n${map('', 'b')}`,
    );
    expect(stdout).toContain('ConfigMap a: immutable: ');
    expect(stderr).toContain('1 error in 1 file; 2 objects checked, 1 compared with --against');
    const broken = folder({ 'a.yaml': map('data: [') });
    expect((await kubeparse(['validate', '--against', broken], map())).code).toBe(1);
  });

  it.each([
    'error: You must be logged in to the server (Unauthorized)\n',
    'No resources found in shop namespace.\n',
    '\n',
    'apiVersion: v1\nkind: List\nitems: []\n',
    '{"kind":"Status","apiVersion":"v1","status":"Failure","message":"forbidden","code":403}',
    map() + map('', 'b'),
    page('next'),
  ])('fails if --against is %j', async (text) => {
    const old = folder({ 'old.yaml': text });
    for (const arg of [old, join(old, 'old.yaml')]) {
      expect((await kubeparse(['validate', '--against', arg], map())).code).toBe(1);
    }
  });

  it('takes a list whose pages are all there, and does not pass one page', async () => {
    const old = folder({ '1.json': page('next'), '2.json': page('') });
    expect((await kubeparse(['validate', '--against', old], map())).code).toBe(0);
    expect(await filesAtFault(old, old)).toEqual([]);
    expect(await filesAtFault(old, join(old, '1.json'))).toEqual(['1.json yaml/partial-list']);
  });

  it('warns of an empty file among the old ones', async () => {
    const old = folder({ 'a.yaml': map(), 'b.yaml': '' });
    expect(await filesAtFault(old, '--against', old, join(old, 'a.yaml'))).toEqual([
      'b.yaml cli/not-compared',
    ]);
  });

  it('does not skip a failed request that a search finds', async () => {
    const status = '{"kind":"Status","apiVersion":"v1","status":"Failure","code":403}';
    const app = folder({ 'a.yaml': map(), 'b.json': status });
    expect(await filesAtFault(app, app)).toEqual(['b.json yaml/failed-request']);
  });

  it('fails if --ignore removes an --against, and warns if no object matches', async () => {
    const old = folder({ 'deployed/a.yaml': map(), 'other/b.yaml': map('', 'b') });
    const [deployed, other] = [join(old, 'deployed'), join(old, 'other')];
    const args = ['validate', '--against', other];
    expect(
      await kubeparse([...args, '--against', deployed, '--ignore', 'deployed'], map()),
    ).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('--ignore leaves no file'),
    });
    expect(await kubeparse(args, map())).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/cli\/not-compared]\nno errors and 1 warning in 1 file;/),
    });
  });

  it('frames the right line of a file whose lines end in CR', async () => {
    const { stdout } = await kubeparse(['validate'], BAD.replaceAll('\n', '\r'));
    expect(stdout).toContain('> 4 | data: { port: 8080 }\n');
  });

  it('names the Helm template, and shows no value of a Secret in any format', async () => {
    const text = `---\n# Source: shop/templates/db.yaml\n${map('data: { a: S3CR! }').replace('ConfigMap', 'Secret')}`;
    for (const format of ['text', 'json', 'github', 'sarif', 'junit']) {
      const { code, stdout } = await kubeparse(['validate', '--format', format], text);
      expect([code, stdout.includes('shop/templates/db.yaml'), stdout.includes('S3CR')]).toEqual([
        1,
        true,
        false,
      ]);
    }
  });
});

describe('formats', () => {
  const ODD = String.raw`"<a&b> 5% {0} [x](y) \n::error::x \e \uFFFF ]]>": 1`;
  const base = folder({
    'a b,c:d#.yaml': `${map(ODD)}---\n${WIDGET}---\n${map('', 'b')}`,
    'values.yaml': 'a: 1',
  });
  const print = async (format) =>
    (await kubeparse(['validate', '--kubectl', '--format', format, relative('.', base)])).stdout;

  it('writes one GitHub command for each finding', async () => {
    expect(await print('github')).toMatch(
      /^::error file=\S+\/a b%2Cc%3Ad#.yaml,line=4,endLine=4,col=1,endColumn=\d+,title=manifests\/unknown-field::ConfigMap a: <a&b> 5%25 .*\n$/,
    );
    const { stdout } = await kubeparse(
      ['validate', '--warn', '--format', 'github'],
      map('colour: red'),
    );
    expect(stdout).toMatch(
      /^::warning title=\S+::.*\(line 4 of standard input\)\nno errors and 1 warning/,
    );
  });

  it('writes SARIF', async () => {
    const { version, runs } = JSON.parse(await print('sarif'));
    const [{ tool, results, invocations }] = runs;
    expect([version, tool.driver.rules]).toEqual([
      '2.1.0',
      [
        {
          id: 'manifests/unknown-field',
          shortDescription: { text: 'Kubernetes object: a field is unknown' },
          fullDescription: { text: expect.stringContaining('would refuse') },
          help: { text: expect.stringContaining('docs/diagnostics/manifests.md') },
        },
      ],
    ]);
    expect(results).toMatchObject([
      {
        ruleIndex: 0,
        level: 'error',
        message: { text: expect.stringContaining(String.raw`{{0}} \[x\](y)`) },
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: expect.stringMatching(/\/a%20b%2Cc%3Ad%23.yaml$/) },
              region: { startLine: 4, startColumn: 1 },
            },
          },
        ],
      },
    ]);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('1 not checked');
  });

  it('writes JUnit XML, in which what was not checked is skipped', async () => {
    const xml = await print('junit');
    expect(xml).toContain(
      '<testsuites name="kubeparse validate" tests="4" failures="1" errors="0">',
    );
    expect(xml).toContain('<failure message="ConfigMap a: &lt;a&amp;b&gt; 5%');
    expect(xml.match(/<skipped message="[^"]*"/g)).toEqual([
      '<skipped message="not checked"',
      '<skipped message="other file"',
    ]);
    expect(xml).not.toMatch(/<a&|\]\]>|[^\n -\ufffd]/);
  });
});
