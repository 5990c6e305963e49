import { copyJson } from '@kubeparse/core/internal';
import { type ClusterObject, toClusterObject } from '@kubeparse/pod';
import { createEntryReader } from '@kubeparse/yaml/internal';
import { HARMLESS } from './reasons.js';
import type { FileOutcome, FoundObject } from './types.js';

/** Turns the YAML or JSON of one file into objects. */
export interface ObjectReader {
  /** Takes the next piece of text, or `undefined` at the end. */
  push(text: string | undefined): Generator<FoundObject>;
  outcome(): Omit<FileOutcome, 'path'>;
}

/** Any text with a Pod, an Event or a Node that a cluster stored has one of these, and so has a dump. */
export const MAY_HOLD_OBJECTS =
  /\b(?:involvedObject|regarding|nodeInfo|containerStatuses|qosClass|continue)"?:|\bkind"?: ?"?(?:Pod|Node|Event|Status)(?:List)?\b|\bphase"?: ?"?(?:Pending|Running|Succeeded|Failed|Unknown)|==== START logs/;
/** The API server leaves the kind out of items, and some collectors do so for the list too. */
const HEADER_CODES = ['yaml/missing-kind', 'yaml/invalid-header'];
/** How `cluster-info dump` once started a list. */
const GO_NAMES = /^ {4}"Items": \[/m;

/** `seen` has the identities of the objects that were read, from any file. */
export function createObjectReader(path: string, seen: Set<string>): ObjectReader {
  const reader = createEntryReader({ file: path });
  const counts = { all: 0, fresh: 0 };
  let damage: string | undefined;

  return {
    *push(text) {
      if (text && GO_NAMES.test(text))
        damage ??= 'an old kubectl wrote its objects, with the names of Go';
      for (const { found, diagnostics } of text === undefined ? reader.end() : reader.push(text)) {
        const error = diagnostics.find(
          ({ severity, code, message }) =>
            severity === 'error' && (!HEADER_CODES.includes(code) || message.includes('cut short')),
        );
        if (error) damage ??= `line ${error.line ?? 1}: ${error.message}`;
        const decoded = found && toClusterObject(found.object.value);
        if (!decoded) continue;
        counts.all++;
        const identity = identityOf(decoded);
        if (seen.has(identity)) continue;
        seen.add(copyJson(identity));
        counts.fresh++;
        // A copy lets go of the text that it was read from.
        yield { ...copyJson(decoded), file: path, line: found.object.locate([], 'key').line };
      }
    },
    outcome() {
      if (counts.all === 0) return { readAs: 'nothing', reason: damage ?? HARMLESS.otherKinds };
      return { readAs: counts.fresh > 0 ? 'objects' : 'copy', ...(damage && { reason: damage }) };
    },
  };
}

/** Both APIs give an Event the same name. */
function identityOf({ kind, object }: ClusterObject): string {
  const { namespace, name } = object.metadata ?? {};
  return `${kind} ${namespace ?? ''} ${name ?? JSON.stringify(object)}`;
}
