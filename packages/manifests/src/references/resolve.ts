// Finds what the server accepts and what breaks later, where the input alone proves it.
import { didYouMean, excerpt } from '@kubeparse/core/internal';
import { groupOf } from '../api/versions.js';
import type { ReviewedObject } from '../review/types.js';
import { type InputText, findEdits } from './edits.js';
import { type Labels, type Offer, type Use, isUnrendered } from './facts.js';
import type { Outline } from './outline.js';
import type { Warning } from './types.js';

/** A file, and what was kept of its objects. */
export interface OutlinedFile extends InputText {
  readonly file: string | undefined;
  readonly objects: readonly ReviewedObject[];
  /** One for each of `objects`. */
  readonly outlines: readonly Outline[];
}

/** A warning, and the place of its object in its file. */
export interface ObjectWarning extends Warning {
  readonly objectIndex: number;
}

/** An object, and where it is. */
interface Owner {
  readonly kind: string;
  readonly name: string;
  /** Empty if it is left to kubectl or kustomize. */
  readonly namespace: string;
  readonly folder: string;
  readonly fileIndex: number;
  readonly objectIndex: number;
}

interface Provider extends Offer {
  readonly owner: Owner;
}

/** A warning that holds unless something edits the objects that it rests on. */
interface Suspicion {
  readonly owner: Owner;
  readonly warning: Warning;
  readonly restsOn: readonly Owner[];
}

