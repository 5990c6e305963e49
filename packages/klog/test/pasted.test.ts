// Logs that were indented, quoted, escaped or joined on their way to the reader.
import { parseLog } from '@kubeparse/klog';
import { describe, expect, it } from 'vitest';
import { HEAD, LATER, bytesOf, outline, parseInChunks } from './support.js';

const TIME = '2025-03-04T09:00:01.000002000Z';
const JOURNAL = 'Mar 04 09:00:01 n1 kubelet[71]: ';
const FLAG = 'Flag --pod-infra-container-image has been deprecated, will be removed in 1.35.';
const JSON_RECORD = '{"ts":1741078802000,"caller":"a.go:1","msg":"Failed","err":"io"}';
const LINES = [
  FLAG,
  `${HEAD}FLAG: --root-dir="/a&b"`,
  `${HEAD}"Probed" err="say \\"it's <b>\\"" out=<`,
  '\tno & <none>',
  ' > n=1',
  `${HEAD}one`,
  'two',
  FLAG,
  `${LATER}"Stopped"`,
  'Error: failed to run Kubelet',
];
const WRAPPERS = {
  bare: (line) => line,
  journal: (line) => JOURNAL + line,
  'journal-iso': (line) => `2025-03-04T09:00:01+0000 n1 kubelet[71]: ${line}`,
  'journal-json': (line) => JSON.stringify({ _PID: '71', MESSAGE: line }),
  syslog: (line) => `<30>1 ${TIME} n1 kubelet 71 - - ${line}`,
  cri: (line) => `${TIME} stderr F ${line}`,
  docker: (line) => JSON.stringify({ log: `${line}\n`, stream: 'stderr', time: TIME }),
  kubectl: (line) => `[pod/web-0/app] ${line}`,
  timestamp: (line) => `${TIME} ${line}`,
};
const textOf = (lines) => `${lines.join('\n')}\n`;
const contentOf = (text) =>
  parseLog(text).map(({ inputLine, envelope: { prefix, ...envelope } = {}, ...rest }) => ({
    ...rest,
    envelope,
  }));

