// Follows upstream's pkg/apis/autoscaling/validation.
import {
  type Release,
  type Site,
  checkChoice,
  checkIfSet,
  checkRange,
  checkRequired,
  checkRequiredChoice,
  given,
  need,
} from '@kubeparse/pod/internal';
import { PATH_SEGMENT } from '../names.js';
import type { Resource } from '../types.js';
import { checkPositive } from './quantity.js';

interface Reference {
  apiVersion?: string;
  kind?: string;
  name?: string;
}

interface MetricSource {
  container?: string;
  describedObject?: Reference;
  metric?: { name?: string };
  name?: string;
  target?: {
    averageUtilization?: number;
    averageValue?: string | number;
    type?: string;
    value?: string | number;
  };
}

interface Scaling {
  policies?: { periodSeconds?: number; type?: string; value?: number }[];
  selectPolicy?: string;
  stabilizationWindowSeconds?: number;
}

type Source = keyof typeof SOURCES;
type Metric = { type?: string } & Partial<Record<Source, MetricSource>>;

interface Autoscaler extends Resource {
  spec?: {
    behavior?: { scaleDown?: Scaling; scaleUp?: Scaling };
    maxReplicas?: number;
    metrics?: Metric[];
    minReplicas?: number;
    scaleTargetRef?: Reference;
    targetCPUUtilizationPercentage?: number;
  };
}

/** For each source of a metric: its `type`, and the amounts of which its target needs one. */
const SOURCES = {
  containerResource: { type: 'ContainerResource', amounts: ['averageUtilization', 'averageValue'] },
  external: { type: 'External', amounts: ['averageValue', 'value'] },
  object: { type: 'Object', amounts: ['averageValue', 'value'] },
  pods: { type: 'Pods', amounts: ['averageValue'] },
  resource: { type: 'Resource', amounts: ['averageUtilization', 'averageValue'] },
} as const;
const SOURCE_NAMES = /* @__PURE__ */ Object.keys(SOURCES) as Source[];

/** Checks a HorizontalPodAutoscaler of `autoscaling/v1` or `v2`. */
export function checkAutoscaler(root: Site, { spec = {} }: Autoscaler, { minor }: Release): void {
  const site = root.at('spec');
  const { minReplicas = 1, maxReplicas, scaleTargetRef = {} } = spec;
  const { apiVersion = '', kind, name } = scaleTargetRef;
  checkRange(site.at('minReplicas'), minReplicas, 0);
  if (maxReplicas && maxReplicas < Math.max(minReplicas, 1)) {
    site.at('maxReplicas').invalid('`maxReplicas` must be at least 1, and at least `minReplicas`');
  }
  checkIfSet(site.at('scaleTargetRef', 'kind'), kind, PATH_SEGMENT);
  checkIfSet(site.at('scaleTargetRef', 'name'), name, PATH_SEGMENT);
  if (minor >= 34 && kind !== 'ReplicationController' && !/^[^/]+\/[^/]*$/.test(apiVersion)) {
    site.at('scaleTargetRef', 'apiVersion').invalid('give a group and a version, as in `apps/v1`');
  }
  checkRange(site.at('targetCPUUtilizationPercentage'), spec.targetCPUUtilizationPercentage, 1);
  for (const [metric, item] of site.at('metrics').each(spec.metrics)) checkMetric(item, metric);
  for (const direction of ['scaleUp', 'scaleDown'] as const) {
    checkScaling(site.at('behavior', direction), spec.behavior?.[direction]);
  }
  if (
    minReplicas === 0 &&
    !spec.metrics?.some(({ type }) => type === 'Object' || type === 'External')
  ) {
    site.at('minReplicas').invalid('scaling to 0 needs a metric of the type Object or External');
  }
}

/** Reports `minReplicas: 0` for a named release in which only a feature gate allows it. */
export function checkScaleToZero(root: Site, { spec }: Autoscaler, release: Release): void {
  if (spec?.minReplicas !== 0 || release.reached(37)) return;
  root.at('spec', 'minReplicas').invalid("0 needs the server's feature gate `HPAScaleToZero`");
}

function checkMetric(site: Site, metric: Metric): void {
  const types = SOURCE_NAMES.map((name) => SOURCES[name].type);
  checkRequiredChoice(site.at('type'), metric.type, types);
  const name = SOURCE_NAMES.find((one) => SOURCES[one].type === metric.type);
  if (!name) return;
  const source = metric[name];
  if (source) checkSource(site.at(name), source, name);
  else site.at(name).required(`a metric of the type ${SOURCES[name].type} needs \`${name}\``);
  for (const other of given(metric, SOURCE_NAMES).filter((one) => one !== name)) {
    site.at(other).forbidden(`a metric of the type ${SOURCES[name].type} cannot have this`);
  }
}

function checkSource(site: Site, source: MetricSource, name: Source): void {
  if (name === 'resource') need(site, source, 'name');
  else if (name === 'containerResource') need(site, source, 'name', 'container');
  else checkRequired(site.at('metric', 'name'), source.metric?.name, PATH_SEGMENT);
  for (const field of name === 'object' ? (['kind', 'name'] as const) : []) {
    checkRequired(site.at('describedObject', field), source.describedObject?.[field], PATH_SEGMENT);
  }

  const { target = {} } = source;
  const at = (field: string): Site => site.at('target', field);
  checkRequiredChoice(at('type'), target.type, ['Utilization', 'Value', 'AverageValue']);
  checkRange(at('averageUtilization'), target.averageUtilization, 1);
  checkPositive(at('averageValue'), target.averageValue);
  checkPositive(at('value'), target.value);
  const { amounts } = SOURCES[name];
  const [first, second] = given(target, amounts);
  if (!first) at(amounts[0]).required(`this target needs \`${amounts.join('` or `')}\``);
  else if (second && name !== 'object') {
    at(second).forbidden(`\`${second}\` cannot be combined with \`${first}\`; keep one`);
  }
}

function checkScaling(site: Site, scaling: Scaling = {}): void {
  checkRange(site.at('stabilizationWindowSeconds'), scaling.stabilizationWindowSeconds, 0, 3600);
  checkChoice(site.at('selectPolicy'), scaling.selectPolicy, ['Max', 'Min', 'Disabled']);
  if (scaling.policies) need(site, scaling, 'policies');
  for (const [policy, item] of site.at('policies').each(scaling.policies)) {
    checkRequiredChoice(item.at('type'), policy.type, ['Pods', 'Percent']);
    checkRange(item.at('value'), policy.value ?? 0, 1);
    checkRange(item.at('periodSeconds'), policy.periodSeconds ?? 0, 1, 1800);
  }
}
