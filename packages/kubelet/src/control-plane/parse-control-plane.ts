import { type Diagnostic, type Result, decodeText, parseVersion } from '@kubeparse/core';
import { errorOf, failure, resultOf, setOwn } from '@kubeparse/core/internal';
import { parseLog } from '@kubeparse/klog';
import { splitAtFences, withoutPasteMarks } from '../argv/pasted.js';
import { isFlag } from '../argv/program.js';
import { splitHereDocuments } from '../argv/shell/here-documents.js';
import { readUnit } from '../argv/systemd/resolve-unit.js';
import { type Excerpt, excerptAfter, wholeInput } from '../config/read/excerpt.js';
import { originAt } from '../forms/form.js';
import { gapOf, listGaps } from '../gaps.js';
import type { NodeFiles } from '../options.js';
import { defaultVersion } from '../releases.js';
import type { KubeletInput } from '../snapshot/parse-kubelets.js';
import type { KubeletCode } from '../snapshot/snapshot.js';
import { describeCommand, findComponent, readCommands } from './commands.js';
import type { ComponentSnapshot, FoundComponent, ReportProblem } from './component.js';
import { flagNameIn } from './flag-table.js';
import { PLACEHOLDER, explicitGates, resolveComponentGates } from './gates.js';
import { readLog } from './logs.js';
import { readObjects } from './objects.js';

/** What {@link parseControlPlane} may need besides the input. */
export interface ParseControlPlaneOptions {
  /** The version of each component whose input states none, such as `1.34`. */
  version?: string | undefined;
  /** A name for the input, for snapshots and diagnostics to carry. */
  file?: string | undefined;
  /** Units and the environment files that they name. */
  files?: NodeFiles | undefined;
}

