import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { ROOT } from '../support/commands.mjs';
import { fencedBlocks, pages } from './pages.js';

const FOLDER = join(ROOT, '.cache/examples');

const sources = readdirSync(join(ROOT, 'packages')).flatMap((name) =>
  readdirSync(join(ROOT, 'packages', name, 'src'), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join('packages', name, 'src', file)),
);

const examples = [...pages, ...sources]
  .flatMap((file) => {
    const text = readFileSync(join(ROOT, file), 'utf8');
    return fencedBlocks(file, file.endsWith('.ts') ? text.replace(/^ *\* ?/gm, '') : text, 'ts');
  })
  .map((example, index) => ({ ...example, path: join(FOLDER, `${index}.ts`) }));

/** Turns each `console.log(…); // text` into a call that compares what it prints with that text. */
function instrument(code: string) {
  const source = ts.createSourceFile('example.ts', code, ts.ScriptTarget.Latest, true);
  const claims = [];
  const visit = (node) => {
    const call = ts.isExpressionStatement(node) && node.expression;
    if (call && ts.isCallExpression(call) && call.expression.getText() === 'console.log') {
      const claim = /^ *\/\/ (.*)/.exec(code.slice(node.end))?.[1];
      if (claim !== undefined) claims.push({ start: call.getStart(), claim });
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  const body = claims.reduceRight(
    (text, { start }, index) =>
      `${text.slice(0, start)}printed(${index})${text.slice(start + 'console.log'.length)}`,
    code,
  );
  return { body, claims: claims.map(({ claim }) => claim) };
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });

it('compiles every example under strict settings', () => {
  for (const { path, code, place } of examples)
    writeFileSync(path, `${code}\nexport {}; // ${place}`);
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.base.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const paths = {
    ...options.paths,
    kubeparse: ['./src/index.ts'],
    'kubeparse/*': ['./packages/*/src/index.ts'],
  };
  for (const name of ['klog', 'pod'])
    paths[`kubeparse/${name}/arbitraries`] = [`./packages/${name}/src/arbitraries.ts`];
  const program = ts.createProgram(
    examples.map(({ path }) => path),
    { ...options, paths, lib: ['lib.es2023.d.ts'], types: ['node'] },
  );
  const problems = examples.flatMap(({ path, place }) => {
    const file = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ messageText }) => `${place}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
    );
  });
  expect(examples.length).toBeGreaterThan(50);
  expect(problems).toEqual([]);
});

it.each(examples)('runs $place, which prints what it says', async ({ path, code }) => {
  const { body, claims } = instrument(code);
  const file = path.replace(/\.ts$/, '.run.ts');
  const prelude = `export const output = []; const console = { log() {}, error() {} };
    const printed = (index) => (...args) => void (output[index] ??= args);`;
  writeFileSync(file, `${prelude}\n${body}`);
  const { output } = await import(file);
  expect(Array.from(output, (args) => args && format(...args))).toEqual(claims);
});
