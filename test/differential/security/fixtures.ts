import { readFileSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { checkPodSecurity, parsePods } from '../../../packages/pod/src/index.js';

/** The control that a failing fixture is about, by the start of its file name. */
const CONTROLS: Record<string, string[]> = {
  allowprivilegeescalation: ['privilege-escalation'],
  apparmorprofile: ['app-armor'],
  capabilities: ['capabilities'],
  hostnamespaces: ['host-namespaces'],
  hostpathvolumes: ['host-path', 'volume-types'],
  hostports: ['host-ports'],
  hostprobesandhostlifecycle: ['host-probes'],
  privileged: ['privileged'],
  procmount: ['proc-mount'],
  restrictedvolumes: ['volume-types'],
  runasnonroot: ['run-as-non-root'],
  runasuser: ['run-as-user'],
  seccompprofile: ['seccomp'],
  selinuxoptions: ['se-linux'],
  sysctls: ['sysctls'],
  windowshostprocess: ['host-process'],
};

/**
 * Checks the fixtures in a checkout of kubernetes/pod-security-admission. They cover the policy
 * versions that are newer than the server at hand.
 */
export function checkFixtures(checkout: string): boolean {
  const folder = join(checkout, 'test', 'testdata');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.yaml'),
  );
  const different = files.filter((file) => {
    const [level, version, verdict, name = ''] = file.split(sep);
    const [pod = {}] = parsePods(readFileSync(join(folder, file))).value ?? [];
    const codes = checkPodSecurity(pod, { level: level as 'baseline', version }).map(
      ({ code }) => code,
    );
    if (verdict === 'pass') return codes.length > 0;
    const wanted = CONTROLS[name.replace(/[^a-z].*/, '')] ?? [];
    return !wanted.some((control) => codes.some((code) => code === `security/${control}`));
  });
  for (const file of different) console.log(`different: ${file}`);
  console.log(`equal verdicts: ${files.length - different.length} of ${files.length}`);
  return files.length > 0 && different.length === 0;
}
