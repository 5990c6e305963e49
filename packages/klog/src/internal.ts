// For kubeparse's own packages only: outside the compatibility promise.
export { type Explanation, explain, formatLinks } from './summaries/cause-pattern.js';
export { logNameOf } from './summaries/log-name.js';
export { POD_OR_CONTAINER_ID } from './summaries/pod-matcher.js';
export { patternOf } from './summaries/pattern.js';
export { slowestStepOf } from './summaries/slow-traces.js';
export { UNNAMED_HOSTS } from './summaries/unnamed-hosts.js';
export { toObjectName, toObjectNames } from './values/object-ref.js';
export { type Statement, statementOf } from './values/statement.js';
export { containerAt } from './neighbours/paths.js';
export { readStated } from './neighbours/stated.js';
