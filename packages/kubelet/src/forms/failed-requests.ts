import type { Diagnostic } from '@kubeparse/core';
import { errorOf } from '@kubeparse/core/internal';
import type { Excerpt } from '../config/read/excerpt.js';
import { originAt } from './form.js';

/** What the API server, the kubelet, kubectl or curl prints in place of an answer. */
const FAILURE =
  /"status": ?"Failure"|^status: Failure\b|Error from server(?: \(\w+\))?: |^(?:Unauthorized\s?$|Forbidden \(user=|Unable to connect to the server|The connection to the server |error: You must be logged in|curl: \(\d+\))/;
const MAX_FAILURES = 20;

/** In a loop over nodes, the other answers would hide that one is missing. */
export function findFailedRequests({ text, file }: Excerpt): Diagnostic<'input/failed-request'>[] {
  const message = 'a request failed here, so the settings that it asked for are missing';
  return text
    .split('\n')
    .flatMap((line, index) => (FAILURE.test(line) && !/^\s*#/.test(line) ? index + 1 : []))
    .slice(0, MAX_FAILURES)
    .map((line) => errorOf('input/failed-request', message, originAt({ file, line })));
}
