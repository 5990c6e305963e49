// What kubectl prints of a Pod or a Node that is not well. People save it beside logs, in any form and behind any prefix.
import { anyOf } from './any-of.js';

const FORMS = [
  // The row of a Pod in a table: its status is bad, or not all of its containers are ready.
  /(?:^(?:\S+ +){1,2}|\S {2,})(\d+)\/(?:\d+ +(?:\S*(?:BackOff|Err|Pending|Creating|Unknown|Killed|Evicted)|Init:)|(?!\1 )\d+ +(?!Completed|Succeeded)[A-Z]\w+ +\d)/,
  // A Node in a table, and its condition in a description.
  /(?:^\S+ +| {2})NotReady\b| {2}(?:KubeletNotReady|NodeStatusUnknown) {2}/,
  // A reason that only a present state has, in JSON, in YAML or in a description.
  /\s"?[Rr]eason"?: +"?(?:\w+BackOff|ErrImage|InvalidImage|(?:Create|Run)Container|Unschedulable|KubeletNotReady|NodeStatusUnknown)/,
];

/** Matches a text in which a line shows a Pod or a Node that is not ready. */
export const UNHEALTHY_TEXT = anyOf(FORMS, 'm');
