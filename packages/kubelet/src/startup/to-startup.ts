import { type StartupDraft, warningAt } from './draft.js';
import { isPartialDump, proveConfig, proveFlags } from './evidence.js';
import { toStart } from './starts.js';
import type { KubeletStartup } from './startup.js';

/** A copy, which shares nothing that a later line or the caller could change. */
export function toStartup(draft: StartupDraft): KubeletStartup {
  const { flags, gates, node } = draft;
  const start = toStart(draft);
  const notices = new Map([...draft.deprecations, ...draft.lateDeprecations]);
  const givenFlags = proveFlags(draft, [...notices.keys()]);
  const diagnostics = draft.diagnostics.map((diagnostic) => ({ ...diagnostic }));
  if (isPartialDump([...flags.keys()])) {
    const message = `the log holds only a part of the FLAG dump (${flags.size} flags)`;
    diagnostics.push(warningAt(draft.origin, start.inputLine, 'startup/partial-dump', message));
  }
  return {
    ...start,
    logged: { flags: flags.size > 0, featureGates: gates !== undefined, config: draft.hasConfig },
    flags: Object.fromEntries(Array.from(flags, ([name, { value }]) => [name, value])),
    givenFlags,
    deprecatedFlags: Array.from(notices.values(), ({ flag }) => ({ ...flag })),
    featureGates: { ...gates?.value },
    gateWarnings: Array.from(draft.gateWarnings.values(), (warning) => ({ ...warning })),
    ...proveConfig(draft, givenFlags),
    ...(node && Object.keys(node).length > 0 && { node: { ...node } }),
    diagnostics,
  };
}
