import * as fc from 'fast-check';
import type { PersistentVolumeClaimSpec, Volume, VolumeProjection } from '../generated/types.js';
import {
  absolutePath,
  distinct,
  dnsLabel,
  dnsSubdomain,
  few,
  freeText,
  labelKey,
  mapOf,
  merged,
  range,
  relativePath,
  struct,
} from './values.js';

/** Volumes with different names, of the kinds that need no cloud provider. */
export function volumes(): fc.Arbitrary<Volume[]> {
  return distinct(merged(struct({ name: dnsLabel() }), source()), ({ name }) => name, 4);
}

/** What a claim asks for. */
export function claimSpec(): fc.Arbitrary<PersistentVolumeClaimSpec> {
  return struct(
    {
      accessModes: few(fc.constantFrom('ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany'), 1),
      resources: struct({ requests: struct({ storage: size() }) }),
    },
    { storageClassName: dnsSubdomain() },
  );
}

function size(): fc.Arbitrary<string> {
  return fc.constantFrom('64Mi', '1Gi', '1.5G', '5e9');
}

function source(): fc.Arbitrary<Omit<Volume, 'name'>> {
  const [name, flag, mode] = [dnsSubdomain(), fc.boolean(), range(0, 0o777)];
  const items = few(struct({ key: dnsLabel(), path: relativePath() }, { mode }));
  const files = { items, defaultMode: mode, optional: flag };
  const fieldPath = fc.oneof(
    fc.constantFrom('metadata.name', 'metadata.labels', 'metadata.annotations'),
    labelKey().map((key) => `metadata.labels['${key}']`),
  );
  const fields = few(struct({ path: relativePath(), fieldRef: struct({ fieldPath }) }));
  const pathType = fc.constantFrom('', 'Directory', 'DirectoryOrCreate', 'File', 'Socket');
  const driver = fc.constantFrom('csi.example.com', 'secrets.csi.example.org');
  return fc.oneof(
    struct({ emptyDir: struct({}, { medium: fc.constant('Memory'), sizeLimit: size() }) }),
    struct({ configMap: struct({ name }, files) }),
    struct({ secret: struct({ secretName: name }, files) }),
    struct({ persistentVolumeClaim: struct({ claimName: name }, { readOnly: flag }) }),
    struct({ hostPath: struct({ path: absolutePath() }, { type: pathType }) }),
    struct({ downwardAPI: struct({ items: fields }) }),
    struct({ projected: struct({ sources: few(projection()) }, { defaultMode: mode }) }),
    struct({ nfs: struct({ server: name, path: absolutePath() }, { readOnly: flag }) }),
    struct({ csi: struct({ driver }, { volumeAttributes: mapOf(dnsLabel(), freeText()) }) }),
    struct({ ephemeral: struct({ volumeClaimTemplate: struct({ spec: claimSpec() }) }) }),
  );
}

function projection(): fc.Arbitrary<VolumeProjection> {
  const reference = struct({ name: dnsSubdomain() }, { optional: fc.boolean() });
  return fc.oneof(struct({ configMap: reference }), struct({ secret: reference }));
}
