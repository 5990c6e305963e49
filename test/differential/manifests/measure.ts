// Compares `reviewManifests` with the server, and with kubectl, on the kinds that hold no Pod.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { builtInKinds } from '../../../packages/manifests/src/api/versions.js';
import {
  type ReviewManifestsOptions,
  reviewManifests,
} from '../../../packages/manifests/src/index.js';
import { REQUIRED_FIELDS } from '../../../packages/manifests/src/rules/required-fields.js';
import { parseObjects } from '../../../packages/yaml/src/index.js';
import type { RunOptions } from '../agreement.js';
import type { Loose } from '../scenarios.js';
import type { Server } from '../server.js';
import { TEXTS, UPDATES } from './kubectl-cases.js';
import { generateObjects } from './objects.js';

/** For each comparison, what differed, or `undefined` if nothing did. */
type Differences = (string | undefined)[];

/** Refusals that come from this server's network, which no manifest shows. */
const OF_THE_NETWORK = /not configured|failed to allocate IP|provided IP|provided network/;
/** The server gives these under paths that no field has. */
const MADE_UP_PATHS: Readonly<Record<string, string>> = {
  '[]': 'data',
  'spec.resources[storage]': 'spec.resources.requests.storage',
  'annotations.kubernetes.io/ingress.class': 'metadata.annotations[kubernetes.io/ingress.class]',
};
/** The first release whose server refuses unknown fields by default. */
const STRICT_SINCE = 25;

/** Prints the figures, and tells whether nothing differed. */
export async function measureManifests(server: Server, run: RunOptions): Promise<boolean> {
  const paths = await collectionsOf(server);
  const cases: Loose[] = [];
  const parts: Record<string, Differences> = {
    'served APIs': compareApis(server, paths),
    metadata: await compareMetadata(server, paths),
    'required fields': await compareRequired(server, paths),
    ...(await compareRules(server, paths, generateObjects(run.count, run.seed), cases)),
    // kubectl is made for servers of about its own release.
    ...(server.version.startsWith('v1.34.') && { 'kubectl apply': compareKubectl(server, cases) }),
  };
  for (const [name, all] of Object.entries(parts)) {
    const differences = all.filter((difference) => difference !== undefined);
    for (const difference of differences.slice(0, run.shown))
      console.log(difference.slice(0, 1200));
    console.log(`equal ${name}: ${all.length - differences.length} of ${all.length}`);
  }
  if (run.record) {
    const rows = cases.map((row) => JSON.stringify(row)).filter((row) => row.length < 2000);
    writeFileSync(run.record, `${rows.join('\n')}\n`);
  }
  return Object.values(parts).every((all) => all.every((difference) => difference === undefined));
}

function errorsOf(input: string | Loose, options: ReviewManifestsOptions) {
  const text = typeof input === 'string' ? input : JSON.stringify(input);
  return reviewManifests(text, options).diagnostics.filter(({ severity }) => severity === 'error');
}

/** Where each kind is created, by its API version and kind. */
export async function collectionsOf(server: Server): Promise<Map<string, string>> {
  const { groups } = (await server.request('GET', '/apis')).body;
  const versions = groups.flatMap((group: Loose) =>
    group.versions.map((one: Loose) => one.groupVersion),
  );
  const paths = new Map<string, string>();
  for (const version of ['v1', ...versions]) {
    const base = `/${version === 'v1' ? 'api' : 'apis'}/${version}`;
    for (const { name, kind, namespaced, verbs } of (await server.request('GET', base)).body
      .resources) {
      if (name.includes('/') || !verbs.includes('create')) continue;
      paths.set(`${version} ${kind}`, `${base}${namespaced ? '/namespaces/default' : ''}/${name}`);
    }
  }
  return paths;
}

