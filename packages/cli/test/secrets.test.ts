// Plants a credential in each place where one occurs, breaks the input, and looks for it in every output.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import * as cluster from '../../bundle/test/support.js';
import { kubeparse, record } from './support.js';

const FOUND = /S3CR|7351937|7\.351937/;
const folder = mkdtempSync(join(tmpdir(), 'kubeparse-'));
afterAll(() => rmSync(folder, { recursive: true }));

const KEY_LINE = 'MIIEvQS3CRBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7S3CRUt9Us';
const PEM = `-----BEGIN PRIVATE KEY-----\n${KEY_LINE}\nS3CR==\n-----END PRIVATE KEY-----`;
const indented = (text, by) => text.replace(/^/gm, ' '.repeat(by));

/** Both sides of the odd character are recognizable, so half a leak is found too. */
const password = fc.oneof(
  fc.constantFrom('S3CRet1', '7351937', '73519377351937735193773519'),
  fc.constantFrom(...'/@:#?&=,*!%$+').map((odd) => `S3CRa${odd}S3CRb`),
);
const name = fc.constantFrom('password', 'DB_PASSWORD', 'apiToken', 'client-secret', 'API_KEY');

/** A credential as it stands in free text. */
const phrase = fc.oneof(
  password.map((secret) => `postgres://app:${secret}@db.example.com/shop`),
  fc.tuple(name, password).map(([key, secret]) => `${key}=${secret}`),
  fc.tuple(name, password).map(([key, secret]) => JSON.stringify({ [key]: `${secret} S3CR` })),
  password.map((secret) => `--db-password ${secret}`),
  password.map((secret) => `EnvVar{Name:DB_PASSWORD,Value:${secret},ValueFrom:nil,}`),
  fc.constantFrom(
    'https://S3CR:x-oauth-basic@example.com/a.git',
    'https://example.com/a?token=S3CR&b=1',
    'Authorization: Bearer S3CR',
    'eyJhbGciOiJS3CRIn0.eyJS3CRiOiIxIn0.S3CR',
    PEM,
  ),
);

const podSpec = (container) => `containers:\n- name: app\n  image: app\n${indented(container, 2)}`;
const container = fc.oneof(
  fc.tuple(name, password).map(([key, secret]) => `env:\n- name: ${key}\n  value: ${secret}`),
  fc.tuple(name, password).map(([key, secret]) => `env: [{ name: ${key}, value: ${secret} }]`),
  fc.tuple(name, password).map(([key, secret]) => `env:\n- ${key}=${secret}`),
  fc.tuple(name, password).map(([key, secret]) => `env:\n  ${key}: ${secret}`),
  password.map((secret) => `args:\n- --password\n- ${secret}`),
  phrase.map((text) => `args:\n- ${JSON.stringify(text)}`),
  phrase.map((text) => `command: ${JSON.stringify(text)}`),
);
const head = (apiVersion, kind, metadata = '') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: db\n${metadata}`;
const job = (spec) =>
  `${head('batch/v1', 'Job')}spec:\n  template:\n    spec:\n      restartPolicy: Never\n${indented(spec, 6)}\n`;
const pod = (spec, metadata = '') => `${head('v1', 'Pod', metadata)}spec:\n${indented(spec, 2)}\n`;
const KUBELET = 'apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n';

const document = fc.oneof(
  password.map((secret) => `${head('v1', 'Secret')}stringData:\n  a: ${secret}\n  b: c\n`),
  password.map((secret) => `apiVersion: v1\ndata:\n  a: ${secret}\nkind: Secret\nmetadata: {}\n`),
  fc.constant(`${head('v1', 'Secret')}stringData:\n  tls.key: |\n${indented(PEM, 4)}\n`),
  password.map((secret) => JSON.stringify({ data: { a: secret }, kind: 'Secret' }, null, 2)),
  password.map((secret) => `kind: Config\nusers:\n- name: me\n  user:\n    token: ${secret}\n`),
  password.map((secret) => `${head('example.com/v1', 'Database')}spec:\n  root: ${secret}\n`),
  password.map((secret) => `db:\n  login: ${secret}\n`),
  phrase.map((text) => `${head('v1', 'ConfigMap')}data:\n  a: |\n${indented(text, 4)}\n  b: 1\n`),
  container.map((fields) => pod(podSpec(fields))),
  container.map((fields) => job(podSpec(fields))),
  fc
    .tuple(name, password)
    .map(([key, secret]) => pod(podSpec('tty: true'), `  labels:\n    ${key}: ${secret}\n`)),
  phrase.map((text) => {
    const state = { terminated: { exitCode: 1, message: `cannot start: ${text}` } };
    const status = { phase: 'Failed', containerStatuses: [{ name: 'app', state }] };
    return `${pod(podSpec('tty: true'))}status: ${JSON.stringify(status)}\n`;
  }),
  password.map((secret) => `${KUBELET}staticPodURL: https://me:${secret}@example.com/pods\n`),
  password.map((secret) => `${KUBELET}staticPodURLHeader:\n  X-Id:\n  - ${secret}\nmaxPods: 9\n`),
);

