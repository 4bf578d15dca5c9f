// What each kind of step does.
import { ConfigError, GoalFailedError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { briefed, contextOf, type Handed } from './brief.js';
import type { Crew } from './crew.js';
import type { Handler } from './definition.js';
import { explain, holds } from './expression/evaluate.js';
import { describe } from './expression/operations.js';
import { locate } from './failure.js';
import { answerOf } from './fields.js';
import type { Ledger } from './ledger.js';
import { Jump } from './schedule.js';
import type { Scope } from './scope.js';
import { listsIn, usesOf, type StepAction, type Step, type Test } from './step.js';

export interface Setting {
  crew: Crew;
  ledger: Ledger;
  handlers: ReadonlyMap<string, Handler>;
  writers: ReadonlyMap<Step, (output: unknown) => Promise<void>>;
}

/** What the steps of a list have from the step around them. */
export interface Surround {
  scope: Scope;
  /** The titles that lead here, from the workflow's name on. */
  trail: string[];
  /** Counts the goals, handlers and expectations that pass. */
  tally: { passes: number };
  /** Whether a skipOnFailure is around it. */
  mayFail: boolean;
}

export interface Frame extends Surround {
  step: Step;
  handed: Handed[];
}

export interface Stage {
  readonly setting: Setting;
  readonly signal: AbortSignal;
  list(steps: Step[], surround: Surround): Promise<unknown>;
}

/** A value as an error may quote it. */
const veiled = (value: unknown, { setting: { crew } }: Stage) => crew.readouts.veiled(value, crew.privacy);

async function call(handler: Handler, { step, scope, handed }: Frame, { setting, signal }: Stage): Promise<unknown> {
  const outputs = Object.fromEntries(handed.map(({ step: { title }, output }) => [title, output]));
  return handler({
    // Naming an agent gives it a phone, which a handler that only calls an API must not take from another.
    get agent() {
      return setting.crew.agent(step.agent);
    },
    vars: scope.values,
    outputs,
    signal,
  });
}

export async function isTrue(test: Test, frame: Frame, stage: Stage): Promise<boolean> {
  if (typeof test === 'object')
    return holds(test, frame.scope.get, (value) => stage.setting.crew.readouts.isPrivate(value));
  const answer = await call(test, frame, stage);
  if (typeof answer === 'boolean') return answer;
  throw new ConfigError(
    `A condition must return true or false, but this one returned ${describe(veiled(answer, stage))}.`,
  );
}

async function runTask(action: StepAction & { kind: 'task' }, { step, scope, handed }: Frame, { crew }: Setting) {
  const context = action.context ? contextOf(handed, Object.values(usesOf(step)).flat()) : [];
  const task = briefed(action.task, { scope, context }, crew);
  const agent = crew.agent(step.agent);
  return action.read ? agent.read(task) : agent.run(task);
}

async function expectTrue(test: Test, frame: Frame, stage: Stage): Promise<void> {
  if (await isTrue(test, frame, stage)) return;
  const shown = (name: string) => veiled(frame.scope.get(name), stage);
  const [expected, received] = typeof test === 'object' ? [test.source, explain(test, shown)] : [true, false];
  throw new GoalFailedError(`An expectation does not hold.\n\nExpected: ${expected}\nReceived: ${received}`);
}

/** The other lists are skipped first, so that no var of theirs is left from an earlier round. */
function follow(taken: Step[] | undefined, frame: Frame, stage: Stage): Promise<unknown> {
  const others = listsIn(frame.step).filter((list) => list !== taken);
  stage.setting.ledger.skip(others.flat(), 'its branch was not taken');
  return stage.list(taken ?? [], frame);
}

function handlerOf(handler: string | Handler, { handlers }: Setting): Handler {
  const found = typeof handler === 'string' ? handlers.get(handler) : handler;
  if (!found) throw new ConfigError(`There is no handler ${quote(String(handler))}.`);
  return found;
}

export async function act(frame: Frame, stage: Stage): Promise<unknown> {
  const { action, otherwise, place } = frame.step;
  const counted = <Output>(output: Output) => (frame.tally.passes++, output);
  switch (action.kind) {
    case 'task':
      return counted(await runTask(action, frame, stage.setting));
    case 'handler':
      return counted(await call(handlerOf(action.handler, stage.setting), frame, stage));
    case 'expect':
      return counted(await expectTrue(action.test, frame, stage));
    case 'when':
      return follow((await isTrue(action.test, frame, stage)) ? action.steps : otherwise, frame, stage);
    case 'group':
      return stage.list(action.steps, frame);
    case 'goTo':
      stage.setting.ledger.pass(frame.step, undefined);
      return new Jump(action, (error) => locate(error, frame.trail, place));
  }
}

/** The whole answer must be a branch's: "not approved" is not "approved". The decision's output is its answer. */
export async function decide(answer: unknown, frame: Frame, stage: Stage): Promise<unknown> {
  const { step } = frame;
  const branches = [...(step.branches ?? [])];
  if (!['string', 'number', 'boolean'].includes(typeof answer) && answer !== null)
    throw new ConfigError(`A decision must give text, a number, true or false, but this one gave ${describe(answer)}.`);
  const taken = branches.find(([key]) => answerOf(key) === answerOf(String(answer)))?.[1] ?? step.otherwise;
  if (!taken) {
    const expected = branches.map(([key]) => quote(key)).join(', ');
    throw new GoalFailedError(
      `The answer matches no branch.\n\nExpected: one of ${expected}\nReceived: ${describe(veiled(answer, stage))}`,
    );
  }
  stage.setting.ledger.pass(step, answer);
  const outcome = await follow(taken, frame, stage);
  return outcome instanceof Jump ? outcome : answer;
}
