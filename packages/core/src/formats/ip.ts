/**
 * The numbers of an IP address: four bytes for IPv4, eight 16-bit groups for IPv6. Unlike Go, the
 * kubelet and the API server allow leading zeros (`ParseIPSloppy` in k8s.io/utils).
 */
export function parseIp(text: string): number[] | undefined {
  return text.includes(':') ? parseIpv6(text) : parseIpv4(text);
}

/** Whether the numbers of an IPv6 address stand for an IPv4 address, as in `::ffff:10.0.0.1`. */
export function isMappedIpv4(numbers: readonly number[]): boolean {
  return numbers.slice(0, 6).join() === '0,0,0,0,0,65535';
}

function parseIpv4(text: string): number[] | undefined {
  const bytes = text.split('.', 5).map((part) => (/^\d+$/.test(part) ? Number(part) : NaN));
  return bytes.length === 4 && bytes.every((byte) => byte <= 0xff) ? bytes : undefined;
}

function parseIpv6(text: string): number[] | undefined {
  const tailStart = text.lastIndexOf(':') + 1;
  const tail = parseIpv4(text.slice(tailStart));
  const halves = (tail ? `${text.slice(0, tailStart)}0:0` : text).split('::', 3);
  const [before = [], after = []] = halves.map((half) => (half === '' ? [] : half.split(':', 9)));
  const gap = 8 - before.length - after.length;
  if (halves.length === 1 ? gap !== 0 : halves.length > 2 || gap < 1) return undefined;
  const groups = [...before, ...Array<string>(gap).fill('0'), ...after].map((group) =>
    /^[\da-f]+$/i.test(group) ? parseInt(group, 16) : NaN,
  );
  if (tail) {
    const [a = 0, b = 0, c = 0, d = 0] = tail;
    groups.splice(6, 2, a * 256 + b, c * 256 + d);
  }
  return groups.every((group) => group <= 0xffff) ? groups : undefined;
}
