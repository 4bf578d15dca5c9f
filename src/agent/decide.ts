// Asks the acting model what to do on one screen, and holds its answer against that screen.
import { subjectsOf, type Need } from '../core/actions.js';
import { ModelError } from '../core/errors.js';
import { spoken } from '../core/vars.js';
import { labelOf } from '../screen/context.js';
import { fill } from '../screen/pattern.js';
import { elementAt, isControl, type Screen } from '../screen/screen.js';
import type { Checked, Prompt } from './ask.js';
import { consult } from './context/consult.js';
import type { Job } from './job.js';
import { actorWith, type Decision, type Order } from './prompts/actor.js';
import { conversationLines } from './prompts/conversation.js';
import { atPace, paceOf } from './prompts/effort.js';
import { goalLines, sections, stepLines } from './prompts/shared.js';
import { longResults, toolRules } from './prompts/tools.js';
import { isFetchedLink } from './tools/results.js';
import { recalledLines } from './recall.js';

/** Whether a picture would tell the model something that the list of elements does not. */
function saysTooLittle({ elements }: Screen): boolean {
  const isMute = elements.some((element) => element.role === 'canvas' || (isControl(element) && !labelOf(element)));
  return isMute || elements.filter(labelOf).length < 2;
}

/** A link that the goal does not give came from the app's text, or is a way round the app. An app's id is common knowledge. */
function isUnasked({ action }: Order, job: Job): boolean {
  const { goal, wording } = job;
  if (action.do !== 'open' || /^([a-z]\w*(\.[\w-]+){2,})?$/i.test(action.address)) return false;
  if (isFetchedLink(action.address, job)) return false;
  const address = fill(action.address, wording.vars).replace(/^https?:\/\/|\/$/g, '');
  return !`${spoken(wording)} ${goal.options.instructions ?? ''}`.includes(address);
}

function checkDecision(decision: Decision, screen: Screen, job: Job): Checked<Decision> {
  if (decision.actions.some((order) => isUnasked(order, job))) return { problem: 'The goal does not give that link.' };
  const unknown = decision.actions.flatMap(({ action }) => subjectsOf(action)).find((ref) => !elementAt(screen, ref));
  if (unknown !== undefined) return { problem: `The screen has no element ${unknown}.` };
  if (decision.status === 'continue' && decision.actions.length === 0)
    return { problem: '"continue" needs an action.' };
  return { value: decision };
}

function actorOf({ context, goal }: Job): Prompt<Decision> {
  const { tools = {} } = goal.options;
  const needs: Need[] = context?.files.all.length ? ['files'] : [];
  if (Object.keys(tools).length === 0) return actorWith(needs);
  const actor = actorWith([...needs, 'tools']);
  return { ...actor, system: sections(actor.system, toolRules(tools)) };
}

/** `trouble` is what went wrong in the last turn, for the model to hear. */
export async function decide(job: Job, screen: Screen, trouble: string | undefined): Promise<Decision> {
  const { goal, wording, record } = job;
  const text = sections(
    goalLines('Goal', wording),
    conversationLines(job),
    goal.options.instructions && `Advice: ${goal.options.instructions}`,
    job.popups?.notice,
    record.plan && `Plan: ${record.plan.join('; ')}`,
    stepLines(record.steps),
    recalledLines(job),
    longResults(wording),
    trouble,
    'Screen:',
  );
  const wantsPicture = trouble !== undefined || saysTooLittle(screen);
  const pace = paceOf(goal.options.effort);
  const result = await consult(job, atPace(actorOf(job), pace), {
    text,
    screen,
    wantsPicture,
    check: (decision) => checkDecision(decision, screen, job),
  });
  if ('problem' in result) throw new ModelError(`The model kept giving actions that cannot be done. ${result.problem}`);
  const { actions } = result.value;
  if (actions.length <= pace.batch) return result.value;
  return { ...result.value, actions: actions.slice(0, pace.batch), status: 'continue' };
}
