import { compareQuantities, parseQuantity } from '@kubeparse/core';
import type { Site } from '@kubeparse/pod/internal';

/** Checks that a quantity, if it is present, is more than zero. */
export function checkPositive(site: Site, written: string | number | undefined): void {
  const [amount, zero] = [written, 0].map((value) => parseQuantity(String(value)).value);
  if (amount && zero && compareQuantities(amount, zero) <= 0) {
    site.invalid('this must be more than 0');
  }
}
