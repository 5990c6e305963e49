import { checkPodSecurity } from '../../../packages/pod/src/index.js';
import { type RunOptions, measureAgreement } from '../agreement.js';
import type { Loose } from '../scenarios.js';
import type { Response, Server } from '../server.js';
import { generatePod, hardenedPod } from './generate.js';

const LEVELS = ['baseline', 'restricted'] as const;

/** For each control, the words by which the server's message names it. */
const REASONS = {
  'host-process': /^hostProcess/,
  'host-namespaces': /^host namespaces/,
  privileged: /^privileged/,
  capabilities: /capabilities$/,
  'host-path': /^hostPath/,
  'host-ports': /^hostPort/,
  'host-probes': /^probe or lifecycle/,
  'app-armor': /AppArmor/,
  'se-linux': /^seLinux/,
  'proc-mount': /^procMount/,
  seccomp: /seccomp/,
  sysctls: /sysctls$/,
  'volume-types': /volume types$/,
  'privilege-escalation': /^allowPrivilegeEscalation/,
  'run-as-non-root': /^runAsNonRoot/,
  'run-as-user': /^runAsUser/,
};

/** Compares `checkPodSecurity` with namespaces that enforce each level at each version. */
export async function measureSecurity(server: Server, options: RunOptions): Promise<boolean> {
  const newest = Number(server.version.split('.')[1]);
  const minors = Array.from({ length: newest + 1 }, (_, minor) => minor);
  for (const level of LEVELS) {
    for (const minor of minors) await createNamespace(server, level, minor);
  }

  return measureAgreement(options, async (changer) => {
    const { pick, chance } = changer;
    const level = pick(LEVELS);
    const minor = pick(chance(50) ? minors : minors.slice(-13));
    const pods = `/api/v1/namespaces/${level}-${minor}/pods`;
    let pod = generatePod(changer);
    let response: Response;
    if (chance(12)) {
      // Only the subresource can add an ephemeral container, here to the namespace's stored Pod.
      const ephemeralContainers = [{ ...pod.spec?.containers?.[0], name: 'debug' }];
      pod = storedPod();
      Object.assign(pod.spec, { ephemeralContainers });
      response = await server.request('PUT', `${pods}/stored/ephemeralcontainers?dryRun=All`, pod);
    } else {
      response = await server.request('POST', `${pods}?dryRun=All`, pod);
    }
    if (response.status === 400 || response.status === 422) return [];

    const controls = controlsOf(response);
    const version = `v1.${minor}`;
    // A workload must get the answer that its Pods get.
    const object = chance(25) ? { kind: 'Deployment', spec: { template: pod } } : pod;
    const findings = checkPodSecurity(object, { level, version });
    const ours = findings.map(({ code }) => code.replace('security/', ''));
    const only = (side: string, these: string[], others: string[]) =>
      these.filter((name) => !others.includes(name)).map((name) => `only ${side}: ${name}`);
    return [
      {
        row: { pod, level, version, controls },
        isValid: controls.length === 0,
        isSameVerdict: (controls.length === 0) === (ours.length === 0),
        hasCauses: controls.length > 0,
        differences: [...only('the server', controls, ours), ...only('kubeparse', ours, controls)],
        subjects: findings.map(
          ({ code }) => `${code} ${minor < 19} ${'ephemeralContainers' in pod.spec}`,
        ),
      },
    ];
  });
}

function storedPod(): Loose {
  return { ...hardenedPod(true), metadata: { name: 'stored' } };
}

async function createNamespace(server: Server, level: string, minor: number): Promise<void> {
  const name = `${level}-${minor}`;
  const labels = {
    'pod-security.kubernetes.io/enforce': level,
    'pod-security.kubernetes.io/enforce-version': `v1.${minor}`,
  };
  await server.request('POST', '/api/v1/namespaces', { metadata: { name, labels } });
  const { status, body } = await server.request(
    'POST',
    `/api/v1/namespaces/${name}/pods`,
    storedPod(),
  );
  if (status !== 201) throw new Error(`could not store a Pod in ${name}: ${body.message}`);
}

/** The message lists the failed controls as `reason (details), reason (details)`. */
function controlsOf({ status, body }: Response): string[] {
  if (status < 300) return [];
  const [, list] = String(body.message).split(/violates PodSecurity "[^"]*": /);
  if (!list) throw new Error(`the server gave no verdict, but ${status}: ${body.message}`);
  const reasons = list.replace(/"(?:[^"\\]|\\.)*"/g, '').replace(/ \([^)]*\)/g, '');
  return reasons
    .split(', ')
    .map(
      (reason) => Object.entries(REASONS).find(([, words]) => words.test(reason))?.[0] ?? reason,
    );
}
