// What a tool does to the settings that it is given, before a kubelet sees them.
import type { Diagnostic } from '@kubeparse/core';
import { copyJson, errorOf, excerpt, isJsonObject, warningOf } from '@kubeparse/core/internal';
import { type Steps, partAt } from '@kubeparse/yaml/internal';
import { type Part, partOf } from '../config/part.js';
import { decodeDocument } from '../config/read/decode.js';
import type { AddedConfig } from '../config/resolve/added.js';
import { type Gap, gapOf } from '../gaps.js';
import type { KubeletCode } from './names.js';
import { type SettingsDescription, originAt } from './form.js';

/** The part of a tool's row that holds whatever the shape of its input. */
export interface ToolRules {
  readonly form: SettingsDescription['form'];
  /** What messages call the tool. */
  readonly name: string;
  /** The settings of its own that decide whether the kubelet accepts others. */
  readonly adds?: Omit<AddedConfig, 'tool'>;
  /** Flags that one of two tools with the same input takes out, and the other passes on. */
  readonly strips?: { readonly flags: RegExp; readonly by: string; readonly notBy: string };
  readonly refuses?: {
    readonly fields?: readonly string[];
    readonly flags?: readonly string[];
    readonly unknownFields?: boolean;
  };
  readonly isVendorBuild?: boolean;
}

type Settings = Omit<SettingsDescription, 'form' | 'gaps'> & { readonly gaps?: readonly Gap[] };

const flagName = (word: string): string => /^--([^=]+)/.exec(word)?.[1]?.replaceAll('_', '-') ?? '';

/**
 * The kubelet that a tool makes of the settings.
 *
 * @param clue A text that may name the tool, such as its command or an `apiVersion`.
 */
export function applyRules(tool: ToolRules, settings: Settings, clue = ''): SettingsDescription {
  const { form, name, adds, isVendorBuild } = tool;
  const kubelet: SettingsDescription = {
    ...settings,
    form,
    isVendorBuild,
    added: adds && { tool: name, ...adds },
    gaps: [
      gapOf('tool-settings', `${name} gives the kubelet more settings than the input shows`),
      ...(settings.gaps ?? []),
    ],
  };
  return refuseFields(tool, refuseFlags(tool, stripFlags(tool, kubelet, clue)));
}

export function stripFlags(
  { strips }: ToolRules,
  kubelet: SettingsDescription,
  clue: string,
): SettingsDescription {
  if (!strips) return kubelet;
  const { flags, by, notBy } = strips;
  const { argv = [], version, file } = kubelet;
  const texts = [clue, version, argv.join(' '), file];
  const named = texts
    .map((text = '') => [by, notBy].filter((name) => text.toLowerCase().includes(name)))
    .find((names) => names.length === 1)?.[0];
  if (named === notBy) return kubelet;
  return withoutFlags(
    kubelet,
    (name) => flags.test(name),
    (flag) => {
      const message = `${by} takes ${flag} out, but ${notBy} passes it to the kubelet, which may refuse it; the input does not show which of them runs`;
      return named === by ? [] : [warningOf('tool/ignored', message)];
    },
  );
}

function refuseFlags({ name, refuses }: ToolRules, kubelet: SettingsDescription): typeof kubelet {
  return withoutFlags(
    kubelet,
    (flag) => refuses?.flags?.includes(flag) ?? false,
    (flag) => [errorOf('tool/refused', `${name} refuses ${flag}, which it sets itself`)],
  );
}

function withoutFlags(
  kubelet: SettingsDescription,
  isTaken: (name: string) => boolean,
  explain: (flag: string) => Diagnostic<KubeletCode>[],
): SettingsDescription {
  const { argv = [], diagnostics } = kubelet;
  const taken = new Set(argv.map(flagName).filter(isTaken));
  const explanations = [...taken].flatMap((name) =>
    explain(`\`--${name}\``).map((found) => ({
      ...found,
      path: `--${name}`,
      ...originAt(kubelet),
    })),
  );
  return {
    ...kubelet,
    argv: argv.filter((word) => !taken.has(flagName(word))),
    diagnostics: [...diagnostics, ...explanations],
  };
}

function refuseFields({ name, refuses }: ToolRules, kubelet: SettingsDescription): typeof kubelet {
  const { config } = kubelet;
  if (!refuses || !config?.document) return kubelet;
  const { document } = config;
  const own = (refuses.fields ?? []).filter((field) => partOf(document, [field]));
  const refused = [
    ...own.map((field) => ({ steps: [field], why: 'which it sets itself' })),
    ...(refuses.unknownFields ? unknownFieldsIn(document) : [])
      .filter(([field]) => !own.includes(String(field)))
      .map((steps) => ({ steps, why: 'which is not a field of the kubelet' })),
  ];
  const value = copyJson(document.value);
  const errors = refused.map(({ steps, why }) => {
    const parent = partAt(value, steps.slice(0, -1));
    if (isJsonObject(parent)) Reflect.deleteProperty(parent, String(steps.at(-1)));
    const path = steps.join('.');
    const place = { path, ...document.locate(steps, 'key') };
    return errorOf('tool/refused', `${name} refuses ${excerpt(path)}, ${why}`, place);
  });
  return {
    ...kubelet,
    config: { ...config, document: { ...document, value } },
    diagnostics: [...kubelet.diagnostics, ...errors],
  };
}

function unknownFieldsIn(document: Part): Steps[] {
  const { diagnostics } = decodeDocument(document, { minor: undefined, unknownFields: 'drop' });
  return diagnostics.flatMap(({ code, steps }) =>
    code === 'config/unknown-field' && steps ? [steps] : [],
  );
}
