import { parseLog } from '@kubeparse/klog';
import { createReportCollector, extractPodHistories, extractReport } from '@kubeparse/report';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  DISK_FULL,
  REFUSED,
  STARTED,
  backOff,
  bare,
  during,
  error,
  fatal,
  info,
  podStarted,
  record,
  reportAsGiven,
  reportOf,
  syncError,
  text,
} from './support.js';

const typesOf = (lines) => reportOf(lines).problems.map(({ type }) => type);
const word = (index: number) => index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

describe('ranking', () => {
  it('goes by consequence, not by count', () => {
    const { problems } = reportOf([
      during(0, 900, (second) => error(second, 'RemoveStaleState: removing container')),
      during(100, 400, (second) => error(second, 'the moon is full')),
      during(100, 200, (second) => syncError(second, 'secret "db" not found')),
      record(300, 'F', 'PostStartHook "a" failed: no such planet'),
      info(900),
    ]);
    expect(problems.map(({ type, minor }) => [type, minor])).toEqual([
      ['fatal-error', false],
      ['missing-secret-or-configmap', false],
      ['other', false],
      ['noise', true],
    ]);
  });

  it('puts what still goes on before what is over', () => {
    const { problems } = reportOf([
      during(0, 500, (second) => syncError(second, 'secret "old" not found', 'shop/old-0')),
      during(800, 900, (second) => syncError(second, 'secret "new" not found')),
    ]);
    expect(problems.map(({ cause, ongoing }) => [cause, ongoing])).toEqual([
      ['Error syncing pod, skipping: secret "new" not found', true],
      ['Error syncing pod, skipping: secret "old" not found', false],
    ]);
  });

  it.each([
    ['cleared in a start', 0, 20, true],
    ['outlasted a start', 0, 300, false],
    ['came long after a start', 500, 520, false],
    ['was still going on', 0, 900, false],
  ])('judges an unreachable API server that %s', (_, first, last, minor) => {
    const errors = during(first, last, (second) => error(second, REFUSED));
    expect(reportOf([info(0, STARTED), errors, info(900)]).problems).toMatchObject([{ minor }]);
  });

  it('raises no alarm on a healthy start, however short the log', () => {
    const { problems, outages } = reportOf([
      info(0, STARTED),
      error(
        0,
        '"Skipping pod synchronization" err="PLEG is not healthy: pleg has yet to be successful"',
      ),
      error(0, 'node "n1" not found'),
      info(1, '"Successfully registered node"'),
    ]);
    expect([problems.map(({ minor }) => minor), outages]).toEqual([[true, true], []]);
  });

  it('tells a process that came back from one that did not', () => {
    const fatal = record(10, 'F', 'it is all over');
    expect(reportOf([fatal, text(900, 'cron', 'tick')]).problems[0].ongoing).toBe(true);
    expect(reportOf([fatal, info(12), info(23)]).problems[0].ongoing).toBe(false);
  });

  it("does not take minikube's retries for faults, unless the log ends in them", () => {
    const own = [
      '==> Letzter Start <==',
      bare(0, 'I', 'Setting OutFile to fd 1 ...').replace('a.go', 'out.go'),
    ];
    const retries = during(0, 50, (second) => bare(second, 'E', REFUSED));
    const minorOf = (...lines) =>
      extractReport(parseLog(lines.flat().join('\n'))).problems[0].minor;
    expect(minorOf(own, retries)).toBe(false);
    expect(
      minorOf(
        own,
        retries,
        during(55, 300, (second) => bare(second, 'I', 'ok')),
      ),
    ).toBe(true);
  });
});

