import assert from 'node:assert/strict';
import { createLogParser, parseLog } from 'kubeparse/klog';
import { createReportCollector, findLastWords } from 'kubeparse/report';

const head = (level, pid = 71) => `${level}0304 09:00:01.000002 ${pid} run.go:9] `;
/** A word without digits, which no mask joins with another. */
const wordOf = (index) => index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

function reportOf(count, piece) {
  const parser = createLogParser();
  const collector = createReportCollector();
  for (let index = 0; index < count; index++) parser.push(piece(index)).forEach(collector.push);
  parser.end().forEach(collector.push);
  return collector.result();
}

const recordsOf = (problems) =>
  problems.reduce((sum, { records, related = [] }) => sum + records + recordsOf(related), 0);

const longError = (filler) => () => {
  const line = `${head('E')}failed ${filler.repeat(2e6 / filler.length)}\n`;
  assert.equal(recordsOf(reportOf(3, () => line).problems), 3);
};

export const cases = Object.entries({
  'last words with 1 MB of blanks'() {
    assert.match(findLastWords(parseLog(`panic:${' '.repeat(1e6)}x`)).lines[0], /^panic:/);
  },
  '5,000 starts'() {
    const flags = Array.from({ length: 150 }, (_, index) => `FLAG: --option-${index}="${index}"`);
    const bodies = [
      ...flags,
      '"Kubelet version" kubeletVersion="v1.34.1"',
      '"command failed" err="no"',
    ];
    const start = (index) => bodies.map((body) => `${head('I', index)}${body}\n`).join('');
    assert.equal(reportOf(5000, start).starts.length, 5000);
  },
  '200,000 different causes'() {
    const cause = (index) =>
      `${head('E')}the ${wordOf(index)} is gone: ${`${wordOf(index)} `.repeat(60)}\n`;
    assert.equal(recordsOf(reportOf(200_000, cause).problems), 200_000);
  },
  '300,000 healthy Pods'() {
    const event = (index) =>
      `${head('I')}"SyncLoop (PLEG): event for pod" pod="a/web-${index}" event={"ID":"u${index}","Type":"ContainerStarted","Data":"c${index}"}\n`;
    assert.deepEqual(reportOf(300_000, event).pods, []);
  },
  'a dump of 200,000 failing Pods'() {
    const status = ['"reason": "ErrImagePull",', '"message": "denied"'].map(
      (line) => ' '.repeat(32) + line,
    );
    const pod = (index) => `${' '.repeat(16)}"name": "web-${index}",\n${status.join('\n')}\n`;
    const piece = (index) => (index ? pod(index) : '{\n    "kind": "PodList",\n');
    assert.equal(reportOf(200_000, piece).verdict, 'failing');
  },
  'errors of 2 MB of links': longError('a: '),
  'errors of 2 MB of braces': longError('{'),
  'errors of 2 MB of short dumps': longError('{a} '),
  'errors of 2 MB of parentheses': longError('(a'),
  'errors of 2 MB of escaped quotes': longError('\\"'),
}).map(([name, run]) => ({ name: `a report on ${name}`, heapMb: 64, seconds: 120, run }));
