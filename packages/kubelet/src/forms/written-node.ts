// Finds the kubelets among the files that an input writes, as on the node itself.
import { type Diagnostic, decodeText } from '@kubeparse/core';
import { warningOf } from '@kubeparse/core/internal';
import { kubeletUnitPaths, readUnit } from '../argv/systemd/resolve-unit.js';
import { mergeParts } from '../config/part.js';
import { compareInWalk } from '../config/paths.js';
import type { Excerpt } from '../config/read/excerpt.js';
import type { ScriptRest } from '../files/script.js';
import {
  ANY_FILE,
  type Doubt,
  type WrittenFile,
  type WrittenFiles,
  filesAfter,
} from '../files/written.js';
import { gapOf } from '../gaps.js';
import type { NodeFiles } from '../options.js';
import { describeCommand, readCommands } from './commands.js';
import { readEnvironments } from './environment.js';
import {
  type Description,
  type FoundKubelets,
  type ReadContext,
  type SettingsDescription,
  describesSettings,
  joinFound,
  originAt,
} from './form.js';
import type { KubeletCode } from './names.js';
import { withUnknownsMarked } from './placeholders.js';

/** A kubelet, and the written files that are part of it. */
interface Reading {
  readonly kubelet: Description;
  readonly paths: readonly string[];
}

const KUBELET_UNIT = 'kubelet.service';
/** A unit's file or drop-in. The group is the path of the unit. */
const UNIT_FILE = /^(.*\.service)(?:\.d\/[^/]+)?$/;
/** The files that are a kubelet's on nearly every node. */
const USUAL_FILE =
  /\/(?:kubelet\.service(?:\.d\/.+\.conf)?|(?:default|sysconfig)\/kubelet|kubeadm-flags\.env|kubelet[/-]config\.(?:ya?ml|json))$/;
const FILE_GAP = /* @__PURE__ */ gapOf(
  'not-shown',
  'the input writes this configuration, and the kubelet may have other files and flags',
);
const UNIT_GAP = /* @__PURE__ */ gapOf(
  'unread-file',
  'the input writes only drop-ins, and the unit may have others',
);
const DOUBTS: Readonly<Record<Doubt, string>> = {
  unknown: 'gets its text from a command or a source that is not followed',
  appended: 'may have more than the input adds to it',
  conditional: 'depends on how the script runs',
};

export function readWrittenNode(
  asWritten: WrittenFiles,
  scripts: readonly ScriptRest[],
  context: ReadContext,
): FoundKubelets | undefined {
  const written = new Map(
    Array.from(asWritten, ([path, file]) => [path, withUnknownsMarked(file, UNIT_FILE.test(path))]),
  );
  const files = filesAfter(context.files, written);
  const refusals: FoundKubelets[] = [];
  function kubeletsOf(found: FoundKubelets | undefined, paths: readonly string[] = []): Reading[] {
    // Most inputs also write files that have nothing to do with the kubelet.
    const isRelevant = (one: Diagnostic): boolean =>
      Boolean(found?.kubelets.length) || one.code === 'input/too-deep';
    refusals.push({ kubelets: [], diagnostics: found?.diagnostics.filter(isRelevant) ?? [] });
    return (found?.kubelets ?? []).map((kubelet) => ({
      kubelet,
      paths: [...paths, ...namedBy(kubelet, written)],
    }));
  }

  const units = unitsIn(written).flatMap((unit) => readWrittenUnit(unit, files, written) ?? []);
  const others = [
    ...scripts.flatMap(({ commands, texts }) => [
      ...kubeletsOf(readCommands(commands, { files })),
      ...texts.flatMap((text) => kubeletsOf(context.readInner(text, { files }))),
    ]),
    ...[...written]
      .filter(([path, { text }]) => text !== '' && isOfKubelet(path))
      .filter(([path]) => !units.some(({ paths }) => paths.includes(path)))
      .flatMap(([path, file]) => kubeletsOf(readFile(path, file, files, context), [path])),
  ];
  // A file that a command line names is part of that kubelet, and not one more.
  const started = [...units, ...others.filter((reading) => !isFragment(reading))];
  const taken = new Set(started.flatMap(({ paths }) => paths));
  const fragments = others.filter((one) => isFragment(one) && !taken.has(one.paths[0] ?? ''));
  const unknown = [...written.keys()].filter(
    (path) => written.get(path)?.doubt === 'unknown' && USUAL_FILE.test(path),
  );
  const readings = [
    // A unit that is not installed may be the template of the one that is.
    ...started.map((one) =>
      isInstalled(one) ? one : { ...one, paths: [...one.paths, ...unknown] },
    ),
    ...joinFragments(fragments, started.length > 0 ? [] : unknown, written, files),
  ];
  const { diagnostics } = joinFound(refusals);
  if (readings.length + diagnostics.length === 0) return undefined;
  return { kubelets: readings.map((reading) => withFiles(reading, written)), diagnostics };
}

