// What a Helm chart shows about the files in it.
import type { FoundFile, Skip } from './found-file.js';
import { folderOf, foldersAbove, nameOf } from './paths.js';

const HELM_ACTION = /\{\{-? *(?:\.Values\b|\.Release\b|\.Chart\b|include "|template ")/;
const VALUES_NAME = /(?:^|[-_./])values(?:[-_./]|$)/;
const API_VERSION_KEY = /^["']?apiVersion\b/im;
const METADATA_KEY = /^["']?metadata\b/im;
const KIND_KEY = /^["']?kind\b/m;

/** The folders that hold a chart. */
export function findCharts(files: readonly FoundFile[]): Set<string> {
  const charts = files.filter(({ path }) => nameOf(path) === 'Chart.yaml');
  return new Set(charts.map(({ path }) => folderOf(path)));
}

/** Skips the templates of a chart, and values files, which may have a key `kind`. */
export function skipForHelm({ path, text }: FoundFile, charts: Set<string>): Skip | undefined {
  const folders = foldersAbove(path);
  const templates = folders.filter((folder) => nameOf(folder) === 'templates');
  // Helm fills in strings too. A search may start below `Chart.yaml`, so its own names also count.
  const isTemplate = templates.some((folder) => charts.has(folderOf(folder)))
    ? text.includes('{{')
    : templates.length > 0 && HELM_ACTION.test(text) && !text.includes('# Source: ');
  if (isTemplate) return { skipped: 'template', evidence: 'it is the template of a chart' };

  const isOwnValues = nameOf(path) === 'values.yaml' && charts.has(folderOf(path));
  const isNearChart = templates.length === 0 && folders.some((folder) => charts.has(folder));
  const isOtherValues =
    (isNearChart || VALUES_NAME.test(path)) &&
    KIND_KEY.test(text) &&
    !API_VERSION_KEY.test(text) &&
    !METADATA_KEY.test(text);
  return isOwnValues || isOtherValues
    ? { skipped: 'not-manifest', evidence: 'it holds the values of a chart' }
    : undefined;
}
