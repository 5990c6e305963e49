import { type Wrapper, prefixWrapper } from '../wrapper.js';

/** `talosctl logs`, which starts each line with the node's IPv4 or IPv6 address. */
export const talos: Wrapper = /* @__PURE__ */ prefixWrapper(
  /^(?<host>\d{1,3}(?:\.\d{1,3}){3}|(?=[\da-f:]*::|(?:[\da-f]+:){8})[\da-f]{1,4}:[\da-f:]{1,33}[\da-f]):(?: |$)/,
);

/**
 * The same for a node that was given by name. A word and a colon start many other lines, so the
 * name must have a digit, or stand before a JSON record as Talos' kubelet writes them.
 */
export const talosByName: Wrapper = /* @__PURE__ */ prefixWrapper(
  /^(?=[a-z.-]{0,252}\d|\S{1,254} \{"ts":)(?!\S{1,253}\.(?:log|txt|go):)(?<host>[a-z][a-z\d.-]{0,252}):(?: |$)/,
);
