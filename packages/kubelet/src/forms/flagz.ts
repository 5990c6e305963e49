// The answer of `/flagz`: the FLAG dump without klog around it.
import { isJsonObject } from '@kubeparse/core/internal';
import { splitLines } from '../argv/command.js';
import { type Part, partOf, stringAt } from '../config/part.js';
import type { Excerpt } from '../config/read/excerpt.js';
import { type FoundKubelets, type FlagzDescription, originAt } from './form.js';

const HEADING = /^\s*kubelet flagz\s*$/;
/** The kubelet picks one of four separators at random, to discourage parsing. */
const FLAG = /^([a-z][\w.-]*)(?:: ?|=| |$)(.*)/;

export function readFlagzText({ text, file, place }: Excerpt): FoundKubelets | undefined {
  if (!text.includes('kubelet flagz')) return undefined;
  const kubelets: FlagzDescription[] = [];
  let flags: Map<string, { value: string; line: number }> | undefined;
  for (const [index, content] of splitLines(text).entries()) {
    const origin = place({ ...originAt({ file }), line: index + 1 });
    const [, name, value = ''] = FLAG.exec(content.trim()) ?? [];
    if (HEADING.test(content)) {
      flags = new Map();
      kubelets.push({ form: 'flagz', ...origin, flags });
    } else if (name !== undefined) {
      flags?.set(name.replaceAll('_', '-'), { value, line: origin.line });
    }
  }
  return kubelets.length > 0 ? { kubelets, diagnostics: [] } : undefined;
}

export function readFlagzObject(object: Part): FoundKubelets | undefined {
  const dump = partOf(object, ['flags']);
  const isKubelet =
    stringAt(object, 'kind') === 'Flagz' && stringAt(object, 'metadata.name') === 'kubelet';
  if (!isKubelet || !dump || !isJsonObject(dump.value)) return undefined;
  const flags = Object.entries(dump.value).flatMap(([name, value]) =>
    typeof value === 'string'
      ? [[name, { value, line: dump.locate([name], 'key').line }] as const]
      : [],
  );
  const origin = originAt(object.locate([], 'value'));
  return { kubelets: [{ form: 'flagz', ...origin, flags: new Map(flags) }], diagnostics: [] };
}
