import { readFileSync } from 'node:fs';
import { createLogParser, isSameLog, parseLog } from '@kubeparse/klog';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashOf } from '../src/checkpoints/hash.js';
import { HEAD, LATER, bytesOf, parseRest } from './support.js';

const examples = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
const LOG = `${HEAD}"é😀"\n`.repeat(60);
const ROTATED = `${LATER}"é😀"\n`.repeat(60);

function checkpointAfter(chunk, options?) {
  const parser = createLogParser(options);
  parser.push(chunk);
  return JSON.parse(JSON.stringify(parser.checkpoint()));
}

describe('isSameLog', () => {
  it.each([String, bytesOf])('knows a log after any stops, in either unit', (save) => {
    const input = save(LOG);
    const stops = fc.array(fc.integer({ min: 1, max: input.length }), { minLength: 1 });
    fc.assert(
      fc.property(stops, (ends) => {
        let resume;
        for (const end of ends.toSorted((a, b) => a - b)) {
          resume = checkpointAfter(input.slice(resume?.offset ?? 0, end), { resume });
        }
        const same = [LOG, bytesOf(LOG), input.slice(0, 1024)];
        const others = [ROTATED, bytesOf(ROTATED), ''];
        expect(same.map((start) => isSameLog(resume, start))).toEqual([true, true, true]);
        expect(others.map((start) => isSameLog(resume, start))).toEqual([false, false, false]);
      }),
    );
  });

  it('learns more of a log that was short at first', () => {
    const first = checkpointAfter(HEAD);
    const second = checkpointAfter(LOG, { resume: first });
    expect([first, second].map((each) => isSameLog(each, `${HEAD}other`))).toEqual([true, false]);
  });

  it('counts the line breaks that the option lines adds', () => {
    const parser = createLogParser({ lines: true });
    for (const line of ['a', 'b\n', 'c']) parser.push(line);
    expect(isSameLog(parser.checkpoint(), 'a\nb\nc\nd')).toBe(true);
  });

  it('cannot tell from a checkpoint of 0.2.0, but can from the next', () => {
    const [{ resume, options, rest }] = examples('checkpoints-v1.json');
    const next = checkpointAfter(bytesOf(rest), { ...options, resume });
    const before = 'x'.repeat(resume.offset);
    expect(isSameLog(resume, '')).toBe(true);
    expect([rest, ROTATED].map((text) => isSameLog(next, before + text))).toEqual([true, false]);
  });
});

it('does not let parseLog ignore a checkpoint', () => {
  const options = { positions: true, resume: checkpointAfter(LOG) };
  expect(() => parseLog(LOG, options)).toThrow('give `resume` to `createLogParser`');
});

it('refuses input in another unit than the offset', () => {
  expect(() => parseRest(bytesOf('a'), { resume: checkpointAfter(LOG) })).toThrow('as a string');
  const parser = createLogParser({ resume: checkpointAfter(bytesOf(LOG)) });
  expect(parser.push('')).toEqual([]);
  expect(() => parser.push('a')).toThrow('as bytes');
  expect(parser.push(bytesOf(`${LATER}"a"\n`))).toHaveLength(1);
});

it.each([
  ['"padding":"unknown"', '"padding":"other"', 'state.entries.padding'],
  ['"inBlock":false', '"inBlock":0', 'state.entries.slots[0].open.progress.inBlock'],
  ['"guessed":[]', '"guessed":{}', 'state.entries.streams.guessed'],
  ['"message":"a"', '"message":1', 'further.record'],
])('names the field of a state that does not fit the format: %s', (from, to, path) => {
  const saved = checkpointAfter('\n', { collapsed: false });
  const base = from.includes('padding') ? saved : checkpointAfter(`${HEAD}a\n`);
  const state = base.state.replace(from, to);
  const resume = { ...base, state, checksum: hashOf(`${base.offset} ${state}`) };
  expect(() => createLogParser({ resume })).toThrow(path);
});

it('keeps the year of a followed log that outruns its reference time', () => {
  const log = ['1229', '1231', '0110'].map((day) => `${HEAD.replace('0304', day)}"a"\n`);
  const options = { referenceTime: '2025-12-29T08:00:00Z' };
  const resume = checkpointAfter(log[0], options);
  const entries = parseRest(log.slice(1).join(''), { ...options, resume });
  expect(entries.map(({ time }) => time.year)).toEqual([2025, 2026]);
});

// Users have checkpoints like these on their disks. Never write this file again; add to it.
it.each(examples('checkpoints-v1-fingerprint.json'))(
  'reads a stored checkpoint with a fingerprint: $name',
  ({ options, resume, start, rest, encoding, entries }) => {
    const save = (text) => (encoding ? Buffer.from(text, encoding) : text);
    expect([start, ROTATED].map((text) => isSameLog(resume, save(text)))).toEqual([true, false]);
    expect(parseRest(save(rest), { ...options, resume })).toMatchObject(entries);
  },
);
