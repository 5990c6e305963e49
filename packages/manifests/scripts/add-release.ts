// Merges a release's OpenAPI v2 document into data/api.json, without its descriptions.
// usage: tsx scripts/add-release.ts 1.38 swagger.json
// The document must list every API: take `/openapi/v2` from a server that runs with
// `--runtime-config=api/all=true --feature-gates=AllAlpha=true,AllBeta=true`.
import { readFileSync, writeFileSync } from 'node:fs';
import { API_FILE, type Releases, readApi } from './api.js';

interface OpenApiNode {
  $ref?: string;
  type?: string;
  format?: string;
  items?: OpenApiNode;
  additionalProperties?: OpenApiNode;
  properties?: Record<string, OpenApiNode>;
}

interface Operation {
  parameters?: { schema?: OpenApiNode }[];
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string };
}

const SCALAR_NAMES: Record<string, string> = {
  IntOrString: 'intOrString',
  MicroTime: 'microTime',
  Quantity: 'quantity',
  Time: 'time',
  boolean: 'bool',
  byte: 'bytes',
  double: 'float',
  int32: 'int32',
  int64: 'int64',
  string: 'string',
};

const [, , release = '', file] = process.argv;
const minor = Number(/^1\.(\d+)$/.exec(release)?.[1]);
if (!minor || !file) throw new Error('usage: add-release.ts 1.38 swagger.json');
const { paths, definitions } = JSON.parse(readFileSync(file, 'utf8')) as {
  paths: Record<string, { post?: Operation }>;
  definitions: Record<string, OpenApiNode>;
};
const api = readApi();
const added = new Set<string>();

function withRelease([first, last]: Releases = [minor, minor]): Releases {
  return [Math.min(first, minor), Math.max(last, minor)];
}

/** A node's type in the decoder's notation. The structs that it reaches are added on the way. */
function addType(node: OpenApiNode): string {
  if (node.items) return `[]${addType(node.items)}`;
  if (node.additionalProperties) return `{}${addType(node.additionalProperties)}`;
  const id = node.$ref?.replace('#/definitions/', '');
  const properties = id && definitions[id]?.properties;
  if (!properties)
    return SCALAR_NAMES[id?.split('.').at(-1) ?? node.format ?? node.type ?? ''] ?? 'json';

  const name = id.split('.').slice(-3).join('.');
  if (added.has(name)) return name;
  added.add(name);
  for (const [field, member] of Object.entries(properties)) {
    const types = ((api.structs[name] ??= {})[field] ??= {});
    const type = addType(member);
    types[type] = withRelease(types[type]);
  }
  return name;
}

for (const [path, { post }] of Object.entries(paths)) {
  const created = post?.['x-kubernetes-group-version-kind'];
  const body = post?.parameters?.find(({ schema }) => schema)?.schema;
  // A path with a name is that of a subresource, which no manifest can create.
  if (!created || !body || path.includes('{name}')) continue;
  const key = `${created.group && `${created.group}/`}${created.version} ${created.kind}`;
  api.kinds[key] = {
    struct: addType(body),
    namespaced: path.includes('{namespace}'),
    releases: withRelease(api.kinds[key]?.releases),
  };
}

const lines = (table: object): string =>
  Object.entries(table)
    .map(([key, value]) => `    ${JSON.stringify(key)}: ${JSON.stringify(value)}`)
    .sort()
    .join(',\n');
writeFileSync(
  API_FILE,
  `{\n  "source": ${JSON.stringify(api.source)},\n  "kinds": {\n${lines(api.kinds)}\n  },\n  "structs": {\n${lines(api.structs)}\n  }\n}\n`,
);
