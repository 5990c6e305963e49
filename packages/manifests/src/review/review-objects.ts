import type { JsonObject } from '@kubeparse/core';
import { errorOf, isJsonObject } from '@kubeparse/core/internal';
import {
  WORKLOAD_KINDS,
  podStruct,
  readHeader,
  toWireForm,
  workloadStruct,
} from '@kubeparse/pod/internal';
import type { StructType } from '@kubeparse/yaml/internal';
import { structOf } from '../api/structs.js';
import { addLaterWarnings } from '../references/later-warnings.js';
import { reviewInput } from './review-manifests.js';
import { type Settings, settingsOf } from './settings.js';
import type { ManifestDiagnostic, ManifestReview, ReviewManifestsOptions } from './types.js';

/**
 * Reviews objects that a program made, as `reviewManifests` reviews their JSON: those of cdk8s, of
 * Pulumi, or of `@kubernetes/client-node` with its `Date`s. A diagnostic has `objectIndex` and `steps`,
 * and no range. A `List` stands for its items.
 *
 * If an entry is not an object that JSON can express, that is the error, and none is reviewed.
 *
 * @throws RangeError if `validation` or `security` is not one of its values.
 * @category Check manifests
 *
 * @example
 * ```ts
 * import { reviewObjects } from 'kubeparse/manifests';
 *
 * const { diagnostics } = reviewObjects([
 *   { apiVersion: 'v1', kind: 'Service', metadata: { name: 'cart' }, spec: { ports: [{ port: 0 }] } },
 * ]);
 * console.log(diagnostics[0]?.steps?.join('.')); // spec.ports.0.port
 * ```
 */
export function reviewObjects(
  objects: readonly object[],
  options: Omit<ReviewManifestsOptions, 'pages'> = {},
): ManifestReview {
  const { settings, diagnostics } = settingsOf(options);
  const texts = Array.from(objects, (object) => jsonOf(object, settings));
  const unwritable = texts.indexOf(undefined);
  if (unwritable >= 0) {
    const message = `\`objects[${unwritable}]\` is not an object, or holds a cycle, a BigInt or too many levels`;
    return { objects: [], diagnostics: [...diagnostics, errorOf('manifests/wrong-type', message)] };
  }
  const content = texts.join('\n');
  const review = reviewInput(content, settings, options.file);
  const reviewed = review.objects.map(({ line, ...object }) => object);
  addLaterWarnings([{ ...review, file: options.file, content, objects: reviewed }], settings);
  return {
    objects: reviewed,
    diagnostics: [...diagnostics, ...review.diagnostics.map(withoutRange)],
  };
}

/** What a client would send for an object, with the fields that it renamed under their own names. */
function jsonOf(object: object, settings: Settings): string | undefined {
  let value: unknown;
  try {
    value = JSON.parse(JSON.stringify(object));
  } catch {
    return undefined;
  }
  if (!isJsonObject(value)) return undefined;
  const struct = schemaOf(value, settings);
  return JSON.stringify(struct ? toWireForm(value, struct) : value);
}

function schemaOf(object: JsonObject, { kinds, releases }: Settings): StructType | undefined {
  const { api } = readHeader(object, kinds);
  if (api?.schema === 'table') return structOf(api.struct, releases);
  if (api?.kind === 'Pod') return podStruct();
  const workload = WORKLOAD_KINDS.find(({ kind }) => kind === api?.kind);
  return workload && workloadStruct(workload.kind);
}

/** Leaves out all that is about the JSON text, which the caller never sees. */
function withoutRange(found: ManifestDiagnostic): ManifestDiagnostic {
  const { line, column, endLine, endColumn, suggestion, sensitive, ...rest } = found;
  return rest;
}
