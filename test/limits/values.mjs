import assert from 'node:assert/strict';
import {
  addQuantities,
  formatQuantity,
  maskSecrets,
  parseDuration,
  parseQuantity,
  unquoteGoString,
} from 'kubeparse/core';
import { parseGoDump } from 'kubeparse/klog';
import { checkManifests } from 'kubeparse/pod';

const codeOf = ({ diagnostics }) => diagnostics[0]?.code;

export const cases = Object.entries({
  'masking 5 MB of names, quotes and addresses that never end'() {
    for (const piece of [
      'token',
      'token=',
      'token="',
      'token:\\',
      'a://',
      '@1',
      ' -p',
      'curl -u a',
      '/bot1',
      'a:b@',
      'eyJ',
      'token , ',
      'token:[',
      'token:["]',
      'token={a',
      '<token>',
      'token:\n- ',
      'password ',
      'password for a is ',
      "token 'a'' ",
      'token \\',
      'sk-',
      'machine a login a password ',
      'requirepass a',
      "identified by '",
      'token:\n a: ',
      'token:{"name":',
      'token={\\',
      'secret data:{',
      'secret data:\n#',
      'secret data:\na\\n',
      'token:\n#',
      `data:{${'\\\\n'.repeat(60)}}`,
      `token:{${'\\'.repeat(1e5)}a:}`,
      'secret data:{}',
      'data:{a:YQ==} ',
      'secret data:{}a',
      "token:{'",
      'token:\n a: "',
      'secret data:\n ',
      '\\',
    ]) {
      assert.doesNotMatch(maskSecrets(`password=S3CR ${piece.repeat(5e6 / piece.length)}`), /S3CR/);
    }
  },
  'quantities of 10,000,000 digits'() {
    const digits = '9'.repeat(1e7);
    for (const text of [digits, `0.${digits}`, `${digits}Ei`, `1e${digits}`, `1e-${digits}`]) {
      assert.equal(codeOf(parseQuantity(text)), 'quantity/limit');
    }
  },
  'quantities at the limits of digits and exponent'() {
    const [largest, smallest] = [`${'9'.repeat(1000)}e1000`, '1e-1000'].map(
      (text) => parseQuantity(text).value,
    );
    assert.match(formatQuantity(addQuantities(largest, smallest)), /^9{1000}0{1008}1e-9$/);
    assert.equal(codeOf(parseQuantity('1e1001')), 'quantity/limit');
    assert.equal(codeOf(parseQuantity('9'.repeat(1001))), 'quantity/limit');
  },
  'a Pod that asks for 1e2000000000 cores'() {
    const spec = 'containers: [{name: a, image: a, resources: {limits: {cpu: "1e2000000000"}}}]';
    const [{ message }] = checkManifests(
      `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {${spec}}`,
    );
    assert.match(message, /maxExponent/);
  },
  'durations of 10,000,000 digits or 1,000,000 terms'() {
    assert.equal(codeOf(parseDuration(`${'9'.repeat(1e7)}s`)), 'duration/invalid');
    assert.equal(parseDuration(`1.${'0'.repeat(1e7)}s`).value, 1e9);
    assert.equal(parseDuration('1ns'.repeat(1e6)).value, 1e6);
  },
  'a Go string of 1,000,000 escapes'() {
    assert.equal(unquoteGoString(`"${'\\x41'.repeat(1e6)}"`).value, 'A'.repeat(1e6));
  },
  'Go dumps nested 1,000,000 deep'() {
    for (const opener of ['[', '{A:', 'map[a:', '&T{A:', '[]T{']) {
      for (const maxDepth of [undefined, Infinity]) {
        assert.equal(codeOf(parseGoDump(opener.repeat(1e6), { maxDepth })), 'dump/too-deep');
      }
    }
  },
}).map(([name, run]) => ({ name, heapMb: 128, seconds: 20, run }));
