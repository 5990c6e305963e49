// Whether a part of a document may be shown. In broken text a value cannot be matched with its key,
// so the answer is about the document as a whole.
import { findSecretName } from './names.js';
import { maskShapes } from './shapes.js';

/** A longer document is not searched, and so is not known to be safe. */
const MAX_LENGTH = 1_048_576;

/** The ways in which a manifest says where a credential is, without holding it. */
const REFERENCES: readonly RegExp[] = [
  /\bname"?: *"?[\w.-]{1,200}["\s,]+valueFrom/g,
  /\bname"?: *"?[a-z\d.-]{1,200}(?=["\s,]*(?:$|[}\]]|- |(?:key|mountPath|secret|spec|namespace|labels)"?:))/g,
  /(?<![\w.-])(?:secret|serviceAccountToken|authorization)"?:(?= *(?:\{|\r?\n *\w+:))/g,
  /(?<![\w.-])(?:key|path|subPath|mountPath|secretName)"?: *"?[\w./-]+(?![\w./-]|["\s,]+value)/g,
  /automountServiceAccountToken/g,
];
const SECRET_KIND = /\bkind["']?\s*:\s*["']?(?:\w*secret|config\b)/i;
/** kubectl writes `data` before `kind`, so a Secret that was cut short has no kind. */
const DATA_FIELD = /(?<![\w/.-])(?:string)?data["']?\s*:/i;
const CONFIG_MAP = /\bkind["']?: *["']?ConfigMap\b/;

const API_VERSION = /\bapiVersion["']?: *["']?([\w.-]*)/;
const MANIFEST_FIELD = /\b(?:kind|spec)["']?:/;
const KEY = /(?<![\w.-])[\w.-]+["']?:(?![^\s"[{])/g;
const LONG_ENOUGH_FOR_A_PASSWORD = /\S{6}/;

/** Whether a YAML or JSON document, whole or broken, has any sign of a credential in it. */
export function hasSignOfSecret(document: string): boolean {
  if (document.length > MAX_LENGTH || SECRET_KIND.test(document)) return true;
  if (DATA_FIELD.test(document) && (!CONFIG_MAP.test(document) || /stringData/i.test(document))) {
    return true;
  }
  if (maskShapes(document) !== document) return true;
  const rest = REFERENCES.reduce((text, reference) => text.replace(reference, ''), document);
  return findSecretName(rest, 0) !== undefined;
}

/**
 * Whether a document is known to hold no credential: it has no sign of one, and it is a manifest of
 * a built-in kind or has only short values. Any field of other documents could be a password.
 */
export function isFreeOfSecrets(document: string): boolean {
  if (hasSignOfSecret(document)) return false;
  const group = API_VERSION.exec(document)?.[1] ?? '';
  const isBuiltIn = !group.includes('.') || group.endsWith('.k8s.io');
  if (isBuiltIn && MANIFEST_FIELD.test(document)) return true;
  return !LONG_ENOUGH_FOR_A_PASSWORD.test(document.replace(KEY, ''));
}
