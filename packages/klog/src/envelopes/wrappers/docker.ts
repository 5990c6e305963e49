import { isJsonObject } from '@kubeparse/core/internal';
import { parseJson } from '../../fields/value-scanner.js';
import { type Wrapper, envelopeOf } from '../wrapper.js';

/** Docker's json-file driver. A `log` without a final line break is a piece of a line. */
export const docker: Wrapper = (line) => {
  const entry = /^ *\{/.test(line) && line.includes('"log"') ? parseJson(line) : undefined;
  if (!isJsonObject(entry)) return undefined;
  const { log, stream, time } = entry;
  if (typeof log !== 'string' || (stream !== 'stdout' && stream !== 'stderr')) return undefined;
  const partial = !log.endsWith('\n');
  return {
    payload: partial ? log : log.slice(0, -1),
    envelope: envelopeOf({ stream, timestamp: time }),
    partial,
  };
};
