// Inputs that invite quadratic time, an exception, or a result that JSON cannot hold.
import { parseGoDump, parseLine, parseLog, toTrace } from '@kubeparse/klog';
import { expect, it } from 'vitest';
import { HEAD, LATER, outline, parseInChunks, recordsOf } from './support.js';

it('ends a stack at a long line of opening parentheses', () => {
  const stack = 'goroutine 1 [running]:\nmain.(*T).run(0x1)';
  const [fatal, text] = parseLog(`F${HEAD.slice(1)}m\n${stack}\na${'('.repeat(200_000)}`);
  expect([fatal, text]).toMatchObject([{ stack }, { kind: 'text' }]);
});

it('stops unwrapping fragments that hold fragments without end', () => {
  const prefix = '2025-03-04T09:00:01.000002000Z stderr P ';
  const [, nested, next] = outline(`${HEAD}"a"\n${prefix.repeat(5000)}x\n${LATER}next`);
  expect(nested.startsWith(`text ${prefix}`)).toBe(true);
  expect(next).toBe('klog next');
});

it('does not unwrap the lines of a message from a host with an endless name', () => {
  const entry = JSON.stringify({ _HOSTNAME: 'h'.repeat(5000), MESSAGE: '[pod/a/b] x\ny' });
  expect(outline(entry)).toEqual(['text [pod/a/b] x', 'text y']);
});

it('reads a collapsed record of very many blocks, whatever the chunks', () => {
  const text = `${HEAD}"m"${' a=< x > b=1'.repeat(60_000)} ${LATER}next`;
  const records = recordsOf(text, { collapsed: true });
  expect(records).toMatchObject([{ fields: { a: 'x', b: 1 } }, { message: 'next' }]);
  expect(parseInChunks(text, [4099], { collapsed: true })).toEqual(records);
});

it('keeps numbers that JSON cannot write out of nested values', () => {
  const { value } = parseLine(`${HEAD}"m" a=[-0,-0.5,1e2,1e999] b={"c":${'9'.repeat(310)}}`);
  expect(value.fields).toStrictEqual({ a: [0, -0.5, 100, 'Infinity'], b: { c: 'Infinity' } });
});

it("keeps them out of a trace's times", () => {
  const [record] = parseLog(
    `${HEAD}Trace[1]: "a" (04-Mar-2025 09:00:00.000) (total time: -1ns):
Trace[1]: ---"b" -0ms (09:00:00.000)
Trace[1]: ---"c" ${'9'.repeat(310)}ms (09:00:00.000)`,
  );
  expect(toTrace(record)).toMatchObject({ totalMs: 0, steps: [{ name: 'b', ms: 0 }] });
});

it('bounds the depth of a Go dump even when the limit is lifted', () => {
  const { diagnostics } = parseGoDump('['.repeat(100_000), { maxDepth: Infinity });
  expect(diagnostics).toMatchObject([{ code: 'dump/too-deep', column: 1001 }]);
});
