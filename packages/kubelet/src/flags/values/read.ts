import type { JsonValue } from '@kubeparse/core';
import { getOwn, isJsonObject, parseIp, setOwn } from '@kubeparse/core/internal';
import { parseFeatureGates } from '../../gates/syntax.js';
import type { FlagSpec, ValueOrProblem } from '../types.js';
import {
  itemsOf,
  readHeaders,
  readList,
  readPairs,
  readReservedMemory,
  readTaints,
  readVmodule,
} from './collections.js';
import {
  readBoolean,
  readDuration,
  readFloat,
  readInteger,
  readQuantity,
  readVerbosity,
  readVersion,
  refuse,
} from './scalars.js';

/** Reads the text that a flag has on the command line. */
export function readValue({ name, type }: FlagSpec, text: string): ValueOrProblem {
  switch (type) {
    case 'string':
      return { value: text };
    case 'boolean':
      return readBoolean(text);
    case 'int32':
    case 'int64':
    case 'uint64':
      return readInteger(text, type);
    case 'verbosity':
      return readVerbosity(text);
    case 'float':
      return readFloat(text);
    case 'duration':
      return readDuration(text);
    case 'quantity':
      return readQuantity(text);
    case 'version':
      return readVersion(text);
    case 'ip':
      return text === '' || parseIp(text) ? { value: text } : refuse(text, 'an IP address');
    case 'list':
      return readList(text);
    case 'map':
      return readPairs(itemsOf(text), '=', name === 'node-labels');
    case 'pair':
      return readPairs([text], '=');
    case 'thresholds':
      return readPairs(itemsOf(text), '<');
    case 'headers':
      return readHeaders(text);
    case 'vmodule':
      return readVmodule(text);
    case 'taints':
      return readTaints(text);
    case 'reserved-memory':
      return readReservedMemory(text);
    case 'gates': {
      const { ok, value, diagnostics } = parseFeatureGates(text);
      return ok ? { value } : { problem: diagnostics[0]?.message ?? '' };
    }
  }
}

/** Reads the text that a flag has in the FLAG dump, which for three types is another. */
export function readDumpedValue(spec: FlagSpec, text: string): ValueOrProblem {
  switch (spec.type) {
    case 'list':
      return /^\[.*\]$/s.test(text) ? readList(text.slice(1, -1)) : refuse(text, 'a list in `[ ]`');
    case 'pair':
      return readPairs(text === '' ? [] : text.split(/,(?=[^,=]*=)/), '=');
    case 'reserved-memory':
      return readReservedMemory(text.replace(/,(?=-?\d+:)/g, ';'));
    default:
      return readValue(spec, text);
  }
}

/** Whether the kubelet takes the value and changes nothing. */
export function isIgnored({ type }: FlagSpec, value: JsonValue): boolean {
  return type === 'ip' ? value === '' : type === 'reserved-memory' && isEmptyList(value);
}

/** Whether a second occurrence of the flag takes the place of the first. */
export function lastWins({ type }: FlagSpec, value: JsonValue): boolean {
  return type === 'taints' || typeof value !== 'object';
}

/** Adds a later occurrence of a list or map flag to the earlier ones, in place. */
export function accumulate(earlier: JsonValue, later: JsonValue): void {
  if (Array.isArray(earlier) && Array.isArray(later)) {
    for (const item of later) earlier.push(item);
  } else if (isJsonObject(earlier) && isJsonObject(later)) {
    for (const [key, value] of Object.entries(later)) {
      const known = getOwn(earlier, key);
      if (Array.isArray(known)) accumulate(known, value);
      else setOwn(earlier, key, value);
    }
  }
}

const isEmptyList = (value: JsonValue): boolean => Array.isArray(value) && value.length === 0;
