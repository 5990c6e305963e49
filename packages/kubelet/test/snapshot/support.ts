import { parseKubelets } from '@kubeparse/kubelet';
import { expect } from 'vitest';

export const HEADER = 'apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n';

/** The snapshots of an input that must give some. */
export function kubeletsOf(input, options = {}) {
  const { value, diagnostics } = parseKubelets(input, options);
  expect(value, JSON.stringify(diagnostics)).toBeDefined();
  return value;
}

export function kubeletOf(input, options = {}) {
  const kubelets = kubeletsOf(input, options);
  expect(kubelets).toHaveLength(1);
  return kubelets[0];
}

/** The codes of a result or a snapshot, without those that nearly every input has. */
export const findingsOf = ({ diagnostics }) =>
  diagnostics
    .filter(({ code }) => code !== 'flag/deprecated' && code !== 'version/unverified')
    .map(({ severity, code }) => (severity === 'error' ? `${code}!` : code));

export const logOf = (bodies, { time = '0307 09:15:02', prefix = '' } = {}) =>
  bodies.map((body) => `${prefix}I${time}.000100 812 server.go:64] ${body}\n`).join('');

export const versionLine = (version) => `"Kubelet version" kubeletVersion="${version}"`;

export const indent = (text, spaces) => text.replace(/^(?=.)/gm, ' '.repeat(spaces));

export const mimeOf = (...parts) =>
  `MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="//"\n\n${parts.map((part) => `--//\n${part}\n`).join('')}--//--\n`;
