import { checkManifests } from '../../../packages/pod/src/index.js';
import { templateOf } from '../../../packages/pod/src/workloads/workload.js';
import { create } from '../compare.js';
import type { Loose } from '../scenarios.js';
import type { Server } from '../server.js';
import { generateWarned } from './generate.js';

const MIN_AGREEMENT = 0.99;

/** Each kind of warning that 1.34 sends, by a mark in its text, under our code for it. */
const KINDS = Object.entries({
  'pod/deprecated': [
    /nodeSelector\[/,
    /nodeSelectorTerms.*\.key: /,
    /preference.*\.key: /,
    /topologyKey: /,
    /critical-pod\]/,
    /\/sysctls\]/,
    /unsafe-sysctls\]/,
    /\[seccomp/,
    /\[container\.seccomp/,
    /\[container\.apparmor/,
    ...'photonPersistentDisk scaleIO flocker quobyte storageOS gitRepo glusterfs cephfs rbd'
      .split(' ')
      .map((type) => new RegExp(`\\.${type}: `)),
  ],
  'pod/repeated': [
    /ownerReferences/,
    /\.env\[/,
    /duplicate ip/,
    /duplicate name/,
    /duplicate port def/,
    /overlapping port/,
    /ambiguous port/,
    /duplicate port name/,
    /\(Projected\): overlapping/,
    /overlapping paths/,
  ],
  'pod/no-effect': [
    /empty name/,
    /Constraints.*labelSelector: /,
    /podAffinityTerm\.labelSelector: /,
    /labelSelector: /,
    /hostIP set/,
    /no sources/,
    /\.values\[/,
  ],
  'pod/risky-value': [
    /overhead\[/,
    /volumeClaimTemplates\[/,
    /volumeClaimTemplate\./,
    /fractional/,
    /^metadata\.name/,
    /GracePeriod/,
    /Indexed/,
    /revisionHistoryLimit/,
    /non-standard IP/,
    /RFC 5952/,
  ],
}).flatMap(([code, marks]) => marks.map((mark) => ({ code, mark })));

/** Compares the warnings on `count` objects that the server accepts, as sets of code and field. */
export async function measureWarnings(
  server: Server,
  { count, seed, shown }: { count: number; seed: number; shown: number },
): Promise<boolean> {
  const reached = new Map(KINDS.map((kind) => [kind, 0]));
  const differences: string[] = [];
  let [accepted, warned] = [0, 0];
  const queue = generateWarned(count * 2, seed).values();
  const work = async () => {
    for (const object of queue) {
      const response = await create(server, object);
      if (accepted === count) return;
      if (response?.status !== 201) continue;
      accepted++;
      // A field that the release lacks is reported by the decoder, and the other runs compare that.
      const texts = response.warnings.filter((text) => !text.startsWith('unknown field'));
      if (texts.length > 0) warned++;
      const theirs = texts.map((text) => {
        const kind = KINDS.find(({ mark }) => mark.test(text));
        if (kind) reached.set(kind, (reached.get(kind) ?? 0) + 1);
        return `${kind?.code ?? text} ${fieldOf(text, object)}`;
      });
      const ours = warningsOf(object, server.version);
      const details = [
        ...theirs.filter((one) => !ours.includes(one)).map((one) => `only the server: ${one}`),
        ...ours.filter((one) => !theirs.includes(one)).map((one) => `only kubeparse: ${one}`),
      ];
      if (details.length > 0)
        differences.push(`${details.join('; ')}\n  ${JSON.stringify(object)}`);
    }
  };
  await Promise.all(Array.from({ length: 4 }, work));

  for (const difference of differences.slice(0, shown)) console.log(difference.slice(0, 1500));
  const unreached = KINDS.filter((kind) => reached.get(kind) === 0);
  const equal = accepted - differences.length;
  console.log(`equal warnings: ${equal} of ${accepted} accepted objects; ${warned} had some`);
  console.log(`kinds of warning reached: ${KINDS.length - unreached.length} of ${KINDS.length}`);
  console.log(`the rarest kind came ${Math.min(...reached.values())} times`);
  for (const { mark } of unreached) console.log(`never sent: ${mark}`);
  const sendsAll = Number(server.version.split('.')[1]) >= 33;
  return equal >= count * MIN_AGREEMENT && (unreached.length === 0 || !sendsAll);
}

/** The server names only the volume or the list of owners, where we name the item in it. */
function warningsOf(object: Loose, version: string): string[] {
  return checkManifests(JSON.stringify(object), { version, strict: false })
    .filter(({ code }) => KINDS.some((kind) => kind.code === code))
    .map(({ code, path = '' }) => {
      const volume = /(volumes\[\d+\])\.(?:configMap|secret|downwardAPI|projected)/.exec(path);
      return `${code} ${volume?.[1] ?? path.replace(/(ownerReferences).*/, '$1')}`;
    });
}

/** The field that a warning of the server is about, as the manifest spells it. */
function fieldOf(text: string, object: Loose): string {
  if (text.includes('ownerReferences')) return 'metadata.ownerReferences';
  const { spec } = object.kind === 'Pod' ? object : (templateOf(object as never) as Loose);
  const volume = /^volume "([^"]*)"/.exec(text)?.[1];
  if (volume) return `volumes[${spec.volumes.findIndex(({ name }: Loose) => name === volume)}]`;
  const field = text.slice(0, text.indexOf(': '));
  // A Pod's limit is its request by default, and the server then warns of both.
  const [, list = '', index = '', name = ''] =
    /^spec\.(\w+)\[(\d+)\]\.resources\.requests\[(.*)\]/.exec(field) ?? [];
  if (object.kind === 'Pod' && name && !(name in (spec[list][index].resources.requests ?? {})))
    return field.replace('requests', 'limits');
  return field.replace('storageOS', 'storageos').replace(/volumeClaimTemplates\[\d+\]/, '$&.spec');
}