describe('folding', () => {
  it('puts symptoms under their cause', () => {
    const { problems } = reportOf([
      error(0, 'part of the existing bootstrap client certificate in /a is expired: 2024'),
      during(5, 90, (second) => error(second, 'failed to list *v1.Node: Unauthorized')),
      during(5, 90, (second) => error(second, 'node "n1" not found')),
      info(900),
    ]);
    expect(problems).toMatchObject([{ type: 'certificate-expired', records: 1 }]);
    expect(problems[0].related.map(({ records }) => records)).toEqual([18, 18]);
  });

  it('keeps a symptom that outlasts the cause, or is on another node', () => {
    const missing = (host) =>
      during(0, 900, (second) => record(second, 'E', 'node "a" not found', host));
    expect(typesOf([error(0, REFUSED), missing('n1')])[0]).toBe('node-not-registered');
    expect(
      typesOf([during(0, 900, (second) => error(second, REFUSED)), missing('n2')]),
    ).toHaveLength(2);
  });

  it("puts a pull's back-off only under the error of the same Pod", () => {
    const backOff = (pod) => syncError(9, `Back-off pulling image "${pod}:1"`, `shop/${pod}`);
    const { problems } = reportOf([
      syncError(0, 'ErrImagePull: manifest unknown', 'shop/a'),
      backOff('a'),
      backOff('b'),
    ]);
    expect(problems.map(({ type, pods }) => `${type} ${pods}`).sort()).toEqual([
      'image-pull-backing-off shop/b',
      'image-pull-failed shop/a',
    ]);
  });

  it('keeps the latest failed pull going for as long as its back-off is', () => {
    const { problems } = reportOf([
      syncError(0, 'ErrImagePull: the registry is down'),
      syncError(60, 'ErrImagePull: manifest unknown'),
      during(65, 900, (second) => syncError(second, 'Back-off pulling image "a"')),
    ]);
    expect(problems).toMatchObject([{ inputLine: 2, ongoing: true }]);
    expect(problems[0].related).toMatchObject([
      { type: 'image-pull-backing-off', ongoing: true },
      { inputLine: 1, ongoing: false },
    ]);
  });

  it('names a component only if it wrote every record', () => {
    const other = text(
      1,
      'k3s',
      `time="2025-03-07T09:00:01Z" level=error msg=${JSON.stringify(REFUSED)}`,
    );
    const [problem] = reportOf([error(0, REFUSED), other]).problems;
    expect([problem.records, problem.component, problem.host]).toEqual([2, undefined, 'n1']);
  });
});

describe("the cause of a service's exit", () => {
  const NOTE = 'kubelet.service: Main process exited, code=exited, status=1/FAILURE';
  const note = (second) => text(second, 'systemd', NOTE);
  const words = (second, line = 'no such planet') => text(second, 'kubelet', line);
  const causesOf = (...lines) => reportAsGiven(lines).problems.map(({ cause }) => cause);

  it('is in its last words', () => {
    expect(reportOf([words(0), note(1)]).problems).toMatchObject([
      { type: 'fatal-error', cause: 'no such planet', related: [{ type: 'service-failed' }] },
    ]);
    expect(typesOf([text(0, 'cron', 'no such planet'), note(1)])).toEqual(['service-failed']);
  });

  it('is in a line that follows a record', () => {
    expect(causesOf(info(0, 'Starting'), words(0), note(0))).toEqual(['no such planet']);
    expect(causesOf(info(0, 'Starting up'), note(0))).toEqual([NOTE]);
    const trace = [info(0, 'Trace[7]: "List":'), words(0, 'Trace[7]: [1s] [1s] END')];
    expect(causesOf(...trace, note(0))).toEqual([NOTE]);
  });

  it.each(['hunter2', '  hunter2 and more'])('is not %j, which may be a credential', (line) => {
    expect(causesOf(info(0, 'The login is:'), words(0, line), note(0))).toEqual([NOTE]);
  });

  it('shows no credential that only the lines before it give away', () => {
    const secret = [
      info(0, 'Got secret: Data:map[string][]uint8{'),
      words(0, 'dsn: aHVudGVyMg==}'),
    ];
    expect(JSON.stringify(reportAsGiven(secret, note(0)))).not.toContain('aHVudGVyMg');
    const hint = words(0, 'To see the stack trace of this error execute with --v=5 or higher');
    expect(JSON.stringify(reportAsGiven(secret, hint))).not.toContain('aHVudGVyMg');
  });

  it("is not in a record's further lines, if the process was killed", () => {
    const killed = 'kubelet.service: Main process exited, code=killed, status=9/KILL';
    expect(causesOf(info(0, 'Checks:'), words(0), text(0, 'systemd', killed))).toEqual([killed]);
  });

  it("is in a fatal record that the journal took after systemd's note", () => {
    expect(causesOf(words(0, '--help  shows this'), note(0), fatal(0))).toEqual(['it is all over']);
  });

  it.each([
    ['another process', fatal(1).replace('[812]', '[813]')],
    ['a later process with the same id', fatal(10)],
  ])('stays, if %s ends with another', (_, next) => {
    expect(causesOf(words(0), note(0), next)).toContain('no such planet');
  });
});