function compareApis({ version }: Server, paths: Map<string, string>): Differences {
  const known = [...builtInKinds().values()].flat().map((api) => `${api.apiVersion} ${api.kind}`);
  return [...new Set([...known, ...paths.keys()])].map((key) => {
    const [apiVersion, kind] = key.split(' ');
    const { objects, diagnostics } = reviewManifests(JSON.stringify({ apiVersion, kind }), {
      version,
    });
    const isRefused = diagnostics.some(
      ({ severity, path }) => severity === 'error' && path === 'apiVersion',
    );
    const isServed = !isRefused && objects[0]?.checked !== 'none';
    return isServed === paths.has(key) ? undefined : `${key}: the server has it: ${paths.has(key)}`;
  });
}

/** Objects of every kind without a body, so only what the server says of `metadata` counts. */
async function compareMetadata(server: Server, paths: Map<string, string>): Promise<Differences> {
  const names = ['a', 'a.b', '1st', 'A_b', 'a:b', 'a'.repeat(64)];
  const variants = [...names.map((name) => ({ name })), { name: 'a', finalizers: ['keep'] }];
  const differences: Differences = [];
  for (const [key, path] of paths) {
    const [apiVersion, kind] = key.split(' ');
    const refused = async (metadata: Loose) => {
      const object = { apiVersion, kind, metadata };
      const { body } = await server.request('POST', `${path}?dryRun=All`, object);
      const isOfMetadata = (field = '') => /^metadata\.(?:name|finalizers)/.test(field);
      return {
        theirs: (body.details?.causes ?? []).some(({ field }: Loose) => isOfMetadata(field)),
        ours: errorsOf(object, { version: server.version }).some(({ path }) => isOfMetadata(path)),
      };
    };
    // Some kinds need a name that matches their spec, which is no part of the metadata check.
    if ((await refused({ name: 'a' })).theirs) continue;
    for (const metadata of variants) {
      const { theirs, ours } = await refused(metadata);
      differences.push(
        theirs === ours
          ? undefined
          : `${key} ${JSON.stringify(metadata)}: the server refuses: ${theirs}`,
      );
    }
  }
  return differences;
}

const LISTS: Readonly<Record<string, Loose>> = {
  CustomResourceDefinition: { spec: { versions: [{ name: 'v1' }] } },
  Role: { rules: [{}] },
  RoleBinding: { subjects: [{}, { kind: 'ServiceAccount' }] },
  WebhookConfiguration: { webhooks: [{}] },
};

/** In an object with nothing but empty list items, the server must miss every field that we miss. */
async function compareRequired(server: Server, paths: Map<string, string>): Promise<Differences> {
  const differences: Differences = [];
  for (const [key, path] of paths) {
    const [apiVersion, kind = ''] = key.split(' ');
    if (!(kind in REQUIRED_FIELDS)) continue;
    const object = {
      apiVersion,
      kind,
      metadata: { name: 'a' },
      ...LISTS[kind.replace(/^(?:Cluster|Mutating|Validating)/, '')],
    };
    const { body } = await server.request('POST', `${path}?dryRun=All`, object);
    const fields: string[] = body.details?.causes?.map(({ field }: Loose) => field) ?? [];
    for (const { path: ours = '' } of errorsOf(object, { version: server.version })) {
      const isNamed = fields.some((field) => (MADE_UP_PATHS[field] ?? field) === ours);
      differences.push(isNamed ? undefined : `${key} ${ours}: the server names ${fields.join()}`);
    }
  }
  return differences;
}

