// What journald, Docker, pagers and readline do to a line: each is read right, or is named.
import { createLogParser, parseLog, parseLogStream } from '@kubeparse/klog';
import { describe, expect, it } from 'vitest';
import { codesOf } from '../../../test/support/results.js';
import { HEAD, LATER, bytesOf, outline, recordsOf } from './support.js';

const inJournal = (...lines) =>
  lines.map((line) => `Mar 04 09:00:01 n1 kubelet[71]: ${line}\n`).join('');

describe('a line that was shortened for the screen', () => {
  it.each([
    ['"Unable to regis>', 'Unable to regis', {}],
    ['"m">', 'm', {}],
    ['"m" no>', 'm', {}],
    ['"m" a=>', 'm', { a: '' }],
    ['"m" a="b">', 'm', { a: 'b' }],
    ['"m" a="b>', 'm', { a: 'b' }],
    ['plain te>', 'plain te', {}],
    [`${'x'.repeat(50)}…end of it`, `${'x'.repeat(50)}…end of it`, {}],
    [`${'x'.repeat(50)}...the end`, `${'x'.repeat(50)}...the end`, {}],
  ])('is named: %s', (body, message, fields) => {
    const [record] = parseLog(inJournal(HEAD + body));
    expect([record.message, record.fields, codesOf(record).at(-1)]).toEqual([
      message,
      fields,
      'klog/truncated',
    ]);
  });

  it('is named where the cut falls in the header', () => {
    expect(parseLog(inJournal(`${HEAD}a`, `${LATER.slice(0, 33)}>`))).toMatchObject([
      { message: 'a' },
      {
        severity: 'error',
        diagnostics: [{ code: 'klog/truncated', message: expect.stringContaining('--no-pager') }],
      },
    ]);
  });

  it.each(['"m" a=<nil>', '"m" a=<b<c>>', 'a ->', 'a =>', `${'x'.repeat(50)}... waiting`])(
    'is not seen in %s',
    (body) => expect(parseLog(inJournal(HEAD + body))[0].diagnostics).toBeUndefined(),
  );
});

describe('a message that journalctl withheld', () => {
  const entry = (MESSAGE) => `${JSON.stringify({ _PID: '71', MESSAGE })}\n`;

  it.each([inJournal(`${HEAD}a`, '[4.2K blob data]'), entry(`${HEAD}a`) + entry(null)])(
    'is named',
    (text) => {
      expect(parseLog(text)).toMatchObject([
        { message: 'a' },
        {
          kind: 'refused',
          diagnostics: [{ code: 'klog/withheld', message: expect.stringContaining('--all') }],
        },
      ]);
    },
  );

  it('does not end the block that it is in', () => {
    const text = [`${HEAD}"m" a=<`, null, '\tx', ' > b=1'].map(entry).join('');
    expect(parseLog(text)).toMatchObject([{ fields: { b: 1 } }, { kind: 'refused' }]);
  });
});

describe('a long line', () => {
  const text = `é${'x'.repeat(110_000)}`;
  const bytes = Buffer.from(`${HEAD}"m" text="${text}" n=3`);
  const piecesOf = (size) =>
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size).toString(),
    );

  it('is joined where journald split it at 48 KiB', () => {
    const [, record] = parseLog(inJournal(`${HEAD}"before"`, ...piecesOf(49_152)));
    expect([record.fields, record.diagnostics]).toEqual([{ text, n: 3 }, undefined]);
  });

  it('of exactly 48 KiB does not take the next record', () => {
    const records = recordsOf(inJournal(HEAD.padEnd(49_152, 'x'), `${LATER}b`));
    expect(records.map(({ message, diagnostics }) => [message.at(-1), diagnostics])).toEqual([
      ['x', undefined],
      ['b', undefined],
    ]);
  });

  it('loses the times that Docker inserted at each 16 KiB, and no other', () => {
    const time = '2025-03-04T09:00:01.000002000Z ';
    expect(parseLog(time + piecesOf(16_384).join(time))[0].fields).toEqual({ text, n: 3 });
    expect(parseLog(`${time}${HEAD}${text} ${time}b\n${LATER}c`)[0].message).toContain(time);
  });
});

it('reads the record after a hole that is longer than any line may be', () => {
  const parser = createLogParser({ maxRecordLength: 200 });
  for (let chunk = 0; chunk < 20; chunk++) parser.push(new Uint8Array(65_536));
  expect(parser.push(bytesOf(`${HEAD}"a"\n`))).toMatchObject([{ message: 'a', inputLine: 1 }]);
  expect(outline('\0'.repeat(5000))).toEqual(['refused klog/binary']);
});

describe.each([
  ['bare', [`${HEAD}"a" b="c"`, `${LATER}d`, `${LATER}"e"`]],
  ['journal', inJournal(`${HEAD}a`, `${LATER}"d"`, `${LATER}e`).trim().split('\n')],
  ['JSON', [...'ade'].map((msg) => JSON.stringify({ ts: 1741078801500, msg, v: 0 }))],
])('%s lines without their breaks', (_, lines) => {
  it('are read with the option lines', async () => {
    const messages = [];
    for await (const { message } of parseLogStream(lines, { lines: true })) messages.push(message);
    expect(messages).toEqual([...'ade']);
  });

  it('are named without it', () => {
    expect(
      parseLog(lines.join('')).flatMap((entry) => codesOf({ diagnostics: [], ...entry })),
    ).toContain('klog/joined-lines');
  });
});

it('takes a line that has its break, an empty one and one in bytes with the option lines', () => {
  const parser = createLogParser({ lines: true });
  for (const line of [`${HEAD}a\n`, '', bytesOf('b')]) parser.push(line);
  expect(parser.end()).toMatchObject([{ message: 'a\n\nb' }]);
});
