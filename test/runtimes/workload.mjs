// Puts real input through every library. It is bundled and run in each runtime, so it may use
// nothing but the language and the web's streams and text codecs.
import { explainBundle } from 'kubeparse/bundle';
import { formatQuantity, parseDuration } from 'kubeparse/core';
import { createLogTransform, parseLog, parseLogStream, toTrace } from 'kubeparse/klog';
import {
  checkUpgrade,
  extractStartups,
  parseKubelets,
  resolveConfig,
  toEvent,
} from 'kubeparse/kubelet';
import { reviewManifests } from 'kubeparse/manifests';
import { checkManifests, parsePodStream, parsePods, podRequests, podSummary } from 'kubeparse/pod';
import { extractReport } from 'kubeparse/report';
import { formatObjects, parseObjects } from 'kubeparse/yaml';

const bytesOf = (text) => Uint8Array.from(new TextEncoder().encode(text));
const streamOf = (text) =>
  new ReadableStream({
    start(controller) {
      controller.enqueue(bytesOf(text));
      controller.close();
    },
  });

async function drain(entries) {
  const all = [];
  for await (const entry of entries) all.push(entry);
  return all;
}

export async function answer({
  logs,
  traces,
  startup,
  events,
  configs,
  manifests,
  workloads,
  yaml,
  dump,
  bundle,
}) {
  const pods = parsePods(bytesOf(dump)).value;
  return JSON.stringify({
    logs: logs.map((log) => parseLog(bytesOf(log))),
    streamed: await drain(parseLogStream(streamOf(traces))),
    transformed: await drain(streamOf(traces).pipeThrough(createLogTransform())),
    traces: parseLog(traces).map(toTrace),
    startups: extractStartups(parseLog(startup)),
    events: parseLog(events).flatMap((entry) => toEvent(entry) ?? []),
    report: extractReport(parseLog(events)),
    bundle: await explainBundle(
      Object.entries(bundle).map(([path, text]) => ({ path, read: () => streamOf(text) })),
    ),
    upgrades: parseKubelets(startup).value.map((kubelet) => checkUpgrade(kubelet, { to: '1.35' })),
    configs: configs.map(resolveConfig),
    manifests: manifests.map((manifest) => checkManifests(manifest, { version: '1.34' })),
    reviews: workloads.map((text) => reviewManifests(text, { security: 'restricted' })),
    written: formatObjects(pods),
    streamedPods: await drain(parsePodStream(streamOf(dump))),
    objects: yaml.map((text) => parseObjects(text)),
    pods: pods.map((pod) => [podSummary(pod), Object.values(podRequests(pod)).map(formatQuantity)]),
    collapsed: parsePods(dump.replace(/\s+/g, ' ')),
    duration: parseDuration('1h0.5s'),
  });
}
