import type { PageCollector } from './pages.js';

/** The name of an input and the limits on reading it. */
export interface ParseObjectsOptions {
  /** Your name for the input, copied to the `file` of each diagnostic. */
  file?: string | undefined;
  /** Takes over the error `yaml/partial-list`, for a list whose pages are separate inputs. */
  pages?: PageCollector | undefined;
  /**
   * The longest input that is read: in bytes, or in UTF-16 units for a string. In a stream it is
   * the most UTF-16 units of one object. Anything above 500 MiB counts as 500 MiB.
   *
   * @defaultValue 256 MiB; in a stream, 64 MiB
   */
  maxInputSize?: number | undefined;
  /**
   * How many maps and lists may lie inside one another, counting those that aliases bring in.
   * Anything above 1,000 counts as 1,000.
   *
   * @defaultValue 100
   */
  maxDepth?: number | undefined;
  /**
   * How many values aliases may add to the whole input. Every 100 characters of a string count as
   * one more.
   *
   * @defaultValue 1,000,000
   */
  maxAliasNodes?: number | undefined;
}

/** The options of the internal readers. */
export interface ReadOptions extends ParseObjectsOptions {
  /**
   * Merges the maps that a JSON text gives for the same key, as Go does when it decodes straight
   * into a struct. Otherwise, and always in YAML, the last one wins.
   */
  mergeJsonDuplicates?: boolean | undefined;
}
