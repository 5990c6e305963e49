import { parseImageReference } from '@kubeparse/pod';
import fc from 'fast-check';
import { expect, it } from 'vitest';

const HEX = '0123456789abcdef'.repeat(4);
const DIGEST = `sha256:${HEX}`;

it.each([
  ['nginx', 'docker.io', 'library/nginx', 'latest'],
  ['team/app:V1.2_rc-3', 'docker.io', 'team/app', 'V1.2_rc-3'],
  ['index.docker.io/nginx', 'docker.io', 'library/nginx', 'latest'],
  ['localhost:5000', 'docker.io', 'library/localhost', '5000'],
  ['localhost/app', 'localhost', 'app', 'latest'],
  ['my_host.example/app', 'my_host.example', 'app', 'latest'],
  ['Registry/app', 'Registry', 'app', 'latest'],
  ['registry:5000/a__b/c--d.e:1', 'registry:5000', 'a__b/c--d.e', '1'],
  ['[2001:db8::1]:443/app', '[2001:db8::1]:443', 'app', 'latest'],
  [`example.com/app@${DIGEST}`, 'example.com', 'app', undefined, DIGEST],
  [`app:2@sha512:${HEX}${HEX}`, 'docker.io', 'library/app', '2', `sha512:${HEX}${HEX}`],
])('reads %s', (text, registry, repository, tag, digest = undefined) => {
  expect(parseImageReference(text)).toEqual({
    ok: true,
    value: { registry, repository, tag, digest },
    diagnostics: [],
  });
});

it.each([
  ['', 'repository'],
  ['Nginx', 'lower-case'],
  ['nginx ', 'repository'],
  ['a___b', 'repository'],
  ['example.com//app', 'repository'],
  [`example.com/${'a'.repeat(256)}`, '255'],
  ['https://example.com/app', 'remove `https://`'],
  ['-example.com/app', 'host'],
  ['example..com/app', 'host'],
  ['example.com:http/app', 'host'],
  ['app:', 'tag'],
  ['app:1.0+build', 'tag'],
  [`app:${'1'.repeat(129)}`, 'tag'],
  ['app@sha256:abc', 'digest'],
  [`app@sha256:${HEX.toUpperCase()}`, 'digest'],
  [`app@constructor:${HEX}`, 'digest'],
  [HEX, 'image ID'],
])('refuses %j, and speaks of %s', (text, cause) => {
  expect(parseImageReference(text)).toEqual({
    ok: false,
    diagnostics: [
      { severity: 'error', code: 'image/invalid', message: expect.stringContaining(cause) },
    ],
  });
});

it('reads its own full form back, and never throws', () => {
  const part = fc.constantFrom(
    ...'a a b1 / / . : - _ A @ docker.io/ localhost'.split(' '),
    `@${DIGEST}`,
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 5 }), (parts) => {
      const { value } = parseImageReference(parts.join(''));
      if (!value) return;
      const { registry, repository, tag, digest } = value;
      const full = `${registry}/${repository}${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;
      expect(parseImageReference(full).value).toStrictEqual(value);
    }),
    { numRuns: 1000 },
  );
});

it('refuses a registry of millions of parts', () => {
  const { diagnostics } = parseImageReference(`a${'_a'.repeat(1e7)}.example/app`);
  expect(diagnostics).toMatchObject([{ code: 'image/invalid' }]);
});
