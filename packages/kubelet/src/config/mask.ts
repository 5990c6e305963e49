import type { KubeletConfiguration } from '../generated/configuration.js';
import type { KubeletFlags } from '../generated/kubelet-flags.js';
import type { SettingSource } from './types.js';

/** The fields of a snapshot, a start-up or a resolved configuration that can hold credentials. */
export interface Maskable {
  /** Has them in `staticPodURLHeader`, and in the user part of `staticPodURL`. */
  config?: KubeletConfiguration | undefined;
  /** Has them among the values that were overridden. */
  sources?: Readonly<Record<string, SettingSource>> | undefined;
  /** Typed flags or a FLAG dump, which also has `storage-driver-password`. */
  flags?: KubeletFlags | Readonly<Record<string, string>> | undefined;
  /** Why a start failed, which quotes a value that the kubelet refused. */
  error?: string | undefined;
}

/** The word that the kubelet itself logs in place of a header's value. */
export const MASK = '<masked>';
const REFUSAL_START = 'invalid argument "';
const REFUSAL_END = '" for "--manifest-url-header" flag';
/** The fields and flags that hold headers or a password, also as the start of a path. */
const SECRET =
  /^staticPodURLHeader|^(?:--)?(?:manifest[-_]url[-_]header|[a-z_-]*password[a-z_-]*)$/;
const VALUE_KEYS: readonly string[] = ['before', 'after', 'value', 'default'];
const URL_SETTING = /^(?:staticPodURL|(?:--)?manifest[-_]url)$/;
/** A flag with a credential inside a longer string, up to the next flag. */
const FLAG_IN_TEXT =
  /(--(?:manifest[-_]url(?:[-_]header)?|storage[-_]driver[-_]password))([= ])(.+?)(?= --|$)/gm;
/** A key such as `Authorization:Bearer abc`, which YAML gives when the space after a colon is missing. */
const VALUE_IN_NAME = /^([\w-]*)[^\w-].*/s;
const VALUE_IN_PATH = /(staticPodURLHeader\[[\w-]*)[^\w\]-].*/s;

/**
 * Gives a copy in which the values of HTTP headers and passwords read `<masked>`, for printing or
 * sharing. It takes any result of this package, a part of one, or an array of them.
 *
 * @throws TypeError if the argument is not an object or an array.
 * @example
 * ```ts
 * import { maskSecrets } from 'kubeparse/kubelet';
 *
 * const { flags } = maskSecrets({ flags: { 'manifest-url-header': 'Authorization:Bearer abc' } });
 * console.log(flags['manifest-url-header']); // Authorization:<masked>
 * ```
 * @category Read a kubelet's settings
 */
export function maskSecrets<T extends Maskable | object>(settings: T): T {
  if (!isObject(settings)) throw new TypeError('maskSecrets takes an object or an array');
  return mask(settings, '') as T;
}

/** `name` is the key that the value has in its parent, or the flag before it in an argv. */
function mask(value: unknown, name: string): unknown {
  if (SECRET.test(name)) return maskSecret(value, name);
  if (typeof value === 'string') return URL_SETTING.test(name) ? maskUrl(value) : maskText(value);
  if (!isObject(value)) return value;
  if (Array.isArray(value)) {
    return value.map((item: unknown, index) => {
      const before: unknown = value[index - 1];
      if (before === 'staticPodURLHeader' && typeof item === 'string') return maskName(item);
      return mask(item, typeof before === 'string' && before.startsWith('--') ? before : '');
    });
  }
  return mapEntries(value, (key, member) => {
    if (name === 'sources') return [maskText(key), maskSource(member, key)];
    // A difference names its setting in `path`, and holds the values beside it.
    const isValueAtPath = typeof value.path === 'string' && VALUE_KEYS.includes(key);
    return [key, mask(member, isValueAtPath ? String(value.path) : key)];
  });
}

function maskSource(source: unknown, path: string): unknown {
  if (Array.isArray(source)) return source.map((item) => maskSource(item, path));
  if (!isObject(source)) return source;
  return mapEntries(source, (key, member) => [
    key,
    key === 'value' ? mask(member, path) : maskSource(member, path),
  ]);
}

function maskSecret(value: unknown, name: string): unknown {
  if (Array.isArray(value)) return value.map((item) => maskSecret(item, ''));
  if (isObject(value)) {
    return mapEntries(value, (key, member) => [maskName(key), maskSecret(member, '')]);
  }
  if (typeof value === 'string' && name.endsWith('header')) {
    return value.replace(/[^,]+/g, (item) => item.slice(0, item.indexOf(':') + 1) + MASK);
  }
  return value && MASK;
}

const maskName = (name: string): string => name.replace(VALUE_IN_NAME, `$1${MASK}`);

/** A password may hold an unescaped `/`, so everything up to the last `@` goes. */
function maskUrl(url: string): string {
  const [, scheme = '', user = ''] = /^(\w+:\/\/)?([^/:@]*:)?/.exec(url) ?? [];
  const end = url.lastIndexOf('@');
  const isInPath = /^[^/:@]*(?::\d+)?\//.test(url.slice(scheme.length));
  return end === -1 || isInPath ? url : scheme + user + MASK + url.slice(end);
}

function maskText(text: string): string {
  const start = text.indexOf(REFUSAL_START);
  // The reason after a refused header quotes the header again, so it is left out.
  if (start !== -1 && text.includes(REFUSAL_END, start)) {
    return text.slice(0, start) + REFUSAL_START + MASK + REFUSAL_END;
  }
  return text
    .replace(VALUE_IN_PATH, `$1${MASK}]`)
    .replace(FLAG_IN_TEXT, (whole, flag: string, separator: string, value: string) =>
      value.startsWith('has been deprecated')
        ? whole
        : flag + separator + String(mask(value, flag)),
    );
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function mapEntries(
  object: Record<string, unknown>,
  change: (key: string, value: unknown) => [string, unknown],
): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => change(key, value)));
}
