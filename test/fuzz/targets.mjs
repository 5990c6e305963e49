// One function for each parser: it takes bytes, and gives all that the public API makes of them.
// `pick` chooses among options by a byte that the fuzzer also varies.
import { classifyFile } from '@kubeparse/bundle';
import * as core from '@kubeparse/core';
import * as klog from '@kubeparse/klog';
import * as kubelet from '@kubeparse/kubelet';
import { reviewFiles, reviewManifests, reviewObjects } from '@kubeparse/manifests';
import * as pod from '@kubeparse/pod';
import * as report from '@kubeparse/report';
import { formatObjects, parseDocuments, parseObjects } from '@kubeparse/yaml';
import { createDumpSplitter } from '../../packages/bundle/src/files/dump.js';
import { createLayouts } from '../../packages/bundle/src/files/layouts.js';
import { createObjectReader } from '../../packages/bundle/src/files/read-objects.js';
import { createEntryReader } from '../../packages/yaml/src/stream/entries.js';

const VERSIONS = ['1.34', '1.20', '1.24', '1.29', '1.30', '1.32', '1.35'];

/** The oracles require `whole` and `chunked` to be equal. Halfway, a new parser takes over. */
function readTwice(bytes, given, chunkSize) {
  const options = { ...given, positions: true };
  const chunked = [];
  const feed = (parser, start, end) => {
    for (let at = start; at < end; at += chunkSize) {
      for (const entry of parser.push(bytes.subarray(at, Math.min(at + chunkSize, end))))
        chunked.push(entry);
    }
    return parser;
  };
  const first = feed(klog.createLogParser(options), 0, bytes.length >> 1);
  const peeked = first.peek();
  const resume = JSON.parse(JSON.stringify(first.checkpoint()));
  const second = feed(klog.createLogParser({ ...options, resume }), resume.offset, bytes.length);
  return { whole: klog.parseLog(bytes, options), chunked: chunked.concat(second.end()), peeked };
}

/** The fuzzer cannot await, so this feeds the synchronous core of `parseObjectStream`. */
function streamObjects(bytes, options, chunkSize) {
  const reader = createEntryReader(options);
  const entries = [];
  for (let at = 0; at < bytes.length; at += chunkSize) {
    for (const entry of reader.push(bytes.subarray(at, at + chunkSize))) entries.push(entry);
  }
  return [...entries, ...reader.end()].map(({ found, ...entry }) => ({
    ...entry,
    ...(found && { value: found.object.value, place: found.object.locate(['kind'], 'value') }),
  }));
}

/** The synchronous stages of `parseBundle`, on a one-file dump. */
function readDump(text, chunkSize) {
  const [split, reader] = [createDumpSplitter(), createObjectReader('dump', new Set())];
  const parts = [];
  for (let at = 0; at < text.length; at += chunkSize)
    parts.push(split(text.slice(at, at + chunkSize)));
  const all = [...parts.flat(), ...split(undefined)];
  const isLog = ({ section }) => section !== 'objects';
  const objects = all.flatMap((part) => (isLog(part) ? [] : [...reader.push(part.text)]));
  const log = all.map((part) => (isLog(part) ? part.text : '')).join('');
  return { objects: [...objects, ...reader.push(undefined)], log };
}

/** For the calls that cost far more than the parser in front of them. */
const RARELY = [true, false, false, false, false];

const recordsOf = (entries) => entries.filter(({ kind }) => kind === 'klog');

function describePod(one, version) {
  const readers = [
    pod.qosClass,
    pod.podRequests,
    pod.podLimits,
    pod.podSummary,
    pod.podNetworks,
    pod.podReferences,
    (value) => pod.podProblems(value) ?? [],
  ];
  return [pod.applyDefaults(one, { version }), ...readers.map((reader) => reader(one))];
}