const MAX_INPUT_SIZE = 64 * 2 ** 20;
const MAX_COMPONENTS = 5000;
/** A text with one of these is meant to hold a component, so it matters if it is broken YAML. */
const MEANT_AS_YAML =
  /^[ \t"-]{0,40}(?:(?:extraArgs|extra_args|kube-[a-z-]{5,18}-arg\+?|kube_\w{1,40}_(?:args|gates))"?:|kube-(?:apiserver|controller-manager|scheduler|proxy)"?,?\r?$)/m;
/** `systemctl cat` names each unit that it prints. */
const UNIT_HEADING = /^(?=# \/\S{1,200}\.service\r?$)/m;

/**
 * Reads the flags and gates of each API server, controller manager, scheduler and kube-proxy in an
 * input: Pods, units, command lines, FLAG dumps, or the settings of an installer such as kubeadm.
 * Finding none is the error `input/no-component`. Whether a release takes the flags and gates is a
 * question for `checkUpgrade`.
 *
 * @example
 * ```ts
 * import { checkUpgrade, parseControlPlane } from 'kubeparse/kubelet';
 *
 * const command = 'kube-apiserver --cloud-provider=external';
 * for (const server of parseControlPlane(command, { version: '1.32' }).value ?? []) {
 *   console.log(checkUpgrade(server, { to: '1.33' }).diagnostics[0]?.code); // flag/removed
 * }
 * ```
 * @category Check an upgrade
 */
export function parseControlPlane(
  input: KubeletInput,
  options: ParseControlPlaneOptions = {},
): Result<ComponentSnapshot[], KubeletCode | 'input/no-component'> {
  const { version, file } = options;
  const invalid = version === undefined ? [] : parseVersion(version).diagnostics;
  if (invalid.length > 0) return { ok: false, diagnostics: invalid };
  const place = originAt({ file });
  if ((typeof input === 'string' || 'length' in input) && input.length > MAX_INPUT_SIZE) {
    return failure('input/too-large', 'the input is larger than 64 MiB; split it', place);
  }
  const diagnostics: Diagnostic<KubeletCode>[] = [];
  const report: ReportProblem = (problem) => diagnostics.push({ ...place, ...problem });
  const found = readInput(input, options, report);
  if (found.length > MAX_COMPONENTS) {
    const message = `the input describes more than ${MAX_COMPONENTS} components; split it`;
    return failure('input/too-many', message, place);
  }
  if (found.length > 0) {
    return resultOf(
      found.map((one) => toSnapshot(one, version, report)),
      diagnostics,
    );
  }
  const message =
    'the input has no flags of an API server, a controller manager, a scheduler or a kube-proxy';
  return {
    ok: false,
    diagnostics: [...diagnostics, errorOf('input/no-component', message, place)],
  };
}

function readInput(
  input: KubeletInput,
  { file, files = {} }: ParseControlPlaneOptions,
  report: ReportProblem,
): FoundComponent[] {
  if (typeof input !== 'string' && 'argv' in input) {
    const invocation = isFlag(input.argv[0])
      ? { argv: [...input.argv] }
      : findComponent(input.argv);
    return invocation
      ? describeCommand({ ...invocation, format: 'shell', ...originAt({ file }), line: 1 })
      : [];
  }
  if (typeof input !== 'string' && 'unit' in input) {
    const { value, diagnostics } = readUnit({ files, unit: input.unit }, findComponent);
    for (const problem of value ? diagnostics : []) report(problem);
    return value ? describeCommand(value) : [];
  }
  const text = decodeText(input);
  const logged = readLog(text, file);
  if (logged.length > 0) return logged;
  // A log may quote a command, as sudo's does, without that command running.
  const isLog = parseLog(text.slice(0, 4096), { fields: false }).some(
    ({ kind }) => kind === 'klog',
  );
  if (isLog && !text.includes('CGroup: /')) return [];
  return splitAtFences(withoutPasteMarks(wholeInput(text, file))).flatMap((part) => {
    const { documents, rest } = splitHereDocuments(part.text);
    const inner = documents.map((document) =>
      excerptAfter(part, document.linesBefore, document.text),
    );
    // A Pod's own script may have a here-document.
    const isOneText = inner.length === 0 || readObjects(part, () => undefined).length > 0;
    const texts = isOneText ? [part] : [{ ...part, text: rest }, ...inner];
    return texts.flatMap((one) => readText(one, files, report));
  });
}

function readText(input: Excerpt, files: NodeFiles, report: ReportProblem): FoundComponent[] {
  const problems: Diagnostic<KubeletCode>[] = [];
  const objects = readObjects(input, (problem) => problems.push(problem));
  if (objects.length > 0 || MEANT_AS_YAML.test(input.text)) {
    for (const problem of problems) report(problem);
    return objects;
  }
  let linesBefore = 0;
  return input.text.split(UNIT_HEADING).flatMap((text) => {
    const unit = excerptAfter(input, linesBefore, text);
    linesBefore += text.split('\n').length - 1;
    return readCommands(unit, files, report);
  });
}

function toSnapshot(
  found: FoundComponent,
  fallback: string | undefined,
  report: ReportProblem,
): ComponentSnapshot {
  const { component, form, version = fallback } = found;
  const flags = flagsIn(found.argv);
  const hidesFlags = found.argv.some(
    (word, index) => word.startsWith('$') && !/^-[^=]*$/.test(found.argv[index - 1] ?? ''),
  );
  const gaps = listGaps([
    ...found.gaps,
    (hidesFlags || PLACEHOLDER.test(flags['feature-gates'] ?? '')) &&
      gapOf('unknown-value', 'a variable whose value is not known may hold more flags or gates'),
    component === 'kube-proxy' &&
      Boolean(flags.config) &&
      gapOf('unread-file', 'the file of `--config` may set more gates; give it as an input too'),
  ]);
  const origin = originAt(found);
  for (const problem of explicitGates({ component, flags }).diagnostics)
    report({ ...problem, ...origin });
  const all = resolveComponentGates({ component, flags }, version ?? defaultVersion()).value ?? {};
  const known = Object.entries(all).filter(
    ([, { setBy }]) => setBy === 'explicit' || (gaps.complete && version !== undefined),
  );
  return {
    component,
    form,
    ...origin,
    ...(version !== undefined && { version }),
    flags,
    givenFlags: found.givenFlags ?? Object.keys(flags),
    gates: Object.fromEntries(known),
    ...gaps,
  };
}

/** These programs take no positional words, so a word after a flag without `=` is its value. */
function flagsIn(argv: readonly string[]): Record<string, string> {
  const flags: Record<string, string> = {};
  for (const [index, word] of argv.entries()) {
    const name = flagNameIn(word);
    if (name === undefined) continue;
    const next = argv[index + 1];
    const apart = next === undefined || isFlag(next) ? 'true' : next;
    const value = word.includes('=') ? word.slice(word.indexOf('=') + 1) : apart;
    const earlier =
      name === 'feature-gates' || name === 'emulated-version' ? flags[name] : undefined;
    setOwn(flags, name, earlier ? `${earlier},${value}` : value);
  }
  return flags;
}
