import { createPodMatcher, findSlowTraces, groupRecords, parseLog, toCause } from '@kubeparse/klog';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const line = (body: string, level = 'E') => `${level}0307 09:00:00.000000 1 a.go:1] ${body}`;
const failed = (error: string) => line(`"Unhandled Error" err=${JSON.stringify(error)}`);
const chainOf = (text: string) => toCause(parseLog(text)[0])?.chain;
const causesOf = (...errors: string[]) =>
  groupRecords(parseLog(errors.map(failed).join('\n')), { by: 'cause' }).map(
    ({ records, cause }) => `${records} ${cause}`,
  );

describe('toCause', () => {
  it.each([
    ['open /a: no such file', ['open /a', 'no such file']],
    [
      'failed for "c" with ConfigError: "secret \\"a: b\\" not found"',
      ['failed for "c" with ConfigError', 'secret "a: b" not found'],
    ],
    [
      'rpc error: code = Unavailable desc = connection error: desc = "transport: dial unix /s: EOF"',
      ['connection error', 'transport', 'dial unix /s', 'EOF'],
    ],
    [
      `container &Container{Name:web,Env:[]Env{Env{Value:a: b},},${'X:1,'.repeat(20)}} failed: no image`,
      ['container &Container{Name:web, …} failed', 'no image'],
    ],
    [
      `container &Container{Args:[echo {],${'X: 1,'.repeat(20)}} failed: no image`,
      ['container &Container{…} failed', 'no image'],
    ],
    [
      'not a Status: rpctypes.EtcdError{code:0xe, desc:"etcdserver: no leader"}',
      ['not a Status', 'rpctypes.EtcdError{…}', 'etcdserver', 'no leader'],
    ],
    ['pod "a" (UID: "1") : disk gone; retrying', ['pod "a" (UID: "1")', 'disk gone']],
    ["write: 'Post /a: EOF' (may retry after sleeping)", ['write', 'Post /a', 'EOF']],
    ['Denied: no role, status code: 403, request id: 1a2b', ['Denied', 'no role']],
    ['over quota. . http status code: 400. Opc request id: 1a/2B', ['over quota']],
    ['[one, PLEG: late]', ['one, PLEG', 'late']],
    ['panic: nil map\ngoroutine 7 [running]:\nmain.go', ['panic', 'nil map']],
  ])('unwraps %s', (error, chain) => {
    expect(toCause(parseLog(failed(error))[0])).toEqual({ chain, root: chain.at(-1) });
  });

  it.each([
    [line('cannot list: EOF', 'W'), ['cannot list', 'EOF']],
    [line('"msg"="check failed" "error"="no such host"'), ['no such host']],
    [line('"Retrying" err="EOF"', 'I'), ['EOF']],
    ['{"ts":1741338000000,"msg":"Failed","err":{"message":"a: b"}}', ['a', 'b']],
    [line('"Failed" pod="a/b" lastError="a: b"'), ['a', 'b']],
    [line('Version: v1', 'I'), undefined],
    [line('"Scaled" reason="load"', 'I'), undefined],
    [line('"Failed" pod="a/b"'), undefined],
  ])('finds the error in %s', (text, chain) => {
    expect(chainOf(text)).toEqual(chain);
  });

  it.each([
    'time="2025-03-07T09:00:00Z" level=error msg="dial: refused" id=7',
    'level=warn msg=retrying error="dial: refused"',
    '{"level":"warn","msg":"retrying","error":"dial: refused"}',
    '2025-03-07 09:00:00.000000 W | dial: refused',
    '[ERROR] dial: refused',
    'Error: dial: refused',
  ])("reads another logger's %s", (text) => {
    expect(toCause({ kind: 'text', inputLine: 1, severity: 'error', text })?.root).toBe('refused');
  });
});

