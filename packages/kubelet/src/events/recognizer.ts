import type { JsonObject } from '@kubeparse/core';
import type { KlogRecord } from '@kubeparse/klog';
import type { EventBase, EventPlace, KubeletEvent, KubeletEventMap } from './event.js';

/** One row of the table that turns records into events. */
export interface Recognizer<Type extends string = string, Details extends object = object> {
  /** The `type` of its events. */
  readonly type: Type;
  /**
   * The wordings that it knows, each of a whole message. `{key}` stands for any text up to the first
   * occurrence of what follows it, and becomes a field; `{_}` is skipped. So one `read` serves a
   * structured record and its printf-style ancestor.
   */
  readonly messages: readonly string[];
  /**
   * The event's details, or `undefined` to leave the record to the next row. Fields that are
   * `undefined` are left out of the event.
   *
   * @param fields The record's fields, and what the placeholders matched.
   */
  readonly read: (fields: Readonly<JsonObject>, record: KlogRecord) => Details | undefined;
}

/** The event that a {@link Recognizer}, or each of a union of them, gives. */
export type RecognizedEvent<Row extends Recognizer> = Row extends unknown
  ? EventBase<Row['type']> & NonNullable<ReturnType<Row['read']>>
  : never;

type Loose<T> = { [Key in keyof T]: undefined extends T[Key] ? T[Key] | undefined : T[Key] };

/** A row whose details are checked against the declared event. */
export type BuiltInRecognizer = {
  [Type in keyof KubeletEventMap]: Recognizer<
    Type,
    Loose<Omit<KubeletEvent<Type>, keyof EventPlace | 'type'>>
  >;
}[keyof KubeletEventMap];

/** What is left of `T` once every field is known to be there. */
export type Defined<T> = { [Key in keyof T]: Exclude<T[Key], undefined> };

/** The details, unless the record lacks one of those that are `needed`. */
export function given<Needed extends object, Rest extends object = object>(
  needed: Needed,
  rest?: Rest,
): (Defined<Needed> & Omit<Rest, keyof Needed>) | undefined {
  for (const key in needed) if (needed[key] === undefined) return undefined;
  return (rest ? Object.assign({}, rest, needed) : needed) as Defined<Needed> &
    Omit<Rest, keyof Needed>;
}
