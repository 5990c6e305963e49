import { joinPatterns } from '../../patterns.js';
import { ISO_TIME } from '../grammar.js';
import { type Wrapper, prefixWrapper } from '../wrapper.js';

/** `gh run view --log`: the job, the step and the time. A downloaded log has the time alone. */
export const githubActions: Wrapper = /* @__PURE__ */ prefixWrapper(
  /* @__PURE__ */ joinPatterns([
    '^(?<origin>[^\\t\\x1b]{1,255}\\t[^\\t]{1,255})\\t\\uFEFF?(?<timestamp>',
    ISO_TIME,
    ')(?: |$)',
  ]),
);