/** The variables of another service are not the kubelet's, whatever they look like. */
const isOfKubelet = (path: string): boolean => !UNIT_FILE.test(path) || path.includes('kubelet');

const isInstalled = ({ kubelet, paths: [path = ''] }: Reading): boolean =>
  kubelet.form === 'unit' && path.startsWith('/') && !path.startsWith('/tmp/');

const isFragment = ({ kubelet: { form } }: Reading): boolean =>
  form === 'config' || form === 'environment';

function readFile(
  path: string,
  file: WrittenFile,
  files: NodeFiles,
  context: ReadContext,
): FoundKubelets | undefined {
  // A unit that could not be resolved with its drop-ins proves no command line.
  if (UNIT_FILE.test(path)) return readEnvironments([file], files);
  return context.readInner(file, { files });
}

/** The units to resolve: those that the input writes, and the node's own kubelet. */
function unitsIn(written: WrittenFiles): string[] {
  const units = [...written.keys()].flatMap((path) => UNIT_FILE.exec(path)?.[1] ?? []);
  const names = units.map((path) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    return kubeletUnitPaths(name).includes(path) ? name : path;
  });
  return [...new Set([KUBELET_UNIT, ...names])];
}

function readWrittenUnit(unit: string, all: NodeFiles, written: WrittenFiles): Reading | undefined {
  const places = kubeletUnitPaths(unit);
  const isPart = (path: string): boolean =>
    UNIT_FILE.test(path) && (places.includes(path) || places.includes(path.replace(/[^/]+$/, '')));
  const own = [...written.keys()].filter(isPart);
  if (own.some((path) => written.get(path)?.doubt === 'unknown')) return undefined;
  const hasMain = places.some((path) => !path.endsWith('/') && Object.hasOwn(all, path));
  const files = hasMain ? all : { ...all, [places[0] ?? unit]: '' };
  const { value, diagnostics } = readUnit({ files, unit });
  if (!value) return undefined;

  const isUnknown = ({ code, file = '' }: Diagnostic): boolean =>
    code === 'unit/missing-file' && written.has(file);
  const kubelet = describeCommand(
    value,
    {},
    diagnostics.filter((found) => !isUnknown(found)),
  );
  const texts = Object.entries(files).flatMap(([path, text]) =>
    isPart(path) ? decodeText(text) : [],
  );
  const named = new Set(texts.flatMap((text) => text.match(/(?<=EnvironmentFile=-?)\/\S+/g) ?? []));
  const paths = [
    ...own,
    ...[...written.keys()].filter((path) => named.has(path)),
    ...namedBy(kubelet, written),
  ];
  const first = written.get(paths[0] ?? '');
  // The node's own unit may name a written file through a file that is yet to be supplied.
  const isOpen = diagnostics.some(({ code }) => code === 'unit/missing-file');
  const anchor = first ?? (isOpen && [...written].find(([path]) => USUAL_FILE.test(path))?.[1]);
  if (!anchor) return undefined;
  const gaps = [...kubelet.gaps, ...(hasMain ? [] : [UNIT_GAP])];
  return { kubelet: { ...kubelet, ...startOf(anchor), gaps }, paths };
}

