import { createLogParser, parseLine, parseLog } from '@kubeparse/klog';
import { describe, expect, it } from 'vitest';
import { codesOf } from '../../../test/support/results.js';
import { HEAD, LATER, collapse, outline, parseInChunks, recordsOf } from './support.js';

const JOURNAL = 'Mar 04 09:00:01 n1 kubelet[71]: ';
const CRI = '2025-03-04T09:00:01.000002000Z stderr';
const messages = (entries) => entries.map(({ message }) => message);

describe('collapsed logs', () => {
  it.each(['', JOURNAL, `${CRI} F `, '[pod/a/b] ', '2025-03-04T09:00:01.000002000Z '])(
    'splits lines behind %j',
    (prefix) => {
      const lines = [
        `${HEAD}"a" err="saw ${prefix}${LATER}x"`,
        HEAD,
        `${LATER}"b" out=<`,
        '\tx',
        ' > n=1',
        `${LATER}c`,
      ];
      const records = recordsOf(collapse(lines.map((line) => prefix + line).join('\n')));
      expect(messages(records)).toEqual(['a', '', 'b', 'c']);
      expect(records[2].fields.n).toBe(1);
    },
  );

  it('splits JSON lines', () => {
    const line = '{"ts":1741078801500,"msg":"a {\\"ts\\":1} b","v":0}';
    expect(recordsOf(`${line} ${line}`)).toHaveLength(2);
    const docker = JSON.stringify({ log: `${HEAD}a\n`, stream: 'stderr' });
    expect(recordsOf(`${docker} ${docker}`)).toHaveLength(2);
  });

  it('goes on after a record that was cut short', () => {
    const records = recordsOf(
      collapse(`${HEAD}"a" x="cut ${LATER}"b" y=< cut ${LATER}"c" z=< 1 >\n`),
    );
    expect(records.map(codesOf)).toEqual([
      ['klog/unterminated-quote'],
      ['klog/unterminated-block'],
      [],
    ]);
  });

  it('leaves a header in a message that introduces it', () => {
    const quoting = 'child said: W0101 00:00:00.000000 5 inner.go:1] old';
    expect(outline(collapse(`${HEAD}${quoting} ${LATER}b`))).toEqual([`klog ${quoting}`, 'klog b']);
  });

  it('never splits a log that has its line breaks, unless told to', () => {
    const line = collapse(`${HEAD}a ${LATER}b`);
    expect(parseLog(`${line}\n${LATER}c`)).toHaveLength(2);
    expect(parseLog(`${HEAD}a ${LATER}b\n`)).toHaveLength(1);
    expect(parseLog(`title\n${line}`, { collapsed: true })).toHaveLength(3);
    expect(parseLog(line, { collapsed: false })).toHaveLength(1);
    expect(parseLog(`\n\n${line}\n\n`).map(({ inputLine }) => inputLine)).toEqual([3, 4]);
  });

  it.each(['', JOURNAL])('streams a long one behind %j as it reads it whole', (prefix) => {
    const text = collapse(
      `${prefix}${HEAD}"a" e="${LATER}" o=<\n${prefix}\tx\n${prefix} > n=1\n`.repeat(12_000),
    );
    const whole = parseLog(text);
    expect(whole.filter((entry) => entry.fields.n === 1)).toHaveLength(12_000);
    expect(createLogParser().push(text).length).toBeGreaterThan(9000);
    expect(JSON.stringify(parseInChunks(text, [7919, 1]))).toBe(JSON.stringify(whole));
  });

  it('reads lines that end in CR alone', () => {
    expect(outline(`${HEAD}a\r${LATER}b\r`)).toEqual(['klog a', 'klog b']);
  });
});

