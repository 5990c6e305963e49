import { joinPatterns } from '../../patterns.js';
import { CRI_TAGS, ISO_TIME } from '../grammar.js';
import type { Wrapper } from '../wrapper.js';

const PREFIX = /* @__PURE__ */ joinPatterns(['^(', ISO_TIME, ')', CRI_TAGS, '(?: |$)']);

/** The files under `/var/log/pods`, as containerd and CRI-O write them. `P` marks a piece of a line. */
export const cri: Wrapper = (line) => {
  const match = PREFIX.exec(line);
  if (!match) return undefined;
  const [prefix, timestamp = '', stream, tag] = match;
  return {
    payload: line.slice(prefix.length),
    envelope: { stream: stream === 'stdout' ? stream : 'stderr', timestamp },
    partial: tag === 'P',
  };
};
