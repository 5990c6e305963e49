// Compares the verdicts on claims, volumes, autoscalers, budgets, network policies, roles and classes
// with a real server's. Run it with tsx; an argument names the file in which to record the answers.
import { writeFileSync } from 'node:fs';
import { reviewManifests } from '../../../packages/manifests/src/index.js';
import { withServer } from '../server.js';
import { commonObjects } from './common-objects.js';
import { collectionsOf } from './measure.js';

await withServer([], async (server) => {
  const { version } = server;
  const paths = await collectionsOf(server);
  const objects = commonObjects();
  // A recording keeps the first case of each answer.
  const rows = new Map<string, string>();
  let equal = 0;
  for (const object of objects) {
    const path = `${paths.get(`${object.apiVersion} ${object.kind}`)}?dryRun=All&fieldValidation=Strict`;
    const { status, body } = await server.request('POST', path, object);
    const text = JSON.stringify(object);
    const valid = status === 201;
    const ours = reviewManifests(text, { version })
      .diagnostics.filter(({ severity }) => severity === 'error')
      .map(({ path, message }) => `${path} ${message.slice(-25)}`);
    if (valid === (ours.length === 0)) equal += 1;
    else
      console.log(`the server: ${body.message ?? 'valid'}; kubeparse: ${ours.join()}\n  ${text}`);
    const key = `${object.kind} ${valid ? text.length >> 3 : ours.join()}`;
    if (!rows.has(key)) rows.set(key, JSON.stringify({ version, text, valid, causes: [] }));
  }
  console.log(`kube-apiserver ${version}, equal verdicts: ${equal} of ${objects.length}`);
  if (equal < objects.length) process.exitCode = 1;
  const [, , record] = process.argv;
  if (record) writeFileSync(record, `${[...rows.values()].join('\n')}\n`);
});
