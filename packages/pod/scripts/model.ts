import { readFileSync } from 'node:fs';
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { newestMinor } from '../../kubelet/scripts/releases.js';
import { CONSTANT_DEFAULTS } from '../src/defaults/field-defaults.js';
import { releaseOf } from '../src/defaults/release.js';
import { defaultOwnFields } from '../src/workloads/defaults.js';
import { WORKLOAD_KINDS } from '../src/workloads/kinds.js';
import type { Workload } from '../src/workloads/workload.js';

/** One field of a struct, with all that is known about it. */
export interface Member {
  name: string;
  /** In the notation of the decoder's `Schema`, without the marks for pointer and required. */
  type: string;
  required: boolean;
  pointer: boolean;
  /** The known values of an enum, each with the release that added it, if that is after 1.34. */
  values: Map<string, string | undefined>;
  since?: string;
  removed?: string;
  /** The feature gate without which the server drops it. */
  gate?: string;
  /** The value that the server gives it when the fields beside it are absent too. */
  default?: JsonValue | undefined;
}

/** A struct that a Pod or a workload reaches. */
export interface Struct {
  name: string;
  members: Member[];
  /** Where it occurs, shortest path first. Paths in a workload start with its kind. */
  paths: string[];
  /** Its API group, such as `core` or `apps`, if that is known. */
  group: string | undefined;
}

/** The structs of a Pod, and the further ones that workloads need. Each list is sorted by name. */
export interface Model {
  pod: Struct[];
  workload: Struct[];
}

interface OpenApiNode {
  $ref?: string;
  allOf?: OpenApiNode[];
  type?: string;
  format?: string;
  enum?: string[];
  items?: OpenApiNode;
  additionalProperties?: OpenApiNode;
  properties?: Record<string, OpenApiNode>;
  required?: string[];
}

/** What the OpenAPI document does not say. Fields are named `Struct.member`. */
interface Amendments {
  required: string[];
  /** Required by OpenAPI, but nil in Go when they are absent. */
  pointers: string[];
  values: Record<string, string[]>;
  /** Every gate that the code asks about, with the fields that are dropped while it is off. */
  gates: Record<string, string[]>;
  releases: Record<string, Release>;
}

interface Release {
  /** New fields that the OpenAPI document has. */
  added?: string[];
  /** New fields that it lacks, with their types. */
  fields?: Record<string, string>;
  values?: Record<string, string[]>;
  removed?: string[];
}

type Subject = 'pod' | 'workload';
type Structs = Map<string, Member[]>;

const SCALAR_NAMES: Record<string, string> = {
  FieldsV1: 'json',
  IntOrString: 'intOrString',
  Quantity: 'quantity',
  Time: 'time',
  boolean: 'bool',
};

/** Reads the schemas in `data/`, with their amendments. */
export function loadModel(): Model {
  const kinds = WORKLOAD_KINDS.map(({ kind }) => ({ name: kind, path: kind }));
  const pod = reachedFrom([{ name: 'Pod', path: '' }], 'pod');
  addDefaults(pod);
  const workload = reachedFrom(kinds, 'workload');
  addWorkloadDefaults(workload);
  return { pod, workload };
}

/** The struct or scalar inside any lists and maps. */
export function elementOf(type: string): string {
  return type.replace(/^(?:\[\]|\{\})+/, '');
}

/** The feature gates that the code for Pods, or for workloads, asks about. */
export function loadGates(subject: Subject): string[] {
  return Object.keys(readAmendments(subject).gates);
}

