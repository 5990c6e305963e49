// Tells the forms apart by their content, and says why a text is none of them.
import type { Diagnostic } from '@kubeparse/core';
import { errorOf, excerpt } from '@kubeparse/core/internal';
import { splitAtFences } from '../argv/pasted.js';
import { PROMPT } from '../argv/shell/script.js';
import { looksLikeUnit } from '../argv/systemd/unit-file.js';
import { stringAt } from '../config/part.js';
import { type Excerpt, documentsIn } from '../config/read/excerpt.js';
import { commentHint } from '../config/read/kubelet-file.js';
import type { NodeFiles } from '../options.js';
import type { KubeletCode } from './names.js';
import { refuseBottlerocket } from './bottlerocket.js';
import { readCommands } from './commands.js';
import { readConfigzAnswers } from './configz.js';
import { readMime } from './containers.js';
import { readEnvironment } from './environment.js';
import { readFlagzText } from './flagz.js';
import {
  type FormReader,
  type FoundKubelets,
  type ReadContext,
  joinFound,
  originAt,
} from './form.js';
import { readMetrics } from './metrics.js';
import { readObjects } from './objects.js';
import { TEMPLATE_LINE, TEMPLATE_MARK, isTemplated } from './placeholders.js';
import { readSetup } from './setup.js';

const FORMS =
  "the forms that can be read are a kubelet's log, config file, ConfigMap, unit, environment file, command line and process list; its /configz, /flagz and /metrics; and the settings of kubeadm, Cluster API, kind, EKS, eksctl, Karpenter, k0s, k3s, rke2, RKE, Rancher, kOps, kubespray, Talos, OpenShift and GKE";
