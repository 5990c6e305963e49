import { imageTagOf } from '../image.js';

/** When the kubelet may fetch an image. */
export const PULL_POLICIES: readonly string[] = ['Always', 'IfNotPresent', 'Never'];

/** An image that follows `latest`, by name or for want of a tag and a digest, is always pulled. */
export function pullPolicyFor(image = ''): 'Always' | 'IfNotPresent' {
  // Most images name another tag, and need no parsing.
  const isPinned = image.lastIndexOf(':') > image.lastIndexOf('/') && !image.includes(':latest');
  if (isPinned) return 'IfNotPresent';
  return imageTagOf(image) === 'latest' ? 'Always' : 'IfNotPresent';
}