/** The slips that people make. None changes the name or the shape that marks a credential. */
const SLIPS = [
  (line) => ` ${line}`,
  (line) => `\t${line}`,
  (line) => line.trimStart(),
  (line) => line.replace(': ', ':'),
  (line) => line.replace(': ', ' '),
  (line) => line.replace('- ', ''),
  (line) => `${line}\n${line}`,
  (line) => `${line}\nno: [such`,
  ...[...'*&!@"\'[{|'].map((mark) => (line) => line.replace(/(: |- )(?=\S+$)/, `$1${mark}`)),
];
const broken = (text) => {
  const lines = text.split('\n');
  return fc.oneof(
    fc.constant(text),
    fc.nat(text.length).map((length) => text.slice(0, length)),
    fc
      .tuple(fc.nat(lines.length - 1), fc.constantFrom(...SLIPS))
      .map(([index, slip]) => lines.with(index, slip(lines[index])).join('\n')),
  );
};

const KUBELET_RUNS = [
  ['kubelet', '--flags'],
  ['kubelet', '--json'],
  ['kubelet', '--kubernetes-version', '1.34', '--upgrade-to', '1.35'],
  ['kubelet', '--kubernetes-version', '1.34', '--upgrade-to', '1.35', '--json'],
  ['kubelet', '--diff', file('plain.yaml', KUBELET), '-'],
  ['kubelet', '--diff', '--json', file('plain.yaml', KUBELET), '-'],
];
const RUNS = [
  ...['text', 'json', 'github', 'sarif', 'junit'].map((format) => ['validate', '--format', format]),
  ['validate', '--strict', '--security', 'restricted'],
  ['validate', '--against', '-', file('next.yaml', job(podSpec('env:\n- name: A\nargs: [a, b]')))],
  ['pods'],
  ['pods', '--why'],
  ['pods', '--why', '--json'],
  ['report'],
  ['report', '--json'],
  ['report', '--pod', 'db'],
  ['report', '--pod', 'db', '--json'],
  ['report', '--pod', 'db', '--pod-file', '-', file('plain.log', record('"Hello"'))],
  ...KUBELET_RUNS,
];

function file(fileName, text) {
  writeFileSync(join(folder, fileName), text);
  return join(folder, fileName);
}

async function expectNoLeak(input) {
  for (const args of RUNS) {
    const { stdout, stderr } = await kubeparse(args, input);
    expect(stdout + stderr, args.join(' ')).not.toMatch(FOUND);
  }
}

it('prints no credential of a document, whole or broken', () =>
  fc.assert(fc.asyncProperty(document.chain(broken), expectNoLeak)));