/** A field that shows the text to be meant as YAML or JSON. */
const MANIFEST_FIELD =
  /(?:^|[\s{,])["']?(?:apiVersion|kind|kubeletconfig|kubelet-arg\+?|KUBELET_ARGS)["']?[ \t]*:|^machine:/m;
/** A value that cloud-init fills in on the node. Finished manifests of Cluster API have these. */
const CLOUD_INIT_VALUE = /\{\{ ?(?:ds|v1)\./g;
/** How many texts may lie inside one another: user data, a MIME part, a here-document. */
const MAX_DEPTH = 4;
/** A text without this word holds no settings, so it is no loss if it cannot be read. */
const MENTION = /kubelet/i;

/** The more particular forms come first. */
const READERS: readonly FormReader[] = [
  readFlagzText,
  readMetrics,
  readConfigzAnswers,
  readObjects,
  readMime,
  readSetup,
  refuseManifest,
  refuseBottlerocket,
  refuseTemplate,
  readCommands,
  readEnvironment,
];

/** The kubelets in a text that is not a log; nothing if it is of no known form. */
export function readText(
  input: Excerpt,
  files: NodeFiles,
  readers = READERS,
): FoundKubelets | undefined {
  const parts = splitAtFences(input);
  if (parts.length === 1) return readPart(input, files, readers);
  // The prose before an answer of `/configz` names its node.
  const answers = parts.map((part) => readConfigzAnswers(part));
  const all = parts.map((part, index) => {
    const found = answers[index] ? undefined : readPart(part, files, readers);
    const isRelevant = index % 2 === 1 && MENTION.test(part.text);
    return found?.kubelets.length || isRelevant ? found : undefined;
  });
  if (answers.some(Boolean)) all.unshift(readConfigzAnswers(input));
  return all.some(Boolean) ? joinFound(all) : undefined;
}

function readPart(
  input: Excerpt,
  files: NodeFiles,
  readers: readonly FormReader[],
): FoundKubelets | undefined {
  const found = readAtDepth(input, { files }, 0, readers);
  if (found?.kubelets.length || input.text.search(PROMPT) === -1) return found;
  // A copy of a terminal has the command that printed the text, and the next prompt.
  const text = input.text.replace(/^.+/gm, (line) => (`${line} `.search(PROMPT) === 0 ? '' : line));
  const printed = readAtDepth({ ...input, text }, { files }, 0, readers);
  return printed?.kubelets.length ? printed : found;
}

function readAtDepth(
  input: Excerpt,
  settings: Omit<ReadContext, 'readInner'>,
  depth: number,
  readers = READERS,
): FoundKubelets | undefined {
  if (depth > MAX_DEPTH) return MENTION.test(input.text) ? tooDeep(input) : undefined;
  const context: ReadContext = {
    ...settings,
    readInner: (inner, changes) => readAtDepth(inner, { ...settings, ...changes }, depth + 1),
  };
  let refusal: FoundKubelets | undefined;
  for (const read of readers) {
    const found = read(input, context);
    if (!found) continue;
    const isBroken = found.diagnostics.some(({ severity }) => severity === 'error');
    const isTemplate = found.kubelets.some(isTemplated) || (isBroken && hasTemplateMark(input));
    if (isTemplate) return templateRefusal(input);
    // A unit without a command may still set variables.
    if (found.kubelets.length > 0 || read !== readCommands) return found;
    refusal = found;
  }
  return refusal;
}

function tooDeep({ file, place }: Excerpt): FoundKubelets {
  const message = `this text lies inside more than ${MAX_DEPTH} others, so it was not read; give it as an input of its own`;
  const start = place(originAt({ file, line: 1 }));
  return { kubelets: [], diagnostics: [errorOf('input/too-deep', message, start)] };
}

/** YAML or JSON that no reader knew. It may still hold a unit, as a playbook can. */
function refuseManifest(input: Excerpt): FoundKubelets | undefined {
  if (!MANIFEST_FIELD.test(input.text) || looksLikeUnit(input.text)) return undefined;
  const { documents, diagnostics } = documentsIn(input);
  const [first] = documents;
  if (diagnostics.some(({ severity }) => severity === 'error'))
    return { kubelets: [], diagnostics };
  const kind = first ? stringAt(first, 'kind') : '';
  const hint = first ? commentHint(first.value) : '';
  if (!first || (kind === '' && hint === '')) return undefined;
  const subject = kind === 'Config' ? 'a kubeconfig' : `this ${kind ? excerpt(kind) : 'text'}`;
  const message = `${subject} holds no kubelet settings that can be read${hint}; ${FORMS}`;
  return {
    kubelets: [],
    diagnostics: [errorOf('config/wrong-kind', message, first.locate(['kind'], 'value'))],
  };
}

function refuseTemplate(input: Excerpt): FoundKubelets | undefined {
  return TEMPLATE_LINE.test(input.text) ? templateRefusal(input) : undefined;
}

const hasTemplateMark = ({ text }: Excerpt): boolean =>
  TEMPLATE_MARK.test(text.replace(CLOUD_INIT_VALUE, '')) || TEMPLATE_LINE.test(text);

function templateRefusal({ text, file, place }: Excerpt): FoundKubelets {
  const index = text
    .split('\n')
    .findIndex(
      (line) => !/^\s*#/.test(line) && (TEMPLATE_MARK.test(line) || TEMPLATE_LINE.test(line)),
    );
  const message = `this is a template, so its values are not known yet; render it first; ${FORMS}`;
  const start = place({ ...originAt({ file }), line: Math.max(index, 0) + 1 });
  return { kubelets: [], diagnostics: [errorOf('input/template', message, start)] };
}

/** Why a text is refused that is neither a log nor of any other form. */
export function unknownForm(input: Excerpt): readonly Diagnostic<KubeletCode>[] {
  if (hasTemplateMark(input)) return templateRefusal(input).diagnostics;
  const message = `this is not a log with klog records, and it has no kubelet settings in a known form; ${FORMS}`;
  return [errorOf('input/unknown-form', message, originAt({ file: input.file }))];
}
