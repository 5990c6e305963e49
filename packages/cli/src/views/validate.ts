import { type Diagnostic, decodeText, escapeControls, formatDiagnostic } from '@kubeparse/core';
import type {
  FileReview,
  ManifestDiagnostic,
  ReviewedObject,
  SkipReason,
} from '@kubeparse/manifests';
import { isFramed } from '../input/document.js';
import type { Colors } from '../output/colors.js';

/** A diagnostic of the library, or one of the command about a file that it could not read. */
export type Finding = Diagnostic & Pick<ManifestDiagnostic, 'object' | 'template'>;

/** What `validate` has to say of one file. */
export interface FileResult extends Omit<FileReview, 'diagnostics'> {
  diagnostics: Finding[];
  content?: string | Uint8Array | undefined;
}

/** What a skipped file is, in the singular. */
export const SKIP_NAMES: Readonly<Record<SkipReason, string>> = {
  kustomize: 'kustomize file',
  template: 'template',
  test: 'test file',
  'not-manifest': 'other file',
};

const MAX_KINDS = 5;

/** The findings of a file, each on one line, and the first ones above a code frame. */
export function formatFindings({ diagnostics, content }: FileResult, colors: Colors): string {
  // YAML also ends a line at a lone CR, and a frame must show the lines that the reader counted.
  const text = content === undefined ? undefined : decodeText(content).replace(/\r\n?/g, '\n');
  return diagnostics
    .map((finding, index) => {
      const [heading, ...frame] = formatDiagnostic(finding, {
        text: isFramed(finding, index) ? text : undefined,
      }).split('\n');
      const paint = finding.severity === 'error' ? colors.red : colors.yellow;
      return `${[paint(heading), ...frame].join('\n')}\n${frame.length > 0 ? '\n' : ''}`;
    })
    .join('');
}

/** A line for each file that was skipped, with the reason. */
export function formatSkipped(results: readonly FileResult[]): string {
  return results
    .filter(({ skipped }) => skipped)
    .map(({ file, evidence }) => `${escapeControls(`${file}: skipped: ${evidence ?? ''}`)}\n`)
    .join('');
}

/** Whether some values of a file were not checked, because a tool fills them in. */
export function isUnrendered({ diagnostics }: FileResult): boolean {
  return diagnostics.some(({ code }) => code === 'manifests/unrendered');
}

/** A finding's object, template, field and message, on one line and without controls. */
export function describeFinding(finding: Finding): string {
  return escapeControls([subjectOf(finding), finding.message].filter(Boolean).join(': '));
}

/** Such as `Deployment cart (shop/templates/cart.yaml): spec.replicas`. */
function subjectOf({ object, template, path }: Finding): string {
  const origin = [object, template && `(${template})`].filter(Boolean).join(' ');
  return [origin, path].filter(Boolean).join(': ');
}

/** The last line: what was found, what was checked and how, and what was not. */
export function formatVerdict(
  results: readonly FileResult[],
  { hasOld, ignored }: { hasOld: boolean; ignored: number },
): string {
  const findings = results.flatMap(({ diagnostics }) => diagnostics);
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const warnings = findings.length - errors;
  const files = results.filter(({ skipped, content, diagnostics }) =>
    // A warning about a path that was not read does not make it a file without errors.
    content === undefined ? diagnostics[0]?.severity === 'error' : !skipped,
  ).length;
  const andWarnings = warnings > 0 ? ` and ${counted(warnings, 'warning')}` : '';

  const objects = results.flatMap((result) => result.objects);
  const having = (level: ReviewedObject['checked']): ReviewedObject[] =>
    objects.filter(({ checked }) => checked === level);
  const [bySchema, unchecked] = [having('schema'), having('none')];
  const skipped = Object.entries(SKIP_NAMES).flatMap(([reason, name]) => {
    const count = results.filter((result) => result.skipped === reason).length;
    return count > 0 ? counted(count, name) : [];
  });
  const unrendered = results.filter(isUnrendered).length;
  const coverage = [
    `${counted(objects.length - unchecked.length, 'object')} checked${bySchema.length > 0 ? ` (${bySchema.length} by schema only)` : ''}`,
    hasOld && `${objects.filter(({ compared }) => compared).length} compared with --against`,
    unchecked.length > 0 && `${unchecked.length} not checked${kindsOf(unchecked)}`,
  ];
  return [
    `${counted(errors, 'error')}${andWarnings} in ${counted(files, 'file')}`,
    coverage.filter(Boolean).join(', '),
    ...(unrendered > 0 ? [`unrendered values in ${counted(unrendered, 'file')}`] : []),
    ...(skipped.length > 0 ? [`skipped ${skipped.join(', ')}`] : []),
    ...(ignored > 0 ? [`ignored ${counted(ignored, 'path')}`] : []),
  ].join('; ');
}

/** Only plain names are listed, so that the line is safe wherever it is printed. */
function kindsOf(objects: readonly ReviewedObject[]): string {
  const kinds = [...new Set(objects.map(({ kind = '' }) => kind))].filter((kind) =>
    /^\w{1,63}$/.test(kind),
  );
  const shown = [...kinds.slice(0, MAX_KINDS), ...(kinds.length > MAX_KINDS ? ['…'] : [])];
  return shown.length > 0 ? ` (${shown.join(', ')})` : '';
}

function counted(count: number, noun: string): string {
  return `${count === 0 ? 'no' : count} ${noun}${count === 1 ? '' : 's'}`;
}
