import type { Diagnostic, JsonValue, Result } from '@kubeparse/core';
import { failure, isJsonObject, resultOf, warningOf } from '@kubeparse/core/internal';
import { type SourceValue, type Steps, partAt, readDocuments } from '@kubeparse/yaml/internal';
import type { KubeletConfiguration } from '../../generated/configuration.js';
import { releaseOf } from '../../releases.js';
import { ROOT, fieldTypesOf } from '../fields.js';
import { asConfig } from '../settings.js';
import type { ConfigCode } from '../types.js';
import { decodeDocument, toConfigDiagnostics } from './decode.js';
import { commentHint, emptyFile, headerProblem } from './kubelet-file.js';

/** How {@link parseKubeletConfig} judges and names its input. */
export interface ParseKubeletConfigOptions {
  /** Leaves out, with a warning, the fields that this release lacks. Default: all are known. */
  version?: string | undefined;
  /** Your name for the input, copied to the `file` of each diagnostic. */
  file?: string | undefined;
  /** Makes unknown, unavailable and duplicate fields errors. Default: false. */
  strict?: boolean | undefined;
}

type ConfigResult = Result<KubeletConfiguration, ConfigCode>;

/** Where in a document a configuration is: as a map, or as the text in a ConfigMap. */
interface Candidate {
  source: SourceValue;
  at: Steps;
  form: 'file' | 'configz' | 'text';
}

/**
 * Reads a configuration from a YAML or JSON file, `/configz` output, kubeadm's `kubelet-config`
 * ConfigMap or a kubeadm file with several documents. It keeps what was written, unknown fields
 * too, and neither adds defaults nor validates: {@link resolveConfig} does that.
 *
 * @example
 * ```ts
 * import { parseKubeletConfig } from 'kubeparse/kubelet';
 *
 * const { value, diagnostics } = parseKubeletConfig('{"kubeletconfig": {"maxPods": 58, "prot": 1}}');
 * console.log(value?.maxPods); // 58
 * console.log(diagnostics[0]?.message); // KubeletConfiguration has no field `prot`; did you mean `port`?
 * ```
 * @category Read a kubelet's settings
 */
export function parseKubeletConfig(
  input: string | Uint8Array,
  options: ParseKubeletConfigOptions = {},
): Result<KubeletConfiguration, ConfigCode> {
  if (options.version === undefined) return readInput(input, options, undefined, true);
  const release = releaseOf(options.version, 'kubelet settings');
  if (!release.ok) return { ok: false, diagnostics: release.diagnostics };
  return after(release.diagnostics, readInput(input, options, release.value, true));
}

function readInput(
  input: string | Uint8Array,
  options: ParseKubeletConfigOptions,
  minor: number | undefined,
  mayBeWrapped: boolean,
): ConfigResult {
  const { file, strict } = options;
  const { documents, diagnostics: found } = readDocuments(input, {
    file,
    mergeJsonDuplicates: true,
  });
  const diagnostics = toConfigDiagnostics(found);
  const [chosen, other] = documents
    .flatMap(candidatesIn)
    .filter(({ form }) => mayBeWrapped || form !== 'text');
  if (!chosen) {
    if (diagnostics.some(({ severity }) => severity === 'error')) return { ok: false, diagnostics };
    if (!documents[0]) return { ok: false, diagnostics: [emptyFile(file)] };
    const message = `expected a ${ROOT}, \`/configz\` output or a ConfigMap with the key \`kubelet\`${commentHint(documents[0].value)}`;
    return failure('config/wrong-kind', message, documents[0].locate(['kind'], 'value'));
  }
  if (other) {
    const message = 'the input has more than one configuration, and only the first is read';
    const place = other.source.locate(other.at, 'key');
    diagnostics.push(warningOf('config/ignored-document', message, place));
  }

  const { source, at, form } = chosen;
  const part = partAt(source.value, at) ?? null;
  if (typeof part === 'string') {
    const inner = readInput(part, options, minor, false);
    const moved = inner.diagnostics.map((diagnostic) => moveInto(chosen, diagnostic));
    return after(diagnostics, { ...inner, diagnostics: moved });
  }
  const problem = form === 'file' ? headerProblem(part) : undefined;
  if (problem) {
    const place = source.locate([...at, problem.field], 'value');
    const warning = warningOf('config/wrong-kind', problem.message, place);
    diagnostics.push(strict ? { ...warning, severity: 'error' } : warning);
  }
  const decoded = decodeDocument(source, { minor, unknownFields: 'keep', strict, at });
  return resultOf(asConfig(decoded.value), diagnostics.concat(decoded.diagnostics));
}

function candidatesIn(source: SourceValue): Candidate[] {
  const items = partAt(source.value, ['items']);
  const places: Steps[] = Array.isArray(items) ? items.map((_, index) => ['items', index]) : [[]];
  return places.flatMap((at): Candidate[] => {
    const object = partAt(source.value, at);
    if (!isJsonObject(object)) return [];
    if (isJsonObject(object.kubeletconfig)) {
      return [{ source, at: [...at, 'kubeletconfig'], form: 'configz' }];
    }
    if (typeof partAt(object, ['data', 'kubelet']) === 'string') {
      return [{ source, at: [...at, 'data', 'kubelet'], form: 'text' }];
    }
    const isConfig = object.kind === ROOT || (object.kind === undefined && hasKnownField(object));
    return isConfig ? [{ source, at, form: 'file' }] : [];
  });
}

function hasKnownField(object: Record<string, JsonValue>): boolean {
  const fieldTypes = fieldTypesOf(ROOT) ?? {};
  return Object.keys(object).some(
    (name) => name !== 'apiVersion' && Object.hasOwn(fieldTypes, name),
  );
}

/** Gives a diagnostic about a ConfigMap's text its place in the ConfigMap. */
function moveInto(
  { source, at }: Candidate,
  inner: Diagnostic<ConfigCode>,
): Diagnostic<ConfigCode> {
  const { line = 1, column, endLine, endColumn, ...rest } = inner;
  const outer = source.locate(at, 'value');
  // Only a literal block keeps its lines; how far they are indented is not known here.
  const isBlock = source.written(at)?.startsWith('|') === true;
  return isBlock ? { ...rest, line: outer.line + line } : { ...rest, ...outer };
}

function after(earlier: readonly Diagnostic<ConfigCode>[], result: ConfigResult): ConfigResult {
  const diagnostics = earlier.concat(result.diagnostics);
  return result.value ? resultOf(result.value, diagnostics) : { ok: false, diagnostics };
}
