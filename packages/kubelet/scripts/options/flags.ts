import type { FlagEra, FlagType } from '../../src/flags/types.js';
import { minorOf, releases } from '../releases.js';
import { type ObservedFlag, amendments, observedFlags } from './data.js';

const TYPES: Record<string, FlagType> = {
  '[]api.Taint': 'taints',
  '[]v1.Taint': 'taints',
  'pattern=N,...': 'vmodule',
  'reserved-memory': 'reserved-memory',
  Level: 'verbosity',
  bool: 'boolean',
  colonSeparatedMultimapStringString: 'headers',
  duration: 'duration',
  float64: 'float',
  int32: 'int32',
  int64: 'int64',
  int: 'int64',
  ip: 'ip',
  mapStringBool: 'gates',
  mapStringString: 'map',
  moduleSpec: 'vmodule',
  quantity: 'quantity',
  severity: 'string',
  string: 'string',
  stringSlice: 'list',
  traceLocation: 'string',
  uint64: 'uint64',
  version: 'version',
};

/** The table of each release, oldest first: observed, or the one before it with its amendments. */
function flagTables(): Map<number, Record<string, ObservedFlag>> {
  const observed = new Map(Object.entries(observedFlags).map(([v, table]) => [minorOf(v), table]));
  const tables = new Map<number, Record<string, ObservedFlag>>();
  for (const { minor } of releases) {
    const table = observed.get(minor) ?? amend(tables.get(minor - 1) ?? {}, minor);
    tables.set(minor, { ...table, ...amendments.windowsFlags });
  }
  return tables;
}

function amend(previous: Record<string, ObservedFlag>, minor: number): typeof previous {
  const table = new Map(Object.entries(previous));
  for (const [name, change] of Object.entries(amendments.flags[`1.${minor}`] ?? {})) {
    const base = typeof change === 'string' ? observedFlags[change]?.[name] : table.get(name);
    if (!base) throw new Error(`The amendment of --${name} in 1.${minor} has nothing to change`);
    if (change === null) table.delete(name);
    else table.set(name, typeof change === 'string' ? base : { ...base, ...change });
  }
  return Object.fromEntries(table);
}

/** Each flag's history, with an entry only where something changed. */
export function flagEras(): Record<string, FlagEra[]> {
  const tables = flagTables();
  const names = new Set([...tables.values()].flatMap((table) => Object.keys(table)));
  return Object.fromEntries(
    [...names].sort().map((name) => {
      const eras: FlagEra[] = [];
      for (const [minor, table] of tables) {
        const era = eraOf(minor, table[name]);
        const facts = (some: FlagEra | undefined): string => JSON.stringify(some?.slice(1) ?? []);
        if (facts(era) !== facts(eras.at(-1))) eras.push(era);
      }
      return [name, eras];
    }),
  );
}

function eraOf(minor: number, flag: ObservedFlag | undefined): FlagEra {
  if (!flag) return [minor];
  const facts = [minor, typeOf(flag), flag.default, flag.deprecated] as const;
  return flag.field === null ? facts : [...facts, flag.field];
}

function typeOf(flag: ObservedFlag): FlagType {
  if (flag.pairSeparator === '<') return 'thresholds';
  if (flag.splitsOnComma === false) return 'pair';
  const type = TYPES[flag.type];
  if (!type) throw new Error(`No rule for flags of the type ${flag.type}`);
  return type;
}
