// The fields that the rules read, as the decoder leaves them: of the right type, or absent.
import type { ObjectMeta } from '@kubeparse/pod';

/** An object of any built-in kind. */
export interface Resource {
  metadata?: ObjectMeta;
}

/** Go reads bytes from a base64 string, and also from a list of numbers. */
export type Base64 = string | number[];

export interface ConfigMap extends Resource {
  binaryData?: Record<string, Base64>;
  data?: Record<string, string>;
  immutable?: boolean;
}

export interface Secret extends Resource {
  data?: Record<string, Base64>;
  immutable?: boolean;
  stringData?: Record<string, string>;
  type?: string;
}

export interface Service extends Resource {
  spec?: ServiceSpec;
}

export interface ServiceSpec {
  allocateLoadBalancerNodePorts?: boolean;
  clusterIP?: string;
  clusterIPs?: string[];
  externalIPs?: string[];
  externalName?: string;
  externalTrafficPolicy?: string;
  healthCheckNodePort?: number;
  internalTrafficPolicy?: string;
  ipFamilies?: string[];
  ipFamilyPolicy?: string;
  loadBalancerClass?: string;
  loadBalancerSourceRanges?: string[];
  ports?: ServicePort[];
  selector?: Record<string, string>;
  sessionAffinity?: string;
  sessionAffinityConfig?: { clientIP?: { timeoutSeconds?: number } };
  trafficDistribution?: string;
  type?: string;
}

export interface ServicePort {
  appProtocol?: string;
  name?: string;
  nodePort?: number;
  port?: number;
  protocol?: string;
  targetPort?: number | string;
}

export interface Ingress extends Resource {
  spec?: {
    defaultBackend?: IngressBackend;
    ingressClassName?: string;
    rules?: { host?: string; http?: { paths?: IngressPath[] } }[];
    tls?: { hosts?: string[]; secretName?: string }[];
  };
}

export interface IngressPath {
  backend?: IngressBackend;
  path?: string;
  pathType?: string;
}

export interface IngressBackend {
  resource?: { apiGroup?: string; kind?: string; name?: string };
  service?: { name?: string; port?: { name?: string; number?: number } };
}
