import type { Toleration } from '../../generated/types.js';
import { checkChoice, checkFormat, checkIfSet } from '../../general-rules/checks.js';
import { type Format, LABEL_VALUE, QUALIFIED_NAME } from '../../general-rules/formats.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';

const INTEGER: Format = {
  test: (text) =>
    /^(?:0|-?[1-9]\d{0,18})$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text),
  expected: 'a 64-bit integer without leading zeros',
};

/** Checks a Pod's tolerations. The server reports a bad value at the operator. */
export function checkTolerations(
  site: Site,
  tolerations: Toleration[] | undefined,
  { release }: Scope,
): void {
  if (!tolerations) return;
  const comparisons = release.enables('TaintTolerationComparisonOperators') ? ['Gt', 'Lt'] : [];
  for (const [toleration, item] of site.each(tolerations)) {
    const { key, operator = '', value = '', effect } = toleration;
    const operatorSite = item.at('operator');
    const valueSite = item.at('value').namedAs(operatorSite);
    checkIfSet(item.at('key'), key, QUALIFIED_NAME);
    if (!key && operator !== 'Exists')
      operatorSite.invalid('a toleration without a `key` needs `operator: Exists`');

    if (operator === '' || operator === 'Equal') checkFormat(valueSite, value, LABEL_VALUE);
    else if (comparisons.includes(operator)) checkFormat(item.at('value'), value, INTEGER);
    else checkChoice(operatorSite, operator, ['Equal', 'Exists', ...comparisons]);
    if (operator === 'Exists' && value)
      valueSite.invalid('`Exists` takes no `value`; remove it, or use `Equal`');

    if (effect)
      checkChoice(item.at('effect'), effect, ['NoSchedule', 'PreferNoSchedule', 'NoExecute']);
    if (toleration.tolerationSeconds !== undefined && effect !== 'NoExecute') {
      item.at('effect').invalid('`tolerationSeconds` needs `effect: NoExecute`');
    }
  }
}
