// Why a task that was chosen would not pass in a spec with no model.
import { LOCKED_APP } from '../../agent/goal.js';
import { whyUnrecorded } from '../../agent/job.js';
import { rootOf } from '../../agent/memory.js';
import type { GoalRecord } from '../../core/record.js';
import type { LiveTask } from '../shapes.js';
import type { Script } from '../store/store.js';
import type { Venue } from '../venue.js';
import { nameOf, namesIn, type Turn } from './turn.js';

export const BUSY = 'The chat is working. Save once its tasks have ended, or stop them.';

export function problemsOfChoice(chosen: LiveTask[], { flows }: Venue): string[] {
  const unpassed = chosen.filter(({ status }) => status !== 'passed');
  return [
    flows.mode === 'off' && "The option flows is 'off', so nothing is recorded and a test would need a model.",
    chosen.every(({ kind }) => kind === 'manual') && 'There is no goal to save, so a test would check nothing.',
    ...unpassed.map((task) => `${nameOf(task)} has not passed. Leave it out.`),
  ].filter((problem) => problem !== false);
}

function faultOf(goal: GoalRecord): string | undefined {
  const why = whyUnrecorded(goal);
  return why && `could not be recorded, so a test of it would need a model. ${why}`;
}

function outputsOf(script: Script): string[] {
  const steps = script.kind === 'workflow' ? script.definition.steps : [];
  return steps.flatMap(({ outputVariable }) => outputVariable ?? []);
}

export function problemsOfTurns(turns: Turn[], { around, pause }: Venue): string[] {
  const known = new Set([LOCKED_APP, ...Object.keys({ ...around.vars, ...pause?.memory.values })]);
  return turns.flatMap(({ task, script, goals }) => {
    for (const name of outputsOf(script)) known.add(name);
    const given = new Set([...known, ...Object.keys(script.vars), ...script.secrets]);
    const unmet = namesIn(script).filter((name) => !given.has(name) && !given.has(rootOf(name)));
    const faults = [
      ...goals.flatMap((goal) => faultOf(goal) ?? []),
      ...unmet.map((name) => `needs {{${name}}} from a task that is left out. Save that one too.`),
    ];
    return faults.map((fault) => `${nameOf(task)} ${fault}`);
  });
}

/** A heal is for its owner to review, and until then the old route would need a model on every run. */
export function outdated(file: string): string {
  return (
    `The flow ${file} no longer fits the app, and needed a model to heal it. Saving never replaces a route. ` +
    'Run its test with -u, or delete the file, and save again.'
  );
}
