// Workflow commands of GitHub Actions, which become annotations on the lines concerned.
import { relative } from 'node:path';
import { escapeControls } from '@kubeparse/core';
import { withSlashes } from '../../input/ignore.js';
import { type FileResult, type Finding, describeFinding } from '../validate.js';

/** One command for each finding. */
export function formatGithub(results: readonly FileResult[]): string {
  return results.flatMap(({ diagnostics }) => diagnostics.map(commandOf)).join('');
}

function commandOf(finding: Finding): string {
  const { severity, code, file, line, column, endLine, endColumn } = finding;
  const isFile = file !== undefined && file !== '<stdin>';
  // GitHub takes columns only within one line.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const place = isFile
    ? { file: withSlashes(relative('.', file)) || '.', line, endLine, ...columns }
    : {};
  const properties = Object.entries<string | number | undefined>({ ...place, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  const where = !isFile && line !== undefined ? ` (line ${line} of standard input)` : '';
  return `::${severity} ${properties.join(',')}::${escapeData(describeFinding(finding) + where)}\n`;
}

const escapeData = (text: string): string =>
  escapeControls(text.replace(/[%\r\n]/g, encodeURIComponent));
const escapeProperty = (text: string): string =>
  escapeData(text).replace(/[:,]/g, encodeURIComponent);