/** The names in `data/time-zones.txt`. */
export function loadTimeZones(): string[] {
  return readData('time-zones.txt').match(/^[^#\n]+/gm) ?? [];
}

function readData(file: string): string {
  return readFileSync(new URL(`../data/${file}`, import.meta.url), 'utf8');
}

function readAmendments(subject: Subject): Amendments {
  return JSON.parse(readData(`${subject}-amendments.json`)) as Amendments;
}

/** The structs of a schema with its amendments, and the API groups of those that it names. */
function readStructs(subject: Subject): [Structs, Map<string, string | undefined>] {
  const openApi = JSON.parse(readData(`${subject}-schema.json`)) as {
    components: { schemas: Record<string, OpenApiNode> };
  };
  const nodes = Object.entries(openApi.components.schemas).filter(([, node]) => node.properties);
  const structs: Structs = new Map(nodes.map(([name, node]) => [lastPart(name), membersOf(node)]));
  amend(structs, readAmendments(subject));
  return [structs, new Map(nodes.map(([name]) => [lastPart(name), name.split('.').at(-3)]))];
}

/** Copies the constant defaults to their members. */
function addDefaults(pod: Struct[]): void {
  for (const { name, members } of pod) {
    const defaults = { ...CONSTANT_DEFAULTS[name]?.ifZero, ...CONSTANT_DEFAULTS[name]?.ifAbsent };
    for (const member of members) member.default = defaults[member.name];
  }
}

/** A workload's defaults are code, so they are read from an empty one of each kind. */
function addWorkloadDefaults(structs: Struct[]): void {
  const { release } = releaseOf(`1.${newestMinor}`);
  function copy(struct: string, object: JsonObject): void {
    for (const member of structs.find(({ name }) => name === struct)?.members ?? []) {
      const value = object[member.name];
      if (isJsonObject(value)) copy(member.type, value);
      else if (value !== '') member.default ??= value;
    }
  }
  for (const { kind } of WORKLOAD_KINDS) {
    const spec = { jobTemplate: { spec: {} } };
    defaultOwnFields({ kind, metadata: {}, spec } as Workload, release);
    copy(kind, { spec });
  }
}

function membersOf({ properties = {}, required = [] }: OpenApiNode): Member[] {
  return Object.entries(properties).map(([name, node]) => ({
    name,
    type: notationOf(node),
    required: required.includes(name),
    pointer: false,
    values: new Map((node.items ?? node).enum?.map((value) => [value, undefined])),
  }));
}

function notationOf(node: OpenApiNode): string {
  if (node.allOf?.[0]) return notationOf(node.allOf[0]);
  if (node.items) return `[]${notationOf(node.items)}`;
  if (node.additionalProperties) return `{}${notationOf(node.additionalProperties)}`;
  const name = lastPart(node.$ref ?? node.format ?? node.type ?? '');
  return SCALAR_NAMES[name] ?? name;
}

function amend(
  structs: Structs,
  { required, pointers, values, gates, releases }: Amendments,
): void {
  const find = (field: string): Member => {
    const [struct = '', name] = field.split('.');
    const member = structs.get(struct)?.find((candidate) => candidate.name === name);
    if (!member) throw new Error(`An amendment names the unknown field ${field}`);
    return member;
  };
  const addValues = (added: Record<string, string[]>, since?: string): void => {
    for (const [field, list] of Object.entries(added)) {
      for (const value of list) find(field).values.set(value, since);
    }
  };

  for (const field of required) find(field).required = true;
  for (const field of pointers) Object.assign(find(field), { pointer: true, required: false });
  addValues(values);
  for (const [since, release] of Object.entries(releases)) {
    for (const [field, notation] of Object.entries(release.fields ?? {})) {
      const [struct = '', name = ''] = field.split('.');
      const type = notation.replace(/!$/, '');
      const required = type !== notation;
      const member: Member = { name, type, required, pointer: false, values: new Map(), since };
      structs.set(struct, [...(structs.get(struct) ?? []), member].sort(byName));
    }
    addValues(release.values ?? {}, since);
    for (const field of release.added ?? []) find(field).since = since;
    for (const field of release.removed ?? []) find(field).removed = since;
  }
  for (const [gate, fields] of Object.entries(gates)) {
    for (const field of fields) find(field).gate = gate;
  }
}

function reachedFrom(roots: { name: string; path: string }[], subject: Subject): Struct[] {
  const [structs, groups] = readStructs(subject);
  const reached = new Map<string, Struct>();
  // The loop also visits what it appends, so shorter paths come first.
  const queue = [...roots];
  for (const { name, path } of queue) {
    const members = structs.get(name);
    if (!members) continue;
    const paths = [...(reached.get(name)?.paths ?? []), path];
    const group = groups.get(name) ?? (subject === 'pod' ? 'core' : undefined);
    reached.set(name, { name, members, paths, group });
    for (const member of members) {
      const step = member.name + (member.type.startsWith('[]') ? '[]' : '');
      queue.push({ name: elementOf(member.type), path: path ? `${path}.${step}` : step });
    }
  }
  return [...reached.values()].sort(byName);
}

function lastPart(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : 1;
}
