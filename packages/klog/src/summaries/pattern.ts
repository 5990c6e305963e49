/** Stands for any text in a pattern. */
export const WILDCARD = '*';

const MAX_SCANNED = 1024;
/** The start of a message says what happened; the rest is mostly its varying cause. */
const MAX_WORDS = 12;
const MAX_LENGTH = 160;
/** Quoted text, which may be cut off, or a name, number, address or path. */
const PIECE = /"[^"\\]*(?:\\.[^"\\]*)*"?|[\w./@+-]+(?::[\w./@+-]+)*/g;

/** The start of a message without the parts that vary: quoted text and whatever has a digit or `/`. */
export function patternOf(message: string): string {
  const lineEnd = message.indexOf('\n');
  const line = message.slice(0, lineEnd === -1 ? MAX_SCANNED : Math.min(lineEnd, MAX_SCANNED));
  const masked = /["\d/]/.test(line) ? maskStart(line) : line;
  const words = masked.trim().split(/ +/, MAX_WORDS + 1);
  if (words.length > MAX_WORDS) words[MAX_WORDS] = WILDCARD;
  return words.join(' ').slice(0, MAX_LENGTH);
}

/** Stops after the last word that a pattern has room for. */
function maskStart(line: string): string {
  let masked = '';
  let end = 0;
  PIECE.lastIndex = 0;
  for (let words = 0; words <= MAX_WORDS; end = PIECE.lastIndex) {
    const piece = PIECE.exec(line);
    if (!piece) return masked + line.slice(end);
    const gap = line.slice(end, piece.index);
    if (gap.includes(' ')) words++;
    masked += gap + mask(piece[0]);
  }
  return masked;
}

function mask(piece: string): string {
  if (piece.startsWith('"')) return `"${WILDCARD}"`;
  return /[\d/]/.test(piece) ? WILDCARD : piece;
}
