import type { FlagEra, FlagType } from '../../src/flags/types.js';
import { minorOf, newestMinor, oldestMinor } from '../releases.js';
import { type ObservedField, amendments } from './data.js';
import { ROOT, defaultHistory, defaults, isRequired, membersOf } from './fields.js';
import { flagEras } from './flags.js';

const DURATION = 'A Go duration, such as `1m30s`.';
const REFERENCE = 'https://kubernetes.io/docs/reference';
const CONFIG_PAGE = 'config-api/kubelet-config.v1beta1/#kubelet-config-k8s-io-v1beta1';
/** The TypeScript type for each type of field, and its format if that type does not show it. */
const FIELD_TYPES: Record<string, [type: string, format?: string]> = {
  'duration|nanoseconds': ['string | number', 'A Go duration, or nanoseconds.'],
  boolean: ['boolean'],
  duration: ['string', DURATION],
  float64: ['number'],
  int32: ['number'],
  int64: ['number'],
  quantity: ['string | number', 'A quantity, such as `1Mi`.'],
  string: ['string'],
  time: ['string | null', 'An RFC 3339 time.'],
  uint32: ['number'],
};
const FLAG_TYPES: Record<FlagType, string> = {
  'reserved-memory': 'MemoryReservation[]',
  boolean: 'boolean',
  duration: 'string',
  float: 'number',
  gates: 'Record<string, boolean>',
  headers: 'Record<string, string[]>',
  int32: 'number',
  int64: 'number',
  ip: 'string',
  list: 'string[]',
  map: 'Record<string, string>',
  pair: 'Record<string, string>',
  quantity: 'string',
  string: 'string',
  taints: 'NodeTaint[]',
  thresholds: 'Record<string, string>',
  uint64: 'number',
  verbosity: 'number',
  version: 'string',
  vmodule: 'FileVerbosity[]',
};

const eras = flagEras();
const { withFile } = defaults();
const history = defaultHistory();

/** The interfaces of the configuration. Their comments are made of the tables' facts alone. */
export function configDeclarations(): string {
  const items = Object.entries(amendments.itemTypes).map(
    ([path, { name, about, reference }]) =>
      `/**\n * ${about}\n${tags(reference)}\n */\nexport interface ${name} {${membersText(path)}}`,
  );
  const root = `/**
 * A kubelet's settings, in the names and JSON forms of \`kubelet.config.k8s.io/v1beta1\`, for every
 * release from 1.${oldestMinor} to 1.${newestMinor}. The defaults given are the newest release's, with \`--config\`.
${tags(`${CONFIG_PAGE}-${ROOT}`)}
 */
export interface ${ROOT} {
/** \`kubelet.config.k8s.io/v1beta1\`; a file must have it. */
apiVersion?: string;
/** \`${ROOT}\`; a file must have it. */
kind?: string;${membersText('')}}`;
  return [root, ...items].join('\n\n');
}

/** The end of an interface's comment. `page` is its address in the Kubernetes reference. */
function tags(page: string): string {
  return ` *\n * @see ${REFERENCE}/${page}\n * @category Generated types`;
}

function membersText(parent: string): string {
  const lines = membersOf(parent).map(({ name, path, field }) => {
    const mark = isRequired(parent, name) ? '' : '?';
    const comment = fieldComment(path, field);
    return `${comment && `/** ${comment} */\n`}${name}${mark}: ${typeText(field.type, path)};`;
  });
  return `\n${lines.join('\n')}\n`;
}

function typeText(type: string, path: string): string {
  const [, collection, element = ''] = /^(list|map)<(.*)>$/.exec(type) ?? [];
  if (collection === 'list') return `${typeText(element, `${path}[]`)}[]`;
  if (collection === 'map') return `Record<string, ${typeText(element, `${path}[]`)}>`;
  if (type === 'object') return amendments.itemTypes[path]?.name ?? `{${membersText(path)}}`;
  const choices = amendments.enums[path]?.map((choice) => `'${choice}'`);
  if (choices) return `${choices.join(' | ')} | (string & {})`;
  const [text] = FIELD_TYPES[type] ?? [];
  if (!text) throw new Error(`No rule for fields of the type ${type}`);
  return text;
}

function fieldComment(path: string, { type, since, removed }: ObservedField): string {
  const value = (history[path] ? history[path].at(-1)?.[1] : withFile[path]) ?? undefined;
  const flag = Object.entries(eras).findLast(([, some]) => some.some((era) => era[4] === path));
  const gate = amendments.gates[path]?.gate;
  return sentences(
    FIELD_TYPES[type]?.[1],
    value !== undefined &&
      `Default: \`${typeof value === 'string' ? value : JSON.stringify(value)}\`.`,
    gate && `Feature gate: \`${gate}\`.`,
    flag && `Flag: \`--${flag[0]}\`.`,
    minorOf(since) > oldestMinor && `Since ${since}.`,
    removed !== null && `Removed in ${removed}.`,
  );
}

/** The interface of parsed flags. */
export function flagDeclarations(): string {
  const members = Object.entries(eras).map(([name, some]) => {
    const type = some.findLast((era) => era[1])?.[1] ?? 'string';
    return `/** ${flagComment(name, some, type)} */\n'${name}'?: ${FLAG_TYPES[type]};`;
  });
  return `/**
 * Typed values by the name of their flag, without the dashes in front. Each has the JSON form of the
 * configuration, and a flag that was not given is absent.
${tags('command-line-tools-reference/kubelet/')}
 */
export interface KubeletFlags {\n${members.join('\n')}\n}`;
}

function flagComment(name: string, some: readonly FlagEra[], type: FlagType): string {
  const [first, last] = [some[0], some.at(-1)];
  const field = some.findLast((era) => era[1])?.[4];
  return sentences(
    type === 'duration' && DURATION,
    name in amendments.windowsFlags && 'Windows only.',
    field === undefined ? 'Has no field in the configuration.' : `Sets \`${field}\`.`,
    first && first[0] > oldestMinor && `Since 1.${first[0]}.`,
    last && !last[1] && `Removed in 1.${last[0]}.`,
  );
}

function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
