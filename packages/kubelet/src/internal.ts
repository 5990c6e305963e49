// For kubeparse's own packages only: outside the compatibility promise.
// What a report needs. The main entry would load many times as much.
export { toEvent } from './events/to-event.js';
export { createCrashLoopCollector } from './findings/crash-loops.js';
export { createOutageCollector } from './findings/outages.js';
export { createPodTimelineCollector } from './findings/pod-timelines.js';
export { createSlowPodStartCollector } from './findings/slow-pod-starts.js';
export { createStartCollector } from './startup/starts.js';
