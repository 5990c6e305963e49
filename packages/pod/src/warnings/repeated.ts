// What is given twice, where the server keeps both.
import { excerpt } from '@kubeparse/core/internal';
import { select } from '../defaults/select.js';
import type { Site } from '../general-rules/site.js';
import type { Rule } from './rule.js';

/** The structs of a volume that name its files. */
const FILE_HOLDERS = [
  'configMap|secret|downwardAPI.items',
  'projected.sources.configMap|secret|downwardAPI.items',
  'projected.sources.serviceAccountToken|clusterTrustBundle|podCertificate',
];
const PATH_FIELDS = ['path', 'certificateChainPath', 'keyPath', 'credentialBundlePath'];

/** A file or a folder in a volume. */
interface Entry {
  isFile: boolean;
  readonly children: Map<string, Entry>;
}

/** The same owner twice. */
export const owners: Rule = ({ root, workload, metadata }, warn) => {
  const { ownerReferences } = workload?.metadata ?? metadata;
  if (!ownerReferences) return;
  const keys = ownerReferences.map((owner) => JSON.stringify(Object.entries(owner).sort()));
  for (const index of repeatsIn(keys)) {
    const message = 'this owner is listed already, so the server drops it';
    warn(root.at('metadata', 'ownerReferences', index), message);
  }
};

/** A variable that is set again. No message shows a value, which may be a credential. */
export const variables: Rule = ({ containers, release }, warn) => {
  for (const [{ env }, container] of containers) {
    if (!env) continue;
    for (const index of repeatsIn(env.map(({ name }) => name))) {
      const { name = '', value = '' } = env[index] ?? {};
      const buildsOnEarlier = value.includes(`$(${name})`) && value !== `$(${name})`;
      if (buildsOnEarlier && release.minor >= 28) continue;
      const item = container.at('env', index);
      const message = `${excerpt(name)} is set twice, and this value replaces the earlier one`;
      warn(item.at('name').namedAs(item), message);
    }
  }
};

/** Items of the lists that `kubectl apply` merges by one field, with that field the same. */
export const aliasesAndPullSecrets: Rule = ({ pod, spec }, warn) => {
  for (const index of repeatsIn(spec.hostAliases?.map(({ ip }) => ip))) {
    const message = 'an earlier alias has this address; put all its host names in one item';
    warn(pod.at('spec', 'hostAliases', index, 'ip'), message);
  }
  for (const index of repeatsIn(spec.imagePullSecrets?.map(({ name }) => name ?? ''))) {
    warn(pod.at('spec', 'imagePullSecrets', index, 'name'), 'this Secret is listed already');
  }
};

/** The same port twice in a Pod, unless each is published at its own place on the host. */
export const ports: Rule = ({ containers, spec, isTemplate }, warn) => {
  if (containers.reduce((count, [{ ports }]) => count + (ports?.length ?? 0), 0) < 2) return;
  const earlier = new Map<string, Site>();
  for (const [container, site] of containers) {
    for (const [port, item] of site.at('ports').each(container.ports)) {
      const { containerPort, protocol = '', hostIP = '', hostPort = 0 } = port;
      const published = hostPort || (spec.hostNetwork && !isTemplate ? containerPort : 0);
      const anyHostPort = `${containerPort}/${protocol || 'TCP'}`;
      const anyAddress = `${anyHostPort} ${published}`;
      const exact = `${anyAddress} ${hostIP}`;
      const rivals = published
        ? [`${anyHostPort} 0`, `${anyAddress} `, hostIP ? exact : anyAddress]
        : [anyHostPort];
      const rival = rivals.map((key) => earlier.get(key)).find(Boolean);
      if (rival) warn(item, `port ${containerPort} is also declared at \`${rival.path}\``);
      for (const key of [anyHostPort, anyAddress, exact]) earlier.set(key, item);
    }
  }
};

/** The same name for ports of two containers. */
export const portNames: Rule = ({ containers }, warn) => {
  if (containers.length < 2) return;
  const earlier = new Map<string, Site>();
  for (const [container, site] of containers) {
    for (const [{ name }, item] of site.at('ports').each(container.ports)) {
      if (!name) continue;
      const first = earlier.get(name);
      if (first) {
        const message = `${excerpt(name)} also names \`${first.path}\`, so a Service cannot choose this port by name`;
        warn(item.at('name').namedAs(item), message);
      } else earlier.set(name, item);
    }
  }
};

/** Two files of a volume at one path, or a file where another needs a folder. */
export const filePaths: Rule = ({ pod, spec }, warn) => {
  spec.volumes?.forEach((volume, index) => {
    if (!(volume.configMap ?? volume.secret ?? volume.downwardAPI ?? volume.projected)) return;
    const top: Entry = { isFile: false, children: new Map() };
    for (const selector of FILE_HOLDERS) {
      select(volume, selector, (holder, steps) => {
        for (const field of PATH_FIELDS) {
          const path = holder[field];
          if (typeof path !== 'string' || path === '' || addFile(top, path)) continue;
          const message = `${excerpt(path)} collides with the path of another file in this volume`;
          warn(pod.at('spec', 'volumes', index, ...steps, field), message);
        }
      });
    }
  });
};

/** Puts a file into a tree, and tells whether its place was free. */
function addFile(top: Entry, path: string): boolean {
  const names = path.split('/');
  while (names.at(-1) === '') names.pop();
  let entry = top;
  let isFree = true;
  for (const name of names) {
    const child = entry.children.get(name) ?? { isFile: false, children: new Map() };
    entry.children.set(name, child);
    entry = child;
    if (entry.isFile) isFree = false;
  }
  entry.isFile = true;
  return isFree && entry.children.size === 0;
}

/** The indexes of the keys that came before. */
function repeatsIn(keys: readonly string[] = []): number[] {
  if (keys.length < 2) return [];
  const seen = new Set<string>();
  const repeats: number[] = [];
  keys.forEach((key, index) => {
    if (seen.has(key)) repeats.push(index);
    seen.add(key);
  });
  return repeats;
}
