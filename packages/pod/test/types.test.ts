import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

// `tsc` checks these files with the option, which most users leave off.
it('passes the type tests without exactOptionalPropertyTypes', () => {
  const { config } = ts.readConfigFile(pathOf('../../../tsconfig.base.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, pathOf('../../..'));
  const files = ts.sys.readDirectory(pathOf('types'));
  const program = ts.createProgram(files, { ...options, exactOptionalPropertyTypes: false });
  const diagnostics = files.flatMap((file) =>
    program.getSemanticDiagnostics(program.getSourceFile(file)),
  );
  expect(files).not.toEqual([]);
  expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options))).toBe('');
});
