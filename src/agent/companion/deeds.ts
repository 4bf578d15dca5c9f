// What a person did while they had the phone, as steps of the record and moves of the route.
import { withTexts } from '../../core/actions.js';
import type { StepRecord } from '../../core/record.js';
import { marksOf } from '../../drive/perform.js';
import type { Move } from '../../flows/record/move.js';
import { labelOf } from '../../screen/context.js';
import { describeScreen } from '../../screen/describe.js';
import { describeDifference, diff, messagesIn } from '../../screen/diff.js';
import { isControl, type Screen } from '../../screen/screen.js';
import { effectOf, isDeadInHindsight } from '../effect.js';
import type { Job } from '../job.js';
import type { Deed } from './companion.js';

/** The deed with its secret under the name that the goal has given it. */
export function renamed(deed: Deed, names: Map<string, string>): Deed {
  const rename = (text: string) =>
    [...names].reduce((each, [was, now]) => each.replace(`{{${was}}}`, `{{${now}}}`), text);
  return { ...deed, title: rename(deed.title), move: { ...deed.move, action: withTexts(deed.move.action, rename) } };
}

/** A hand only glances at what it did. All that came before the next touch is its effect. */
function completed(move: Move, after: Screen): Move {
  const late = move.action.do === 'scroll' ? [] : messagesIn(diff(move.after, after));
  const whole = { ...move, after, messages: [...move.messages, ...late] };
  // What a tap on a point did may show only in the picture, and a hand compares none.
  return { ...whole, isDead: move.action.do !== 'tapAt' && isDeadInHindsight(whole) };
}

/** A tap that missed, or that only picked the field to type into. */
function isNeedless({ action, isDead }: Move, next: Move | undefined): boolean {
  if (action.do !== 'tap' || !action.on) return false;
  const typedInto = next?.action.do === 'type' || next?.action.do === 'clear' ? next.action.on : undefined;
  const isFocusing = action.on.role === 'field' && typedInto && labelOf(typedInto) === labelOf(action.on);
  return isFocusing || (isDead === true && !isControl(action.on));
}

async function report({ record, listener, timeline }: Job, { title, picture }: Deed, move: Move): Promise<void> {
  const { action, before } = move;
  const step: StepRecord = {
    title,
    action: action.do,
    source: 'scripted',
    effect: describeDifference(effectOf(move)),
    marks: marksOf(action, before),
    size: before.size,
    duration: 0,
  };
  record.steps.push(step);
  const sight = { picture: listener.wantsPictures ? picture : undefined, screen: () => describeScreen(before) };
  await listener.entry(step, (show) => timeline.enter(step, async () => show(sight)));
}

/** Takes them in once the operator has the screen that they led to. They count against no limit, which binds the agent. */
export async function takeIn(job: Job, deeds: Deed[]): Promise<Move[]> {
  const { operator } = job;
  const moves: Move[] = [];
  for (const [at, deed] of deeds.entries()) {
    const move = completed(deed.move, deeds[at + 1]?.move.before ?? operator.screen);
    for (const element of move.messages) operator.hear({ element, screen: move.after });
    await report(job, deed, move);
    moves.push(move);
  }
  return moves.filter((move, at) => !isNeedless(move, moves[at + 1]));
}
