import { quoteGoString } from '@kubeparse/core';
import { parseLog } from '@kubeparse/klog';
import { extractStartups, toDumpedFlag, toFeatureGates } from '@kubeparse/kubelet';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inJournal, notice, record, startupsOf, version } from './support.js';

const entryOf = (body: string) => parseLog(record(body))[0];
const error = (body: string) => record(body, { level: 'E' });

describe('toDumpedFlag', () => {
  it('reads any value back', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (value) => {
        expect(toDumpedFlag(entryOf(`FLAG: --a=${quoteGoString(value)}`))).toEqual({
          name: 'a',
          value,
        });
      }),
    );
  });

  it.each(['FLAG: --a="open', 'FLAG: --a="\\q"', 'FLAG: --a', 'no FLAG: --a="b"'])(
    'refuses %s',
    (body) => {
      expect(toDumpedFlag(entryOf(body))).toBeUndefined();
    },
  );

  it('passes over text', () => {
    expect(toDumpedFlag(parseLog('FLAG: --a="b"')[0])).toBeUndefined();
    expect(toFeatureGates(parseLog('feature gates: {map[]}')[0])).toBeUndefined();
  });
});

describe('toFeatureGates', () => {
  it.each([
    'feature gates: &{map[A:true B:false]}',
    'feature gates: {map[A:true B:false]}',
    '"Updated" featureGates={"A":true,"B":false}',
    '"Updated" featureGates="{map[A:true B:false]}"',
  ])('reads %s', (body) => {
    expect(toFeatureGates(entryOf(body))).toEqual({ A: true, B: false });
  });

  it.each(['feature gates: {map[A:1]}', '"Updated" pod="a"', '"Updated" featureGates={"A":1}'])(
    'refuses %s',
    (body) => {
      expect(toFeatureGates(entryOf(body))).toBeUndefined();
    },
  );

  it('treats __proto__ as a name like any other', () => {
    const log = [record('FLAG: --max-pods="1"'), record('feature gates: {map[__proto__:true]}')];
    expect(Object.keys(startupsOf(...log)[0].featureGates)).toEqual(['__proto__']);
    expect(Object.keys(toFeatureGates(entryOf('feature gates: {map[__proto__:true]}')))).toEqual([
      '__proto__',
    ]);
  });
});

describe('gate warnings', () => {
  it('are listed once, in every spelling', () => {
    const warnings = [
      record('"Warning: setting GA feature gate. It goes away." featureGate="A" value=true'),
      record(
        '"Warning: setting deprecated feature gate. It goes away." featureGate="B" value=true',
      ),
      record('unrecognized feature gate: C', { level: 'W' }),
    ];
    const fatal = error(
      '"command failed" err="[unrecognized feature gate: C, cannot set feature gate D to false, feature is locked to true, unrecognized feature gate: E]"',
    );
    const [{ gateWarnings }] = startupsOf(...warnings, version(), ...warnings, fatal);
    expect(gateWarnings.map(({ gate, kind }) => `${gate} ${kind}`)).toEqual([
      'A ga',
      'B deprecated',
      'C unrecognized',
      'D locked',
      'E unrecognized',
    ]);
  });
});

describe('deprecation notices', () => {
  it('may have the non-breaking spaces of a web page, but nothing in front', () => {
    expect(startupsOf(notice('max-pods').replaceAll(' ', '\u00a0'))).toHaveLength(1);
    expect(startupsOf(`Flagged: ${notice('max-pods')}`)).toEqual([]);
  });

  it('are split again where line breaks were lost', () => {
    const [startup] = startupsOf(`${notice('max-pods', 'one.')} ${notice('address', 'two.')}`);
    expect(startup.deprecatedFlags).toEqual([
      { name: 'max-pods', advice: 'one.' },
      { name: 'address', advice: 'two.' },
    ]);
  });
});

describe('the configuration line', () => {
  it.each([
    ['KubeletConfiguration: config.KubeletConfiguration{MaxPods:110}', true],
    ['"Effective KubeletConfiguration" config="maxPods: 110"', true],
    ['"KubeletConfiguration" configuration="&TypeMeta{Kind:,APIVersion:,}"', false],
  ])('%s', (body, logged) => {
    expect(startupsOf(record(body), version()).map((startup) => startup.logged.config)).toEqual([
      logged,
    ]);
  });
});

describe('the error', () => {
  const CAUSE = 'failed to load kubelet config file: gone';

  it.each([
    record(CAUSE, { level: 'F' }),
    error(`"Failed to load kubelet config file" err="${CAUSE}"`),
    `Error: ${CAUSE}\nUsage:`,
    `${record('Probing')}\nError: ${CAUSE}`,
    `Error: ${CAUSE}\n${error(`"command failed" err="${CAUSE}"`)}`,
    `panic: ${CAUSE}`,
    `{"ts":1741338902000.1,"caller":"cli/run.go:72","msg":"command failed","err":"${CAUSE}"}`,
  ])('is a start by itself in %s', (log) => {
    expect(startupsOf(inJournal(log, 'node-a k3s[812]'))).toMatchObject([{ error: CAUSE }]);
  });

  it.each([
    ['Error: odd', 'odd'],
    [`${record('Probing')}\nError: odd\nUsage:`, 'odd'],
    [`${record('Probing')}\nError: part of the message\n${record('"Started kubelet"')}`, undefined],
    [record('odd', { level: 'F', file: 'other.go' }), 'odd'],
    [error('"Failed to get node" err="odd"'), undefined],
    [`${record('"Started kubelet"')}\npanic: odd`, undefined],
    [
      `${record('"Started kubelet"')}\n${error('"Failed to start ContainerManager" err="odd"')}`,
      'odd',
    ],
  ])('after the version, of %s is %s', (log, expected) => {
    expect(startupsOf(version(), log).map((startup) => startup.error)).toEqual([expected]);
  });

  it('needs the name or the stack of a kubelet if anyone could have said it', () => {
    const unknown = error('"Unknown command" command="x"');
    expect(startupsOf(unknown)).toEqual([]);
    expect(startupsOf(inJournal(unknown, 'node-a kubelet[812]'))).toMatchObject([
      { error: 'unknown command x' },
    ]);
    const stack = 'goroutine 1 [running]:\nk8s.io/kubernetes/cmd/kubelet/app.Run()';
    expect(startupsOf(record('odd', { level: 'F' }), stack)).toMatchObject([{ error: 'odd' }]);
  });

  it('is not found in refused input', () => {
    expect(extractStartups([{ kind: 'refused', inputLine: 1, diagnostics: [] }])).toEqual([]);
  });
});
