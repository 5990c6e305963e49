import {
  applyDefaults,
  applyWorkloadDefaults,
  validatePod,
  validateWorkload,
} from '../../packages/pod/src/index.js';
import { LABEL_VALUE, QUALIFIED_NAME } from '../../packages/pod/src/general-rules/formats.js';
import type { Loose } from './scenarios.js';
import { isRealPath } from './schema.js';
import type { Response, Server } from './server.js';

/** What the server said of an object, in the form that the corpus keeps. */
export interface Answer {
  valid: boolean;
  stage?: 'decode' | 'validate';
  causes: { field: string; reason: string }[];
  message?: string;
  defaulted?: Loose;
  qosClass?: string;
}

/** Where our answer is not the server's. */
export interface Difference {
  aspect: 'verdict' | 'causes' | 'defaults';
  details: string[];
}

/** The structs that Go holds as values, and so writes even if a manifest has none. */
const ALWAYS_WRITTEN = /(?:Template|Templates\.\d+)\.metadata$/;

/** Sends an object to be created, but not stored. */
export function create(server: Server, object: Loose): Promise<Response | undefined> {
  const group = object.apiVersion === 'v1' ? 'api' : 'apis';
  const { namespace: given } = object.metadata ?? {};
  const namespace = typeof given === 'string' && given ? encodeURIComponent(given) : 'default';
  const path = `/${group}/${object.apiVersion}/namespaces/${namespace}/${object.kind.toLowerCase()}s`;
  const send = () => server.request('POST', `${path}?dryRun=All`, object);
  // Some invalid Jobs make the request's handler panic, and the server hangs up each time.
  return send()
    .catch(send)
    .catch((error) => {
      if (error.code !== 'ECONNRESET') throw error;
      return undefined;
    });
}

/** Has the server judge the creation of an object. */
export async function ask(server: Server, object: Loose): Promise<Answer> {
  const response = await create(server, object);
  if (!response) return { valid: false, stage: 'decode', causes: [], message: 'no answer' };
  if (![201, 400, 422].includes(response.status)) {
    throw new Error(
      `the server gave no verdict, but ${response.status}: ${JSON.stringify(response.body)}`,
    );
  }
  return answerOf(response);
}

export function answerOf({ status, body }: Response): Answer {
  if (status === 201)
    return { valid: true, causes: [], defaulted: specOf(body), qosClass: body.status?.qosClass };
  if (status !== 422)
    return { valid: false, stage: 'decode', causes: [], message: body.message ?? body };
  const causes = body.details.causes.map(({ field, reason }: Loose) => ({ field, reason }));
  return { valid: false, stage: 'validate', causes };
}

/** Our errors for a Pod or a workload. */
export function errorsOf(object: Loose, version: string | undefined) {
  const found =
    object.kind === 'Pod'
      ? validatePod(object, { version })
      : validateWorkload(object, { version });
  return found.flatMap((one) => {
    // Without a version, this warning says that a server with the field's gate on refuses the value.
    if (version === undefined && one.code === 'pod/dropped-field')
      return { ...one, code: 'pod/invalid' };
    return one.severity === 'error' ? one : [];
  });
}

export function compare(
  object: Loose,
  answer: Answer,
  version: string | undefined,
): Difference | undefined {
  const errors = errorsOf(object, version);
  const causes = compareCauses(errors, answer.causes, object);
  if ((errors.length === 0) !== answer.valid)
    return { aspect: 'verdict', details: answer.message ? [answer.message] : causes };
  if (answer.stage === 'validate' && causes.length > 0)
    return { aspect: 'causes', details: causes };
  if (!answer.defaulted) return undefined;
  const stored =
    object.kind === 'Pod'
      ? applyDefaults(object, { version })
      : applyWorkloadDefaults(object, { version });
  const theirs = withoutGenerated(answer.defaulted, object);
  const details = compareValues(specOf(stored), theirs, 'spec');
  return details.length > 0 ? { aspect: 'defaults', details } : undefined;
}

function specOf(object: Loose): Loose {
  return object.kind === 'PodTemplate' ? object.template : object.spec;
}

