import { excerpt } from '@kubeparse/core/internal';
import { type Findings, type Subject, needsGate, oneOf, problem } from './rule.js';

/** The suites that Go implements, by their IANA names, and its older names for two of them. */
const CIPHER_SUITES: readonly RegExp[] = [
  /^TLS_(?:AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256)$/,
  /^TLS_(?:RSA|ECDHE_RSA|ECDHE_ECDSA)_WITH_(?:AES_128_(?:CBC_SHA|CBC_SHA256|GCM_SHA256)|AES_256_(?:CBC_SHA|GCM_SHA384)|RC4_128_SHA)$/,
  /^TLS_(?:ECDHE_)?RSA_WITH_3DES_EDE_CBC_SHA$/,
  /^TLS_ECDHE_(?:RSA|ECDSA)_WITH_CHACHA20_POLY1305(?:_SHA256)?$/,
];
const VERSIONS: readonly string[] = [
  'VersionTLS10',
  'VersionTLS11',
  'VersionTLS12',
  'VersionTLS13',
];

export function* tls(subject: Subject): Findings {
  const { serverTLSBootstrap = false, tlsCipherSuites = [], tlsMinVersion } = subject.config;
  yield needsGate(
    subject,
    'serverTLSBootstrap',
    serverTLSBootstrap,
    'RotateKubeletServerCertificate',
  );
  if (tlsMinVersion) yield oneOf('tlsMinVersion', tlsMinVersion, VERSIONS);
  for (const [index, suite] of tlsCipherSuites.entries()) {
    if (CIPHER_SUITES.some((pattern) => pattern.test(suite))) continue;
    const why = `is ${excerpt(suite)}, which is not the IANA name of a suite that Go has`;
    yield problem('not-supported', ['tlsCipherSuites', index], why);
  }
}