describe('limits', () => {
  const total = (problems) =>
    problems.reduce((sum, { records, related = [] }) => sum + records + total(related), 0);

  it('lets no flood of one error, nor of many, hide a later one', () => {
    const floods = Array.from({ length: 1500 }, (_, index) => [
      error(0, `cannot paint "${word(index)}" in blue`),
      error(0, `the ${word(index)} has gone missing`),
    ]);
    const { problems } = reportOf([...floods, record(1, 'F', 'it is all over')]);
    expect(problems[0].cause).toBe('it is all over');
    expect(problems.filter(({ summary }) => summary.includes('paint'))).toHaveLength(1);
    expect(problems.length).toBeLessThan(510);
    expect(total(problems)).toBe(3001);
  });

  it('counts each error once, as plain data that later entries do not change', () => {
    const bodies = [
      REFUSED,
      'node "n1" not found',
      'leaderelection lost',
      'a: b: c',
      '"x" err="{"',
      '',
    ];
    const body = fc.oneof(fc.constantFrom(...bodies), fc.string());
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(2000), body)), (items) => {
        const entries = parseLog(items.map(([second, each]) => error(second, each)).join('\n'));
        const collector = createReportCollector();
        entries.forEach(collector.push);
        const report = collector.result();
        const copy = JSON.parse(JSON.stringify(report));
        entries.forEach(collector.push);
        expect(report).toStrictEqual(copy);
        expect(total(report.problems)).toBe(report.records.error);
      }),
    );
  });
});

describe('coverage', () => {
  it('counts what it did not understand, and says what the verbosity hides', () => {
    const { coverage } = reportOf([
      info(0),
      text(1, 'cron', 'tick'),
      text(2, 'k3s', 'level=error msg=no'),
    ]);
    expect(coverage).toMatchObject({
      entries: 3,
      notUnderstood: 1,
      otherLines: { error: 1 },
      components: ['kubelet', 'cron', 'k3s'],
      hasKubelet: true,
    });
    expect(coverage.blindSpots.join()).toMatch(/-v=2.*OOM/);
    expect(coverage.blindSpotCodes).toEqual(['low-verbosity', 'no-kernel']);
  });

  it("does not take an API server's lease for a kubelet's", () => {
    const log = 'E0307 09:00:00.000000 1 cacher.go:1] failed to update lease, error: EOF';
    const { coverage } = extractReport(parseLog(log));
    expect(coverage).toMatchObject({ components: ['kube-apiserver'], hasKubelet: false });
  });

  it('gives no outage for a log that runs backwards', () => {
    const lines = [
      info(30, '"Successfully registered node"'),
      error(10, '"Unable to register node with API server"'),
    ];
    const { outages, coverage } = extractReport(parseLog(lines.join('\n')));
    expect([outages, coverage.backwards]).toEqual([[], true]);
  });

  it('takes localhost for the node that it becomes', () => {
    expect(reportOf([record(0, 'I', 'a', 'localhost'), info(1)]).coverage.hosts).toEqual(['n1']);
  });
});

it('masks credentials everywhere, unless asked not to', () => {
  const refusal =
    'invalid argument "Bearer S3CR" for "--manifest-url-header" flag: S3CR is malformed';
  const lines = [
    error(0, `"command failed" err=${JSON.stringify(refusal)}`),
    text(1, 'k3s', 'level=error msg="cannot open postgres://k3s:S3CR@db/k3s"'),
    error(2, 'Secret "db" is invalid: patch: Invalid value: "map[data:map[url:S3CR]]"'),
    error(3, `"Cannot patch" err=${JSON.stringify('bad patch {"data":{"url":"S3CR"}}')}`),
  ];
  expect(JSON.stringify(reportOf(lines))).not.toContain('S3CR');
  expect(JSON.stringify(reportOf(lines, { showSecrets: true }))).toContain('k3s:S3CR@db');
});

