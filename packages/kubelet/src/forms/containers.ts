// MIME user data, whose parts are texts of their own.
import { errorOf, warningOf } from '@kubeparse/core/internal';
import { splitLines } from '../argv/command.js';
import { stringAt } from '../config/part.js';
import { type Excerpt, documentsIn, excerptAfter, excerptAt } from '../config/read/excerpt.js';
import { decodeBase64 } from '../files/encodings.js';
import { type FoundKubelets, type ReadContext, joinFound, originAt } from './form.js';
import { readSetupParts } from './setup.js';
import { mergeNodeConfigs } from './tool-settings.js';

const BOUNDARY = /^content-type: *multipart\/\w+;\s*boundary="?([^"\r\n;]+)/im;
const NODE_CONFIG_TYPE = /^content-type: *application\/node\.eks\.aws/im;
const SETUP_TYPE = /^content-type: *text\/(?:cloud-|x-shellscript)/im;
const BASE64 = /^content-transfer-encoding: *base64/im;

export function readMime(input: Excerpt, context: ReadContext): FoundKubelets | undefined {
  const boundary = BOUNDARY.exec(input.text)?.[1]?.trim();
  if (boundary === undefined) return undefined;
  const lines = splitLines(input.text);
  const edges = lines.flatMap((line, index) => (line.startsWith(`--${boundary}`) ? index : []));
  const setups: Excerpt[] = [];
  const parts = edges.map((edge, index) => {
    const part = lines.slice(edge + 1, edges[index + 1]);
    const headers = part.findIndex((line) => !/^(?:content-|mime-)[\w-]+:/i.test(line));
    const body = excerptAfter(input, edge + 1 + headers, `${part.slice(headers).join('\n')}\n`);
    const head = part.slice(0, headers).join('\n');
    const read = (text: Excerpt): FoundKubelets | undefined => {
      const skipped = NODE_CONFIG_TYPE.test(head) ? undefined : skipNodeConfig(text);
      if (skipped || !SETUP_TYPE.test(head)) return skipped ?? context.readInner(text);
      setups.push(text);
      return undefined;
    };
    return BASE64.test(head) ? readEncoded(body, read) : read(body);
  });
  parts.push(readSetupParts(setups, context));
  if (!parts.some(Boolean)) return undefined;
  const { kubelets, diagnostics } = mergeNodeConfigs(joinFound(parts));
  // If nothing is left, a skipped part is the reason why the input gives no kubelet.
  const asCause = (found: FoundKubelets['diagnostics'][number]): typeof found =>
    found.code === 'tool/ignored' ? { ...found, severity: 'error' } : found;
  return { kubelets, diagnostics: kubelets.length > 0 ? diagnostics : diagnostics.map(asCause) };
}

function skipNodeConfig(body: Excerpt): FoundKubelets | undefined {
  const [first] = body.text.includes('NodeConfig') ? documentsIn(body).documents : [];
  if (!first || stringAt(first, 'kind') !== 'NodeConfig') return undefined;
  const message =
    'EKS skips this NodeConfig, because its part lacks `Content-Type: application/node.eks.aws`';
  const place = first.locate(['kind'], 'value');
  return { kubelets: [], diagnostics: [warningOf('tool/ignored', message, place)] };
}

function readEncoded(
  body: Excerpt,
  read: (decoded: Excerpt) => FoundKubelets | undefined,
): FoundKubelets | undefined {
  const text = decodeBase64(body.text);
  if (text !== undefined) return read(excerptAt(body, 1, text));
  const message = 'this part is not valid base64, so it was not read';
  const start = body.place({ ...originAt({ file: body.file }), line: 1 });
  return { kubelets: [], diagnostics: [errorOf('input/unknown-form', message, start)] };
}
