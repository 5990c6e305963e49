import type { JsonObject, JsonValue } from '@kubeparse/core';
import { setOwn } from '@kubeparse/core/internal';
import { type Anchor, Fault, type Reader, quote } from '../syntax/reader.js';
import { depthFault } from './collections.js';

/** A copied text takes no memory, but whoever checks or prints the result reads it again. */
const CHARACTERS_PER_NODE = 100;
const QUOTE_STAR = '; a string that starts with `*` needs quotes';

/** Defines an anchor, if the node has one. The caller sets its value once the node is read. */
export function openAnchor(reader: Reader, name: string | undefined): Anchor | undefined {
  if (name === undefined) return undefined;
  const anchor: Anchor = { value: undefined };
  (reader.anchors ??= new Map()).set(name, anchor);
  return anchor;
}

/** The value of the alias that was just read: a copy, so that changing one leaves the others. */
export function expandAlias(reader: Reader, name: string): JsonValue {
  const anchor = reader.anchors?.get(name) ?? reader.settings.earlierAnchors?.get(name);
  if (anchor?.value === undefined) {
    const alias = quote(reader, `*${name}`);
    const [code, message] = anchor
      ? (['yaml/alias-cycle', `${alias} is inside the value that it stands for`] as const)
      : ([
          'yaml/unknown-alias',
          `${alias} has no anchor before it in this document${QUOTE_STAR}`,
        ] as const);
    throw new Fault(code, message, reader.start, reader.end);
  }
  const value = copy(reader, anchor.value, reader.steps.length);
  // Positions are noted by collection, so they are found only through the original.
  return reader.spans ? anchor.value : value;
}

function copy(reader: Reader, value: JsonValue, depth: number): JsonValue {
  count(reader, 1 + (typeof value === 'string' ? extraNodesOf(value) : 0));
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= reader.settings.maxDepth) throw depthFault(reader, reader.start);
  if (Array.isArray(value)) return value.map((item) => copy(reader, item, depth + 1));
  const map: JsonObject = {};
  for (const [key, child] of Object.entries(value)) {
    count(reader, extraNodesOf(key));
    setOwn(map, key, copy(reader, child, depth + 1));
  }
  return map;
}

const extraNodesOf = (text: string): number => Math.floor(text.length / CHARACTERS_PER_NODE);

function count(reader: Reader, nodes: number): void {
  const { maxAliasNodes } = reader.settings;
  reader.aliasNodes += nodes;
  if (reader.aliasNodes <= maxAliasNodes) return;
  const message = `aliases add more than ${maxAliasNodes} values (the option maxAliasNodes)`;
  throw new Fault('yaml/too-many-alias-nodes', message, reader.start, reader.end);
}
