// Compiled by `tsc`, never run. A `@ts-expect-error` that finds no error fails it too.
import { reviewManifests } from '@kubeparse/manifests';
import type { Deployment, Pod } from '@kubeparse/pod';

declare const deployed: (Deployment | Pod)[];

reviewManifests('', { against: deployed });
// @ts-expect-error The old objects are not text.
reviewManifests('', { against: ['kind: Pod'] });