it('prints no credential of a log, whole or cut', () => {
  const journal = (text) => text.replace(/^(?=.)/gm, 'Mar 07 09:15:02 n1 kubelet[812]: ');
  const line = fc.oneof(
    phrase.map((text) => record(`"Sync failed" err=${JSON.stringify(text)} pod="shop/db"`, 'E')),
    phrase.map((text) => record(`cannot start db: ${text}`, 'F')),
    phrase.map((text) => record(`"command failed" err=${JSON.stringify(text)}`, 'E')),
    phrase.map((text) => record(`"Probe failed" pod="shop/db" output=${JSON.stringify(text)}`)),
    phrase.map((text) => record(`Trace[1]: "Get" url:${text} (total time: 900ms):`)),
    phrase.map(
      (err) => `${JSON.stringify({ ts: 1741338902000.1, caller: 'a.go:1', msg: 'No', err })}\n`,
    ),
    phrase.map((text) => `time="2025-03-07T09:15:02Z" level=error msg=${JSON.stringify(text)}\n`),
    fc.tuple(name, password).map(([key, secret]) => record(`"No" ${key}="${secret}"`, 'E')),
    password.map((secret) => record(`FLAG: --storage-driver-password="${secret}"`)),
  );
  const log = fc
    .tuple(line, fc.boolean(), fc.nat(40))
    .map(([text, isJournal, cut]) =>
      (isJournal ? journal : String)(record('FLAG: --v="2"') + text).slice(
        0,
        cut > 20 ? undefined : -cut,
      ),
    )
    // A URL that is cut before its `@` reads as a host and a port.
    .filter((text) => !/:\/\/[^@]*$/.test(text) || text.includes('?token'));
  return fc.assert(fc.asyncProperty(log, expectNoLeak), { numRuns: 80 });
});

it('prints no credential of a bundle, as a folder or as a dump', () => {
  const { crashing, event, list, node, pod: podWith, section, waiting } = cluster;
  const creating = list(podWith('db', waiting('ContainerCreating')));
  const places = fc.constantFrom(
    (text) => [list(podWith('db', crashing())), section(`Error: ${text}\n`, 'db')],
    (text) => [list(podWith('db', crashing())), section(`${text}\n`, 'db')],
    (text) => [list(podWith('db', crashing(text))), list(node())],
    (text) => [creating, list(event('db', 'FailedMount', text))],
    (text) => [creating, list(event('db', 'Failed', text, {}, { kind: 'Service' }))],
    (text) => [creating, list(node('False', text))],
  );
  const bundle = mkdtempSync(join(folder, 'bundle-'));
  const property = fc.asyncProperty(places, phrase, async (place, text) => {
    const parts = place(text);
    parts.forEach((part, index) => writeFileSync(join(bundle, `${index}.txt`), part));
    for (const args of [[], ['--json'], ['--pod', 'db'], ['--pod', 'db', '--json']]) {
      for (const input of [bundle, '-']) {
        const { stdout, stderr } = await kubeparse(['report', ...args, input], parts.join(''));
        expect(stdout).toContain('shop/db');
        expect(stdout + stderr, args.join(' ')).not.toMatch(FOUND);
      }
    }
  });
  return fc.assert(property, { numRuns: 60 });
});

it("prints no credential of a kubelet's command", () => {
  const flag = password.chain((secret) =>
    fc.constantFrom(
      `'--storage-driver-password=${secret}'`,
      `--storage-driver-password '${secret}'`,
      `--manifest-url-header Authorization:Bearer '${secret}'`,
      `'--manifest-url-header=X-Id:${secret}'`,
      `'--manifest-url-header=${secret.replace(':', '')}'`,
      `'--manifest-url=https://me:${secret}@example.com/'`,
      `'--node-labels=token=${secret.replace(/[,=]/, '!')}'`,
      `--bootstrap-token '${secret}'`,
      `-token '${secret}'`,
      `'password=${secret}'`,
    ),
  );
  const command = fc
    .tuple(fc.constantFrom('kubelet', '[Service]\nExecStart=/usr/bin/kubelet'), flag)
    .map(([start, word]) => `${start} ${word} --max-pods=9\n`);
  return fc.assert(fc.asyncProperty(command, expectNoLeak), { numRuns: 40 });
});

it('prints a credential when it is asked to', async () => {
  const url = 'postgres://app:S3CR@db';
  const status = JSON.stringify({ phase: 'Failed', reason: 'Error', message: url });
  for (const [args, input] of [
    [['report'], record(`"Sync failed" err="${url}"`, 'E')],
    [['pods', '--why'], `${pod(podSpec('tty: true'))}status: ${status}`],
    [['kubelet'], `${KUBELET}staticPodURL: ${url}`],
  ]) {
    expect((await kubeparse(args, input)).stdout).toContain('postgres://<masked>@db');
    expect((await kubeparse([...args, '--show-secrets'], input)).stdout).toContain(url);
  }
});
