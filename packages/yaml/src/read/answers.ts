// Answers of the API server that look like all objects of a cluster, and are not.
import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { errorOf, excerpt, isJsonObject } from '@kubeparse/core/internal';
import type { ListPage } from '../pages.js';
import type { SourceValue } from '../source/source-value.js';

type Located = Pick<SourceValue, 'locate'>;

/** kubectl prints an empty list when a request fails. After `2>&1`, its error reads as one more key. */
const KUBECTL_ERROR = /^Error from server\b/;

/** The error for a document that says that a request failed. */
export function findFailure(
  node: Located,
  value: JsonObject,
): Diagnostic<'yaml/failed-request'> | undefined {
  const { kind, status, code, message } = value;
  const isFailure = kind === 'Status' && (status === 'Failure' || Number(code) >= 400);
  const key = isFailure
    ? 'kind'
    : Object.keys(kind === 'List' ? value : {}).find((name) => KUBECTL_ERROR.test(name));
  if (key === undefined) return undefined;
  const cause = isFailure ? message : value[key];
  const details = [
    typeof code === 'number' ? ` with the code ${code}` : '',
    ', so its objects are missing',
    typeof cause === 'string' && cause !== '' ? `: ${excerpt(cause)}` : '',
  ];
  const place = node.locate([key], 'key');
  return errorOf('yaml/failed-request', `the request failed${details.join('')}`, place);
}

/** A list as a page: the pages of one list have the same kind and resource version. */
export function pageOf(node: Located, { kind, metadata }: JsonObject): ListPage {
  const fields = isJsonObject(metadata) ? metadata : {};
  const { resourceVersion, continue: token, remainingItemCount: count } = fields;
  const list = JSON.stringify([kind, resourceVersion]);
  const isCounted = typeof count === 'number' && count > 0;
  // Rancher's support bundles have "null" for each empty string.
  if ((!token || token === 'null') && !isCounted) return { list };
  const message = `this is one page of a list, and the server has ${isCounted ? count : 'some'} more; add the later pages, or use \`kubectl get\``;
  const place = node.locate(['metadata', isCounted ? 'remainingItemCount' : 'continue'], 'key');
  return { list, ifLast: errorOf('yaml/partial-list', message, place) };
}
