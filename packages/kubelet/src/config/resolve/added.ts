// The settings that a tool puts beneath those of its user.
import type { Diagnostic } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { KubeletConfiguration } from '../../generated/configuration.js';
import type { History } from '../history.js';
import { type Settings, flatten } from '../settings.js';

/** They are judged with the rest, but are not shown as in effect: another input may replace them. */
export interface AddedConfig {
  readonly tool: string;
  readonly config: KubeletConfiguration;
  /** Whether a map in the user's file adds to the tool's map, and does not replace it. */
  readonly mergesMaps?: boolean;
}

/** What remains of a tool's settings after the files and flags. */
export function remainingSettings({ entries }: History, added: AddedConfig | undefined): Settings {
  const remaining: Settings = new Map();
  for (const [path, value] of flatten(added?.config ?? {})) {
    const { source, value: own } = entries.get(path) ?? {};
    if (!source || source.kind === 'default') remaining.set(path, value);
    else if (
      added?.mergesMaps &&
      source.kind !== 'flag' &&
      isJsonObject(value) &&
      isJsonObject(own)
    )
      remaining.set(path, { ...value, ...own });
  }
  return remaining;
}

/** Says where a setting comes from that a message names and the user never wrote. */
export function creditTool<Code extends string>(
  diagnostic: Diagnostic<Code>,
  remaining: Settings,
  tool = '',
): Diagnostic<Code> {
  const { message } = diagnostic;
  const named = [...remaining]
    .filter(([path, value]) => !isJsonObject(value) && message.includes(`\`${path}\``))
    .map(([path, value]) => `\`${path}: ${JSON.stringify(value)}\``);
  if (named.length === 0) return diagnostic;
  return { ...diagnostic, message: `${message} (${tool} sets ${named.join(' and ')})` };
}
