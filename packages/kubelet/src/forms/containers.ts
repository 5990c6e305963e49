// Texts that hold other texts: MIME user data, and scripts with here-documents.
import { decodeText } from '@kubeparse/core';
import { errorOf, warningOf } from '@kubeparse/core/internal';
import { splitLines } from '../argv/command.js';
import { splitHereDocuments } from '../argv/shell/here-documents.js';
import { stringAt } from '../config/part.js';
import { type Excerpt, documentsIn, excerptAfter } from '../config/read/excerpt.js';
import {
  type Description,
  type Found,
  type ReadContext,
  describesSettings,
  joinFound,
  originAt,
} from './form.js';
import { withoutPlaceholders } from './placeholders.js';
import { mergeNodeConfigs } from './tool-settings.js';

const BOUNDARY = /^content-type: *multipart\/\w+;\s*boundary="?([^"\r\n;]+)/im;
const NODE_CONFIG_TYPE = /^content-type: *application\/node\.eks\.aws/im;
const BASE64 = /^content-transfer-encoding: *base64/im;
const FILE_GAP =
  'the script writes this configuration, and the kubelet may have other files and flags';

export function readMime(input: Excerpt, context: ReadContext): Found | undefined {
  const boundary = BOUNDARY.exec(input.text)?.[1]?.trim();
  if (boundary === undefined) return undefined;
  const lines = splitLines(input.text);
  const edges = lines.flatMap((line, index) => (line.startsWith(`--${boundary}`) ? index : []));
  const parts = edges.map((edge, index) => {
    const part = lines.slice(edge + 1, edges[index + 1]);
    const headers = part.findIndex((line) => !/^(?:content-|mime-)[\w-]+:/i.test(line));
    const body = excerptAfter(input, edge + 1 + headers, `${part.slice(headers).join('\n')}\n`);
    const head = part.slice(0, headers).join('\n');
    const read = (text: Excerpt): Found | undefined =>
      (NODE_CONFIG_TYPE.test(head) ? undefined : skipNodeConfig(text)) ?? context.readInner(text);
    return BASE64.test(head) ? readEncoded(body, read) : read(body);
  });
  if (!parts.some(Boolean)) return undefined;
  const { kubelets, diagnostics } = mergeNodeConfigs(joinFound(parts));
  // If nothing is left, a skipped part is the reason why the input gives no kubelet.
  const asCause = (found: Found['diagnostics'][number]): typeof found =>
    found.code === 'tool/ignored' ? { ...found, severity: 'error' } : found;
  return { kubelets, diagnostics: kubelets.length > 0 ? diagnostics : diagnostics.map(asCause) };
}

function skipNodeConfig(body: Excerpt): Found | undefined {
  const [first] = body.text.includes('NodeConfig') ? documentsIn(body).documents : [];
  if (!first || stringAt(first, 'kind') !== 'NodeConfig') return undefined;
  const message =
    'EKS skips this NodeConfig, because its part lacks `Content-Type: application/node.eks.aws`';
  const place = first.locate(['kind'], 'value');
  return { kubelets: [], diagnostics: [warningOf('tool/ignored', message, place)] };
}

function readEncoded(
  { text, file, place }: Excerpt,
  read: (decoded: Excerpt) => Found | undefined,
): Found | undefined {
  const start = place({ ...originAt({ file }), line: 1 });
  try {
    const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
    // The decoded lines are not in the input, so all of them stand at the start of the part.
    const atStart: Excerpt['place'] = (inner) =>
      inner.file === file ? { ...inner, ...start, endLine: start.line } : inner;
    return read({ text: decodeText(bytes), file, place: atStart });
  } catch (error) {
    if (!(error instanceof Error) || error.name !== 'InvalidCharacterError') throw error;
    const message = 'this part is not valid base64, so it was not read';
    return { kubelets: [], diagnostics: [errorOf('input/unknown-form', message, start)] };
  }
}

/** A script that writes a unit, a config file or a tool's file. The unit finds the files beside it. */
export function readHereDocuments(input: Excerpt, context: ReadContext): Found | undefined {
  if (!input.text.includes('<<')) return undefined;
  const { rest, documents } = splitHereDocuments(splitLines(input.text).join('\n'));
  if (documents.length === 0) return undefined;
  const written = Object.fromEntries(
    documents.flatMap(({ path, text, hasExpansions }) =>
      path && !hasExpansions ? [[path, text]] : [],
    ),
  );
  const files = { ...context.files, ...written };
  const inner = documents.flatMap(({ text, linesBefore, hasExpansions }) => {
    const excerpt = excerptAfter(input, linesBefore, text);
    const found = context.readInner(excerpt, { files, hasShellVariables: hasExpansions });
    // Most scripts also write files that have nothing to do with the kubelet.
    if (!found?.kubelets.length) return onlyUnread(found) ?? [];
    return { ...found, kubelets: found.kubelets.map((one) => asWritten(one, hasExpansions)) };
  });
  const outer = context.readInner({ ...input, text: rest }, { files });
  const { kubelets, diagnostics } = joinFound([
    outer?.kubelets.length ? outer : onlyUnread(outer),
    ...inner,
  ]);
  if (kubelets.length + diagnostics.length === 0) return undefined;
  const withFiles = kubelets.map((one) =>
    describesSettings(one) ? { ...one, files: { ...written, ...one.files } } : one,
  );
  // A file that a command line names is part of that kubelet, and not one more.
  const named = new Set(
    kubelets.flatMap((one) => (describesSettings(one) ? (one.argv ?? []) : [])),
  );
  const isNamed = Object.keys(written).some(
    (path) => named.has(path) || named.has(`--config=${path}`),
  );
  return { kubelets: withFiles.filter(({ form }) => !isNamed || form !== 'config'), diagnostics };
}

function onlyUnread(found: Found | undefined): Found | undefined {
  return found?.diagnostics.some(({ code }) => code === 'input/too-deep') ? found : undefined;
}

function asWritten(kubelet: Description, hasExpansions: boolean): Description {
  if (kubelet.form !== 'config') return kubelet;
  const config = kubelet.config && { ...kubelet.config, path: undefined };
  const part = { ...kubelet, config, gaps: [FILE_GAP] };
  return hasExpansions ? withoutPlaceholders(part) : part;
}
