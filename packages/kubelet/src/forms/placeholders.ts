// Templates, and values that something else fills in before a kubelet gets them.
import type { Diagnostic, JsonValue } from '@kubeparse/core';
import { excerpt, isJsonObject, warningOf } from '@kubeparse/core/internal';
import { type WrittenFile, markUnknown } from '../files/written.js';
import type { KubeletCode } from './names.js';
import { type Description, type SettingsDescription, describesSettings, originAt } from './form.js';

/** How an action starts in a Go, Jinja or ERB template. */
export const TEMPLATE_MARK = /\{\{|\{%|<%[=-]/;
/** A line that only a template has, Terraform's included. */
export const TEMPLATE_LINE =
  /^[ \t]*(?:\{\{|\{%|<%|%\{|(?:ExecStart|Environment|EnvironmentFile)=.*\{\{)|\s--[\w-]{1,60}[= ]<%/m;
/** A variable of a shell, of Terraform or of clusterctl. */
const VARIABLE = /\$(?:\{[^}]{0,200}\}?|\(|[A-Z_]\w*)/;
/** Cluster API leaves these to cloud-init, which fills them in on the node. */
const VARIABLE_OR_CLOUD_INIT = /\$(?:\{[^}]{0,200}\}?|\(|[A-Z_]\w*)|\{\{[^}]{0,200}\}*/;

/** Whether the settings themselves hold a template's actions. */
export function isTemplated(kubelet: Description): boolean {
  if (!describesSettings(kubelet)) return false;
  const { form, argv = [], config } = kubelet;
  const values = [form === 'cluster-api' ? [] : argv, config?.document?.value];
  return TEMPLATE_MARK.test(JSON.stringify(values));
}

/** Marks the flags that hold a variable as unknown, and leaves out such fields. */
export function withoutPlaceholders(kubelet: SettingsDescription): SettingsDescription {
  const pattern = kubelet.form === 'cluster-api' ? VARIABLE_OR_CLOUD_INIT : VARIABLE;
  const found = new Set<string>();
  function isOpen(value: JsonValue): boolean {
    if (Array.isArray(value)) return value.some(isOpen);
    const placeholder = typeof value === 'string' ? pattern.exec(value)?.[0] : undefined;
    if (placeholder !== undefined) found.add(placeholder);
    return placeholder !== undefined;
  }
  function known(value: JsonValue): JsonValue {
    if (!isJsonObject(value)) return isOpen(value) ? {} : value;
    const entries = Object.entries(value).filter(([, child]) => !isOpen(child));
    return Object.fromEntries(entries.map(([key, child]) => [key, known(child)]));
  }

  const { argv = [], config } = kubelet;
  const unknownWords = [...(kubelet.unknownWords ?? []), ...argv.filter(isOpen)];
  const document = config?.document && { ...config.document, value: known(config.document.value) };
  const warnings = Array.from(found, (placeholder): Diagnostic<KubeletCode> => {
    const message = `the value of ${excerpt(placeholder)} is not known, so the setting that has it is left out`;
    return warningOf('command/unexpanded', message, originAt(kubelet));
  });
  return {
    ...kubelet,
    unknownWords,
    config: config && { ...config, document },
    diagnostics: [...kubelet.diagnostics, ...warnings],
  };
}

/** Terraform's variables have small letters, unlike those that units define. */
const TERRAFORM_VARIABLE = /(?<!\$)\$\{([a-z][\w.]{0,80})\}/g;
/** A value that stands for whole lines, and so for any settings. */
const UNKNOWN_LINE = /(?<!\\\n)^[ \t]*⟦[\w.]+⟧[ \t]*$/gm;

/** Marks what Terraform fills in before systemd sees a unit, and takes out the unknown lines. */
export function withUnknownsMarked(file: WrittenFile, isUnit: boolean): WrittenFile {
  const defined = new Set(isUnit ? file.text.match(/(?<![\w-])\w+(?==)/g) : []);
  const marked = file.text.replace(TERRAFORM_VARIABLE, (variable, name: string) =>
    isUnit && !defined.has(name) ? markUnknown(name) : variable,
  );
  const text = marked.replace(UNKNOWN_LINE, '');
  if (text === marked) return { ...file, text };
  return { ...file, text, doubt: text.trim() === '' ? 'unknown' : (file.doubt ?? 'conditional') };
}
