import { readFileSync } from 'node:fs';
import { defaultConfig, diffConfigs, resolveConfig } from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { corpusRows } from '../../../../test/support/corpus.js';
import { codesOf, valueOf } from '../../../../test/support/results.js';
import { renderFiles } from '../../scripts/options/render.js';
import { flatten } from '../../src/config/settings.js';
import { specsIn } from '../../src/flags/table.js';
import { readDumpedValue } from '../../src/flags/values/read.js';
import { MINORS } from '../../src/generated/releases.js';
import { DIRECTORY, FILE, errorsOf, observedDefaults, substance } from './support.js';

it.each(corpusRows('kubelet/resolve.jsonl'))('$id', (want) => {
  const files = Object.fromEntries(
    Object.entries(want.dropIns).map(([name, text]) => [`${DIRECTORY}/${name}`, text]),
  );
  if (want.config !== null) files[FILE] = want.config;
  const result = resolveConfig({ version: want.version, argv: want.argv, files });
  expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
  if (want.errorKind) {
    expect([...new Set(errorsOf(result).map(({ code }) => code.split('/')[0]))]).toEqual([
      want.errorKind,
    ]);
    return;
  }
  const { config, sources } = valueOf(result);
  expect(substance(config)).toEqual(
    substance({ ...observedDefaults(want.baseline), ...want.effective }),
  );
  expect(Object.keys(sources)).toEqual(expect.arrayContaining([...flatten(config).keys()]));
  if (want.lenient)
    expect(codesOf(result).join()).toMatch(/config\/(unknown|unavailable|duplicate)-field/);
});

describe('defaultConfig', () => {
  it.each(['1.30.3', '1.32.3', '1.34.3'])('is what a %s kubelet printed', (version) => {
    for (const [name, hasConfigFile] of [
      ['with-config', true],
      ['flags-only', false],
    ]) {
      const { value, diagnostics } = defaultConfig({ version, hasConfigFile });
      expect(substance(value)).toEqual(substance(observedDefaults(`${version}.${name}`)));
      expect(diagnostics).toEqual([]);
    }
  });

  it.each(MINORS)('agrees with the flag defaults of 1.%i', (minor) => {
    const version = `1.${minor}`;
    const settings = flatten(valueOf(defaultConfig({ version, hasConfigFile: false })));
    for (const spec of specsIn(minor).filter(
      ({ field }) => field && !/^tls|flushFreq/.test(field),
    )) {
      const [own, dumped] = [settings.get(spec.field), readDumpedValue(spec, spec.dumped).value];
      expect(substance({ [spec.name]: own || null })).toEqual(
        substance({ [spec.name]: dumped || null }),
      );
    }
  });

  it('says what is unverified, and follows the gates', () => {
    const next = defaultConfig({ version: '1.35' });
    expect(codesOf(next)).toEqual(['version/unverified']);
    expect(diffConfigs(valueOf(defaultConfig()), next.value).map(({ path }) => path)).toEqual([
      'crashLoopBackOff.maxContainerRestartPeriod',
      'failCgroupV1',
      'imagePullCredentialsVerificationPolicy',
    ]);
    expect(codesOf(defaultConfig({ version: 'x' }))).toEqual(['version/invalid']);
  });

  it('gives a new value each time', () => {
    valueOf(defaultConfig()).evictionHard['memory.available'] = '0';
    expect(valueOf(defaultConfig()).evictionHard['memory.available']).toBe('100Mi');
  });
});

it('has current generated files', async () => {
  for (const [name, text] of Object.entries(await renderFiles())) {
    expect(readFileSync(new URL(`../../src/generated/${name}`, import.meta.url), 'utf8')).toBe(
      text,
    );
  }
}, 30_000);