/** The warnings of the files that have any, by the file's index. */
export function findLaterFaults(files: readonly OutlinedFile[]): Map<number, ObjectWarning[]> {
  const offers: Provider[] = [];
  const uses: [Use, Owner][] = [];
  const suspicions: Suspicion[] = [];
  for (const [fileIndex, { file = '', objects, outlines }] of files.entries()) {
    const folder = file.slice(0, Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    const firstLines = new Map<string, number | undefined>();
    for (const [objectIndex, object] of objects.entries()) {
      const outline = outlines[objectIndex];
      if (!outline) continue;
      const { kind = '', name = '', namespace = '' } = object;
      const owner = { kind, name, namespace, folder, fileIndex, objectIndex };
      if (outline.offer) offers.push({ owner, ...outline.offer });
      for (const use of outline.uses) uses.push([use, owner]);
      for (const warning of outline.warnings) suspicions.push({ owner, warning, restsOn: [owner] });
      const repeat = outline.isNamed && objects.length > 1 && checkRepeat(object, firstLines);
      if (repeat) suspicions.push({ owner, warning: repeat, restsOn: [] });
    }
  }
  const providers = new Map<string, Provider[]>();
  const usedKinds = new Set(uses.map(([{ kind }]) => kind));
  for (const provider of offers.filter(({ kind }) => usedKinds.has(kind))) {
    for (const key of keysOf(provider)) append(providers, key, provider);
  }
  const ofUses = uses.flatMap(([use, owner]) => checkUse(use, owner, providers));
  return withoutEdited([...suspicions, ...ofUses], files);
}

function withoutEdited(
  suspicions: readonly Suspicion[],
  files: readonly InputText[],
): Map<number, ObjectWarning[]> {
  const mayBeEdited = suspicions.some(({ restsOn }) => restsOn.length > 0);
  const { names, kinds } = findEdits(mayBeEdited ? files : []);
  const isEdited = ({ kind, name }: Owner): boolean =>
    names.has(name) || kinds.has(kind) || kinds.has('');
  const warnings = new Map<number, ObjectWarning[]>();
  for (const { owner, warning, restsOn } of suspicions) {
    const imageNames = warning.image
      ? [warning.image, warning.image.replace(/(?::[^/:@]*)?(?:@[^/@]*)?$/, '')]
      : [];
    if (restsOn.some(isEdited) || imageNames.some((name) => names.has(name))) continue;
    append(warnings, owner.fileIndex, { ...warning, objectIndex: owner.objectIndex });
  }
  return warnings;
}

/** Warns of an object that `firstLines` has already, and otherwise adds it. */
function checkRepeat(
  object: ReviewedObject,
  firstLines: Map<string, number | undefined>,
): Warning | undefined {
  const { apiVersion = '', kind, namespace, name, line } = object;
  const key = JSON.stringify([groupOf(apiVersion), kind, namespace, name]);
  const first = firstLines.get(key);
  if (!firstLines.has(key)) {
    firstLines.set(key, line);
    return undefined;
  }
  const earlier = first === undefined ? 'an earlier item' : `line ${first}`;
  const message = `${earlier} defines this object too, and only the last one counts; rename or remove one`;
  return { code: 'manifests/duplicate-object', message, steps: ['metadata', 'name'] };
}

/** Where a provider is filed: under its name, or under each label of its Pods. */
function keysOf({ kind, labels, owner }: Provider): string[] {
  if (!labels) return [`${kind} ${owner.name}`];
  return Object.entries(labels).map(([key, value]) =>
    labelKey(key, isUnrendered(value) ? '' : value),
  );
}

const labelKey = (key: string, value: unknown): string => `Pod ${key}=${String(value)}`;

/** The objects of any namespace that a reference may mean. */
function candidatesOf(
  { kind, target }: Use,
  providers: ReadonlyMap<string, Provider[]>,
): Provider[] {
  if (typeof target === 'string') return providers.get(`${kind} ${target}`) ?? [];
  const [first] = Object.entries(target);
  if (!first) return [];
  return [labelKey(...first), labelKey(first[0], '')]
    .flatMap((key) => providers.get(key) ?? [])
    .filter(({ labels = {} }) =>
      Object.entries(target).every(
        ([key, value]) => labels[key] === value || isUnrendered(labels[key]),
      ),
    );
}

/** A reference is broken if one object is surely meant, and none that may be meant has the key or port. */
function checkUse(use: Use, user: Owner, providers: ReadonlyMap<string, Provider[]>): Suspicion[] {
  const { kind, target, keyOrPort, steps } = use;
  const { namespace, folder } = user;
  const isOpen = (one: string): boolean => one === '' || isUnrendered(one);
  const possible = candidatesOf(use, providers).filter(
    ({ owner }) => owner.namespace === namespace || isOpen(owner.namespace) || isOpen(namespace),
  );
  if (possible.some(({ keysOrPorts }) => !keysOrPorts || keysOrPorts.has(keyOrPort))) return [];
  // Without a namespace, only a shared folder shows that two objects are applied together.
  const meant = possible.find(
    ({ owner, labels = {} }) =>
      owner.namespace === namespace &&
      (owner.folder === folder || (!isOpen(namespace) && namespace !== 'default')) &&
      (typeof target === 'string' || isSelected(labels, target)),
  );
  if (!meant) return [];

  const shown = excerpt(String(keyOrPort));
  const lack = {
    ConfigMap: `has no key ${shown}, so the Pod cannot start`,
    Secret: `has no key ${shown}, so the Pod cannot start`,
    Service: `has no port ${shown}, so this backend gets no traffic`,
    Pod: `has no container port named ${shown}, so this \`targetPort\` gets no endpoints`,
  }[kind];
  const known = [...(meant.keysOrPorts ?? [])].filter((one) => typeof one === 'string');
  const hint = typeof keyOrPort === 'string' ? didYouMean(keyOrPort, known) : '';
  const warning: Warning = {
    code: kind === 'Service' || kind === 'Pod' ? 'manifests/missing-port' : 'manifests/missing-key',
    message: `the ${meant.owner.kind} ${excerpt(meant.owner.name)} ${lack}${hint}`,
    steps,
  };
  return [{ owner: user, warning, restsOn: [user, ...possible.map(({ owner }) => owner)] }];
}

function isSelected(labels: Labels, selector: Labels): boolean {
  return Object.entries(selector).every(([key, value]) => labels[key] === value);
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
