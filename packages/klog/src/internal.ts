// For kubeparse's own packages only: outside the compatibility promise.
export { type Explanation, explain, formatLinks, sharedLinks } from './summaries/cause-pattern.js';
export { logNameOf } from './summaries/log-name.js';
export { patternOf } from './summaries/pattern.js';
export { slowestStepOf } from './summaries/slow-traces.js';
export { type Statement, statementOf } from './values/statement.js';
export { containerAt } from './neighbours/paths.js';