describe('limits', () => {
  const options = { maxRecordLength: 200 };

  it.each([
    ['line', `${HEAD}"m" a="${'x'.repeat(300)}"`],
    ['text line', 'x'.repeat(300)],
    ['message', `${HEAD}m${'\nmore'.repeat(2000)}`],
    ['block', `${HEAD}"m" a=<${'\n\tmore'.repeat(100)}\n > b=1`],
    ['line of a block', `${HEAD}"m" a=<\n\t${'x'.repeat(300)}\n >`],
    ['stack', `F${HEAD.slice(1)}m\ngoroutine 1 [running]:${'\n\tf.go:1'.repeat(100)}`],
    ['split line', `${CRI} P ${HEAD}${`\n${CRI} P xxxxxxxxxx`.repeat(30)}\n${CRI} F x`],
    ['journal entry', `__CURSOR=s\nMESSAGE=${'x'.repeat(300)}\n`],
  ])('refuses a long %s and reads on', (_, long) => {
    const text = `${long}\n${LATER}next`;
    expect(outline(text, options)).toEqual(['refused klog/too-long', 'klog next']);
    expect(parseInChunks(text, [3], options)).toEqual(parseLog(text, options));
  });

  it('refuses a long single record', () => {
    expect(parseLine(HEAD + 'x'.repeat(300), options).diagnostics[0].message).toContain(
      'maxRecordLength',
    );
  });

  it('keeps deep JSON as text', () => {
    const deep = '['.repeat(10_000) + ']'.repeat(10_000);
    const [record] = recordsOf(`${HEAD}"m" a=${deep} b=1`);
    expect([record.fields, codesOf(record)]).toEqual([{ a: deep, b: 1 }, ['klog/too-deep']]);
  });

  it('refuses binary data once, and reads on', () => {
    expect(outline(`\x7fELF\0\0\n\x01\x02\n\0\n${HEAD}a`)).toEqual([
      'refused klog/binary',
      'klog a',
    ]);
  });

  it('reads a record after the NULs that truncation leaves', () => {
    expect(outline(`${'\0'.repeat(5000)}${HEAD}a`)).toEqual(['klog a']);
  });

  it('lets a quiet stream hold others back only so far', () => {
    const parser = createLogParser({ maxHeldLength: 1280 });
    parser.push(`[pod/quiet/c] ${HEAD}waiting\n`);
    const counts = Array.from(
      { length: 12 },
      () => parser.push(`[pod/busy/c] ${LATER}"a"\n`).length,
    );
    expect(counts).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 1]);
  });

  it('keeps a record open while thousands of other writers come and go', () => {
    const others = Array.from({ length: 3000 }, (_, index) => `web-${index} app ${LATER}"b"\n`);
    const [first] = parseLog(`db-0 app ${HEAD}a\n${others.join('')}db-0 app more`);
    expect(first.message).toBe('a\nmore');
  });

  it('keeps thousands of processes apart', () => {
    const lines = Array.from(
      { length: 5000 },
      (_, pid) => `Mar 04 09:00:01 n1 k[${pid}]: `,
    ).flatMap((prefix) => [`${prefix}${HEAD}a`, `${prefix}b`]);
    expect(messages(parseLog(lines.join('\n'), { maxHeldLength: 10_000 }))).toEqual(
      Array(5000).fill('a\nb'),
    );
  });
});

describe('following a log', () => {
  it('shows an open record without consuming it', () => {
    const parser = createLogParser();
    expect(parser.push(`${HEAD}a\nb\n`)).toEqual([]);
    const peeked = parser.peek();
    parser.push('c\n');
    expect([messages(peeked), messages(parser.end())]).toEqual([['a\nb'], ['a\nb\nc']]);
  });

  it('flushes a record, but not a partial line or an open block', () => {
    const parser = createLogParser();
    parser.push(`${HEAD}a\n${LATER}"b" o=`);
    expect(messages(parser.flush())).toEqual(['a']);
    parser.push('<\n\tx\n');
    expect(parser.flush()).toEqual([]);
    expect(parser.peek()[0].fields).toEqual({ o: 'x' });
    const [record] = parser.push('\ty\n >\n');
    expect([record.fields, record.diagnostics]).toEqual([{ o: 'x\ny' }, undefined]);
  });

  it('flushes a first line that looks collapsed', () => {
    const parser = createLogParser();
    parser.push(`${collapse(`${HEAD}a ${LATER}b`)}\n`);
    expect(messages(parser.flush())).toEqual(['a', 'b']);
  });

  it('throws on misuse', () => {
    const parser = createLogParser();
    expect(() => parser.push(null)).toThrow('string or a Uint8Array');
    expect([parser.end(), parser.end()]).toEqual([[], []]);
    expect(() => parser.push('')).toThrow('has ended');
  });
});

it("does not take a wrapper and another logger's JSON for two collapsed lines", () => {
  const json = '{"level":"warn","msg":"a"}';
  expect(parseLog(`Mar 07 09:00:00 n1 etcd[812]: ${json}`)).toMatchObject([
    { text: json, envelope: { process: 'etcd' } },
  ]);
  expect(parseLog(`Starting ${json} ${json}`)).toHaveLength(3);
});
