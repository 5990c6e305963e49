import { joinPatterns } from '../../patterns.js';
import { KUBECTL_PREFIX } from '../grammar.js';
import { type Wrapper, prefixWrapper } from '../wrapper.js';

/** `kubectl logs --prefix`. */
export const kubectl: Wrapper = /* @__PURE__ */ prefixWrapper(
  /* @__PURE__ */ joinPatterns(['^', KUBECTL_PREFIX, '(?: |$)']),
);