it('masks a credential in the name of a log, and still tells two such logs apart', () => {
  const read = (key, lines) =>
    parseLog(lines.join('\n'), { source: `https://logs.example/get?key=${key}` });
  const entries = [
    ...read('S3CR1', [backOff(0), error(1, `"Unable to register node" err="${DISK_FULL}"`)]),
    ...read('S3CR2', [podStarted(2, 'shop/db-0'), ...during(5, 200, (second) => info(second))]),
  ];
  const report = extractReport(entries);
  expect(report.problems[0]).toMatchObject({
    source: 'https://logs.example/get?key=<masked>',
    ongoing: true,
  });
  expect(JSON.stringify([report, extractPodHistories(entries, 'web-0')])).not.toContain('S3CR');
  expect(extractReport(entries, { showSecrets: true }).problems[0].source).toContain('S3CR1');
});

it('heads a line that has no message without its time and caller', () => {
  const line = 'ts=2025-03-07T09:00:00Z caller=loop.go:1 err="repo not ready: key refused"';
  expect(extractReport(parseLog(line)).problems).toMatchObject([
    { summary: 'err="repo not ready: key refused"' },
  ]);
});

it('sees all fields of a line that has no message', () => {
  const logged = (fields) => during(0, 90, (second) => text(second, 'flux', fields));
  expect(reportOf(logged('level=warn error="status 503"')).verdict).toBe('failing');
  expect(typesOf(logged(`err="exit status 1" output="${DISK_FULL}"`))).toEqual(['disk-full']);
});

it.each(['nil', 'none', '<nil>'])('takes err=%s for no error', (value) => {
  expect(typesOf([text(0, 'flux', `took=1s err=${value}`)])).toEqual([]);
});

it('names k3s, not the first component that runs in it', () => {
  const log = `time="2025-03-07T09:00:00Z" level=info msg="Starting k3s v1.34.1+k3s1 (0a1b)"
I0307 09:00:01.000000       7 storage_rbac.go:1] created a role`;
  expect(extractReport(parseLog(log)).coverage.components).toEqual(['k3s']);
});

it('finds a slow etcd in traces', () => {
  const trace = (second) =>
    `${bare(second, 'I', 'Trace[1]: "Update" (07-Mar-2025 09:00:00.000) (total time: 2s):')}\nTrace[1]: ["Create etcd3" 1900ms (09:00:01.900)]`;
  const { problems } = extractReport(parseLog(during(0, 60, trace).join('\n')));
  expect(problems).toMatchObject([{ type: 'etcd-slow', records: 13, minor: false }]);
});

it('lists an error once, whether or not the names in it look generated', () => {
  const names = ['web-1-x2x4z', 'web-1-a0a0a'];
  const lines = names.flatMap((name, kind) =>
    Array.from({ length: 15 }, (_, index) =>
      error(kind * 15 + index, `the moon is full over team-${index}/${name}`),
    ),
  );
  expect(reportOf(lines).problems).toHaveLength(1);
});

it('finds warnings that a controller records as events, and nothing in other info records', () => {
  const { problems } = reportOf([
    info(0, '"Event occurred" type="Warning" reason="Odd" message="the moon is full"'),
    info(1, `Event(v1.ObjectReference{Kind:"Job"}): type: 'Warning' reason: 'Late' it is too late`),
    info(2, '"Event occurred" type="Normal" message="scaled up"'),
    info(3, '"Retrying" err="something unknown"'),
    text(4, 'systemd', 'kubelet.service: Main process exited, code=exited, status=0/SUCCESS'),
  ]);
  expect(problems.map(({ cause }) => cause)).toEqual([
    'Event occurred: the moon is full',
    'Late: it is too late',
  ]);
});
