import type { Envelope } from '../entry.js';
import { envelopeOf } from '../envelopes/wrapper.js';
import type { Line, Wrapping } from '../lines/line.js';
import { LOGIN_PROMPT, withPlainSpaces } from './boundary.js';
import { containerAt } from './paths.js';

/** The part of a log under one heading. */
export interface Section {
  /** What the heading says. */
  readonly envelope: Envelope;
  /** The streams whose key starts with this are under the heading. */
  readonly scope: string;
  /** Whether a line of its own ends it. Until then, other headings are the container's output. */
  readonly hasEnd: boolean;
}

const DUMP_MARKER = /^==== (START|END) logs for container (\S+) of pod (\S+) ====\s*$/;
const HEADING = /^(?:\* )?==> (.{1,4096}) <==\s*$/;
/** minikube names a container and its id, which some releases put in quotes. */
const CONTAINER = /^(\S+) \["?[\da-f]{8,64}"?\]$/;
const COMPONENT_FILE = /(?:^|[/\\])(kubelet|kube-[a-z-]+|etcd|containerd)\.[^/\\]+$/;

/** Follows the headings of `kubectl cluster-info dump`, `minikube logs` and `tail`. */
export class Sections {
  current: Section | undefined;
  /** Most lines have the wrapping of the line before, and can share its envelope. */
  #last: { readonly wrapping: Wrapping; readonly envelope: Envelope } | undefined;

  /** What the name of the input says, for the lines under no heading. */
  readonly #ofSource: Section | undefined;

  constructor(source = '', saved?: Section) {
    const envelope = containerAt(source);
    this.#ofSource = envelope && { envelope, scope: '', hasEnd: true };
    this.current = saved;
  }

  /** Takes note of a line that is not klog, and says whether it starts or ends a section. */
  note({ text: written, wrapping }: Line): boolean {
    const text = withPlainSpaces(written);
    const [, marker, container, pod] = DUMP_MARKER.exec(text) ?? [];
    const title = (this.current ?? this.#ofSource)?.hasEnd ? undefined : HEADING.exec(text)?.[1];
    const envelope =
      marker === 'START' ? envelopeOf({ pod, container }) : title ? readTitle(title) : undefined;
    if (!envelope && !marker && !(this.current && LOGIN_PROMPT.test(text))) return false;
    // A heading that one process or CI job printed says nothing about the others.
    const own = wrapping.envelope;
    const scope = (own?.process ?? own?.pod ?? own?.host ?? own?.origin) ? wrapping.streamKey : '';
    this.current = envelope && { envelope, scope, hasEnd: marker !== undefined };
    this.#last = undefined;
    return true;
  }

  /** What the heading and the wrappers say about a line. The wrappers are nearer to the writer. */
  envelopeOf(wrapping: Wrapping): Envelope | undefined {
    const section = this.current ?? this.#ofSource;
    if (!section || !wrapping.streamKey.startsWith(section.scope)) return wrapping.envelope;
    if (this.#last?.wrapping !== wrapping) {
      this.#last = { wrapping, envelope: { ...section.envelope, ...wrapping.envelope } };
    }
    return this.#last.envelope;
  }
}

function readTitle(title: string): Envelope {
  const container = CONTAINER.exec(title)?.[1];
  if (container) return { component: container, container };
  if (title === 'Last Start') return { component: 'minikube' };
  if (!/[./\\]|^standard input$/.test(title)) return { component: title };
  return envelopeOf({
    ...containerAt(title),
    component: COMPONENT_FILE.exec(title)?.[1],
    origin: title,
  });
}
