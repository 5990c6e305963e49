import assert from 'node:assert/strict';
import logfmt from 'logfmt';
import { createLogParser, parseLog } from '../../dist/klog.js';
import { flat } from './inputs.mjs';
import { compare } from './measure.mjs';

const SEVERITIES = { I: 'info', W: 'warning', E: 'error', F: 'fatal' };
const LINE =
  /^(?:(\w{3} [ \d]\d [\d:]{8}) (\S+) ([^\s[]+)\[(\d+)\]: )?([IWEF])(\d\d)(\d\d) (\d\d):(\d\d):(\d\d)\.(\d{6}) +(\d+) ([^:\s]+):(\d+)\] (?:"([^"\\]*(?:\\.[^"\\]*)*)"(?= |$))?(.*)/;

/** What a project's private regex does: the same records, less continuation lines and stacked wrappers. */
function readWithRegex(text, readFields) {
  const records = [];
  for (const [index, content] of text.split('\n').entries()) {
    const match = LINE.exec(content);
    if (!match) continue;
    const quoted = match[15];
    records.push({
      kind: 'klog',
      severity: SEVERITIES[match[5]],
      time: {
        month: +match[6],
        day: +match[7],
        hour: +match[8],
        minute: +match[9],
        second: +match[10],
        microsecond: +match[11],
      },
      pid: +match[12],
      file: match[13],
      line: +match[14],
      structured: quoted !== undefined,
      message: quoted === undefined ? match[16] : unquote(quoted),
      fields: quoted === undefined ? {} : readFields(match[16]),
      inputLine: index + 1,
      envelope: match[1] && {
        host: match[2],
        process: match[3],
        pid: +match[4],
        timestamp: match[1],
      },
    });
  }
  return records;
}

function unquote(content) {
  try {
    return content.includes('\\') ? JSON.parse(`"${content}"`) : content;
  } catch {
    return content;
  }
}

function readInChunks(bytes) {
  const parser = createLogParser();
  const batches = [];
  for (let start = 0; start < bytes.length; start += 65_536)
    batches.push(parser.push(bytes.subarray(start, start + 65_536)));
  return [batches, parser.end()];
}

/** The records as `--logging-format=json` writes them. */
function inJsonFormat(records) {
  const rows = records.map(({ severity, file, line, message, fields }, index) =>
    JSON.stringify({
      ts: 1_749_759_720_000.5 + index,
      caller: `kubelet/${file}:${line}`,
      msg: message,
      ...(severity !== 'error' && { v: 0 }),
      ...fields,
    }),
  );
  return flat(rows.join('\n'));
}

const recordsOf = (entries) => entries.filter(({ kind }) => kind === 'klog');
const messagesOf = (entries) => recordsOf(entries).map(({ message }) => message);

/** `count` is how many records the log has, where that is known without our parser. */
export function benchLog(text, goals, count) {
  const records = recordsOf(parseLog(text));
  const hasAllRecords = (entries) =>
    assert.equal(recordsOf(entries).length, count ?? records.length);
  const json = flat(
    records
      .map(({ severity, time, pid, file, line, message, fields }) =>
        JSON.stringify({ severity, time, pid, file, line, message, fields }),
      )
      .join('\n'),
  );
  const [bytes, jsonBytes] = [Buffer.from(text), Buffer.from(json)];
  const parseRows = (rows) => rows.split('\n').map((row) => JSON.parse(row));

  compare(`Every field of ${records.length} records`, text.length, [
    { name: 'JSON.parse of the same records', run: () => parseRows(json) },
    { name: 'parseLog', run: () => parseLog(text), check: hasAllRecords, goal: goals.fields },
    { name: 'a header regex and logfmt', run: () => readWithRegex(text, logfmt.parse) },
  ]);
  compare('From bytes', text.length, [
    {
      name: 'TextDecoder and JSON.parse',
      run: () => parseRows(new TextDecoder().decode(jsonBytes)),
    },
    {
      name: 'createLogParser, 64 KiB chunks',
      run: () => readInChunks(bytes),
      check: (batches) => assert.deepEqual(recordsOf(batches.flat(2)), records),
      goal: goals.chunks,
    },
  ]);
  const matched = readWithRegex(text, () => ({})).length;
  compare('Headers and messages', text.length, [
    { name: `a header regex (finds ${matched})`, run: () => readWithRegex(text, () => ({})) },
    {
      name: 'parseLog, fields: false',
      run: () => parseLog(text, { fields: false }),
      check: hasAllRecords,
      goal: matched * 2 > records.length ? goals.headers : undefined,
    },
  ]);

  const jsonLog = inJsonFormat(records);
  compare("Kubernetes' JSON format", jsonLog.length, [
    { name: 'JSON.parse of its lines', run: () => parseRows(jsonLog) },
    {
      name: 'parseLog',
      run: () => parseLog(jsonLog),
      check: (entries) => assert.deepEqual(messagesOf(entries), messagesOf(records)),
      goal: goals.json,
    },
  ]);
  const blank = Buffer.alloc(bytes.length, '\n');
  compare('Blank lines', text.length, [
    { name: 'records of the same size', run: () => readInChunks(bytes) },
    {
      name: 'createLogParser, 64 KiB chunks',
      run: () => readInChunks(blank),
      check: (batches) => assert.deepEqual(batches.flat(2), []),
      goal: goals.blankLines,
    },
  ]);
}
