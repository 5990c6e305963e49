import type { JsonValue } from '@kubeparse/core';

/** What can be wrong with a command line. Later releases may add codes. */
export type FlagCode =
  | 'flag/unknown'
  | 'flag/removed'
  | 'flag/too-new'
  | 'flag/deprecated'
  | 'flag/missing-value'
  | 'flag/invalid-value'
  | 'flag/positional'
  | 'flag/repeated'
  | 'flag/suspicious-value'
  | 'flag/swallowed'
  | 'flag/exits'
  | 'version/invalid'
  | 'version/unverified';

/**
 * How a flag's text is read. `map` is `k=v,k=v`, `pair` one `k=v` whose value may hold commas, and
 * `thresholds` `k<v,k<v`. Later releases may add types.
 */
export type FlagType =
  | 'boolean'
  | 'duration'
  | 'float'
  | 'gates'
  | 'headers'
  | 'int32'
  | 'int64'
  | 'ip'
  | 'list'
  | 'map'
  | 'pair'
  | 'quantity'
  | 'reserved-memory'
  | 'string'
  | 'taints'
  | 'thresholds'
  | 'uint64'
  | 'verbosity'
  | 'version'
  | 'vmodule';

/** A flag from one minor release until its next era. The release alone marks its removal. */
export type FlagEra =
  | readonly [since: number, type: FlagType, dumped: string, deprecated: boolean, field?: string]
  | readonly [since: number, type?: never, dumped?: never, deprecated?: never, field?: never];

/** A flag as one release has it. */
export interface FlagSpec {
  readonly name: string;
  readonly type: FlagType;
  /** Its default, as the dump spells it. */
  readonly dumped: string;
  readonly deprecated: boolean;
  readonly field: string | undefined;
}

/** A value, or why its text is refused. */
export type ValueOrProblem =
  { value: JsonValue; problem?: never } | { value?: never; problem: string };