async function compareRules(
  server: Server,
  paths: Map<string, string>,
  objects: Loose[],
  cases: Loose[],
) {
  const { version } = server;
  const validation = Number(version.split('.')[1]) >= STRICT_SINCE ? 'strict' : 'warn';
  const [verdicts, causes]: [Differences, Differences] = [[], []];
  const shown = new Set<string>();
  for (const object of objects) {
    const path = `${paths.get(`${object.apiVersion} ${object.kind}`)}?dryRun=All&fieldValidation=Strict`;
    const { status, body } = await server.request('POST', path, object);
    if (OF_THE_NETWORK.test(body.message ?? '')) continue;
    const text = JSON.stringify(object);
    const errors = errorsOf(text, { version, validation });
    const ours = errors.map(({ code, path }) => `${code} ${path}`);
    const valid = status === 201;
    const tell = (theirs: string) => `the server: ${theirs}; kubeparse: ${ours.join()}\n  ${text}`;
    verdicts.push(valid === (ours.length === 0) ? undefined : tell(body.message ?? 'valid'));

    // The server stops at the first stage that fails, so it may name fewer causes.
    const theirs: string[] = status === 422 ? body.details.causes.map(causeOf) : [];
    const missed = theirs.filter((cause) => !formsOf(cause).some((form) => ours.includes(form)));
    if (status === 422) causes.push(missed.length === 0 ? undefined : tell(missed.join()));

    // A recording keeps one case of each fault that stands alone, and a few valid ones.
    const subject = `${object.kind} ${ours.length === 1 ? `${ours[0]} ${errors[0]?.message.slice(-25)}` : verdicts.length % 12}`;
    const key = subject.replace(/\[\d+\]|(?<=ata)\[.*\]/g, '');
    if (ours.length > 1 || shown.has(key)) continue;
    shown.add(key);
    cases.push({
      version,
      validation,
      text,
      valid,
      causes: ours.filter((one) => theirs.includes(one)),
    });
  }
  return { verdicts, causes };
}

/** The forms in which we give a cause. We report a fault once, and never quote a Secret's bad key. */
function formsOf(cause: string): string[] {
  return [
    cause,
    cause.replace(/(?<=invalid .*)targetPort$/, 'port'),
    cause.replace(/(?<=duplicate .*)\.nodePort$/, ''),
    cause.replace('binaryData', 'data'),
    // The server blames the first entry of a `port`, whichever of them names the node port.
    ...[1, 2].map((index) => cause.replace(/\d(?=\]\.nodePort)/, String(index))),
    ...['data', 'stringData'].map((field) => cause.replace(/data\[.*/, field)),
  ];
}

function causeOf({ reason, field }: Loose): string {
  const what = reason
    .replace('FieldValue', '')
    .replace(/\B[A-Z]/g, '-$&')
    .toLowerCase();
  return `manifests/${what} ${MADE_UP_PATHS[field] ?? field.replace('.LoadBalancer', '.loadBalancer').replace('[%s]', '')}`;
}

function compareKubectl({ kubeconfig, version }: Server, cases: Loose[]): Differences {
  const kubectl = (input: string, ...args: string[]) => {
    const cache = `--cache-dir=${kubeconfig}.cache`;
    const result = spawnSync('kubectl', [`--kubeconfig=${kubeconfig}`, cache, ...args, '-f', '-'], {
      input,
      encoding: 'utf8',
    });
    if (result.error) throw result.error;
    return result;
  };
  const pairs: [string | undefined, string][] = [
    ...TEXTS.map((text): [undefined, string] => [undefined, text]),
    ...UPDATES,
  ];
  return pairs.map(([first, second], index) => {
    // Each object has a name of its own, so that nothing has to be deleted.
    const [before, text] = [first, second].map((one) =>
      one?.replace('metadata: { name: a', `metadata: { name: a${index}`),
    ) as [string | undefined, string];
    if (before && kubectl(before, 'apply').status !== 0) return `cannot create ${before}`;
    const { status, stderr } = kubectl(text, 'apply');
    const against = before === undefined ? undefined : parseObjects(before).value;
    const valid = status === 0;
    cases.push({ version, validation: 'kubectl', before, text, valid, causes: [] });
    const isEqual = valid === (errorsOf(text, { version, against }).length === 0);
    return isEqual ? undefined : `${before ?? ''}${text}kubectl: ${stderr.slice(-300) || 'valid'}`;
  });
}
