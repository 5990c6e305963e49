// The kubelets and the other components in the folder of a support bundle.
import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { type FileOutcome, parseBundle, wasMissed } from '@kubeparse/bundle';
import type { ComponentSnapshot } from '@kubeparse/kubelet';
import type { Context } from '../context.js';
import { parseComponents } from './components.js';
import { filesIn } from './folder.js';
import type { Input } from './inputs.js';
import { type Node, createNodeDisk } from './kubelet-files.js';
import { type InputKubelets, readKubelets } from './kubelets.js';

/** The names of the files that may show a start or its settings. A bundle has thousands of others. */
const RELEVANT =
  /kubelet|kubeadm|k3s|rke2|journal|syslog|messages|kube-(?:apiserver|controller-manager|scheduler|proxy)|kube-system[^/]*\/configmaps|configmaps\/kube-system/;
/** The start before the last one, and the pieces of a unit, which are read with it. */
const SUPERSEDED = /previous|\.service\.d\//;

export async function readFolder(
  folder: string,
  given: Node,
  open: (path: string) => Input[],
  context: Context,
): Promise<InputKubelets[]> {
  // A bundle comes from someone else, so the paths in it must not lead to this machine's files.
  const disk = given.hasRoot ? given.disk : createNodeDisk(folder, context);
  const outcomes: FileOutcome[] = [];
  const versions = new Set<string | undefined>();
  const inPods: ComponentSnapshot[] = [];
  for await (const item of parseBundle(filesIn(folder, context.progress), { logs: false })) {
    if (item.kind === 'file') outcomes.push(item);
    if (item.kind === 'Node') versions.add(item.object.status?.nodeInfo?.kubeletVersion);
    if (item.kind !== 'Pod') continue;
    const text = JSON.stringify({ spec: item.object.spec });
    if (!RELEVANT.test(text)) continue;
    const { value = [] } = parseComponents(text, item.file, { ...given, disk });
    inPods.push(...value.map((component) => ({ ...component, line: item.line })));
  }
  const [ofAllNodes] = versions.size === 1 ? versions : [];
  const node = {
    ...given,
    disk,
    options: { ...given.options, version: given.options.version ?? ofAllNodes },
  };

  const found: InputKubelets[] = [{ name: folder, components: inPods, diagnostics: [] }];
  const podFiles = new Set(inPods.map(({ file }) => file));
  for (const outcome of outcomes) {
    const { path, readAs, reason } = outcome;
    const name = relative(folder, path).replaceAll('\\', '/');
    const isWanted = readAs === 'settings' || (RELEVANT.test(name) && !SUPERSEDED.test(name));
    if (!isWanted || podFiles.has(path)) continue;
    if (wasMissed(outcome)) {
      context.report({
        severity: 'warning',
        code: 'cli/unreadable',
        message: reason ?? '',
        file: path,
      });
      if (readAs === 'nothing') continue;
    }
    if (statSync(path).size === 0) continue;
    for (const input of open(path)) {
      const read = await readKubelets(input, node, context);
      const { value = [], components = [] } = read;
      const holdsAny = readAs === 'settings' || value.length + components.length > 0;
      found.push({ ...read, name: path, diagnostics: holdsAny ? read.diagnostics : [] });
    }
  }
  return found;
}