describe('groupRecords by cause', () => {
  const list = (kind: string, host: string) =>
    `failed to list *v1.${kind}: Get "https://${host}/api/${kind}": dial tcp ${host}: connect: connection refused`;

  it('joins what a reflector lists, and keeps addresses apart', () => {
    expect(
      causesOf(list('Pod', 'a:443'), list('Node', 'a:443'), 'dial tcp b:443: i/o timeout'),
    ).toEqual([
      '2 failed to list *: Get "https://a:443/*": dial tcp a:443: connect: connection refused',
      '1 dial tcp b:443: i/o timeout',
    ]);
  });

  it('masks ids, client ports and durations only where they differ', () => {
    const reset = (port: number) => `read tcp 10.0.0.1:${port}->10.0.0.2:443: connection reset`;
    expect(causesOf(reset(40001), reset(40002), 'late by 1m3s', 'late by 1m3s')).toEqual([
      '2 read tcp *->10.0.0.2:443: connection reset',
      '2 late by 1m3s',
    ]);
    expect(causesOf('late by 1m3s', 'late by 4.5s')).toEqual(['2 late by *']);
  });

  it('keeps Secrets apart, and shows only the links that all records have', () => {
    expect(
      causesOf('mount: secret "a" not found', 'env: secret "a" not found', 'secret "b" not found'),
    ).toEqual(['2 secret "a" not found', '1 secret "b" not found']);
  });

  it('names a call only if every record has it, and joins rotated files', () => {
    const entries = ['k.log', 'k.log.1.gz'].flatMap((source, index) =>
      parseLog(failed('disk is gone').replace('a.go:1', `a.go:${index}`), { source }),
    );
    const groups = groupRecords(entries, { by: 'cause' });
    expect(groups).toMatchObject([{ records: 2, pattern: 'disk is gone' }]);
    expect(groups[0]).not.toHaveProperty('file');
  });

  it('counts every record, and shows no word that one of them lacks', () => {
    const words = fc.constantFrom('dial', 'EOF', ': ', ' ', ' ', '12 ', '7s ', 'pod=a ', 'pod=b ');
    const error = fc.array(words, { minLength: 1 }).map((parts) => `x ${parts.join('')}`);
    fc.assert(
      fc.property(fc.array(error, { minLength: 1, maxLength: 2 }), (errors) => {
        const groups = groupRecords(parseLog(errors.map(failed).join('\n')), { by: 'cause' });
        expect(groups.reduce((sum, { records }) => sum + records, 0)).toBe(errors.length);
        if (groups.length > 1) return;
        expect(groups[0].cause).not.toBe('');
        for (const word of groups[0].cause.split(/[*:\s]+/)) {
          for (const each of errors) expect(each).toContain(word);
        }
      }),
    );
  });
});

describe('createPodMatcher', () => {
  const UID = '11111111-2222-4333-8444-555555555555';
  const ID = 'ab'.repeat(32);
  const matches = (pod: string, ...bodies: string[]) =>
    parseLog(bodies.map((body) => line(body)).join('\n')).map(createPodMatcher(pod));

  it.each([
    '"a" pod="shop/db-0"',
    '"a" pods=["shop/web-0","shop/db-0"]',
    'cannot sync shop/db-0: EOF',
    'pod "db-0" is stuck',
    `"a" err="back-off pod=db-0_shop(${UID})"`,
    'open /var/log/pods/shop_db-0_1234/app/0.log',
    'Get https://a/api/v1/namespaces/shop/pods/db-0/status',
  ])('finds the name in %s', (body) => {
    expect([...matches('db-0', body), ...matches('shop/db-0', body)]).toEqual([true, true]);
  });

  it.each([
    'cannot sync shop/db-01',
    'pulling registry.example/shop/db-0',
    '"a" containerName="db-0"',
    '"pod \\"db-0\\" is stuck" pod="test/db-0"',
  ])('does not take %s for shop/db-0', (body) => {
    expect(matches('shop/db-0', body)).toEqual([false]);
  });

  it('follows the UID and the ids of containers', () => {
    expect(
      matches(
        'db-0',
        `"a" pod="shop/db-0" event={"ID":"${UID}","Data":"${ID}"}`,
        `"b" containerID="containerd://${ID}"`,
        `cgroup pod${UID.replaceAll('-', '_')}.slice is gone`,
        `container ${'cd'.repeat(32)} is gone`,
      ),
    ).toEqual([true, true, true, false]);
    expect(matches('db-0', 'pod "db-0" (UID: "u1")', '"b" podUID="u1"')).toEqual([true, true]);
  });
});

it('says which step of a trace took the time, and whether it was etcd', () => {
  const trace = (id: number, ...steps: string[]) =>
    [line(`Trace[${id}]: "Update" (07-Mar-2025 09:00:00.000) (total time: ${id}s):`, 'I')]
      .concat(steps.map((step) => `Trace[${id}]: ${step}`))
      .join('\n');
  const log = [
    trace(3, '["GuaranteedUpdate etcd3" 2990ms (09:00:00.001)', ' ---"Txn" 2900ms (09:00:02.901)]'),
    trace(2, '---"Admission" 1900ms (09:00:01.900)', '["Create etcd3" 9ms (09:00:01.900)]'),
    trace(1),
  ];
  expect(findSlowTraces(parseLog(log.join('\n'))).map((each) => each.slowestStep)).toEqual([
    { name: 'Txn', ms: 2900, etcd: true },
    { name: 'Admission', ms: 1900, etcd: false },
    undefined,
  ]);
});
