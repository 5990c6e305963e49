// Decides what a file is before it is reviewed, so that no skip can depend on the file's errors.
import type { ManifestDiagnostic, ManifestReview } from '../review/types.js';
import { hasConflict } from '../text/conflicts.js';
import { findTemplateSign } from '../text/templates.js';
import { findCharts, skipForHelm } from './charts.js';
import { type ClusterTests, isTest, readClusterTests, skipForTests } from './cluster-tests.js';
import type { FoundFile, Skip } from './found-file.js';
import { type Kustomizations, readKustomizations, skipForKustomize } from './kustomize.js';

/** What the files of a repository say about each other. */
export interface Neighbours {
  readonly kustomizations: Kustomizations;
  readonly tests: ClusterTests;
  readonly charts: Set<string>;
}

/** Reads the kustomizations, tests and charts among some files. */
export function readNeighbours(files: readonly FoundFile[]): Neighbours {
  return {
    kustomizations: readKustomizations(files),
    tests: readClusterTests(files),
    charts: findCharts(files),
  };
}

/** Skips a file if its neighbours or its syntax show that it is never applied as it is written. */
export function skipOnEvidence(found: FoundFile, neighbours: Neighbours): Skip | undefined {
  // No tool can use such a file, whatever it is.
  if (hasConflict(found.text)) return undefined;
  return (
    skipForHelm(found, neighbours.charts) ??
    skipTemplate(found) ??
    skipForKustomize(found, neighbours.kustomizations) ??
    skipForTests(found, neighbours.tests)
  );
}

/** Leaves out the findings about what kustomize sets, and about a test runner's own objects. */
export function asToolsUseIt(
  { objects, diagnostics }: ManifestReview,
  { path, text }: FoundFile,
  { kustomizations }: Neighbours,
): ManifestReview {
  const isMoved = kustomizations.moved.has(path);
  const lacksSelector = ({ code, path: field }: ManifestDiagnostic): boolean =>
    code === 'pod/required' && field === 'spec.selector';
  const getSelector = new Set(
    kustomizations.selected.has(path)
      ? diagnostics.filter(lacksSelector).map(({ objectIndex }) => objectIndex)
      : [],
  );
  const kept = diagnostics.filter((found) => {
    const { code, steps = [], objectIndex = -1 } = found;
    const object = objects[objectIndex];
    const field = steps.join('.');
    if (!object) return true;
    if (isTest(object)) return code.startsWith('yaml/');
    // Argo CD creates a hook, and does not apply it.
    const needsName = field === 'metadata.generateName' && found.message.includes('kubectl apply');
    if (needsName && text.includes('argocd.argoproj.io/hook')) return false;
    const isUnselected = code === 'pod/invalid' && field === 'spec.template.metadata.labels';
    if (getSelector.has(objectIndex) && (lacksSelector(found) || isUnselected)) return false;
    if (!isMoved) return true;
    if (code === 'manifests/required') return !/^subjects\.\d+\.namespace$/.test(field);
    const replaced = object.kind === 'Namespace' ? 'metadata.name' : 'metadata.namespace';
    return !(field === replaced && code.endsWith('/invalid'));
  });
  return { objects, diagnostics: kept };
}

function skipTemplate({ text }: FoundFile): Skip | undefined {
  // What Helm has rendered is no template, whatever was left in it.
  const sign = /^# Source: \S+\/templates\//m.test(text) ? undefined : findTemplateSign(text);
  if (!sign) return undefined;
  const evidence = `line ${sign.line} has the syntax of ${sign.language} templates`;
  return { skipped: 'template', evidence };
}
