import type { Result } from '@kubeparse/core';
import { excerpt, failure, getOwn, resultOf } from '@kubeparse/core/internal';

/** An image's name in full, as a container runtime would pull it. */
export interface ImageReference {
  /** The host, with its port if it has one. `docker.io` where the text names none. */
  registry: string;
  /** The path in the registry. Docker Hub's own images get their `library/`. */
  repository: string;
  /** `latest` where the text has neither a tag nor a digest. */
  tag?: string;
  /** Such as `sha256:…`. It decides what is pulled, even if there is a tag too. */
  digest?: string;
}

const DOCKER_HUB = 'docker.io';
const MAX_REPOSITORY_LENGTH = 255;
const DIGEST_DIGITS: Readonly<Record<string, number>> = { sha256: 64, sha384: 96, sha512: 128 };

const IMAGE_ID = /^[a-f\d]{64}$/;
const DIGEST = /^(\w+):([a-f\d]+)$/;
const TAG = /^\w[\w.-]{0,127}$/;
const PATH = /^[a-z\d]+(?:(?:[./]|__?|-+)[a-z\d]+)*$/;
const HOST_AND_PORT = /^(?:\[[a-f\d:]+\]|([a-z\d.-]+))(?::\d+)?$/i;
/** An empty label of a host name, or one with a hyphen at either end. */
const BROKEN_LABEL = /^[.-]|[.-]$|\.[.-]|-\./;

/**
 * Takes a container's `image` apart, and fills in what the kubelet and containerd assume. The API
 * server accepts any text there; one that fails here ends in `InvalidImageName` on the node.
 *
 * @example
 * ```ts
 * import { parseImageReference } from 'kubeparse/pod';
 *
 * const image = parseImageReference('nginx');
 * console.log(JSON.stringify(image.value)); // {"registry":"docker.io","repository":"library/nginx","tag":"latest"}
 * ```
 * @category Ask about a Pod
 */
export function parseImageReference(text: string): Result<ImageReference, 'image/invalid'> {
  const reference = split(text);
  const flaw = flawOf(text, reference);
  if (flaw === undefined) return resultOf(reference);
  const cause = explain(flaw, reference);
  return failure('image/invalid', `${excerpt(text)} is not an image reference: ${cause}`);
}

/** The tag of a valid reference. It spares the defaults of a Pod the messages about invalid ones. */
export function imageTagOf(text: string): string | undefined {
  const reference = split(text);
  return flawOf(text, reference) ? undefined : reference.tag;
}

function split(text: string): ImageReference {
  const [tagged, digest] = cut(text, text.indexOf('@'));
  // A colon before the last slash is that of a port.
  const [name, tag] = cut(tagged, tagged.indexOf(':', tagged.lastIndexOf('/') + 1));
  const [first, rest] = cut(name, name.indexOf('/'));
  const hasHost = rest !== undefined && (first === 'localhost' || /[.:A-Z]/.test(first));
  const registry = hasHost && first !== 'index.docker.io' ? first : DOCKER_HUB;
  const path = hasHost ? rest : name;
  return {
    registry,
    repository: registry === DOCKER_HUB && !path.includes('/') ? `library/${path}` : path,
    ...((tag !== undefined || digest === undefined) && { tag: tag ?? 'latest' }),
    ...(digest !== undefined && { digest }),
  };
}

function cut(text: string, index: number): [before: string, after?: string] {
  return index === -1 ? [text] : [text.slice(0, index), text.slice(index + 1)];
}

type Flaw = 'id' | 'host' | 'length' | 'path' | 'tag' | 'digest';

function flawOf(text: string, reference: ImageReference): Flaw | undefined {
  const { registry, repository, tag, digest } = reference;
  if (IMAGE_ID.test(text)) return 'id';
  if (!isHost(registry)) return 'host';
  if (repository.length > MAX_REPOSITORY_LENGTH) return 'length';
  if (!PATH.test(repository)) return 'path';
  if (tag !== undefined && !TAG.test(tag)) return 'tag';
  if (digest !== undefined && !isDigest(digest)) return 'digest';
  return undefined;
}

function explain(flaw: Flaw, { registry, repository }: ImageReference): string {
  if (repository.startsWith('/') && registry.endsWith(':')) {
    return `remove ${excerpt(`${registry}//`)}`;
  }
  const causes: Record<Flaw, string> = {
    id: 'it is an image ID, which cannot be pulled',
    host: `${excerpt(registry)} is not a host name, with or without a port`,
    length: `the repository may have at most ${MAX_REPOSITORY_LENGTH} characters`,
    path: 'each part of the repository needs lower-case letters or digits, joined by `.`, `_`, `__` or hyphens',
    tag: 'a tag has 1 to 128 letters, digits, `_`, `.` or `-`, and starts with neither `.` nor `-`',
    digest:
      'a digest is `sha256:` and 64 lower-case hex digits, or the like for `sha384` or `sha512`',
  };
  return causes[flaw];
}

function isHost(text: string): boolean {
  const [matched, name = ''] = HOST_AND_PORT.exec(text) ?? [];
  if (matched !== undefined) return !BROKEN_LABEL.test(name);
  // The runtimes' grammar lets `my_host.example` through, because it would also do as a path.
  return text.length <= MAX_REPOSITORY_LENGTH && PATH.test(text);
}

function isDigest(text: string): boolean {
  const [, algorithm = '', digits = ''] = DIGEST.exec(text) ?? [];
  return getOwn(DIGEST_DIGITS, algorithm) === digits.length;
}
