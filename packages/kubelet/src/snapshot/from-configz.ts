// `/configz` shows values in effect, and leaves out each one that is zero or empty.
import type { JsonValue } from '@kubeparse/core';
import { configRelease, defaultSettings } from '../config/defaults.js';
import { meansSame } from '../config/diff.js';
import { keepsZero, notationAt } from '../config/fields.js';
import type { Authorship, Entry } from '../config/history.js';
import { decodeDocument } from '../config/read/decode.js';
import type { GateResolver } from '../config/resolve/gate-cache.js';
import { type ConfigFile, authorsIn, toSettings } from '../config/resolve/main-file.js';
import { type Settings, isZero } from '../config/settings.js';
import { hasAlwaysPrintedFields } from '../forms/configz.js';
import type { SettingsDescription } from '../forms/form.js';

/** The settings that a kubelet served, for the resolver to lay over the defaults. */
export interface Served {
  readonly settings: Settings;
  readonly authorOf: Authorship;
  /** Stands for the file that the kubelet has read, and carries the problems of decoding. */
  readonly file: ConfigFile;
  /** Whether the answer proves a setting, by printing it or by leaving out its zero. */
  shows(entry: Entry): boolean;
  /** How many defaults the release would have printed, and the answer lacks. */
  readonly mismatches: number;
}

/** The collections that have a default, and so were emptied on purpose if they are left out. */
const EMPTY: Readonly<Record<string, JsonValue>> = { enforceNodeAllocatable: [], evictionHard: {} };

export function readServed(
  { config, gaps }: SettingsDescription,
  version: string,
  resolveGates: GateResolver,
): Served | undefined {
  const document = config?.document;
  if (!document) return undefined;
  const minor = configRelease(version).value ?? 0;
  const { value: decoded, diagnostics } = decodeDocument(document, {
    minor,
    unknownFields: 'drop',
  });
  const shown = toSettings(decoded);
  const gates = resolveGates({}, { version }).value ?? {};
  const defaults = defaultSettings(minor, true, (name) => gates[name]?.enabled);
  const authorOf = authorsIn('file', document, shown, shown);
  const isOmittedZero = (path: string, usual: JsonValue): boolean =>
    isZero(usual, notationAt(path)) && !keepsZero(path, minor);
  const lacking = [...defaults].filter(
    ([path, usual]) => !shown.has(path) && !isOmittedZero(path, usual) && !(path in EMPTY),
  );
  return {
    settings: new Map([...Object.entries(EMPTY), ...shown]),
    // A value that equals the default is not known to be anyone's choice.
    authorOf(path, key) {
      const [usual, own] = [defaults.get(path), shown.get(path)];
      const isUsual = usual !== undefined && own !== undefined && meansSame(path, usual, own);
      return isUsual ? undefined : authorOf(path, key);
    },
    file: { diagnostics },
    shows: ({ field, value }) =>
      shown.has(field) || (gaps.length === 0 && isOmittedZero(field, value)),
    mismatches: hasAlwaysPrintedFields(document) ? lacking.length : 0,
  };
}

/** What decides the release of an answer: its fields and gates, and not the names of its node. */
export const shapeOf = ({ config }: SettingsDescription): string =>
  JSON.stringify(config?.document?.value, (_, value: unknown) =>
    typeof value === 'string' ? '' : value,
  );
