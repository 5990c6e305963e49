/**
 * What a piece of a document is. A document with a list is cut into a `head` that ends where the
 * first item starts, one piece for each `item`, and the `rest`. Any other document is one `rest`.
 */
export type Role = 'head' | 'item' | 'rest';

/** Where a scanner stopped. Without `cut` or `next`, it needs more text to go on from there. */
export interface Stop {
  offset: number;
  /** A piece with this role ends here. */
  cut?: Role;
  /** Another scanner takes over. */
  next?: Scanner;
}

/**
 * Looks for the next cut in one document, and keeps its state between calls. It only suggests cuts:
 * it does not parse, so an item that cannot be read alone is later put back into its document.
 */
export type Scanner = (text: string, from: number) => Stop;

/** What earlier documents have shown about a stream. */
export interface StreamState {
  /** `json` after a JSON value; `yaml` after a `---` line, from when only such lines end a document. */
  format?: 'json' | 'yaml';
}

/** The start of a line that separates YAML documents. */
export const SEPARATOR = '---';
