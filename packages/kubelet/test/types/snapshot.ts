import type { KubeletSnapshot, KubeletStartup } from '@kubeparse/kubelet';
import { expectTypeOf } from 'vitest';

declare const snapshot: KubeletSnapshot;

expectTypeOf(snapshot.startup).toEqualTypeOf<KubeletStartup | undefined>();
if (snapshot.form === 'log') expectTypeOf(snapshot.startup).toEqualTypeOf<KubeletStartup>();
else expectTypeOf(snapshot.startup).toEqualTypeOf<undefined>();
