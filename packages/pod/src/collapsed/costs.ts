/**
 * A candidate is one way to read the words. These say how unlikely each of its choices is, and the
 * lowest sum wins. Only the relations matter: a field is preferred to a key of a map, and the
 * shortest string to a longer one.
 */
export const COST = {
  /** A `-` or `key:` taken as text, in text where those are common. */
  likelyText: 1,
  /** A `-` taken as a new argument, though it looks like part of a command. */
  splitCommand: 2,
  /** A key without a domain, in a map whose values may hold keys of their own. */
  bareKey: 2,
  /** A `-`, `key:` or further word taken as text anywhere else. */
  unlikelyText: 3,
  fieldAsMapKey: 3,
  unknownField: 5,
  missingField: 8,
  wrongType: 12,
} as const;

/** A candidate that loses by no more than this is reported as a second possibility. */
export const CLOSE_CALL = 2;
/** A candidate that falls this far behind is given up. */
export const HOPELESS = 30;
/** How many candidates are followed at once. This is what keeps the time linear. */
export const MAX_READINGS = 16;
