import { type Diagnostic, type Result, decodeText, parseVersion } from '@kubeparse/core';
import { errorOf, failure, resultOf } from '@kubeparse/core/internal';
import { type LogEntry, createLogParser, parseLog } from '@kubeparse/klog';
import { noCommand } from '../argv/command.js';
import { toKubeletCommand } from '../argv/log-line.js';
import { findUnknownEscape, splitAtFences, withoutPasteMarks } from '../argv/pasted.js';
import { findInvocation } from '../argv/program.js';
import { readUnit } from '../argv/systemd/resolve-unit.js';
import { LAST_PROCESS } from '../argv/systemd/status.js';
import { type Excerpt, wholeInput } from '../config/read/excerpt.js';
import { componentsTaking } from '../control-plane/flag-table.js';
import { describeCommand, readCommands } from '../forms/commands.js';
import { findFailedRequests } from '../forms/failed-requests.js';
import { type Description, type FoundKubelets, joinFound, originAt } from '../forms/form.js';
import { readText, unknownForm } from '../forms/read-text.js';
import { createKubeletCollector } from './collector.js';
import { snapshotOfFlagz } from './from-dump.js';
import { snapshotOfMetrics } from './from-metrics.js';
import { snapshotOfSettings } from './from-settings.js';
import { MAX_KUBELETS, NO_START_ADVICE } from './missing-starts.js';
import { type SnapshotOptions, forOneCall } from './options.js';
import type { KubeletCode, KubeletSnapshot, ParseKubeletsOptions } from './snapshot.js';
import { withoutClearedState } from './state-files.js';
import { versionStatedIn } from './version.js';

/**
 * A text or its bytes, in any form. `argv` is a command that is already split into words, with or
 * without its program. `unit` is the name or the path of a systemd unit in the option `files`.
 */
export type KubeletInput = string | Uint8Array | { argv: readonly string[] } | { unit: string };

type Kubelets = Result<KubeletSnapshot[], KubeletCode>;

/** A record within this much of the start makes the input a log. */
const HEAD_SIZE = 65_536;
/** Only a log is ever larger. */
const MAX_DOCUMENT_SIZE = 64 * 2 ** 20;
/** A damaged log can have something wrong with every record. */
const MAX_LOG_DIAGNOSTICS = 20;
const SYSTEMCTL_STATUS = /^[ \t>]*CGroup: \//m;

/**
 * Reads the settings of each kubelet in an input, and tells its form by the content: a log, a config
 * file, a unit, a command line, an endpoint's answer, or the manifest of a tool such as kubeadm.
 * What the input does not show is absent from a snapshot, and its `gaps` say why.
 *
 * The function reads no files. It names those that it needs in `missingFiles`; add them to the
 * option `files` and call again. The result is ok if every kubelet accepts its settings.
 *
 * @example
 * ```ts
 * import { parseKubelets } from 'kubeparse/kubelet';
 *
 * const row = 'root 812 1 2 09:15 ? 00:12:01 kubelet --config=/etc/kubelet.yaml --max-pods=58';
 * const [first] = parseKubelets(row).value ?? [];
 * console.log(first?.config.maxPods, first?.config.port); // 58 undefined
 * console.log(first?.missingFiles.join()); // /etc/kubelet.yaml
 *
 * const file = 'apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration';
 * const [second] = parseKubelets(row, { files: { '/etc/kubelet.yaml': file } }).value ?? [];
 * console.log(second?.complete, second?.config.port); // true 10250
 * ```
 * @category Read a kubelet's settings
 */
export function parseKubelets(input: KubeletInput, options: ParseKubeletsOptions = {}): Kubelets {
  const { version, file, files = {} } = options;
  const invalid = version === undefined ? [] : parseVersion(version).diagnostics;
  if (invalid.length > 0) return { ok: false, diagnostics: invalid };
  if (typeof input !== 'string' && 'argv' in input)
    return toSnapshots(readWords(input.argv, file), options);
  if (typeof input !== 'string' && 'unit' in input) {
    const { value, diagnostics } = readUnit({ files, unit: input.unit });
    if (!value) return { ok: false, diagnostics };
    const kubelet = describeCommand(value, { file: input.unit }, diagnostics);
    return toSnapshots({ kubelets: [kubelet], diagnostics: [] }, options);
  }

  if (input.length > MAX_DOCUMENT_SIZE) return readLog(input, options) ?? tooLarge(file);
  const whole = wholeInput(decodeText(input), file);
  if (whole.text.trim() === '')
    return failure('input/empty', 'the input is empty', originAt({ file }));
  const head = whole.text.slice(0, HEAD_SIZE);
  // `systemctl status` ends in lines of the journal, which come too late to show a start.
  const status =
    SYSTEMCTL_STATUS.test(head) || LAST_PROCESS.test(head)
      ? readText(withoutPasteMarks(whole), files, [readCommands])
      : undefined;
  if (status?.kubelets.length) {
    // A command that is all variables shows less than the error in the journal.
    const isBare = status.kubelets.every((one) => one.form === 'unit' && one.argv?.length === 0);
    const logged = isBare ? readLog(input, options) : undefined;
    return logged?.value?.length ? logged : toSnapshots(status, options, whole.text);
  }
  if (isLog(head)) {
    const logged = readLog(input, options) ?? { ok: false, diagnostics: [...unknownForm(whole)] };
    return head.includes('```') ? withOtherBlocks(logged, whole, options) : logged;
  }
  const text = withoutPasteMarks(whole);
  const found = readText(text, files);
  const failures = [...findFailedRequests(text), ...findUnknownEscape(text)];
  if (found?.kubelets.length) {
    return toSnapshots(
      { ...found, diagnostics: [...failures, ...found.diagnostics] },
      options,
      text.text,
    );
  }
  // A kubelet that fails early prints nothing with a klog header.
  const logged = readLog(input, options);
  if (logged?.value?.length) return logged;
  if (failures.length > 0) return { ok: false, diagnostics: failures };
  if (found) return { ok: false, diagnostics: [...found.diagnostics] };
  return logged ?? { ok: false, diagnostics: [...unknownForm(text)] };
}

