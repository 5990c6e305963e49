// `import { … } from 'kubeparse'`: every library under one name. A bundler keeps only what is used.
export * from '@kubeparse/bundle';
export * from '@kubeparse/core';
export * from '@kubeparse/klog';
export * from '@kubeparse/kubelet';
export * from '@kubeparse/manifests';
export * from '@kubeparse/pod';
export * from '@kubeparse/report';
export * from '@kubeparse/yaml';
