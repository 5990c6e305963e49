// Inputs that write a node's files: a setup script, cloud-init, Butane and Ignition.
import { errorOf } from '@kubeparse/core/internal';
import { noCommand } from '../argv/command.js';
import { looksLikeUnit } from '../argv/systemd/unit-file.js';
import { type Excerpt, documentsIn } from '../config/read/excerpt.js';
import { PROVISIONING_KEY, provision } from '../files/provisioning.js';
import { type ScriptRest, runScript } from '../files/script.js';
import { type Disk, type WrittenFiles, createDisk } from '../files/written.js';
import { FIRST_STATEMENT } from './environment.js';
import { type FoundKubelets, type ReadContext, originAt } from './form.js';
import { readWrittenNode } from './written-node.js';

/** A script without any of these changes no file. */
const WRITE = /<<|>|\b(?:tee|sed|yq|perl|cp|mv|install|curl|wget)\s/;
/** How the first statement of YAML or JSON starts, and that of a script does not. */
const DOCUMENT_STATEMENT = /^\s*(?:---|\{\s*(?:"|$)|[\w.-]+:(?!\S))/;
/** Each kubelet is resolved with all files, so their number is bounded. */
const MAX_FILES = 1000;

export function readSetup(input: Excerpt, context: ReadContext): FoundKubelets | undefined {
  const disk = createDisk(context.files);
  const document = followDocuments(input, disk);
  if (document.refusal) return document.refusal;
  const scripts = document.scripts ?? followScript(input, disk);
  const written = disk.result();
  const hasFiles = countOf(written, scripts) > 0;
  if (!hasFiles && !PROVISIONING_KEY.test(input.text)) return undefined;
  const found = readWithinLimit(input, written, scripts, context);
  // The next reader would take the whole input for one of the units that it writes.
  const writesUnits =
    hasFiles &&
    looksLikeUnit(input.text) &&
    !scripts.some(({ commands }) => looksLikeUnit(commands.text));
  const refusal = { kubelets: [], diagnostics: [{ ...noCommand(true), ...originAt(input) }] };
  return found ?? (writesUnits ? refusal : undefined);
}

/** The parts of user data set up one node, and its scripts run after cloud-init has written its files. */
export function readSetupParts(
  parts: readonly Excerpt[],
  context: ReadContext,
): FoundKubelets | undefined {
  const [first, second] = parts;
  if (!first || !second) return first && context.readInner(first);
  const disk = createDisk(context.files);
  const documents = parts.map((part) => followDocuments(part, disk));
  const broken = documents.find(({ refusal }) => refusal);
  if (broken) return broken.refusal;
  const scripts = parts.flatMap(
    (part, index) => documents[index]?.scripts ?? runScript(part, disk),
  );
  return readWithinLimit(first, disk.result(), scripts, context);
}

const countOf = (written: WrittenFiles, scripts: readonly ScriptRest[]): number =>
  scripts.reduce((sum, { texts }) => sum + texts.length, written.size);

function readWithinLimit(
  input: Excerpt,
  written: WrittenFiles,
  scripts: readonly ScriptRest[],
  context: ReadContext,
): FoundKubelets | undefined {
  if (countOf(written, scripts) <= MAX_FILES) return readWrittenNode(written, scripts, context);
  const message = `the input writes more than ${MAX_FILES} files; split it`;
  return { kubelets: [], diagnostics: [errorOf('input/too-many', message, originAt(input))] };
}

/** The scripts in a document that writes files, or its errors. Other text gives neither. */
function followDocuments(
  input: Excerpt,
  disk: Disk,
): { scripts?: ScriptRest[]; refusal?: FoundKubelets } {
  if (!PROVISIONING_KEY.test(input.text)) return {};
  const isDocument = DOCUMENT_STATEMENT.test(FIRST_STATEMENT.exec(input.text)?.[0] ?? '');
  const isScript = input.text.startsWith('#!');
  if (isScript && !isDocument) return {};
  const { documents, diagnostics } = documentsIn(input);
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  // A broken document would otherwise pass for a script, or for one of the units that it writes.
  if (errors.length > 0 && isDocument) return { refusal: { kubelets: [], diagnostics: errors } };
  if (errors.length > 0 || isScript) return {};
  const scripts = documents.flatMap((document) => provision(document, disk));
  return scripts.length + disk.result().size > 0 ? { scripts } : {};
}

function followScript(input: Excerpt, disk: Disk): ScriptRest[] {
  const isUnit = looksLikeUnit(FIRST_STATEMENT.exec(input.text)?.[0] ?? '');
  return !isUnit && WRITE.test(input.text) ? [runScript(input, disk)] : [];
}
