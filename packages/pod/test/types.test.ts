import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

it.each([true, false])(
  "fits other libraries' types with exactOptionalPropertyTypes: %s",
  (exactOptionalPropertyTypes) => {
    const { config } = ts.readConfigFile(pathOf('../../../tsconfig.base.json'), ts.sys.readFile);
    const { options } = ts.parseJsonConfigFileContent(config, ts.sys, pathOf('../../..'));
    const files = ['types/ecosystem.ts', 'types/workloads.ts'].map(pathOf);
    const program = ts.createProgram(files, { ...options, exactOptionalPropertyTypes });
    const sources = files.map((file) => program.getSourceFile(file));
    const diagnostics = sources.flatMap((source) => [
      ...program.getSyntacticDiagnostics(source),
      ...program.getSemanticDiagnostics(source),
    ]);
    expect(sources).not.toContain(undefined);
    expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options))).toBe('');
  },
);
