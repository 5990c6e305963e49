import { type Diagnostic, decodeText } from '@kubeparse/core';

/**
 * Rewrites a message about a config file so that it does not quote a credential. A syntax error has
 * no path, so any quoted word may be a credential if the file has a field for them.
 */
export function withoutSecret<Code extends string>(
  diagnostic: Diagnostic<Code>,
  fileHasSecrets = false,
): Diagnostic<Code> {
  const { code, path, message } = diagnostic;
  const isSecret = path === undefined ? fileHasSecrets : path.startsWith('staticPodURLHeader');
  if (!isSecret || !/`[^`\s]*\w/.test(message)) return diagnostic;
  const fault =
    code === 'config/wrong-type'
      ? 'expected a list of strings for each header, as in `Name: ["value"]`'
      : 'the YAML here is wrong or doubtful; it is not quoted, as it may be a credential';
  return { ...diagnostic, message: fault };
}

export const mayHaveSecrets = (input: string | Uint8Array): boolean =>
  /staticPodURL(?:Header|[^\n]{0,999}@)/.test(decodeText(input));
