import type { Diagnostic } from '@kubeparse/core';
import type { PodCode, PodSecurityCode } from '@kubeparse/pod';
import type { ParseObjectsOptions, YamlCode } from '@kubeparse/yaml';
import type { ManifestsCode } from '../codes.js';

/** Whose verdict a review gives, the input's name, and the limits on reading it. */
export interface ReviewManifestsOptions extends ParseObjectsOptions {
  /**
   * The cluster's version, such as `'1.34'` or `'v1.29.4-eks-036c24b'`. Without one, the rules and
   * the removed APIs are those of 1.34, and the APIs and fields of later releases are accepted.
   */
  version?: string | undefined;
  /**
   * - `'kubectl'`: the verdict of `kubectl apply` on a cluster with default settings. Unknown
   *   fields are errors; duplicate keys are warnings, because kubectl keeps the last one.
   * - `'strict'`: the server's `fieldValidation=Strict`. Both are errors.
   * - `'warn'`: the server's `fieldValidation=Warn`. Both are warnings, and so is what only a
   *   server flag would allow.
   *
   * @defaultValue 'kubectl'
   */
  validation?: 'kubectl' | 'strict' | 'warn' | undefined;
  /**
   * What `${VAR}` and values that SOPS encrypted are. `'unknown'` judges the rest of the object,
   * and warns once for each file. `'error'` judges them as they are written.
   *
   * @defaultValue 'unknown' for a `skippable` file, and otherwise 'error'
   */
  unrendered?: 'unknown' | 'error' | undefined;
  /** Also checks Pods and the templates of workloads against this Pod Security level. */
  security?: 'baseline' | 'restricted' | undefined;
  /**
   * The objects as they are now: earlier manifests, or what the cluster stores. An object with the
   * same kind, name and namespace as one of these is also checked as an update by `kubectl apply`.
   * They may be decoded, or those of `@kubernetes/client-node`.
   */
  against?: readonly object[] | undefined;
}

/** One object of the input, and how far it was checked. */
export interface ReviewedObject {
  /** As it is written, even if there is no such API. */
  apiVersion?: string;
  /** As it is written, even if there is no such kind. */
  kind?: string;
  /** Its `name`, or else its `generateName`. */
  name?: string;
  /** Absent if the manifest leaves it to kubectl. */
  namespace?: string;
  /** The line on which it starts. Absent from `reviewObjects`, which has no text. */
  line?: number;
  /** The chart template that made it, from the `# Source:` comment that Helm writes. */
  template?: string;
  /**
   * - `'rules'`: by the server's rules for its kind.
   * - `'schema'`: only its types, field names, metadata and a few required fields. The server may still refuse it.
   * - `'none'`: a custom resource, of which only the metadata is checked, or an object whose API does not exist.
   */
  checked: 'rules' | 'schema' | 'none';
  /** Set if it was also checked as an update of an object in `against`. */
  compared?: true;
}

/** A finding that also names its object, so that it can be read apart from the review. */
export interface ManifestDiagnostic extends Diagnostic<
  ManifestsCode | PodCode | PodSecurityCode | YamlCode | 'version/invalid' | 'version/unverified'
> {
  /** The object's kind, namespace and name, such as `Deployment shop/cart`. */
  object?: string;
  /** The chart template that made this part of the input. */
  template?: string;
}

/** What is in an input, and what is wrong with it. */
export interface ManifestReview {
  /** Every object that could be read, in order. For text that could not, there is an error. */
  objects: ReviewedObject[];
  /** In the order of the text. `objectIndex` points into `objects`. */
  diagnostics: ManifestDiagnostic[];
}
