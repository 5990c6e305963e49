// Measures the built umbrella beside its peers.
// usage: run.mjs [logs|pods|upgrade|commands|bundle|scaling]...    seeded inputs; all by default
//        run.mjs FILE                                              a log, or Pods
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { decodeText } from '../../dist/core.js';
import { parseLog } from '../../dist/klog.js';
import { parsePods } from '../../dist/pod.js';
import { benchBundle, benchLogCommands, benchMerge, benchValidate } from './commands.mjs';
import { REAL_LOG, SEEDED_LOG } from './goals.mjs';
import { journal, podList } from './inputs.mjs';
import { benchUpgrade } from './kubelets.mjs';
import { benchLog } from './logs.mjs';
import { benchManifests, benchPods } from './pods.mjs';
import { benchScaling } from './scaling.mjs';

/** A shorter log would mostly measure the start of Node. */
const COMMAND_LOG_LENGTH = 90e6;

const PARTS = {
  logs: () => benchLog(journal(25_000), SEEDED_LOG, 25_000),
  pods() {
    benchPods(podList(20));
    benchManifests();
  },
  upgrade: () => benchUpgrade(),
  commands() {
    benchLogCommands(journal(250_000), SEEDED_LOG);
    benchMerge(journal(1250));
    benchValidate();
  },
  bundle: () => benchBundle(journal(25_000)),
  scaling: benchScaling,
};

function benchFile(path) {
  const text = decodeText(readFileSync(resolve(process.env.INIT_CWD ?? '', path)));
  const { value: pods = [], diagnostics } = parsePods(text);
  if (diagnostics.some(({ code }) => code === 'yaml/collapsed'))
    throw new Error(`No peer reads ${path}, which is collapsed.`);
  if (pods.length > 0) return benchPods(text);
  if (!parseLog(text).some(({ kind }) => kind === 'klog'))
    throw new Error(`${path} holds neither klog records nor Pods.`);
  benchLog(text, REAL_LOG);
  benchLogCommands(text.repeat(Math.ceil(COMMAND_LOG_LENGTH / text.length)), REAL_LOG);
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
for (const name of wanted) {
  if (Object.hasOwn(PARTS, name)) PARTS[name]();
  else benchFile(name);
}