function isLog(text: string): boolean {
  return parseLog(text.slice(0, HEAD_SIZE), { fields: false }).some(
    (entry) => entry.kind === 'klog' || toKubeletCommand(entry),
  );
}

/** A bug report may have a command or a configuration beside its log. */
function withOtherBlocks(
  logged: Kubelets,
  input: Excerpt,
  options: ParseKubeletsOptions,
): Kubelets {
  const blocks = splitAtFences(input).filter(({ text }, index) => index % 2 === 1 && !isLog(text));
  const found = blocks.map((block) => readText(block, options.files ?? {}));
  const { value } = toSnapshots(joinFound(found), options);
  if (!value) return logged;
  // The other blocks show the settings that a log without a start lacks.
  const own = logged.diagnostics.filter(({ code }) => logged.value ?? code !== 'input/no-startup');
  return resultWith([...(logged.value ?? []), ...value], own);
}

function readWords(words: readonly string[], file: string | undefined): FoundKubelets {
  const invocation =
    words[0]?.startsWith('-') === false ? findInvocation(words) : { argv: [...words] };
  const isOthers = words[0]?.startsWith('-') && componentsTaking(words).length > 0;
  if (!invocation || isOthers) return { kubelets: [], diagnostics: [noCommand(true)] };
  const kubelet = describeCommand(
    { ...invocation, format: 'shell', line: 1 },
    originAt({ file }),
    [],
  );
  return { kubelets: [kubelet], diagnostics: [] };
}

/** The starts in a log; nothing if the input has only lines of other text. */
function readLog(input: string | Uint8Array, options: ParseKubeletsOptions): Kubelets | undefined {
  const [parser, collector] = [createLogParser(), createKubeletCollector(options)];
  const diagnostics: Diagnostic<KubeletCode>[] = [];
  const counts = { error: 0, warning: 0 };
  let records = 0;
  function take(entries: readonly LogEntry[]): void {
    for (const entry of entries) {
      collector.push(entry);
      if (entry.kind === 'text') continue;
      records++;
      for (const found of entry.diagnostics ?? []) {
        // A binary file has scraps of text in it, and so is refused in many pieces.
        const isRepeat =
          found.code === 'klog/binary' && diagnostics.some(({ code }) => code === found.code);
        if (!isRepeat && ++counts[found.severity] <= MAX_LOG_DIAGNOSTICS) {
          diagnostics.push({ ...found, ...originAt({ file: options.file }) });
        }
      }
    }
  }
  for (let at = 0; at < input.length; at += HEAD_SIZE)
    take(parser.push(input.slice(at, at + HEAD_SIZE)));
  take(parser.end());
  const kubelets = collector.result();
  if (kubelets.length > 0) {
    return resultWith(kubelets, [...diagnostics, ...collector.missingStarts(kubelets)]);
  }
  if (diagnostics.some(({ severity }) => severity === 'error')) return { ok: false, diagnostics };
  return records > 0 ? noStartup(options.file) : undefined;
}

function noStartup(file: string | undefined): Kubelets {
  const message = `no kubelet starts in this log: it is of another component, or begins after the start; ${NO_START_ADVICE}`;
  return { ok: false, diagnostics: [errorOf('input/no-startup', message, originAt({ file }))] };
}

function tooLarge(file: string | undefined): Kubelets {
  const message = `the input is not a log, and is larger than ${MAX_DOCUMENT_SIZE / 2 ** 20} MiB; split it`;
  return failure('input/too-large', message, originAt({ file }));
}

/** @param text The input, which may say more about the node than its kubelets' settings do. */
function toSnapshots(
  { kubelets, diagnostics }: FoundKubelets,
  options: ParseKubeletsOptions,
  text = '',
): Kubelets {
  if (kubelets.length === 0) return { ok: false, diagnostics: [...diagnostics] };
  if (kubelets.length > MAX_KUBELETS) {
    const message = `the input describes ${kubelets.length} kubelets, more than ${MAX_KUBELETS}; split it`;
    return failure('input/too-many', message, originAt({ file: options.file }));
  }
  const shared = forOneCall({ ...options, files: withoutClearedState(options.files ?? {}, text) });
  const version = versionStatedIn(text);
  return resultWith(
    kubelets.map((kubelet) =>
      toSnapshot({ ...(version !== undefined && { version }), ...kubelet }, shared),
    ),
    diagnostics,
  );
}

function toSnapshot(kubelet: Description, options: SnapshotOptions): KubeletSnapshot {
  if (kubelet.form === 'flagz') return snapshotOfFlagz(kubelet, options);
  return kubelet.form === 'metrics'
    ? snapshotOfMetrics(kubelet, options)
    : snapshotOfSettings(kubelet, options);
}

/** The result has the diagnostics of all snapshots, and each of them once. */
function resultWith(kubelets: KubeletSnapshot[], own: FoundKubelets['diagnostics']): Kubelets {
  const all = [...own, ...kubelets.flatMap(({ diagnostics }) => diagnostics)];
  return resultOf(kubelets, [
    ...new Map(all.map((found) => [JSON.stringify(found), found])).values(),
  ]);
}
