// Credentials that an error quotes as it refuses them.
import { isSecretName } from './names.js';
import { MASK } from './shapes.js';

/** kubeadm's token, Ceph's key in a failed command, and a password with a `/`, which Go takes for the port of its URL. */
const QUOTED = /(?<=bootstrap token \\*"|--key=(?=AQ)|@\S{0,500} invalid port \\*":)[^\s"\\]+/g;
/** The password in a MySQL statement. */
const IDENTIFIED_BY = /(?<=identified (?:with \w{1,40} )?by \\{0,3}(['"]))(?:(?!\1).){1,300}/gi;
/** A value that a field or a flag refused. The group is the name of that field or flag. */
const REFUSED_VALUES = [
  /(?<=([\w.[\]-]{1,100}): Invalid value: \\*")(?!\\*"[:,\s]).+?(?=\\*"(?:[:,\]\s"]|$)|$)/gim,
  /(?<=invalid argument \\*")(?:(?!invalid argument ).)+?(?=\\*" for \\*"(--[\w-]{1,100})\\*")/gi,
];
/** An argument of kubeadm that has lost its flag. */
const STRAY_ARGUMENT = /(?<=unknown command \\*")[^"\\]{16,}(?=\\*" for \\*"kubeadm)/gi;
/** A bootstrap token has a digit, nearly always. The name of an Event has this form too, and ends with its time. */
const BOOTSTRAP_TOKEN = /[a-z\d]{6}\.(?!1[4-9a][\da-f]{14})[a-z\d]{16}(?<![a-z.]{23})(?!\w|\.\w)/g;
/** The search for a token tries six characters at every place, and so is nine times as slow as this. */
const TOKEN_HINT = /\.[a-z\d]{16}/;
const HINT = /bootstrap token|--key=|invalid (?:port|argument|value)|unknown command|identified /i;
const HEADER_START = 'invalid argument "';
const HEADER_END = '" for "--manifest-url-header" flag';

/** Masks what the errors of Go, kubeadm, Ceph, MySQL and the kubelet repeat of a credential. */
export function maskRefused(given: string): string {
  const text = TOKEN_HINT.test(given) ? given.replace(BOOTSTRAP_TOKEN, MASK) : given;
  if (!HINT.test(text)) return text;
  const start = text.indexOf(HEADER_START);
  const hasHeader = start !== -1 && text.includes(HEADER_END, start);
  // The kubelet quotes a header again in its reason, which is left out.
  const rest = hasHeader ? text.slice(0, start) + HEADER_START + MASK + HEADER_END : text;
  const masked = [QUOTED, STRAY_ARGUMENT, IDENTIFIED_BY].reduce(
    (kept, one) => kept.replace(one, MASK),
    rest,
  );
  return REFUSED_VALUES.reduce((kept, one) => kept.replace(one, maskIfSecret), masked);
}

function maskIfSecret(value: string, name: string): string {
  return isSecretName(name) || name.endsWith('-key') ? MASK : value;
}