describe.each(Object.entries(WRAPPERS))('a log in the form %s', (_, wrap) => {
  const clean = LINES.map(wrap);

  it.each(['  ', '    ', '\t', '\t\t ', '> ', '>     ', '  > ', '> > > > > > > '])(
    'reads the same behind the margin %j',
    (margin) => {
      expect(contentOf(textOf(clean.map((line) => margin + line)))).toEqual(
        contentOf(textOf(clean)),
      );
    },
  );

  it.each(['&quot;', '&#34;', '&#x22;'])('reads the same with HTML escapes such as %s', (quote) => {
    const escapes = { '&': '&amp;', '<': '&lt;', '>': '&gt;', "'": '&#39;', '"': quote };
    const lines = [`${HEAD}"Started"`, ...LINES].map(wrap);
    const text = textOf(lines.slice(wrap('').startsWith('<') ? 0 : 1));
    expect(parseLog(text.replace(/[&<>'"]/g, (sign) => escapes[sign]))).toEqual(parseLog(text));
  });

  const endings = [
    [`${HEAD}Started`],
    [`${HEAD}"é" a="b"`],
    [`${HEAD}"m" n=3`],
    [`${HEAD}"m" a=<`, '\tx', ' >'],
    [JSON_RECORD],
    [FLAG],
  ];
  it.each(
    endings.flatMap((end) => [`${LATER}"Failed" err="io"`, JSON_RECORD].map((b) => [end, b])),
  )('loses nothing where %j is glued to %j', (ending, next) => {
    const [a, b] = [[`${HEAD}"first"`, ...ending].map(wrap).join('\n'), textOf([wrap(next)])];
    expect(contentOf(a + b)).toEqual(contentOf(`${a}\n${b}`));
    expect(parseInChunks(bytesOf(a + b), [7])).toEqual(parseLog(a + b));
  });
});

it("reads journalctl's own lines and its indented further lines behind a margin", () => {
  const lines = [
    '-- Logs begin at Tue 2025-03-04 08:00:00 UTC, end at Tue 2025-03-04 10:00:00 UTC. --',
    `${JOURNAL}${HEAD}one`,
    `${' '.repeat(JOURNAL.length)}two`,
  ];
  for (const margin of ['\t', '> ', '    ']) {
    expect(parseLog(textOf(lines.map((line) => margin + line)))).toEqual(parseLog(textOf(lines)));
  }
});

it.each([
  `__CURSOR=s\n_PID=71\nMESSAGE=${FLAG}\n\n__CURSOR=t\n_PID=71\nMESSAGE=${HEAD}a`,
  `Tue 2025-03-04 09:00:01.000002 UTC [s=1;i=2]\n    _PID=71\n    MESSAGE=${FLAG}`,
  JSON.stringify({ __REALTIME_TIMESTAMP: '1741078801000000', MESSAGE: FLAG }, null, '\t'),
])('reads a journal of one field a line behind a margin: %j', (text) => {
  expect(outline(text)[0]).toBe(`text ${FLAG}`);
  for (const margin of ['\t', '> ', '    ']) {
    const quoted = text.replace(/^(?=.)/gm, margin);
    expect(parseLog(quoted)).toEqual(parseLog(text));
  }
});

it.each(['', 'a.log:'])('joins no lines between which grep left some out, behind %j', (file) => {
  const lines = [`7:${HEAD}one`, '8:two', '20:of another record'].map((line) => file + line);
  expect(outline(textOf(lines))).toEqual(['klog one\ntwo', 'text of another record']);
});

// Such a line may be a value in YAML, or the last log of a container that kubectl describes.
it.each(['    level=error', '  time="2025-03-04T09:00:01Z" level=fatal msg="no moon"'])(
  'gives no level to the indented line %j',
  (text) => {
    expect(parseLog(text)).toEqual([{ kind: 'text', text, inputLine: 1 }]);
  },
);

it.each([
  ['11月 26', 11],
  [' 3월 26', 3],
  ['13月 26', undefined],
])("dates a journal's line of %s", (date, month) => {
  const [entry] = parseLog(`${date} 09:00:01 n1 systemd[1]: Started`);
  expect(entry).toMatchObject({ text: 'Started' });
  expect(entry.time?.month).toBe(month);
});

it('reads an indented journal that follows a message', () => {
  const lines = [`${HEAD}output:`, '\tprose', `\t${JOURNAL}${FLAG}`, `\t${JOURNAL}${LATER}a`];
  expect(outline(textOf(lines))).toEqual(['klog output:\n\tprose', `text ${FLAG}`, 'klog a']);
});

it('keeps the escapes of a web page that was logged', () => {
  const page = `${HEAD}got <p>&quot;a&quot;</p>`;
  expect(outline(textOf([page, `${HEAD}"m"`, `${HEAD}got &quot;b&quot;`]))).toEqual([
    'klog got <p>&quot;a&quot;</p>',
    'klog m',
    'klog got &quot;b&quot;',
  ]);
});

describe('glued lines', () => {
  it.each([
    [`${HEAD}Started`, FLAG],
    [`${HEAD}"m" a="b"`, JOURNAL + FLAG],
    [`${JOURNAL}Stopped kubelet.`, `${JOURNAL}${LATER}b`],
    [`${HEAD}"m" err="cut sho`, `${LATER}"b" c="d"`],
    ['{"ts":1741078802000,"msg":"cut sho', JSON_RECORD],
    [`web-0 app ${HEAD}Started`, `web-1 app ${LATER}b`],
    [`web-0 app ${HEAD}"a"`, `cart-0 sidecar ${LATER}b`],
    ['time="2025-03-04T09:00:06Z" level=info msg="up"', `${LATER}b`],
    [`${HEAD}a`, `\uFEFF${LATER}b`],
  ])('are cut between %j and %j', (a, b) => {
    expect(outline(`x\n${a}${b}\n`)).toEqual(outline(`x\n${a}\n${b}\n`));
  });

  it.each([
    `${HEAD}"m" out="a.${LATER}\\"b\\""`,
    `${HEAD}"m" out=<\n\tdone.${LATER}b\n >`,
    `${HEAD}child said: ${LATER}b`,
    `${HEAD}child said "${LATER}b"`,
    `${HEAD}child said '${LATER}b'`,
    `${HEAD}status {Message:${LATER}b}`,
    `${HEAD}output a\\n${LATER}b`,
    `${HEAD}Found problem: ${JOURNAL}${LATER}b`,
    `${HEAD}bodies {"a":1}{"b":2}`,
    `{"ts":1741078802000,"msg":"m","last":${JSON_RECORD}}`,
  ])('are not seen in %j', (line) => {
    expect(outline(`x\n${line}\n`)).toHaveLength(2);
  });

  it('have a range each', () => {
    const lines = [`${HEAD}é`, `${LATER}€`, `${HEAD}c`];
    const input = Buffer.from(`x\n${lines.join('')}\r\n`);
    const [, ...entries] = parseLog(input, { positions: true });
    expect(entries.map(({ range }) => `${input.subarray(range.start, range.end)}`)).toEqual(lines);
  });

  it('are cut however many there are', () => {
    expect(parseLog(`x\n${`${HEAD}"a" b="c"`.repeat(20_000)}\n`)).toHaveLength(20_001);
  });
});
