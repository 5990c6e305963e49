// Besides C0 and C1: the line separators, and the marks that reorder the text around them.
const CONTROLS = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
const SHORT_FORMS: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/**
 * Escapes control characters, line breaks included, so that text from a log or a manifest
 * cannot move a terminal's cursor, recolour it or forge a line. For display: it is not reversible.
 *
 * @example
 * ```ts
 * import { escapeControls } from 'kubeparse/core';
 *
 * console.log(escapeControls('\u001b[2Jgone')); // \u001b[2Jgone
 * ```
 * @category Show diagnostics
 */
export function escapeControls(text: string): string {
  return text.replace(
    CONTROLS,
    (control) =>
      SHORT_FORMS[control] ?? `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
