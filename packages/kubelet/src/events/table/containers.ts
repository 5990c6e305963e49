import type { JsonObject } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { ProbeKind } from '../event.js';
import { type BuiltInRecognizer, given } from '../recognizer.js';
import { containerIdOf, integerOf, subjectOf, textOf, withPod } from '../values.js';

/** The lifecycle event as `%+v` and `%#v` print it. */
const DUMPED_EVENT =
  /^&[\w.]*\{ID:"?(?<ID>[\w-]+)"?,? Type:"?(?<Type>\w+)"?,? Data:"?(?<Data>[\w-]+)/;
const PROBES: readonly ProbeKind[] = ['liveness', 'readiness', 'startup'];

/** A container's life, and its probes. */
export function containerRecognizers(): BuiltInRecognizer[] {
  return [
    lifecycle('container-started', 'ContainerStarted'),
    lifecycle('container-died', 'ContainerDied'),
    {
      type: 'container-finished',
      messages: ['Generic (PLEG): container finished'],
      read: ({ podID, containerID, exitCode }) =>
        given({
          podUid: textOf(podID),
          containerId: containerIdOf(containerID),
          exitCode: integerOf(exitCode),
        }),
    },
    {
      type: 'container-restarting',
      messages: [
        'Message for Container of pod',
        'Container "{containerName}" ({containerStatusID}) of pod {pod}: {containerMessage}',
      ],
      read: (fields) =>
        withPod(
          fields,
          { container: textOf(fields.containerName), reason: textOf(fields.containerMessage) },
          { containerId: containerIdOf(fields.containerStatusID) },
        ),
    },
    {
      type: 'container-killed',
      messages: [
        'Killing container with a grace period',
        // The only wording of 1.21. Later it is an extra record at -v=3.
        'Killing container with a grace period override',
        'Killing container "{containerID}" with a {gracePeriod} second grace period',
      ],
      read(fields) {
        const subject = subjectOf(fields);
        const gracePeriodSeconds = integerOf(fields.gracePeriod);
        return given({ containerId: subject.containerId }, { gracePeriodSeconds, ...subject });
      },
    },
    {
      type: 'container-removed',
      messages: [
        'RemoveContainer',
        '[topologymanager] RemoveContainer - Container ID: {containerID}',
      ],
      read: ({ containerID }) => given({ containerId: containerIdOf(containerID) }),
    },
    ...PROBES.map(probeFailure),
    {
      type: 'probe-changed',
      messages: ['SyncLoop (probe)'],
      read: (fields) =>
        withPod(fields, {
          probe: PROBES.find((probe) => probe === fields.probe),
          // Not ready is an empty status before 1.32.
          passing:
            typeof fields.status === 'string'
              ? fields.status === 'ready' || fields.status === 'started'
              : undefined,
        }),
    },
    {
      type: 'probe-changed',
      messages: ['SyncLoop (container unhealthy): "{pod}"'],
      read: (fields) => withPod(fields, { probe: 'liveness' as const, passing: false }),
    },
  ];
}

function lifecycle(type: 'container-started' | 'container-died', name: string): BuiltInRecognizer {
  return {
    type,
    messages: ['SyncLoop (PLEG): event for pod', 'SyncLoop (PLEG): "{pod}", event: {event}'],
    read(fields: Readonly<JsonObject>) {
      const { event } = fields;
      const parts = isJsonObject(event) ? event : DUMPED_EVENT.exec(textOf(event) ?? '')?.groups;
      if (parts?.Type !== name) return undefined;
      return withPod(fields, { podUid: textOf(parts.ID), containerId: containerIdOf(parts.Data) });
    },
  };
}

function probeFailure(probe: ProbeKind): BuiltInRecognizer {
  const name = probe.charAt(0).toUpperCase() + probe.slice(1);
  return {
    type: 'probe-failed',
    messages: [
      'Probe failed',
      'Probe errored',
      `${name} probe for "{pod}:{containerName}" failed ({_}):{output}`,
      `${name} probe for "{pod}:{containerName}" errored:{err}`,
    ],
    read(fields, { message }) {
      if (fields.probeType !== name && !message.startsWith(name)) return undefined;
      // A block of the text format cannot always tell whether the output ended in a line break.
      const output = textOf(fields.output ?? fields.err)?.trimEnd() ?? '';
      return withPod(fields, { container: textOf(fields.containerName), probe, output });
    },
  };
}
