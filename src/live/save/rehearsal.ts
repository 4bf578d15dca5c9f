// Runs the chosen tasks again from a fresh app, as tasks of the chat.
import { parseScript } from '../../agent/script.js';
import { abortable } from '../../core/abort.js';
import { quote } from '../../core/text.js';
import type { Vars } from '../../core/vars.js';
import { fill, varsIn } from '../../screen/pattern.js';
import type { LiveChat } from '../engine/chat.js';
import type { Goals } from '../engine/goals.js';
import type { Line } from '../engine/line.js';
import type { Stint } from '../engine/stint.js';
import type { Task } from '../engine/task.js';
import { RequestError, type Live } from '../live.js';
import type { Venue } from '../venue.js';
import { answersOf, isSameAnswer } from './answers.js';
import { callsOf, type DeviceCall } from './deeds.js';
import type { Proposal, Review } from './draft.js';
import { nameOf, type Turn } from './turn.js';

export interface Stage {
  venue: Venue;
  line: Line;
  goals: Goals;
  subscribe: Live['subscribe'];
}

function unsaved(why: string): RequestError {
  return new RequestError('conflict', `Nothing was saved. ${why}`);
}

async function repeat(stint: Stint, call: DeviceCall, vars: Vars): Promise<unknown> {
  if (call.do === 'open')
    return stint.phone.use((device) => (call.address ? device.open(call.address) : device.launch()));
  if (call.do === 'tap') return stint.perform(parseScript({ ...call, options: {} }));
  const [name] = varsIn(call.text);
  return stint.perform(
    parseScript({ ...call, text: name === undefined ? fill(call.text, {}) : vars[name], options: {} }),
  );
}

function enqueue(chat: LiveChat, { turn, vars }: { turn: Turn; vars: Vars }, { venue, line, goals }: Stage): Task {
  const { script, files } = turn;
  const { goal, effort } = turn.task;
  switch (script.kind) {
    case 'goal':
      return goals.start(chat, { goal: script.sentence, effort, files, vars: { ...venue.around.vars, ...vars } });
    case 'workflow':
      throw unsaved('A workflow cannot be run again yet. Start over, and send its goal again.');
    case 'manual': {
      const task = chat.add({ kind: 'manual', goal });
      chat.scripts[task.id] = script;
      chat.logbook.keepVars(task.id, vars);
      const work = async (stint: Stint) => {
        for (const call of callsOf(script.deeds).calls) await abortable(task.signal, () => repeat(stint, call, vars));
        return undefined;
      };
      line.join({ chat, task, work });
      return task;
    }
  }
}

/** Resolves to the first that does not pass, once those after it are called off. */
function firstToFail(tasks: Task[], { subscribe }: Stage): Promise<Task | undefined> {
  return new Promise((resolve) => {
    const unsubscribe = subscribe(() => {
      const failed = tasks.find(({ hasEnded, data }) => hasEnded && data.status !== 'passed');
      if (!failed && !tasks.every(({ hasEnded }) => hasEnded)) return;
      unsubscribe();
      resolve(Promise.all(tasks.map((task) => task.stop('cancelled'))).then(() => failed));
    });
  });
}

/** Resolves to the ids of the new tasks, or throws unless all pass. They join the line at once, so none comes between. */
export async function rehearse(chat: LiveChat, { turns, body }: Proposal, stage: Stage): Promise<string[]> {
  const reset = chat.add({ kind: 'reset', goal: 'Start over, to try the test' });
  stage.line.join({
    chat,
    task: reset,
    work: () => abortable(reset.signal, () => chat.startOver()).then(() => undefined),
  });
  const tasks = turns.map((turn) => enqueue(chat, { turn, vars: body.values.varsOf(turn) }, stage));
  const failed = (await firstToFail([reset, ...tasks], stage))?.data;
  if (!failed) return tasks.map(({ id }) => id);
  throw unsaved(
    failed.error ? `From a fresh app, this failed: ${failed.error.message}` : `${nameOf(failed)} was stopped.`,
  );
}

function differenceOf(was: Turn, now: Turn): string | undefined {
  const sentenceOf = ({ script }: Turn) => (script.kind === 'goal' ? script.sentence : undefined);
  if (sentenceOf(was) !== sentenceOf(now)) return 'was added to while it ran again';
  const answers = answersOf(now);
  const [other] = answersOf(was).flatMap(({ step, text }) => {
    const again = answers.find((answer) => answer.step === step)?.text ?? '';
    return isSameAnswer(text, again) ? [] : `answered ${quote(text)} before, and ${quote(again)} from a fresh app`;
  });
  return other;
}

/** Throws unless the rehearsal has done just what the drafted code says. */
export function expectAsDrafted({ turns }: Proposal, again: Review): void {
  if (again.problems.length) throw unsaved(again.problems.join('\n'));
  if (again.gap) throw unsaved(`The goals passed, but not as a test would run them: ${again.gap}. Save again.`);
  for (const [at, was] of turns.entries()) {
    const difference = differenceOf(was, again.turns[at] ?? was);
    if (difference)
      throw unsaved(`${nameOf(was.task)} ${difference}. If that is right, save the tasks that have just run.`);
  }
}