/** Takes out of a stored Job's spec the labels that the server generated for it. */
function withoutGenerated(stored: Loose, { kind, spec }: Loose): Loose {
  if (kind !== 'Job' || spec.manualSelector) return stored;
  const written = (labels: Loose, given: Loose | undefined) =>
    Object.fromEntries(
      Object.entries(labels).filter(
        ([key]) => key in (given ?? {}) || !/(?:controller-uid|job-name)$/.test(key),
      ),
    );
  const { selector, template } = structuredClone(stored);
  selector.matchLabels = written(selector.matchLabels, spec.selector?.matchLabels);
  template.metadata.labels = written(template.metadata.labels, spec.template.metadata?.labels);
  if (!spec.selector?.matchLabels) delete selector.matchLabels;
  if (!spec.template.metadata?.labels) delete template.metadata.labels;
  return { ...stored, selector: spec.selector ? selector : undefined, template };
}

/** A Job without labels shares its template's, so the server reports a bad name there again. */
function repeatsJobName(field: string, { kind, metadata, spec }: Loose): boolean {
  if (kind !== 'Job' || field !== 'metadata.labels' || spec.manualSelector) return false;
  const inherited = Object.entries<string | null>(spec.template?.metadata?.labels ?? {});
  return (
    Object.keys(metadata.labels ?? {}).length === 0 &&
    inherited.every(([key, value]) => QUALIFIED_NAME.test(key) && LABEL_VALUE.test(value ?? ''))
  );
}

/** The volumes that the server makes of a StatefulSet's claims come in a random order. */
function isOneOfSeveralClaims(field: string, { spec }: Loose): boolean {
  const claims = spec?.volumeClaimTemplates?.length;
  return claims > 1 && Number(/\.volumes\[(\d+)/.exec(field)?.[1]) < claims;
}

/** A cause at a real path must be ours exactly. One at a made-up path needs an error with its code. */
export function compareCauses(
  errors: { code: string; path?: string }[],
  causes: Answer['causes'],
  object: Loose,
): string[] {
  const named = causes.filter(({ field }) => !repeatsJobName(field, object));
  const theirs = named.map(({ field, reason }) => ({
    code: `pod/${reason
      .replace('FieldValue', '')
      .replace(/\B[A-Z]/g, '-$&')
      .toLowerCase()}`,
    path: field,
    isReal: isRealPath(field, object.kind) && !isOneOfSeveralClaims(field, object),
  }));
  const match = (ours: (typeof errors)[0], cause: (typeof theirs)[0]) =>
    ours.code === cause.code && (ours.path === cause.path || !cause.isReal);
  const missed = theirs.filter((cause) => !errors.some((ours) => match(ours, cause)));
  const extra = errors.filter((ours) => !theirs.some((cause) => match(ours, cause)));
  return [
    ...new Set([
      ...missed.map(({ code, path }) => `only the server: ${code} ${path}`),
      ...extra.map(({ code, path }) => `only kubeparse: ${code} ${path}`),
    ]),
  ];
}

/** Go leaves most zero values out of its JSON, and writes a few structs that were never there. */
function compareValues(ours: unknown, theirs: unknown, path: string): string[] {
  const isEmpty = (value: unknown): boolean =>
    !value || (typeof value === 'object' && Object.keys(value).length === 0);
  const isObject = (value: unknown): value is Loose => typeof value === 'object' && value !== null;
  if (ours === theirs || (theirs === null && isEmpty(ours))) return [];
  if (
    theirs === undefined &&
    (isObject(ours) ? isEmpty(ours) && !path.endsWith('emptyDir') : !ours)
  )
    return [];
  if (ours === undefined && isObject(theirs) && ALWAYS_WRITTEN.test(path))
    return compareValues({}, theirs, path);
  if (!isObject(ours) || !isObject(theirs))
    return [`${path}: ${JSON.stringify(theirs)} on the server, ${JSON.stringify(ours)} here`];
  return Object.keys({ ...ours, ...theirs }).flatMap((key) =>
    compareValues(ours[key], theirs[key], `${path}.${key}`),
  );
}
