import * as fc from 'fast-check';

type Model<T> = { [Key in keyof T]: fc.Arbitrary<T[Key]> };

/** A plain object with every `required` field and about half of the `optional` ones. */
export function struct<Required, Optional = unknown>(
  required: Model<Required>,
  optional?: Model<Optional>,
): fc.Arbitrary<Required & Partial<Optional>> {
  const fields = [
    ...Object.entries<fc.Arbitrary<unknown>>(required),
    ...Object.entries<fc.Arbitrary<unknown>>(optional ?? {}).map(
      ([key, value]) => [key, fc.option(value, { nil: undefined, freq: 2 })] as const,
    ),
  ];
  return fc.record(Object.fromEntries(fields)).map((record) => {
    const present = Object.entries(record).filter(([, value]) => value !== undefined);
    // The keys and their types are those of the two models.
    return Object.fromEntries(present) as Required & Partial<Optional>;
  });
}

/** The fields of two independent objects in one. */
export function merged<A, B>(a: fc.Arbitrary<A>, b: fc.Arbitrary<B>): fc.Arbitrary<A & B> {
  return fc.tuple(a, b).map(([first, second]) => ({ ...first, ...second }));
}

/** One to `maxLength` items. */
export function few<T>(item: fc.Arbitrary<T>, maxLength = 3): fc.Arbitrary<T[]> {
  return fc.array(item, { minLength: 1, maxLength });
}

/** Like `few`, with no two items alike in what `selector` gives. */
export function distinct<T>(
  item: fc.Arbitrary<T>,
  selector: (item: T) => unknown,
  maxLength = 3,
): fc.Arbitrary<T[]> {
  return fc.uniqueArray(item, { minLength: 1, maxLength, selector });
}

/** An integer within both bounds. */
export function range(min: number, max: number): fc.Arbitrary<number> {
  return fc.integer({ min, max });
}

const byPattern = /* @__PURE__ */ new Map<string, fc.Arbitrary<string>>();

/** Strings that match a pattern. fast-check is slow to compile one, and a Pod has hundreds of names. */
export function matching(pattern: RegExp): fc.Arbitrary<string> {
  const strings = byPattern.get(pattern.source) ?? fc.stringMatching(pattern);
  byPattern.set(pattern.source, strings);
  return strings;
}

/** A DNS label: mostly short, now and then all digits, a YAML keyword or as long as allowed. */
export function dnsLabel(): fc.Arbitrary<string> {
  return fc.oneof(
    { arbitrary: matching(/^[a-z][a-z0-9]{0,6}(-[a-z0-9]{1,5})?$/), weight: 8 },
    fc.constantFrom('0', '123', 'no', 'null', 'constructor', 'a--b', 'x'.repeat(63)),
  );
}

/** A DNS subdomain, which is what most objects may be named. */
export function dnsSubdomain(): fc.Arbitrary<string> {
  return few(dnsLabel(), 2).map((labels) => labels.join('.'));
}

/** The key of a label, an annotation or a taint. */
export function labelKey(): fc.Arbitrary<string> {
  const prefix = fc.constantFrom('', 'example.com/', 'app.kubernetes.io/');
  return fc.tuple(prefix, labelWord()).map((parts) => parts.join(''));
}

/** A label's value that is not empty. */
export function labelWord(): fc.Arbitrary<string> {
  return fc.oneof(dnsLabel(), matching(/^[A-Za-z0-9]{1,4}[._-][A-Za-z0-9]{1,4}$/));
}

/** Labels, or a selector of them. */
export function labels(): fc.Arbitrary<Record<string, string>> {
  return mapOf(labelKey(), fc.oneof({ arbitrary: labelWord(), weight: 6 }, fc.constant('')));
}

/** A plain object with a few entries. */
export function mapOf<T>(
  key: fc.Arbitrary<string>,
  value: fc.Arbitrary<T>,
): fc.Arbitrary<Record<string, T>> {
  return few(fc.tuple(key, value)).map((entries) => Object.fromEntries(entries));
}

/** Text where any is allowed, with what trips up templates and YAML writers. */
export function freeText(): fc.Arbitrary<string> {
  const awkward = [
    '',
    'true',
    '0644',
    '$(HOME)',
    'a: b # c',
    'two\nlines\n',
    '<b>',
    'größe 東京 🚀',
  ];
  return fc.oneof(fc.string({ maxLength: 12 }), fc.constantFrom(...awkward));
}

/** A path that cannot leave its volume. */
export function relativePath(): fc.Arbitrary<string> {
  return few(dnsLabel(), 2).map((parts) => parts.join('/'));
}

/** A path from the root. */
export function absolutePath(): fc.Arbitrary<string> {
  return relativePath().map((path) => `/${path}`);
}

/** An IPv4 or IPv6 address from the ranges that are kept for documentation. */
export function ipAddress(): fc.Arbitrary<string> {
  return fc.oneof(
    range(1, 254).map((host) => `192.0.2.${host}`),
    range(1, 0xffff).map((host) => `2001:db8::${host.toString(16)}`),
  );
}
