import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseFlow, stringifyFlow } from '../../dist/flows/store/yaml.js';
import { filesIn } from './checks/files.js';

/** It makes a file longer than the room that a full disk has left. */
const COMMENT = '# A remark that has to survive.\n'.repeat(200);

/** The flow as if it had been recorded from another screen. @param {string} text */
function fromElsewhere(text) {
  const { key, routes } = parseFlow(text, 'flow');
  const from = [{ role: /** @type {const} */ ('heading'), name: 'Elsewhere' }];
  return COMMENT + stringifyFlow({ key, routes: routes.map((route) => ({ ...route, from })) });
}

/** Gives a test the flows that its mode calls for. @param {import('./trial.js').Trial} trial @param {string} recorded A folder. */
export function seedFlows(trial, recorded) {
  const { run, flowsDir } = trial;
  for (const [name, text] of run.mode === 'record' ? [] : filesIn(recorded)) {
    const file = path.join(flowsDir, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, run.mode === 'extend' ? fromElsewhere(text) : text);
  }
  trial.flowsBefore = filesIn(flowsDir);
}
