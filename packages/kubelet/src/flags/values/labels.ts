export const LABEL_VALUE_RULE =
  'at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end';
export const LABEL_KEY_RULE = `an optional DNS name and \`/\`, then ${LABEL_VALUE_RULE}`;
export const TAINT_EFFECTS: readonly string[] = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];
