/**
 * From a folder of logs and objects to the cause: the report of a support bundle, with each
 * unhealthy Pod's root cause from its status, its Events, its logs and its Node.
 *
 * @module kubeparse/bundle
 */
export type { StatedProblemType } from './cluster/rows.js';
export { type ExplainBundleOptions, explainBundle } from './explain-bundle.js';
export { classifyFile } from './files/classify.js';
export { type ParseBundleOptions, parseBundle } from './files/parse-bundle.js';
export type {
  BundleFile,
  BundleItem,
  FileOutcome,
  FoundCondition,
  FoundObject,
} from './files/types.js';
export { type PodStories, type PodStory, tellPodStory } from './tell-pod.js';
export type { BundleReport, Evidence, UnhealthyPod } from './types.js';
export { wasMissed } from './files/reasons.js';
