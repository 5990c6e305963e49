// For kubeparse's own packages only: outside the compatibility promise.
export type { Clock, Moment } from './clock.js';
export { type Investigation, createInvestigation } from './investigation.js';
export type { Fault } from './problems/faults.js';
export { CONTROLLERS } from './problems/table/controllers.js';
export { CONTROL_PLANE } from './problems/table/control-plane.js';
export { isOngoing } from './problems/judge.js';
export { isForeign } from './programs.js';
export type { Finding } from './problems/stated.js';
export { UNHEALTHY_TEXT } from './unhealthy-text.js';
