import type { Diagnostic, JsonObject } from '@kubeparse/core';

/** How serious an entry is. Other loggers' debug and trace levels count as `info`. */
export type Severity = 'info' | 'warning' | 'error' | 'fatal';

/** What can be wrong with an entry. Later releases may add codes. */
export type KlogCode =
  | 'klog/not-a-record'
  | 'klog/cut-short'
  | 'klog/unterminated-quote'
  | 'klog/unterminated-block'
  | 'klog/truncated'
  | 'klog/withheld'
  | 'klog/joined-lines'
  | 'klog/binary'
  | 'klog/too-long'
  | 'klog/too-deep';

/** A record's time on the writer's clock. A klog header has neither year nor zone. */
export interface KlogTime {
  /** Present if the options, a wrapper, a preamble, a trace or the format itself gives it. */
  year?: number;
  /** 1 to 12. */
  month: number;
  /** 1 to 31. */
  day: number;
  /** 0 to 23. */
  hour: number;
  /** 0 to 59. */
  minute: number;
  /** 0 to 59. */
  second: number;
  /** 0 to 999,999. */
  microsecond: number;
  /** How far the clock is ahead of UTC, if that is known. */
  utcOffsetMinutes?: number;
}

/**
 * What the wrappers around a line, and the heading above it, say about it. Neighbouring entries may
 * share one object, so treat it as read-only.
 */
export interface Envelope {
  /** The node, from a journal, syslog or Talos prefix. */
  readonly host?: string;
  /** The program's name, such as `kubelet` or `k3s`. */
  readonly process?: string;
  /** The process id that the wrapper saw. */
  readonly pid?: number;
  /** The container's output stream. */
  readonly stream?: 'stdout' | 'stderr';
  /** The Pod's name; `namespace/name` where the wrapper gives the namespace. */
  readonly pod?: string;
  /** The container's name. */
  readonly container?: string;
  /** The program that a heading names, such as `kube-scheduler` in the output of `minikube logs`. */
  readonly component?: string;
  /** The wrapper's own time, as written. */
  readonly timestamp?: string;
  /** The file that grep or tail named, a log service's stream, or the CI job and step. */
  readonly origin?: string;
  /** Text in front of the header that no known wrapper explains. */
  readonly prefix?: string;
}

/** What every kind of entry has. */
export interface EntryBase {
  /** The line on which it starts, from 1; in a collapsed log, counted in restored lines. */
  inputLine: number;
  /** The option `source`, which tells merged logs apart. */
  source?: string;
  /**
   * Where it is in the input, if the option `positions` asked for it: from the start of its first
   * line, prefix included, to the end of its last, without the line break. It counts bytes if the
   * input is bytes, and UTF-16 units if it is a string. Lines of other streams may lie within it.
   */
  range?: { start: number; end: number };
}

/** One call of the logger, in the text or the JSON format, however many lines it took. */
export interface KlogRecord extends EntryBase {
  /** Tells it from the other entries. */
  kind: 'klog';
  /** The JSON format knows only `info` and `error`. */
  severity: Severity;
  /** When it was written. */
  time: KlogTime;
  /** The header's process or thread id; the JSON format has none. */
  pid?: number;
  /** The source file of the call; early JSON logs have none. */
  file?: string;
  /** The line in that file. */
  line?: number;
  /** Whether it is a message with key-value pairs, as opposed to printf-style text. */
  structured: boolean;
  /** The message, decoded. Continuation lines are joined with `\n`. */
  message: string;
  /** The decoded pairs; the last of a repeated key wins. Empty for printf-style records. */
  fields: JsonObject;
  /** What the wrappers said, if there were any. */
  envelope?: Envelope;
  /** Present only if something is wrong with the record. */
  diagnostics?: Diagnostic<KlogCode>[];
  /** The goroutine dump after a fatal record. */
  stack?: string;
  /** The V level; only the JSON format records it. */
  verbosity?: number;
  /** The record's own text without its wrappers, if the option `raw` asked for it. */
  raw?: string;
}

/** A line that is not klog: systemd's notices, another logger's output, prose. */
export interface TextEntry extends EntryBase {
  /** Tells it from the other entries. */
  kind: 'text';
  /** The line without its wrappers. */
  text: string;
  /** The time that the line states, or else its wrapper's. */
  time?: KlogTime;
  /** The level that the line states, or else its wrapper's, such as the journal's priority. */
  severity?: Severity;
  /** What the wrappers said, if there were any. */
  envelope?: Envelope;
  /** Present only if the line is known to be incomplete. */
  diagnostics?: Diagnostic<KlogCode>[];
}

/** Stands for input that was not read: a record past a limit, a withheld message, or binary data. */
export interface RefusedEntry extends EntryBase {
  /** Tells it from the other entries. */
  kind: 'refused';
  /** Why, and which lines. */
  diagnostics: Diagnostic<KlogCode>[];
}

/** Every non-blank line of a log ends up in one of these. Narrow it by `kind`. */
export type LogEntry = KlogRecord | TextEntry | RefusedEntry;
