import {
  formatRecord,
  parseGoDump,
  parseLine,
  parseLog,
  parsePairs,
  tokenizeLine,
  toTrace,
} from '@kubeparse/klog';
import { recordArbitrary } from '@kubeparse/klog/arbitraries';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { valueOf } from '../../../test/support/results.js';
import { bytesOf, parseInChunks } from './support.js';
import { noise, wrappedLog } from './wrapped-logs.js';

const record = recordArbitrary();
const chunkSizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1, maxLength: 5 });

const content = ({ severity, time, pid, file, line, structured, message, fields }) => {
  const { year, utcOffsetMinutes, ...clock } = time;
  return { severity, clock, pid, file, line, structured, message, fields };
};

it('parses what formatRecord prints', () => {
  fc.assert(
    fc.property(record, (original) => {
      expect(valueOf(parseLine(formatRecord(original)))).toEqual(original);
      expect(parseLog(`${formatRecord(original)}\n`)).toEqual([original]);
    }),
  );
});

it('gets every record and line back from interleaved writers under any stack of wrappers', () => {
  fc.assert(
    fc.property(wrappedLog, chunkSizes, ({ lines, text }, sizes) => {
      const entries = parseLog(text);
      expect(
        entries.map((entry) => [
          entry.inputLine,
          entry.kind === 'klog' ? content(entry) : entry.kind,
        ]),
      ).toEqual(
        lines.flatMap(({ starts, item }, index) =>
          starts ? [[index + 1, item ? content(item) : 'text']] : [],
        ),
      );
      expect(parseInChunks(bytesOf(text), sizes)).toEqual(entries);
    }),
  );
});

it('never throws, gives plain data, and is not changed by chunking', () => {
  fc.assert(
    fc.property(
      noise,
      chunkSizes,
      fc.constantFrom(undefined, 90),
      (text, sizes, maxRecordLength) => {
        const options = { maxRecordLength, raw: true };
        const entries = parseLog(text, options);
        expect(JSON.parse(JSON.stringify(entries))).toStrictEqual(entries);
        expect(parseInChunks(text, sizes, options)).toEqual(entries);
        const starts = entries.map(({ inputLine }) => inputLine);
        expect(starts).toEqual(starts.toSorted((a, b) => a - b));
        for (const parse of [parseLine, parsePairs, parseGoDump, tokenizeLine]) parse(text);
        toTrace({ kind: 'klog', message: `Trace[1]: "${text}` });
      },
    ),
  );
});
