import { maskText } from '../secrets/mask.js';
import { escapeControls } from '../text/escape-controls.js';

const MAX_LENGTH = 80;
/** A credential that starts in the part that is shown can be recognized within this length. */
const MAX_MASKED_LENGTH = 4096;

/** What a message has in place of a piece of a document that may hold credentials. */
export const HIDDEN = '`<masked>`';

/** Quotes a piece of the input for a message: in backticks, on one line, masked, and never long. */
export function excerpt(text: string): string {
  const masked = maskText(text.slice(0, MAX_MASKED_LENGTH));
  const shown = masked.length > MAX_LENGTH ? `${masked.slice(0, MAX_LENGTH - 1)}…` : masked;
  return `\`${escapeControls(shown)}\``;
}
