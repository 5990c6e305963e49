import { parseJson } from '../../fields/value-scanner.js';
import { joinPatterns } from '../../patterns.js';
import { type Wrapper, envelopeOf, objectWith, prefixWrapper } from '../wrapper.js';

// A Pod's name must have a hyphen here, or any two words of prose would pass for a prefix.
const POD_AND_CONTAINER =
  '(?<pod>(?=\\S{0,252}-)[a-z\\d][a-z\\d.-]{0,252}) (?<container>[a-z\\d][a-z\\d-]{0,62})(?: |$)';

/** stern's default layout: `pod container message`. */
export const stern: Wrapper = /* @__PURE__ */ prefixWrapper(
  /* @__PURE__ */ joinPatterns(['^', POD_AND_CONTAINER]),
);

/** stern across namespaces: `namespace pod container message`. */
export const sternWithNamespace: Wrapper = /* @__PURE__ */ prefixWrapper(
  /* @__PURE__ */ joinPatterns(['^(?<namespace>[a-z\\d][a-z\\d-]{0,62}) ', POD_AND_CONTAINER]),
);

/** `stern --timestamps=short`, whose time follows the container's name. */
export const sternTime: Wrapper = /* @__PURE__ */ prefixWrapper(
  /^(?<timestamp>\d\d-\d\d \d\d:\d\d:\d\d)(?: |$)/,
);

/** `stern -o json`, `extjson` and `ppextjson`. */
export const sternJson: Wrapper = (line) => plainJson(line) ?? extendedJson(line);

const EXTENDED =
  /^\{(?:"namespace": "([^"]{1,63})", ?)?"pod": "([^"]{1,253})", ?"container": "([^"]{1,63})", ?"message": (?=.+\}$)/s;

/** A message that is JSON stands there as it was written, and any other as a string. */
const extendedJson: Wrapper = (line) => {
  const [prefix, namespace, pod, container] = EXTENDED.exec(line) ?? [];
  if (prefix === undefined || prefix.includes('\x1b')) return undefined;
  const message = line.slice(prefix.length, -1);
  const payload = message.startsWith('"') ? parseJson(message) : message;
  if (typeof payload !== 'string') return undefined;
  return { payload, envelope: envelopeOf({ namespace, pod, container }) };
};

const plainJson: Wrapper = (line) => {
  const entry = objectWith('"podName"', line) ?? {};
  const { message, nodeName: host, namespace, podName: pod, containerName: container } = entry;
  if (typeof message !== 'string' || typeof pod !== 'string') return undefined;
  if (typeof container !== 'string' || typeof host !== 'string') return undefined;
  return {
    payload: message,
    envelope: envelopeOf({ host, namespace, pod, container, timestamp: entry.timestamp }),
  };
};
