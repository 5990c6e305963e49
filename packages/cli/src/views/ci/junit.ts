// A JUnit XML report: a suite for each file, and a case for each object.
import { escapeControls, formatDiagnostic } from '@kubeparse/core';
import type { ReviewedObject } from '@kubeparse/manifests';
import { type FileResult, type Finding, SKIP_NAMES, describeFinding } from '../validate.js';

interface Case {
  name: string;
  findings: Finding[];
  /** Why it was not checked, if it was not. */
  skipped?: string | undefined;
}

/** The whole document. What was not checked is a skipped case, never a passed one. */
export async function formatJunit(results: readonly FileResult[]): Promise<string> {
  // Only this format needs the library, so no other run waits for it to load.
  const { default: XmlBuilder } = await import('fast-xml-builder');
  const suites = results.map((result) => ({ file: result.file, cases: casesOf(result) }));
  const testsuite = suites.map(({ file, cases }) => ({
    '@_name': xmlText(file),
    ...countsOf(cases),
    testcase: cases.map((one) => elementOf(one, file)),
  }));
  const builder = new XmlBuilder({
    ignoreAttributes: false,
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
  });
  const { '@_skipped': skipped, ...totals } = countsOf(suites.flatMap(({ cases }) => cases));
  return builder.build({
    '?xml': { '@_version': '1.0', '@_encoding': 'UTF-8' },
    testsuites: { '@_name': 'kubeparse validate', ...totals, testsuite },
  });
}

/** Findings that belong to no object get a case named after the file. */
function casesOf({ file, skipped, objects, diagnostics }: FileResult): Case[] {
  if (skipped) return [{ name: file, findings: [], skipped: SKIP_NAMES[skipped] }];
  const whole: Case = { name: file, findings: [] };
  const cases = objects.map((object): Case => ({
    name: nameOf(object),
    findings: [],
    skipped: object.checked === 'none' ? 'not checked' : undefined,
  }));
  for (const finding of diagnostics)
    (cases[finding.objectIndex ?? -1] ?? whole).findings.push(finding);
  return whole.findings.length > 0 ? [whole, ...cases] : cases;
}

/** The line keeps the names of two objects apart. */
function nameOf({ kind, namespace, name, line }: ReviewedObject): string {
  return [kind, [namespace, name].filter(Boolean).join('/'), line && `(line ${line})`]
    .filter(Boolean)
    .join(' ');
}

const errorsOf = ({ findings }: Case): Finding[] =>
  findings.filter(({ severity }) => severity === 'error');

function countsOf(cases: readonly Case[]): Record<string, number> {
  const passed = cases.filter((one) => errorsOf(one).length === 0);
  return {
    '@_tests': cases.length,
    '@_failures': cases.length - passed.length,
    '@_errors': 0,
    '@_skipped': passed.filter(({ skipped }) => skipped).length,
  };
}

function elementOf(one: Case, file: string): object {
  const errors = errorsOf(one);
  const [first] = errors;
  const warnings = one.findings.filter(({ severity }) => severity === 'warning');
  return {
    '@_name': xmlText(one.name),
    '@_classname': xmlText(file),
    failure: first && {
      '@_message': xmlText(describeFinding(first)),
      '@_type': first.code,
      '#text': linesOf(errors),
    },
    skipped: !first && one.skipped ? { '@_message': one.skipped } : undefined,
    'system-out': warnings.length > 0 ? linesOf(warnings) : undefined,
  };
}

function linesOf(findings: readonly Finding[]): string {
  return findings.map((finding) => xmlText(formatDiagnostic(finding))).join('\n');
}

/** XML 1.0 cannot hold controls, lone surrogates, U+FFFE or U+FFFF, not even as references. */
function xmlText(text: string): string {
  return escapeControls(text).replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}
