// A log in the Static Analysis Results Interchange Format, version 2.1.0.
import { isAbsolute, normalize } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import { withSlashes } from '../../input/ignore.js';
import { jsonLine } from '../../output/json.js';
import type { Writer } from '../../output/writer.js';
import { type FileResult, type Finding, describeFinding } from '../validate.js';
import { ruleOf } from './sarif-rules.js';

const SCHEMA =
  'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const RESULTS_PER_WRITE = 100;

/**
 * One run, with a rule for each code that occurs. `verdict` says what was and was not checked. Each
 * result is written at once, on a line of its own, so that the log is never one huge string.
 */
export async function writeSarif(
  out: Writer,
  results: readonly FileResult[],
  verdict: string,
): Promise<void> {
  const findings = results.flatMap(({ diagnostics }) => diagnostics);
  const codes = [...new Set(findings.map(({ code }) => code))];
  const run = {
    tool: { driver: { name: 'kubeparse', version, rules: codes.map(ruleOf) } },
    invocations: [
      {
        executionSuccessful: !findings.some(isFailureToRun),
        toolExecutionNotifications: [{ level: 'note', message: messageOf(verdict) }],
      },
    ],
    columnKind: 'utf16CodeUnits',
    results: [],
  };
  const log = jsonLine({ $schema: SCHEMA, version: '2.1.0', runs: [run] });
  const insideResults = log.lastIndexOf('[') + 1;

  out.write(`${log.slice(0, insideResults)}\n`);
  for (const [index, finding] of findings.entries()) {
    const result = {
      ruleId: finding.code,
      ruleIndex: codes.indexOf(finding.code),
      level: finding.severity,
      message: messageOf(describeFinding(finding)),
      locations: locationsOf(finding),
    };
    out.write(`${index > 0 ? ',' : ''}${jsonLine(result)}`);
    if (index % RESULTS_PER_WRITE === 0) await out.flush();
    if (out.isClosed) return;
  }
  out.write(log.slice(insideResults));
}

function isFailureToRun({ severity, code }: Finding): boolean {
  return severity === 'error' && (code.startsWith('cli/') || code === 'manifests/internal');
}

/** Braces are doubled (section 3.11.5), and `[text](target)` must not become a link (3.11.6). */
function messageOf(text: string): { text: string } {
  const plain = text.replace(/[{}]/g, '$&$&');
  return { text: plain.includes('](') ? plain.replace(/[\\[\]]/g, '\\$&') : plain };
}

function locationsOf({ file, line, column, endLine, endColumn, object }: Finding): object[] {
  if (file === undefined) return [];
  const region = line && { startLine: line, startColumn: column, endLine, endColumn };
  return [
    {
      physicalLocation: { artifactLocation: { uri: uriOf(file) }, region },
      logicalLocations: object && [{ name: object, kind: 'resource' }],
    },
  ];
}

function uriOf(file: string): string {
  if (isAbsolute(file)) return pathToFileURL(file).href;
  return withSlashes(normalize(file)).split('/').map(encodeURIComponent).join('/');
}