export const TARGETS = {
  klog(bytes, pick) {
    const options = pick([
      {},
      { fields: false },
      { raw: true, year: 2024 },
      { collapsed: true },
      { maxRecordLength: 200, maxDepth: 2 },
    ]);
    const text = bytes.toString();
    const line = klog.parseLine(text, options);
    const formatted = line.value && klog.formatRecord(line.value);
    return {
      ...readTwice(bytes, options, pick([1, 7, 61])),
      line,
      formatted,
      pairs: klog.parsePairs(text),
      tokens: klog.tokenizeLine(text),
    };
  },

  wrappers(bytes, pick) {
    const options = pick([
      {},
      {},
      { maxHeldLength: 300 },
      { maxRecordLength: 200 },
      { wrappers: ['grep', 'journal', 'cri', 'docker'] },
    ]);
    const log = readTwice(bytes, options, pick([3, 61]));
    return {
      ...log,
      instants: recordsOf(log.whole).map(({ time }) => klog.toInstant(time) ?? null),
    };
  },

  neighbours(bytes, pick) {
    const options = pick([{}, { timeZone: 'Europe/Berlin', referenceTime: '2025-11-01' }]);
    const log = readTwice(bytes, options, 61);
    const merged = [...klog.mergeLogs([log.whole, log.chunked])];
    return {
      ...log,
      instants: merged.map(({ time }) => (time && klog.toInstant(time)) ?? null),
      fields: log.whole.map((entry) => klog.toFields(entry) ?? null),
    };
  },

  traces: (bytes) => klog.findSlowTraces(klog.parseLog(bytes), { limit: Infinity }),

  dumps: (bytes) => [klog.parseGoDump(bytes.toString()), klog.toObjectRefs(bytes.toString())],

  events(bytes) {
    const entries = klog.parseLog(bytes);
    const events = entries.flatMap((entry) => kubelet.toEvent(entry) ?? []);
    const finders = [kubelet.findOutages, kubelet.findCrashLoops, kubelet.findSlowPodStarts];
    const [name = 'web'] = events.flatMap((event) => event.pod ?? event.pods?.[0] ?? []);
    return [
      events,
      finders.map((find) => find(events)),
      kubelet.findPodTimelines(events, name),
      klog.groupRecords(entries),
    ];
  },

  causes(bytes) {
    const entries = klog.parseLog(bytes);
    return [
      entries.map((entry) => klog.toCause(entry) ?? null),
      entries.map(klog.createPodMatcher('web-0')),
      klog.groupRecords(entries, { by: 'cause' }),
    ];
  },

  report(bytes) {
    const entries = klog.parseLog(bytes);
    return [report.extractReport(entries), report.extractPodHistories(entries, 'web-0')];
  },

  /** The first line is also a path. */
  bundle(bytes, pick) {
    const text = bytes.toString();
    const [path] = text.slice(0, 255).split('\n', 1);
    const { objects, log } = readDump(text, pick([4096, 61, 509]));
    const layouts = createLayouts();
    objects.forEach(layouts.note);
    const words = report.findLastWords(klog.parseLog(log)) ?? null;
    return [classifyFile(path, bytes), layouts.placeOf(path), objects, words];
  },

  startups(bytes, pick) {
    const startups = kubelet.extractStartups(klog.parseLog(bytes));
    const [first] = startups;
    return [
      startups.map(kubelet.maskSecrets),
      first && kubelet.parseFlagDump(first.flags, { version: pick(VERSIONS) }),
      first && pick(RARELY) && kubelet.checkUpgrade(first, { to: pick(VERSIONS) }),
    ];
  },

  /** A line is an argument. */
  flags(bytes, pick) {
    const [argv, version] = [bytes.toString().split('\n'), pick(VERSIONS)];
    return [
      kubelet.parseKubeletFlags(argv, { version }),
      pick(RARELY) && kubelet.resolveConfig({ version, argv }),
    ];
  },

  gates(bytes, pick) {
    const gates = kubelet.parseFeatureGates(bytes.toString());
    return [gates, kubelet.resolveFeatureGates(gates.value, { version: pick(VERSIONS) })];
  },

  commands: (bytes) => kubelet.parseKubeletCommands(bytes),

  kubelets(bytes, pick) {
    const result = kubelet.parseKubelets(bytes, {
      version: pick([...VERSIONS, '1.19', undefined]),
    });
    const [first, second = first] = result.value ?? [];
    // The table of gates is large, and the target `gates` covers it.
    const kubelets = result.value?.map((snapshot) => ({ ...snapshot, gates: {} }));
    return [
      kubelet.maskSecrets({ ...result, ...(kubelets && { value: kubelets }) }),
      first && pick(RARELY) && kubelet.checkUpgrade(first, { to: pick(VERSIONS) }),
      first &&
        pick(RARELY) && [kubelet.diffKubelets(first, second), kubelet.findChangedSettings(first)],
    ];
  },

  controlPlane(bytes, pick) {
    const result = kubelet.parseControlPlane(bytes, { version: pick([...VERSIONS, undefined]) });
    const components = result.value?.map((snapshot) => ({ ...snapshot, gates: {} }));
    const [first] = components ?? [];
    return [
      { ...result, ...(components && { value: components }) },
      first && pick(RARELY) && kubelet.checkUpgrade(first, { to: pick(VERSIONS) }),
    ];
  },

  /** Form feeds part a drop-in, an environment file and the unit. */
  units(bytes) {
    const [dropIn, environment = '', unit = ''] = bytes.toString().split('\f');
    const files = {
      '/etc/systemd/system/kubelet.service': unit,
      '/etc/systemd/system/kubelet.service.d/10-node.conf': dropIn,
      '/etc/default/kubelet': environment,
    };
    return [kubelet.resolveKubeletUnit({ files }), kubelet.parseKubeletCommands(dropIn, { files })];
  },

  /** Form feeds part the config file and two drop-ins. */
  config(bytes, pick) {
    const [main, ...dropIns] = bytes.toString().split('\f', 3);
    const version = pick(VERSIONS);
    const files = Object.fromEntries([
      ['/config', main],
      ['/d/', ''],
      ...dropIns.map((text, index) => [`/d/${index}.conf`, text]),
    ]);
    const argv = ['--config=/config', ...(dropIns.length > 0 ? ['--config-dir=/d'] : [])];
    const parsed = kubelet.parseKubeletConfig(main, { version });
    const config = parsed.value ?? {};
    return [
      parsed,
      kubelet.resolveConfig({ version, argv, files }),
      kubelet.diffConfigs({}, kubelet.maskSecrets({ config }).config),
      pick(RARELY) && kubelet.checkUpgrade({ config }, { from: version, to: '1.34' }),
    ];
  },

  scalars(bytes) {
    const text = core.decodeText(bytes);
    const [quantity, duration] = [core.parseQuantity(text), core.parseDuration(text)];
    return [
      quantity,
      quantity.ok && core.formatQuantity(core.addQuantities(quantity.value, quantity.value)),
      duration,
      duration.ok && core.formatDuration(duration.value),
      core.unquoteGoString(text),
      core.quoteGoString(text),
      core.parseVersion(text),
      core.maskSecrets(text),
      core.formatDiagnostic({ severity: 'error', code: 'a/b', message: '', line: 1 }, { text }),
      pod.parseImageReference(text),
    ];
  },

  yaml(bytes) {
    const result = parseObjects(bytes);
    const [first] = result.diagnostics;
    return [result, first && core.formatDiagnostic(first, { text: bytes.toString() })];
  },

  stream(bytes, pick) {
    const options = pick([{}, {}, { maxInputSize: 150 }]);
    return {
      whole: streamObjects(bytes, options, bytes.length),
      chunked: streamObjects(bytes, options, pick([1, 7, 61, 2])),
    };
  },

  /** What an editor asks, and a codemod that changes nothing. The oracles compare the two lists. */
  editing(bytes) {
    const documents = parseDocuments(bytes).value;
    // A text without any `kind` may be refused as a log or as binary data, whoever wrote it.
    const whole = documents.map(({ value }) => ({ kind: 'Thing', ...value }));
    const places = documents.map(({ value, locate, stepsAt }) => {
      const range = locate(Object.keys(value).slice(-1));
      return range ? (stepsAt(range.endLine, range.endColumn) ?? null) : null;
    });
    const chunked = parseObjects(formatObjects(whole), { maxDepth: 200 }).value;
    return { places, whole, chunked };
  },

  pods(bytes, pick) {
    const options = { version: pick([undefined, ...VERSIONS]), strict: pick([false, false, true]) };
    const pods = pod.parsePods(bytes, options);
    return [
      pods,
      pod.checkManifests(bytes, options),
      pods.value?.map((one) => describePod(one, options.version)),
    ];
  },

  workloads(bytes, pick) {
    const options = { version: pick([undefined, ...VERSIONS]), strict: pick([false, false, true]) };
    const workloads = pod.parseWorkloads(bytes, options);
    return [
      workloads,
      pod.checkManifests(bytes, options),
      workloads.value?.map((one) => pod.applyWorkloadDefaults(one, options)),
    ];
  },

  security(bytes, pick) {
    const options = {
      level: pick(['baseline', 'restricted']),
      version: pick([undefined, 'v1.0', ...VERSIONS]),
    };
    return (parseObjects(bytes).value ?? []).map((one) => pod.checkPodSecurity(one, options));
  },

  /** The first document is updated with the last. */
  updates(bytes, pick) {
    const { value: objects = [] } = parseObjects(bytes);
    const options = {
      version: pick([undefined, ...VERSIONS]),
      method: pick(['replace', 'apply', 'apply']),
    };
    return pod.validateUpdate(objects[0], objects.at(-1), options);
  },

  /** The text is reviewed as an update of its own first object, and as a file of a folder. */
  manifests(bytes, pick) {
    const options = {
      version: pick([undefined, ...VERSIONS, '1.37']),
      validation: pick(['kubectl', 'strict', 'warn', 'kubectl']),
      security: pick([undefined, undefined, 'restricted', undefined, undefined]),
      against: parseObjects(bytes).value?.slice(0, 1),
    };
    const file = pick(['a.yaml', 'kustomization.yaml', 'templates/a.yaml']);
    return [
      reviewManifests(bytes, options),
      reviewObjects(options.against ?? [], options),
      reviewFiles([{ file, content: bytes, skippable: true }]),
    ];
  },

  collapsed: (bytes) => pod.parsePods(bytes),
};
