import { formatRecord, parseLine, parseLog, parsePairs, toTrace } from '@kubeparse/klog';
import { describe, expect, it } from 'vitest';
import { corpusRows, corpusText } from '../../../test/support/corpus.js';
import { valueOf } from '../../../test/support/results.js';
import { bytesOf, collapse, parseInChunks, recordsOf } from './support.js';

const fieldsOf = (pairs) => Object.fromEntries(pairs.map(({ key, value }) => [key, value]));
const view = ({ severity, pid, file, line, structured, message }) => ({
  severity,
  pid,
  file,
  line,
  structured,
  message,
});

describe.each(['modern', 'legacy', 'legacy-2.8'])('the output of real klog: %s', (generation) => {
  const text = corpusText(`klog/${generation}.log`);
  const expected = corpusRows(`klog/${generation}.expected.jsonl`);
  const records = recordsOf(text, { raw: true });

  it('gives back what was logged', () => {
    expect(records.map(view)).toEqual(expected.map(view));
    expect(records.map(({ fields }) => fields)).toEqual(
      expected.map(({ fields }) => fieldsOf(fields)),
    );
    expected.forEach((want, index) => expect(want).toMatchObject(records[index].time));
  });

  it('lists the pairs in order, repeats included', () => {
    const listed = records.map(({ raw }) =>
      valueOf(parsePairs(raw)).map(({ key, value }) => ({ key, value })),
    );
    expect(listed).toEqual(
      expected.map(({ fields }) => fields.map(({ key, value }) => ({ key, value }))),
    );
  });

  it('reads each record alone as it does in the log', () => {
    for (const record of records) {
      expect(valueOf(parseLine(record.raw, { raw: true }))).toEqual({ ...record, inputLine: 1 });
    }
  });

  it('survives being printed and read again', () => {
    expect(recordsOf(records.map(formatRecord).join('\n')).map(({ fields }) => fields)).toEqual(
      records.map(({ fields }) => fields),
    );
  });

  it('finds the same records without their fields', () => {
    const headers = recordsOf(text, { fields: false });
    expect(headers.map(view)).toEqual(records.map(view));
    expect(headers.flatMap(({ fields }) => Object.keys(fields))).toEqual([]);
  });

  it('leaves out the fields of one severity in the text format, and of no other', () => {
    const isSkipped = ({ severity, pid }) => severity === 'info' && pid !== undefined;
    expect(recordsOf(text, { raw: true, fields: { info: false } })).toEqual(
      records.map((record) => (isSkipped(record) ? { ...record, fields: {} } : record)),
    );
  });

  it('reads alike as Windows saves it', () => {
    const windows = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(parseInChunks(windows, [4097])).toEqual(parseLog(text));
  });

  it('reads alike with blanks after every line', () => {
    const plain = text.replace(/[ \t\r]+$/gm, '');
    expect(parseLog(plain.replaceAll('\n', '  \n'))).toEqual(parseLog(plain));
  });

  it('finds the structured records again once white space is collapsed', () => {
    const structured = records.filter((record) => record.structured);
    const restored = recordsOf(collapse(structured.map(({ raw }) => raw).join('\n')));
    const keys = ({ time, fields }) => [time, Object.keys(fields)];
    expect(restored.map(keys)).toEqual(structured.map(keys));
  });
});

describe('wrapped records', () => {
  // Prose follows records in these, and cannot be told from a continuation line.
  const withProse = new Set(['kind', 'minikube', 'markdown']);

  it.each(corpusRows('klog/envelopes.jsonl'))('$id', (want) => {
    const brief = ({ severity, file, line, message, fields }) => ({
      severity,
      file,
      line,
      message: withProse.has(want.class) ? message.split('\n')[0] : message,
      fields,
    });
    expect(recordsOf(want.text).map(brief)).toEqual(want.records.map(brief));
    expect(parseInChunks(bytesOf(want.text), [1])).toEqual(parseLog(want.text));
  });
});

describe('the output of real traces', () => {
  const text = corpusText('klog/trace.log');
  const stepOf = ({ kind, name, ms, time, fields, steps }) => ({
    kind,
    name,
    ms,
    time,
    fields: fieldsOf(fields),
    steps: steps?.map(stepOf),
  });
  const expected = corpusRows('klog/trace.expected.jsonl').map(
    ({ id, name, start, totalMs, fields, steps }) => ({
      id,
      name,
      start,
      totalMs,
      fields: fieldsOf(fields),
      steps: steps.map(stepOf),
    }),
  );

  it('gives back what was traced', () => {
    expect(recordsOf(text).map(toTrace)).toEqual(expected);
  });

  it('keeps the nesting once white space is collapsed', () => {
    expect(recordsOf(collapse(text)).map(toTrace)).toEqual(expected);
  });
});
