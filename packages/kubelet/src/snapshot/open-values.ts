// Reads a start whose files the input writes, and whose values it may leave open.
import type { Diagnostic, JsonValue } from '@kubeparse/core';
import { excerpt, isJsonObject, warningOf } from '@kubeparse/core/internal';
import { documentsIn, wholeInput } from '../config/read/excerpt.js';
import type { ConfigFile } from '../config/resolve/main-file.js';
import { type ReadStart, readStart } from '../config/resolve/read-start.js';
import { UNKNOWN_MARK, type WrittenFiles, filesAfter } from '../files/written.js';
import { type SettingsDescription, originAt } from '../forms/form.js';
import type { NodeFiles } from '../options.js';
import type { KubeletCode } from './snapshot.js';

/** A start without the settings whose values only the node, or Terraform, knows. */
export interface OpenStart {
  readonly start: ReadStart;
  /** The files of the node, after what the input writes. */
  readonly files: NodeFiles;
  /** The configuration that stands in the input itself. */
  readonly config: ConfigFile | undefined;
  /** The dotted paths that were left out of the configuration. */
  readonly openFields: readonly string[];
  readonly diagnostics: readonly Diagnostic<KubeletCode>[];
}

/** Terraform fills these in whatever the quotes around them are. */
const PLACEHOLDER = /\$\{[^}]{1,200}\}/;
const SCRIPT_FORMS: readonly string[] = ['command', 'eks', 'k3s'];

export function readOpenStart(
  kubelet: SettingsDescription,
  minor: number,
  nodeFiles: NodeFiles = {},
): OpenStart {
  const { argv = [], form } = kubelet;
  const written: WrittenFiles = kubelet.written ?? new Map();
  const mayBeTemplate = kubelet.written !== undefined || SCRIPT_FORMS.includes(form);
  const placeholders = new Set<string>();
  const openFields: string[] = [];

  function isOpen(value: JsonValue): boolean {
    if (!mayBeTemplate) return false;
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    const [found] = UNKNOWN_MARK.exec(text) ?? PLACEHOLDER.exec(text) ?? [];
    if (found !== undefined) placeholders.add(found.replace(/^⟦(.*)⟧$/, '$1'));
    return found !== undefined;
  }

  function known(value: JsonValue, path: string): JsonValue {
    if (!isJsonObject(value)) return value;
    const entries = Object.entries(value).flatMap(([key, child]) => {
      const isLeftOut = isOpen(key) || (!isJsonObject(child) && isOpen(child));
      if (isLeftOut) openFields.push(path + key);
      return isLeftOut ? [] : [[key, known(child, `${path}${key}.`)] as const];
    });
    return Object.fromEntries(entries);
  }

  function withoutOpen(file: ConfigFile): ConfigFile {
    const { document } = file;
    if (!document || !kubelet.written) return file;
    return { ...file, document: { ...document, value: known(document.value, '') } };
  }

  function asWritten(file: ConfigFile): ConfigFile {
    const { path = '' } = file;
    const { doubt, text = '' } = written.get(path) ?? written.get(`./${path}`) ?? {};
    if (doubt === 'unknown') return { path, diagnostics: [] };
    if (doubt !== 'appended' || file.document) return withoutOpen(file);
    // The header is in the part of the file that was not supplied.
    const { documents, diagnostics } = documentsIn(wholeInput(text, path));
    return withoutOpen({ path, document: documents[0], diagnostics });
  }

  const unknownWords = new Set(kubelet.unknownWords);
  for (const word of argv) if (!unknownWords.has(word) && isOpen(word)) unknownWords.add(word);
  const files = filesAfter({ ...nodeFiles, ...kubelet.files }, written);
  const read = readStart(argv, minor, files, unknownWords);
  const start = {
    ...read,
    file: read.file && asWritten(read.file),
    dropIns: read.dropIns && { ...read.dropIns, files: read.dropIns.files.map(asWritten) },
    unread: read.unread.filter((path) => !written.get(path)?.doubt),
  };
  const config = kubelet.config && withoutOpen(kubelet.config);
  const diagnostics = Array.from(placeholders, (name) => {
    const message = `the value of ${excerpt(name)} is not known, so the setting that has it is left out`;
    return warningOf('command/unexpanded', message, originAt(kubelet));
  });
  return { start, files, config, openFields, diagnostics };
}

/** Moves a diagnostic from a written file to the line of the input that writes it. */
export function placeInInput<Code extends string>(
  found: Diagnostic<Code>,
  written: WrittenFiles | undefined,
): Diagnostic<Code> {
  const { file: path = '', ...rest } = found;
  const source = found.line === undefined ? undefined : written?.get(path);
  return source ? source.place({ ...rest, ...originAt({ file: source.file }) }) : found;
}
