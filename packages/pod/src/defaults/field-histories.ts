import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import {
  type SchemaRows,
  type SchemaType,
  type Steps,
  type StructType,
  splitRow,
} from '@kubeparse/yaml/internal';

/** The 1.x releases that added and removed a field, and the gate without which it is dropped. */
export interface FieldHistory<Gate> {
  readonly since?: number;
  readonly removed?: number;
  readonly gate?: Gate;
}

/** The history of each field that has one, by the name of its struct. */
export type FieldHistories<Gate> = Readonly<
  Record<string, Readonly<Record<string, FieldHistory<Gate>>>>
>;

/** Reads the histories in a schema whose fields are written `name:type:since:gate:removed`. */
export function historiesIn<Gate>(schema: SchemaRows): FieldHistories<Gate> {
  const histories: Record<string, Record<string, FieldHistory<Gate>>> = {};
  for (const [struct, row] of Object.entries(schema)) {
    for (const [name = '', , since, gate, removed] of splitRow(row)) {
      if (since === undefined) continue;
      (histories[struct] ??= {})[name] = {
        ...(since && { since: Number(since) }),
        ...(gate && { gate: gate as Gate }),
        ...(removed && { removed: Number(removed) }),
      };
    }
  }
  return histories;
}

/** A field that the server took out of an object. */
export interface Drop<Gate> extends FieldHistory<Gate> {
  /** From the object to the field, as it was written. */
  readonly steps: Steps;
  /** Whether the release lacks the field. Otherwise its gate is off. */
  readonly isUnknown?: boolean;
}

/** What `dropFields` asks about a release. */
interface Server<Gate> {
  readonly minor: number;
  reached(minor: number): boolean;
  enables(gate: Gate): boolean;
}

/**
 * Takes the fields that a release lacks, or has behind a gate that is off, out of a decoded object.
 * Those of its `metadata` and `status` are listed but stay. Pod templates in it are skipped.
 */
export function dropFields<Gate>(
  object: object,
  root: StructType,
  histories: FieldHistories<Gate>,
  release: Server<Gate>,
): Drop<Gate>[] {
  // Without a version, every field of the schema is known and every gate is on.
  if (release.reached(Infinity)) return [];
  const drops: Drop<Gate>[] = [];
  const steps: (string | number)[] = [];

  /** With `heedsGates` off, it looks only for unknown fields, which strict decoding still refuses. */
  function visit(value: unknown, type: SchemaType, heedsGates: boolean): void {
    if (type.kind === 'list' && Array.isArray(value)) {
      value.forEach((item, index) => {
        enter(index, item, type.element, heedsGates);
      });
    }
    if (type.kind !== 'struct' || type.name === 'PodTemplateSpec' || !isJsonObject(value)) return;
    const fields = histories[type.name];
    for (const name in value) {
      const child = value[name];
      const history = fields && getOwn(fields, name);
      const field =
        history !== undefined || typeof child === 'object' ? type.fields.get(name) : undefined;
      if (!field || child === undefined) continue;
      const isUnknown = history !== undefined && lacks(release, history);
      const isOff = heedsGates && history?.gate !== undefined && !release.enables(history.gate);
      if (isUnknown || isOff) {
        drops.push({ ...history, steps: [...steps, name], isUnknown });
        if (steps[0] !== 'status' && steps[0] !== 'metadata') Reflect.deleteProperty(value, name);
      }
      if (!isUnknown) enter(name, child, field.type, heedsGates && !isOff && name !== 'status');
    }
  }

  function enter(
    step: string | number,
    value: unknown,
    type: SchemaType,
    heedsGates: boolean,
  ): void {
    if (typeof value !== 'object') return;
    steps.push(step);
    visit(value, type, heedsGates);
    steps.pop();
  }

  visit(object, root, true);
  return drops;
}

function lacks<Gate>(
  release: Server<Gate>,
  { since = 0, removed = Infinity }: FieldHistory<Gate>,
): boolean {
  return !release.reached(since) || release.minor >= removed;
}
