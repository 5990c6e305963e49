import { type SchemaRows, type StructType, compileSchema } from '@kubeparse/yaml/internal';
import { POD_SCHEMA } from '../generated/schema.js';
import { WORKLOAD_SCHEMA } from '../generated/workload-schema.js';
import type { Workload } from './workload.js';

/** All kinds hold a Pod template, which is compiled only once. */
const compiled = /* @__PURE__ */ new Map<string, StructType>();

/** Every struct that a Pod or a workload reaches. */
export function podAndWorkloadSchema(): SchemaRows {
  return { ...POD_SCHEMA, ...WORKLOAD_SCHEMA };
}

/** The schema of one kind, compiled on first use so that importing the package costs nothing. */
export function workloadStruct(kind: Workload['kind']): StructType {
  return compiled.get(kind) ?? compileSchema(podAndWorkloadSchema(), kind, compiled);
}
