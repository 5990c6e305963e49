import { type Wrapper, envelopeOf, objectWith } from '../wrapper.js';

/** Docker's json-file driver. A `log` without a final line break is a piece of a line. */
export const docker: Wrapper = (line) => {
  const { log, stream, time } = objectWith('"log"', line) ?? {};
  if (typeof log !== 'string' || (stream !== 'stdout' && stream !== 'stderr')) return undefined;
  const partial = !log.endsWith('\n');
  return {
    payload: partial ? log : log.slice(0, -1),
    envelope: envelopeOf({ stream, timestamp: time }),
    partial,
  };
};