/** The written files that `--config` and `--config-dir` name. */
function namedBy(kubelet: Description, written: WrittenFiles): string[] {
  const argv = describesSettings(kubelet) ? (kubelet.argv ?? []) : [];
  const names = argv.flatMap((word, at) =>
    /^--config(?:-dir)?$/.test(word)
      ? (argv[at + 1] ?? [])
      : (/^--config(?:-dir)?=(.+)/.exec(word)?.[1] ?? []),
  );
  if (names.length === 0) return [];
  const places = [...new Set(names)].map((name) => `${name.replace(/^\.\/|\/$/g, '')}/`);
  return [...written.keys()].filter((path) =>
    places.some((place) => `${path.replace(/^\.\//, '')}/`.startsWith(place)),
  );
}

/** Without a unit, the variables, the config file and its drop-ins still make one kubelet. */
function joinFragments(
  fragments: readonly Reading[],
  unknown: readonly string[],
  written: WrittenFiles,
  files: NodeFiles,
): Reading[] {
  const pathOf = ({ paths: [path = ''] }: Reading): string => path;
  const isDropIn = (one: Reading): number => Number(pathOf(one).endsWith('.conf'));
  const sorted = fragments.toSorted((a, b) => compareInWalk(pathOf(a), pathOf(b)));
  const variables = sorted
    .filter((one) => one.kubelet.form === 'environment' && written.has(pathOf(one)))
    // An environment file overrides `Environment=`.
    .sort((a, b) => isDropIn(b) - isDropIn(a));
  const named = new Set(variables.flatMap(({ paths }) => paths.slice(1)));
  const configs = sorted
    .filter((one) => !variables.includes(one) && !named.has(pathOf(one)))
    .sort((a, b) => isDropIn(a) - isDropIn(b));
  const isOneConfig = configs.filter((one) => !isDropIn(one)).length < 2;
  const [joined, apart] = isOneConfig ? [configs, []] : [[], configs];

  const texts = variables.flatMap((one) => written.get(pathOf(one)) ?? []);
  const parts = [
    ...joined.map(({ kubelet }) => kubelet),
    ...(readEnvironments(texts, files)?.kubelets ?? []),
  ].filter(describesSettings);
  const anchor = written.get(unknown[0] ?? '');
  const base = parts.at(-1) ?? (anchor && { form: 'config' as const, ...startOf(anchor) });
  const paths = [...[...variables, ...joined].flatMap((one) => one.paths), ...unknown];
  return [
    ...(base ? [{ kubelet: joinParts(base, parts), paths }] : []),
    ...apart.flatMap(({ kubelet, paths: own }) =>
      describesSettings(kubelet) ? { kubelet: joinParts(kubelet, [kubelet]), paths: own } : [],
    ),
  ];
}

function joinParts(
  base: Omit<SettingsDescription, 'gaps' | 'diagnostics'>,
  parts: readonly SettingsDescription[],
): SettingsDescription {
  const configs = parts.flatMap(({ config }) => config ?? []);
  const document = mergeParts(configs.flatMap((config) => config.document ?? []));
  return {
    ...base,
    config: document && { document, diagnostics: configs.flatMap((one) => one.diagnostics) },
    gaps: base.form === 'config' ? [FILE_GAP] : parts.flatMap(({ gaps }) => gaps),
    diagnostics: parts.flatMap(({ diagnostics }) => diagnostics),
  };
}

const startOf = ({ file, place }: Excerpt): { file?: string; line?: number } =>
  originAt(place({ ...originAt({ file }), line: 1 }));

/** Gives a kubelet the written files, and says which of its own are in doubt. */
function withFiles({ kubelet, paths }: Reading, written: WrittenFiles): Description {
  if (!describesSettings(kubelet)) return kubelet;
  const gaps = [...kubelet.gaps];
  const diagnostics: Diagnostic<KubeletCode>[] = [...kubelet.diagnostics];
  for (const path of new Set(paths.length > 0 ? [...paths, ANY_FILE] : [])) {
    const file = written.get(path);
    if (!file?.doubt) continue;
    const gap = `${path === ANY_FILE ? 'a file whose path is not known' : path} ${DOUBTS[file.doubt]}`;
    gaps.push(gapOf('unread-file', gap));
    diagnostics.push(
      file.doubt === 'appended'
        ? warningOf('config/missing-file', `${gap}, and was not supplied`, { file: path })
        : warningOf('input/not-followed', gap, startOf(file)),
    );
  }
  const all = kubelet.written ? new Map([...written, ...kubelet.written]) : written;
  return { ...kubelet, written: all, gaps, diagnostics };
}
