// What the server accepts in a container, and the kubelet cannot use.
import { didYouMean, excerpt } from '@kubeparse/core/internal';
import { parseImageReference } from '@kubeparse/pod';
import { type Part, containersOf, isUnrendered, partsAt } from './facts.js';
import type { Warning } from './types.js';

const PROBES = ['startupProbe', 'livenessProbe', 'readinessProbe'];
/** What a build or a script replaces: `ko://…`, `<registry>`, `__TAG__`, `%TAG%`, `{tag}`, `PROJECT_ID`, a blank. */
const PLACEHOLDER = /^ko:\/\/|^\/\/|[<{%[]|__|@@|(?:^|\/)[A-Z][A-Z\d_-]+(?:$|[/:])|^\s*$/;

/** Finds the images that cannot be pulled, and the probes that name a port which their container lacks. */
export function checkContainers(pod: Part): Warning[] {
  return containersOf(pod).flatMap((container) => [
    ...partsAt(container, 'image').flatMap(checkImage),
    ...checkProbes(container),
  ]);
}

function checkImage([image, steps]: Part): Warning[] {
  if (typeof image !== 'string' || isUnrendered(image) || PLACEHOLDER.test(image)) return [];
  return parseImageReference(image).diagnostics.map(({ message }) => ({
    code: 'manifests/invalid-image',
    message,
    steps,
    image,
  }));
}

function checkProbes(container: Part): Warning[] {
  const names = partsAt(container, 'ports.*.name').flatMap(([name]) =>
    typeof name === 'string' ? name : [],
  );
  if (names.some(isUnrendered)) return [];
  return PROBES.flatMap((probe) => partsAt(container, probe))
    .flatMap((probe) => [...partsAt(probe, 'httpGet.port'), ...partsAt(probe, 'tcpSocket.port')])
    .flatMap(([port, steps]): Warning[] => {
      if (typeof port !== 'string' || isUnrendered(port) || names.includes(port)) return [];
      const message = `this container has no port named ${excerpt(port)}, so the probe cannot run${didYouMean(port, names)}`;
      return [{ code: 'manifests/missing-port', message, steps }];
    });
}
