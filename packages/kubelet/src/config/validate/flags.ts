import { excerpt, getOwn, isLabelKey, isLabelValue } from '@kubeparse/core/internal';
import { LABEL_KEY_RULE, LABEL_VALUE_RULE } from '../../flags/values/labels.js';
import {
  type Findings,
  type Problem,
  type Subject,
  failsLater,
  needsGate,
  oneOf,
  problem,
  problemsOf,
} from './rule.js';

type FlagSubject = Omit<Subject, 'config'> & { readonly vendorBuild?: boolean | undefined };

const RESERVED_LABEL = /^(?:[^/]*\.)?(?:kubernetes|k8s)\.io\//;
const KUBELET_NAMESPACE = /^(?:[^/]*\.)?(?:kubelet|node)\.kubernetes\.io\//;
const KUBELET_LABEL =
  /^(?:beta\.kubernetes\.io\/(?:arch|instance-type|os)|kubernetes\.io\/(?:arch|hostname|os)|(?:failure-domain\.beta|topology)\.kubernetes\.io\/(?:region|zone))$/;
/** The release that removed each built-in cloud provider (pkg/cloudprovider/providers). */
const PROVIDER_REMOVALS: Readonly<Record<string, number>> = {
  aws: 27,
  azure: 30,
  gce: 31,
  openstack: 26,
  vsphere: 30,
};

/** Judges the flags that have no field, which the kubelet does before it reads any file. */
export function validateFlags(subject: FlagSubject): Problem[] {
  return problemsOf([...labels(subject), ...features(subject), cloudProvider(subject)]);
}

function* labels({ flags, minor, vendorBuild }: FlagSubject): Findings {
  const refuse = (text: string, why: string): Problem =>
    problem('invalid', '--node-labels', `has ${excerpt(text)}, ${why}`);
  for (const [key, value] of Object.entries(flags['node-labels'] ?? {})) {
    if (RESERVED_LABEL.test(key) && !KUBELET_NAMESPACE.test(key) && !KUBELET_LABEL.test(key)) {
      const refusal = refuse(
        key,
        'which a kubelet may not give itself; use `node.kubernetes.io/`, a domain of your own or `kubectl label`',
      );
      const isAllowed = vendorBuild && key.startsWith('node-role.kubernetes.io/');
      yield isAllowed ? { ...refusal, severity: 'warning' } : refusal;
    }
    if (minor < 25) continue;
    if (!isLabelKey(key)) yield refuse(key, `but a key is ${LABEL_KEY_RULE}`);
    if (!isLabelValue(value)) yield refuse(`${key}=${value}`, `but a value is ${LABEL_VALUE_RULE}`);
  }
}

function* features(subject: FlagSubject): Findings {
  const { flags, minor } = subject;
  const hasDynamicConfig = flags['dynamic-config-dir'] !== undefined;
  yield needsGate(subject, '--dynamic-config-dir', hasDynamicConfig, 'DynamicKubeletConfig');
  yield needsGate(
    subject,
    '--seccomp-default',
    flags['seccomp-default'] === true,
    'SeccompDefault',
  );
  if (minor >= 24) yield oneOf('--container-runtime', flags['container-runtime'], ['remote']);
  if (minor === 26 && !flags['container-runtime-endpoint']) {
    yield problem('required', '--container-runtime-endpoint', 'has no default in this release');
  }
}

function cloudProvider({ flags, minor, gate }: FlagSubject): Problem | undefined {
  const { 'cloud-provider': provider } = flags;
  if (!provider || provider === 'external') return undefined;
  const isBuiltIn = minor < (getOwn(PROVIDER_REMOVALS, provider) ?? 0);
  if (isBuiltIn && !gate('DisableCloudProviders')) return undefined;
  const cause = isBuiltIn ? 'the built-in providers are off' : `1.${minor} has no such provider`;
  const why = `is ${excerpt(provider)}, but ${cause}; use \`external\``;
  return failsLater(problem('not-supported', '--cloud-provider', why));
}
