// Credentials that their own shape gives away, whatever they are called.

/** What stands in place of a credential. The kubelet logs the same word for a header's value. */
export const MASK = '<masked>';

const HINT =
  /@(?!sha\d+:[\da-f]{20})|PRIVATE KEY|LS0t|eyJ|[Bb]earer|Basic |sha256~|gh[pousr]_|(?:github|dckr)_pat_|glpat-|xox.-|hv[sb]\.|AIza|sk[_-]| --?[apuP]|slack|\/bot|K10|Sig|key=/;

/** A URL up to the next one. A password may hold any character but a blank or a double quote. */
const URL_REST = /(?<=:\/\/)(?:(?!,\w{1,20}:\/\/)[^\s"]){1,2000}/g;
/** What comes before an `@` that is in a path, as in `example.com:8443/users/a@b`. */
const HOST_AND_PATH = /^(?:(?:[\w-]+\.[\w.-]+|localhost|\[[\da-f:.]+\])(?::\d+)?|)\//i;
const IMAGE_DIGEST = /@sha\d+:[\da-f]+/;

/** Each shape matches a credential and nothing around it. {@link HINT} has a part of each. */
const SHAPES: readonly RegExp[] = [
  // A private key in PEM, which may lack its end or its start, and any PEM in base64.
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[^]*?(?:PRIVATE KEY[A-Z ]{0,10}-----|$)/g,
  /^[^]*?-----END [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----/g,
  /LS0tLS1CRUdJTi[\w+/=]*/g,
  // A login in the name of an image, where an `@` may only open a digest. In a Go dump, `,Name:` ends it. Its user may be a token, so it comes first.
  /(?<=[Ii]mage(?:(?: \w{1,12})?[ =]\\*"|"?: ?["']?))[\w.@+$%-]{1,100}:(?!\/\/)(?:(?!,[A-Z]\w{1,30}:)[^\s"]){1,300}(?=@(?!sha\d+:))/g,
  // A JWT, also one that was cut.
  /(?<![A-Za-z\d])eyJ(?=[\w-]{16}|[\w-]{4,16}\.)[\w.-]+=*/g,
  // An HTTP credential. A plain word is prose, as in "invalid bearer token".
  /(?<=\b(?:[Bb]earer|Basic)[ \t]{1,8})(?!(?:[Tt]okens?|[Aa]uth[a-z]*|realm|error|is|was)\b)[\w.~+/=-]+/g,
  // The tokens of OpenShift, GitHub, Docker Hub, GitLab, Slack, Vault, Google, Stripe, OpenAI and k3s.
  /(?<![A-Za-z\d])(?:sha256~|gh[pousr]_|(?:github|dckr)_pat_|glpat-|xox.-|hv[sb]\.|AIza|sk[_-](?=[\w-]{0,99}[A-Z]))[\w-]{20,}|K10\w{64}::[^\s"\\]+/g,
  // The end of an address to which alerts are posted, or that has a signature or a key.
  /(?<=slack\.com\/services\/|[?&](?:Signature|key)=)[^\s"\\]+|(?<=\/bot)\d+:[^\s"\\]+/g,
  // The password flags of the clients that probes run. `-password` is left to the rule for names.
  /(?<=mysql\w*(?: .{0,200})? -p(?!ass(?:w(?:or)?d|phrase)?\b|ort\b)|(?:redis-cli.{0,200} -a|(?:mongo|sshpass).{0,200}(?<!mkdir) -p|sqlcmd.{0,200} -P) )(?:\\*"[^\s",\\\]}][^"\\]*\\*"|[^\s"\\]+)/g,
  /(?<=(?:curl|etcdctl).{0,200} (?:-u |--user[= ])(?:\\{0,3}")?)[^\s"\\]+:[^\s"\\]+/g,
  // The user part of an address without a scheme: Oracle's, MySQL's, or one that is the whole text.
  /(?<=jdbc:oracle:\w+:)\S{1,200}(?=@)/g,
  /(?<![^\s"'=])[^\s"':@=]{1,100}:\S{1,200}(?=@(?:tcp|unix)\()/g,
  /^[\w.-]+:(?!\/\/)\S+(?=@(?!sha\d+:)[\w-]+[\w./:-]*$)/g,
];

/** Masks the user parts of URLs, and all of {@link SHAPES}. */
export function maskShapes(text: string): string {
  if (!HINT.test(text)) return text;
  const whole = text.replace(URL_REST, withoutUser);
  return SHAPES.reduce((rest, shape) => rest.replace(shape, MASK), whole);
}

function withoutUser(url: string): string {
  const end = url.replace(IMAGE_DIGEST, '').lastIndexOf('@');
  return end === -1 || HOST_AND_PATH.test(url) ? url : MASK + url.slice(end);
}
