import { reviewManifests } from '@kubeparse/manifests';

export const manifest = (apiVersion: string, kind: string, rest = '', metadata = 'name: a') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: { ${metadata} }\n${rest}\n`;

export const POD_SPEC = '{ containers: [{ name: app, image: app }] }';

export const deployment = (label = 'a', podSpec = POD_SPEC, apiVersion = 'apps/v1') =>
  manifest(
    apiVersion,
    'Deployment',
    `spec:\n  selector: { matchLabels: { app: ${label} } }\n  template:\n    metadata: { labels: { app: ${label} } }\n    spec: ${podSpec}`,
  );

/** Each diagnostic as `severity code path`. */
export const findings = (text: string, options = {}) =>
  reviewManifests(text, options).diagnostics.map(({ severity, code, path }) =>
    [severity, code, path].filter(Boolean).join(' '),
  );
