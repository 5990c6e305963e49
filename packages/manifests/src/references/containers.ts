// What the server accepts in a container, and the kubelet cannot use.
import { didYouMean, excerpt } from '@kubeparse/core/internal';
import { parseImageReference } from '@kubeparse/pod';
import { select } from '@kubeparse/pod/internal';
import type { Steps } from '@kubeparse/yaml/internal';
import { CONTAINERS, type Part, isUnrendered, valuesAt } from './facts.js';
import type { Warning } from './types.js';

const PROBE_ACTIONS = 'startupProbe|livenessProbe|readinessProbe.httpGet|tcpSocket';
/** What a build or a script replaces: `ko://…`, `<registry>`, `__TAG__`, `%TAG%`, `{tag}`, `PROJECT_ID`, a blank. */
const PLACEHOLDER = /^ko:\/\/|^\/\/|[<{%[]|__|@@|(?:^|\/)[A-Z][A-Z\d_-]+(?:$|[/:])|^\s*$/;

/** Finds the images that cannot be pulled, and the probes that name a port which their container lacks. */
export function checkContainers(pod: Part): Warning[] {
  const warnings: Warning[] = [];
  select(pod.value, CONTAINERS, (container, steps) => {
    const { image } = container;
    const at = (...inner: Steps): Steps => [...pod.steps, ...steps, ...inner];
    if (typeof image === 'string' && !isUnrendered(image) && !PLACEHOLDER.test(image)) {
      for (const { message } of parseImageReference(image).diagnostics)
        warnings.push({ code: 'manifests/invalid-image', message, steps: at('image'), image });
    }
    select(container, PROBE_ACTIONS, ({ port }, inner) => {
      if (typeof port !== 'string' || isUnrendered(port)) return;
      const names = valuesAt(container, 'ports', 'name').filter((name) => typeof name === 'string');
      if (names.includes(port) || names.some(isUnrendered)) return;
      const message = `this container has no port named ${excerpt(port)}, so the probe cannot run${didYouMean(port, names)}`;
      warnings.push({ code: 'manifests/missing-port', message, steps: at(...inner, 'port') });
    });
  });
  return warnings;
}
