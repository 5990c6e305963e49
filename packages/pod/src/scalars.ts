/**
 * An amount as it was written: `'500m'`, `'1Gi'` or `2`. In a decoded Pod it is always one that
 * `parseQuantity` accepts.
 */
export type QuantityValue = string | number;

/**
 * A port as a number or a name, where the string `'80'` is a name. In an update strategy, a number
 * of Pods or a percentage such as `'25%'`.
 */
export type IntOrString = number | string;

/** An RFC 3339 time as it was written. API servers write `null` for a time that is not set. */
export type Timestamp = string | null;
