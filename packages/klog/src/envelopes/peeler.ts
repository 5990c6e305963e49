import type { Envelope } from '../entry.js';
import type { Line } from '../lines/line.js';
import { type Layout, evidenceOf } from './catalog.js';
import type { WrapperMatch } from './wrapper.js';

interface KnownStream {
  readonly outerKey: string;
  readonly envelope: Envelope;
  readonly key: string;
}

const NO_ENVELOPE: Envelope = {};

/** Makes the inner line of what a wrapper found, and names its stream. */
export class Peeler {
  /** A key that is built anew must be flattened and hashed, so each layout's last one is reused. */
  readonly #lastStreams = new Map<Layout, KnownStream>();

  peel(outer: Line, layout: Layout, found: WrapperMatch): Line {
    const { payload, envelope, partial = false } = found;
    const { respells = false } = layout;
    const around = outer.wrapping;
    const cut = outer.text.length - payload.length;
    const isSuffix = !respells && cut >= 0 && outer.text.slice(cut) === payload;
    const endsInCr = !partial && !isSuffix && payload.endsWith('\r');
    return {
      text: endsInCr ? payload.slice(0, -1) : payload,
      number: outer.number,
      span: outer.span,
      offset: isSuffix && outer.offset !== undefined ? outer.offset + cut : undefined,
      endsInCr: endsInCr || (outer.endsInCr && (isSuffix || respells)),
      fault: found.withheld ? 'withheld' : outer.fault,
      // The inner wrapper is nearer to the writer, so it overrides the outer one.
      wrapping: {
        envelope:
          around.envelope && envelope
            ? { ...around.envelope, ...envelope }
            : (envelope ?? around.envelope),
        streamKey: respells ? around.streamKey : this.#keyOf(around.streamKey, layout, envelope),
        severity: found.severity ?? around.severity,
        isGuess: respells ? around.isGuess : evidenceOf(layout, found) !== 'strong',
        coloured: around.coloured ?? layout.removesColours,
        lineInFile: found.lineInFile ?? around.lineInFile,
        partial,
      },
    };
  }

  #keyOf(outerKey: string, layout: Layout, envelope = NO_ENVELOPE): string {
    const last = this.#lastStreams.get(layout);
    if (last?.outerKey === outerKey && isSameWriter(last.envelope, envelope)) return last.key;
    const { host, process, pid, stream, pod, container, origin } = envelope;
    const key = [
      outerKey,
      layout.names[0],
      host,
      process,
      pid,
      stream,
      pod,
      container,
      origin,
    ].join('\n');
    this.#lastStreams.set(layout, { outerKey, envelope, key });
    return key;
  }
}

function isSameWriter(a: Envelope, b: Envelope): boolean {
  return (
    a.pid === b.pid &&
    a.stream === b.stream &&
    a.host === b.host &&
    a.process === b.process &&
    a.pod === b.pod &&
    a.container === b.container &&
    a.origin === b.origin
  );
}
