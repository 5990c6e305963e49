import type { Diagnostic, JsonValue } from '@kubeparse/core';
import type { YamlCode } from '../codes.js';
import type { Steps } from './path.js';
import type { Source, SourceRange } from './source.js';
import type { FoundNode } from './spans.js';

/** Something doubtful in a value that was read all the same. */
export interface Finding {
  /** Where it is in the value, for callers that write paths their own way. */
  steps: Steps;
  /**
   * A warning with a range and a `path`, but no `objectIndex`. Strict decoding on the API server
   * refuses `yaml/duplicate-key` and `yaml/merge-override` (a key that `<<` also brings in); kubectl
   * takes both, and the second is how merges are meant to be used, so only strict callers should
   * show it. `yaml/inexact-integer` and `yaml/missing-separator` are always warnings.
   */
  diagnostic: Diagnostic<YamlCode>;
}

/** A value together with the text that it was read from. */
export interface SourceValue<Value extends JsonValue = JsonValue> {
  /** A tree that shares no parts, not even through aliases. The caller may keep and change it. */
  value: Value;
  /** `json` only if the text is strictly JSON. */
  format: 'yaml' | 'json';
  /** Set on a document of which only list items could be saved; an error says why. */
  isPartial?: boolean;
  /** Duplicate keys and rounded integers, for the caller to report. */
  findings: Finding[];
  /** The whole input. */
  source: Source;
  /** The offsets in `source` of the part at `steps`, or of its nearest parent that is written. */
  find: (steps: Steps) => FoundNode;
  /**
   * Where the key or the value at `steps` is written. For a part that is not in the text, this is
   * the key of its nearest parent that is. A list item stands for its own key; a map or list in
   * block style, and a block scalar, are given as their first line. The first call with any steps reads the
   * document again to note its positions; other calls are cheap. Changes to `value` do not matter.
   */
  locate(steps: Steps, part: 'key' | 'value'): SourceRange;
  /** The scalar at `steps` as it is written (`on`, `0644`, `80.0`, `"a"`), if there is one. */
  written(steps: Steps): string | undefined;
}
