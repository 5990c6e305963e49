import { isMappedIpv4, parseIp } from '@kubeparse/core/internal';
import type { Format } from './formats.js';

/** An address as servers up to 1.35 take it, where numbers may have leading zeros. */
export const IP_ADDRESS: Format = {
  test: (text) => parseIp(text) !== undefined,
  expected: 'an IP address such as `10.0.0.10` or `fd00::a`',
};

/** From 1.36, the forms that programs read in different ways are refused. */
export const STRICT_IP_ADDRESS: Format = {
  test: (text) => {
    const numbers = parseIp(text);
    return numbers !== undefined && !hasLeadingZero(text) && !isMappedIpv4(numbers);
  },
  expected: 'an IP address such as `10.0.0.10` or `fd00::a`, without leading zeros or `::ffff:`',
};

function hasLeadingZero(text: string): boolean {
  return text.includes('.')
    ? /(?:^|\.)0\d/.test(text.slice(text.lastIndexOf(':') + 1))
    : /[^:]{5}/.test(text);
}
