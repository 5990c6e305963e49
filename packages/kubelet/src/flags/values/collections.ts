import type { JsonObject } from '@kubeparse/core';
import { excerpt, getOwn, isLabelKey, isLabelValue, setOwn } from '@kubeparse/core/internal';
import type { ValueOrProblem } from '../types.js';
import { LABEL_KEY_RULE, LABEL_VALUE_RULE, TAINT_EFFECTS } from './labels.js';
import { readQuantity, readVerbosity, refuse } from './scalars.js';

/** The items between commas, of which the empty ones do not count. */
export const itemsOf = (text: string): string[] => text.split(',').filter(Boolean);

/** One CSV record, as pflag reads a list. */
export function readList(text: string): ValueOrProblem {
  const items: string[] = [];
  const plain = /[^",\n]*/y;
  let position = 0;
  while (text !== '') {
    let end: number;
    if (text[position] === '"') {
      end = text.indexOf('"', position + 1) + 1;
      while (end > 0 && text[end] === '"') end = text.indexOf('"', end + 1) + 1;
      if (end === 0) return refuse(text, 'a list: a quote is not closed');
      items.push(text.slice(position + 1, end - 1).replaceAll('""', '"'));
    } else {
      plain.lastIndex = position;
      plain.test(text);
      end = plain.lastIndex;
      const item = text.slice(position, end);
      items.push(text[end] === ',' ? item : item.replace(/\r$/, ''));
    }
    if (end === text.length || text[end] === '\n') break;
    if (text[end] !== ',') return refuse(text, 'a list: quotes must enclose a whole item');
    position = end + 1;
  }
  return { value: items };
}

/** Items such as `k=v`. With `bareKeys`, an item without the separator has an empty value. */
export function readPairs(
  items: readonly string[],
  separator: string,
  bareKeys = false,
): ValueOrProblem {
  const map: Record<string, string> = {};
  for (const item of items) {
    const at = item.indexOf(separator);
    if (at !== -1) setOwn(map, item.slice(0, at).trim(), item.slice(at + 1).trim());
    else if (bareKeys) setOwn(map, item.trim(), '');
    else return refuse(item, `of the form \`name${separator}value\``);
  }
  return { value: map };
}

export function readHeaders(text: string): ValueOrProblem {
  const headers: Record<string, string[]> = {};
  for (const item of itemsOf(text)) {
    const colon = item.indexOf(':');
    // The item may be a credential, so it is not quoted.
    if (colon === -1) return { problem: 'each header must be of the form `Name:value`' };
    const name = item.slice(0, colon).trim();
    const values = getOwn(headers, name) ?? [];
    values.push(item.slice(colon + 1).trim());
    setOwn(headers, name, values);
  }
  return { value: headers };
}

export function readVmodule(text: string): ValueOrProblem {
  const items: JsonObject[] = [];
  for (const item of itemsOf(text)) {
    const [filePattern, level = '', extra] = item.split('=');
    const { value: verbosity } = readVerbosity(level);
    if (!filePattern || verbosity === undefined || extra !== undefined) {
      return refuse(item, 'of the form `pattern=verbosity`');
    }
    items.push({ filePattern, verbosity });
  }
  return { value: items };
}

export function readTaints(text: string): ValueOrProblem {
  const taints = new Map<string, JsonObject>();
  for (const item of text === '' ? [] : text.split(',')) {
    // The kubelet shares kubectl's parser, and drops what that reads as a taint to remove.
    const isRemoval = item.endsWith('-');
    const [pair = '', effect, extra] = (isRemoval ? item.slice(0, -1) : item).split(':');
    const [key = '', value = '', more] = effect === undefined ? [pair] : pair.split('=');
    if ((extra ?? more) !== undefined || (effect === undefined && !isRemoval)) {
      return refuse(item, 'of the form `key=value:Effect`');
    }
    if (effect !== undefined && !TAINT_EFFECTS.includes(effect)) {
      return refuse(effect, `an effect; use ${TAINT_EFFECTS.join(', ')}`);
    }
    if (!isLabelKey(key)) return refuse(key, `a taint's key: ${LABEL_KEY_RULE}`);
    if (!isLabelValue(value)) return refuse(value, `a taint's value: ${LABEL_VALUE_RULE}`);
    if (isRemoval || effect === undefined) continue;
    const id = `${key}:${effect}`;
    if (taints.has(id)) return { problem: `the taint ${excerpt(id)} is given twice` };
    taints.set(id, { key, ...(value !== '' && { value }), effect });
  }
  return { value: [...taints.values()] };
}

export function readReservedMemory(text: string): ValueOrProblem {
  const reservations: JsonObject[] = [];
  for (const item of text === '' ? [] : text.split(';')) {
    const [node = '', amounts, extra] = item.split(':');
    if (amounts === undefined || extra !== undefined || !/^[+-]?\d{1,9}$/.test(node)) {
      return refuse(item, 'of the form `0:memory=1Gi`; put `;` between NUMA nodes');
    }
    const limits: JsonObject = {};
    for (const amount of amounts.split(',')) {
      const [name = '', quantity, more] = amount.split('=');
      if (quantity === undefined || more !== undefined || !isMemoryResource(name)) {
        return refuse(amount, 'an amount of `memory` or `hugepages-<size>`');
      }
      const reading = readQuantity(quantity);
      if (reading.problem !== undefined) return reading;
      limits[name] = reading.value;
    }
    reservations.push({ numaNode: Number(node), limits });
  }
  return { value: reservations };
}

export function isMemoryResource(name: string): boolean {
  return name === 'memory' || name.startsWith('hugepages-');
}
