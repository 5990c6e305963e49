import { readFileSync } from 'node:fs';
import { WORKLOAD_KINDS } from '../../packages/pod/src/workloads/kinds.js';

/** A type of the server's OpenAPI document, as far as the test needs it. */
export interface Type {
  /** A struct's name, or `string`, `integer`, `boolean`, `list`, `map`, `Quantity`, `IntOrString`... */
  name: string;
  fields?: Record<string, Type>;
  required?: string[];
  element?: Type;
  values?: string[] | undefined;
  is64Bit?: boolean;
  /** Whether it is a whole object, whose `metadata` and `spec` no change takes away. */
  isRoot?: boolean;
}

interface Node {
  $ref?: string;
  allOf?: Node[];
  type?: string;
  format?: string;
  enum?: string[];
  required?: string[];
  properties?: Record<string, Node>;
  items?: Node;
  additionalProperties?: Node;
}

function readSchemas(subject: string): Record<string, Node> {
  const document = new URL(`../../packages/pod/data/${subject}-schema.json`, import.meta.url);
  return JSON.parse(readFileSync(document, 'utf8')).components.schemas;
}

const schemas = { ...readSchemas('pod'), ...readSchemas('workload') };

function typeOf(node: Node, name = node.type ?? ''): Type {
  const reference = (node.$ref ?? node.allOf?.[0]?.$ref)?.split('/').pop();
  if (reference) return typeOf(schemas[reference] as Node, reference.split('.').pop());
  if (node.items) return { name: 'list', element: typeOf(node.items) };
  if (node.additionalProperties) return { name: 'map', element: typeOf(node.additionalProperties) };
  if (!node.properties) return { name, values: node.enum, is64Bit: node.format === 'int64' };
  const fields = Object.entries(node.properties).map(([field, member]) => [field, typeOf(member)]);
  return { name, fields: Object.fromEntries(fields), required: node.required ?? [] };
}

function rootOf(kind: string): Type {
  const $ref = Object.keys(schemas).find((name) => name.endsWith(`.v1.${kind}`)) ?? kind;
  return { ...typeOf({ $ref }), isRoot: true };
}

/** What the server sets or ignores when it creates an object. */
const NOT_THE_USERS = ['status', 'managedFields', 'resourceVersion'];
/** The fields of a template's spec that a workload has rules of its own for. */
const OF_THE_TEMPLATE =
  /^(?:PodSpec\.(?:restartPolicy|activeDeadlineSeconds|hostname|subdomain|volumes)|Volume\.name)$/;

/** For each `Struct.field` that a manifest can hold, the ways from the root to it. */
function routesOf(root: Type): Map<string, string[][]> {
  const routes = new Map<string, string[][]>();
  (function collect(type: Type, route: string[]) {
    for (const [field, member] of Object.entries(type.fields ?? {})) {
      const id = `${type.name}.${field}`;
      const isServers = NOT_THE_USERS.includes(field) && !type.name.endsWith('Pattern');
      const isPodsOwn = ['PodSpec', 'Volume'].includes(type.name) && !OF_THE_TEMPLATE.test(id);
      if (isServers || (type.isRoot && !member.fields) || (root !== POD && isPodsOwn)) continue;
      routes.set(id, [...(routes.get(id) ?? []), [...route, field]]);
      collect(member.name === 'list' && member.element ? member.element : member, [
        ...route,
        field,
      ]);
    }
  })(root, []);
  return routes;
}

export const POD = rootOf('Pod');
export const ROUTES = routesOf(POD);

/** For each kind of workload, its type and the routes to its own fields. */
export const WORKLOADS = Object.fromEntries(
  WORKLOAD_KINDS.map(({ kind }) => {
    const type = rootOf(kind);
    return [kind, { type, routes: routesOf(type) }];
  }),
);

export const schemaOf = (kind: string) => WORKLOADS[kind] ?? { type: POD, routes: ROUTES };

/** Whether a path that the server names can be followed through the schema of a kind. */
export function isRealPath(path: string, kind = 'Pod'): boolean {
  let type: Type | undefined = schemaOf(kind).type;
  for (const step of path.match(/\[[^\]]*\]|[^.[]+/g) ?? []) {
    if (!step.startsWith('[')) type = type?.fields?.[step];
    else type = type?.name === (/^\[\d+\]$/.test(step) ? 'list' : 'map') ? type.element : undefined;
  }
  return type !== undefined;
}

/** The fields, as `Struct.field`, that the generator could write for the kinds of some objects. */
export function possibleFields(objects: { kind?: string }[]): string[] {
  const kinds = new Set(objects.map(({ kind = 'Pod' }) => kind));
  return [...new Set([...kinds].flatMap((kind) => [...schemaOf(kind).routes.keys()]))];
}

/** Those of the possible fields that some objects hold. */
export function heldFields(objects: { kind?: string }[]): Set<string> {
  const found = new Set<string>();
  for (const object of objects) {
    const { type: root, routes } = schemaOf(object.kind ?? 'Pod');
    (function note(value: unknown, type: Type | undefined) {
      if (Array.isArray(value)) for (const item of value) note(item, type?.element);
      else if (value && typeof value === 'object' && type?.fields) {
        for (const [field, member] of Object.entries(value)) {
          if (member === undefined || member === null) continue;
          if (routes.has(`${type.name}.${field}`)) found.add(`${type.name}.${field}`);
          note(member, type.fields[field]);
        }
      }
    })(object, root);
  }
  return found;
}
