// What passes the kubelet's validation, and fails when the part that uses it is built. These rules
// follow `run` in cmd/kubelet/app/server.go and `NewMainKubelet` in pkg/kubelet/kubelet.go.
import { excerpt, isMappedIpv4, parseIp } from '@kubeparse/core/internal';
import { signOf } from './amounts.js';
import { type Findings, type Subject, inRange, lasts, needsGate, oneOf, problem } from './rule.js';

const RESERVABLE: readonly string[] = ['cpu', 'memory', 'ephemeral-storage', 'pid'];

export function* choices(subject: Subject): Findings {
  const { config, flags, minor } = subject;
  yield oneOf('authorization.mode', config.authorization?.mode, ['AlwaysAllow', 'Webhook']);
  const strategy = 'configMapAndSecretChangeDetectionStrategy';
  yield oneOf(strategy, config[strategy], ['Cache', 'Get', 'Watch']);
  yield lasts('syncFrequency', config.syncFrequency, '1ns');
  yield needsGate(subject, 'seccompDefault', config.seccompDefault === true, 'SeccompDefault');
  if (Number.isNaN(signOf(config.containerLogMaxSize ?? '0'))) {
    yield problem('invalid', 'containerLogMaxSize', 'must be a quantity such as `10Mi`');
  }
  // Before 1.24 Docker may rotate the logs, and from 1.33 validation has this rule.
  if (minor >= 24 && minor < 33)
    yield inRange('containerLogMaxFiles', config.containerLogMaxFiles, 2);
  const sharesBit = config.iptablesDropBit === config.iptablesMasqueradeBit;
  if (minor < 28 && config.makeIPTablesUtilChains && sharesBit) {
    yield problem('conflict', 'iptablesDropBit', 'must differ from `iptablesMasqueradeBit`');
  }
  if (flags['exit-on-lock-contention'] && !flags['lock-file']) {
    yield problem('required', '--lock-file', 'is needed by `--exit-on-lock-contention`');
  }
  if (flags['root-dir'] === '') yield problem('required', '--root-dir', 'is empty');
}

export function* reservations({ config }: Subject): Findings {
  for (const field of ['kubeReserved', 'systemReserved'] as const) {
    for (const [name, amount] of Object.entries(config[field] ?? {})) {
      if (!RESERVABLE.includes(name)) {
        yield problem('not-supported', [field, name], `is not one of ${RESERVABLE.join(', ')}`);
      } else if (!(signOf(amount) >= 0)) {
        yield problem('invalid', [field, name], `is ${excerpt(amount)}, not a quantity from 0 up`);
      }
    }
  }
  for (const [name, share] of Object.entries(config.qosReserved ?? {})) {
    if (name === 'memory' && /^\+?\d+%+$/.test(share.trim()) && parseInt(share, 10) <= 100)
      continue;
    const why = 'is refused; only `memory` can be reserved, as a whole percentage such as `50%`';
    yield problem('invalid', ['qosReserved', name], why);
  }
}

/** The kubelet ignores an item that is no address (`ParseNodeIPArgument` in k8s.io/component-helpers). */
export function* nodeAddresses({ flags, minor, gate }: Subject): Findings {
  const { 'node-ip': list = '', 'cloud-provider': provider } = flags;
  const addresses = list
    .split(',')
    .map((item) => parseIp(item.trim()))
    .filter((address) => address !== undefined);
  if (addresses.length < 2) return;
  const ipv4 = addresses.filter((address) => address.length === 4 || isMappedIpv4(address));
  const cloudAllowsPair =
    provider === 'external' && minor >= 27 && gate('CloudDualStackNodeIPs') !== false;
  if (addresses.length > 2 || ipv4.length !== 1) {
    yield problem('invalid', '--node-ip', 'must be one address, or one IPv4 and one IPv6 address');
  } else if (addresses.some((address) => address.every((number) => number === 0))) {
    yield problem('invalid', '--node-ip', 'cannot have `0.0.0.0` or `::` beside another address');
  } else if (provider && !cloudAllowsPair) {
    yield problem('conflict', '--node-ip', 'can have only one address with this cloud provider');
  }
}
